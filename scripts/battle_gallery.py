"""Draws the maps of real autopilot battles, on our own sky and on stand-in photographs."""

from dataclasses import replace

from benchmarks.map_scenes import BACKGROUNDS, background, own_ship, turns, with_art
from scripts.gallery import folder_argument, save
from voidpost.presentation.map import draw, views
from voidpost.presentation.map.plan import draw_plan
from voidpost.presentation.screens.pictures import scene
from voidpost.presentation.screens.prospects import Prospects
from voidpost.presentation.screens.ship_plan import plan_of

SKIES = {4: "First Contact", 20: "The Dark Lantern", 40: "The Tithe Barge", 150: "The Grain Run"}


def main() -> None:
    folder = folder_argument(__doc__)
    for ships, sky in SKIES.items():
        *_, view = turns(ships, seed=0, count=2)
        ship, public = own_ship(view), replace(scene(view), sky=sky)
        for number, shown in enumerate(views(public)):
            save(folder, f"{ships}-ships-{number}", draw(shown))
        for kind in BACKGROUNDS:
            save(folder, f"{ships}-ships-{kind}", draw(with_art(views(public)[-1], background(kind))))
        moves = Prospects(view.draft("move", ship.callsign, ship.helm, {}, later=True)).manoeuvres()
        panel = scene(view, ship, ghosts=tuple(move.ghost for move in moves))
        save(folder, f"{ships}-ships-panel", draw(replace(panel, sky=sky)))
        save(folder, f"{ships}-ships-plan", draw_plan(plan_of(view, ship)))


if __name__ == "__main__":
    main()
