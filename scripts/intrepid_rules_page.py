"""Writes the tables of docs/rules-intrepid.md from the rules' own data. `make docs` runs it."""

from scripts.page_tables import DOCS, Page, Rows
from voidpost_rules.intrepid.mechanics.catalogue import CATALOGUE


def units() -> Rows:
    yield "Unit", "HP", "Move", "Turn", "Gunners", "Platoons", "Pilot's weapons"
    for name, stock in CATALOGUE.hulls.items():
        least, most = stock.move
        move = least if least == most else f"{least}–{most}"
        yield name, stock.hp, move, f"{stock.turn}°", stock.gunners, stock.platoons, stock.weapons or "none"


def weapons() -> Rows:
    yield "Weapon", "Range", "Damage", "Arc"
    for name, model in CATALOGUE.weapons.items():
        yield f"{name} (heavy)" if model.heavy else name, model.range, model.damage, model.arc


PAGE = Page(DOCS / "rules-intrepid.md", {"units": units, "weapons": weapons})

if __name__ == "__main__":
    PAGE.write()
