"""The reply to an import: what was read, what was assumed and what was left out."""

from collections import Counter

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import Refitting, Sheet
from voidpost.presentation.campaign_view import CampaignView
from voidpost.presentation.screens.campaign.ledger import receipt
from voidpost.presentation.screens.character import pages
from voidpost.presentation.screens.parts import Button, Screen
from voidpost.presentation.text.markup import escape, lines, paginate, small
from voidpost.presentation.text.status import details
from voidpost_rules.api.campaigns import Entry
from voidpost_rules.api.games import Game, ImportedCharacter, ImportedShip, Importer, Trait, rule_set_of

_LIST_LENGTH = 1100


def imported_ship(view: BattleView, unit_id: int, read: ImportedShip, importer: Importer) -> Screen:
    ship = view.battle.unit(unit_id)
    assert ship
    return Screen(
        [
            lines(f"### Added to {escape(ship.side)}", details(view, ship), f"- {escape(importer.summary(ship))}"),
            *_account(read),
            small("/ship edit changes any of it, and /ship save keeps it for later battles."),
            [Button("Correct it in the shipyard", Refitting(ship.id)).only_if(rule_set_of(view.game).yard)],
        ]
    )


def imported_vessel(view: CampaignView, entry: Entry, read: ImportedShip) -> Screen:
    made = receipt(view, entry, can_undo=True)
    told, *buttons = made.blocks
    advice = small("Its page has its figures, and /campaign adjust corrects any of them.")
    return made._replace(blocks=[told, *_account(read), advice, *buttons])


def imported_character(
    game: Game, owner: str, read: ImportedCharacter, former: dict[str, int] | None, at: Sheet, notice: str
) -> Screen:
    """`at` opens the sheet that the character went into, and `former` is what that held."""
    is_renamed = read.name and read.name != owner
    heading = (
        f"### {escape(read.name)} is now {escape(owner)}'s sheet" if is_renamed else f"### {escape(owner)}'s sheet"
    )
    given = _filled_in(game, read.sheet)
    by_page = {page: [_trait(trait, read.sheet) for trait in given if trait.page == page] for page in pages(game)}
    return Screen(
        [
            lines(heading, *(f"- **{page}** {', '.join(own)}" for page, own in by_page.items() if own), notice),
            _replaced(game, former) if former and former != read.sheet else None,
            *_account(read),
            small("All else is as on a blank sheet. To correct anything, open its page:"),
            [
                Button(page, Sheet(at.rules, at.user, number, character=at.character))
                for number, page in enumerate(by_page)
            ],
        ]
    )


def _filled_in(game: Game, sheet: dict[str, int]) -> list[Trait]:
    return [trait for trait in game.space.traits if sheet.get(trait.id, trait.default) != trait.default]


def _replaced(game: Game, former: dict[str, int]) -> str:
    had = ", ".join(_trait(trait, former) for trait in _filled_in(game, former))
    return f"⚠️ This replaces their earlier sheet, which had {had}." if had else ""


def _trait(trait: Trait, sheet: dict[str, int]) -> str:
    """One that gives its page its name needs no label."""
    value = trait.values[sheet[trait.id]]
    return value if trait.label == trait.page else f"{trait.label} {value}"


def _account(read: ImportedShip | ImportedCharacter) -> list[str]:
    return [_list("Filled in", read.assumed), _list("Left out", read.left_out) or "Nothing was left out."]


def _list(title: str, entries: list[str]) -> str:
    counted = [f"- {escape(entry)}" + (f" ×{count}" if count > 1 else "") for entry, count in Counter(entries).items()]
    if not counted:
        return ""
    shown = paginate(counted, _LIST_LENGTH)[0]
    more = len(counted) - len(shown.splitlines())
    return lines(f"### {title}", shown, f"- …and {more} more" if more else "")
