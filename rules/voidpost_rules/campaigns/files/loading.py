"""Makes a new campaign of an export. Only the bot's own record can say who its people are."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from voidpost_rules.campaigns.adjustments import MAX_REASON
from voidpost_rules.campaigns.commands import CampaignContext, enrol
from voidpost_rules.campaigns.erasure import without_member
from voidpost_rules.campaigns.files.validation import validated_campaign, validated_ledger
from voidpost_rules.campaigns.files.writing import CampaignExport, Clean, character_alias, portable
from voidpost_rules.campaigns.ledger import Entry, Revision
from voidpost_rules.campaigns.records import Unclaimed, with_record_given
from voidpost_rules.campaigns.references import references, with_characters
from voidpost_rules.campaigns.state import Campaign, Member
from voidpost_rules.core.basics.names import fold, shortened
from voidpost_rules.core.commands.base import Actor

_SHORTEST_NAME = 3
"""A shorter name is not looked for in people's words."""


class CampaignLoader:
    """Reads the campaign at once, and then its `ledger`. `last_entry` completes it."""

    def __init__(self, export: CampaignExport, gm: Actor, key: str, original: Campaign | None, clean: Clean) -> None:
        """`original` is the campaign that the file came from, if it is on this server and `gm` runs it."""
        self._export, self._gm, self._clean = export, gm, clean
        self._written = validated_campaign(export.campaign, clean)
        self._entries = 0
        self.strangers: dict[str, list[str]] = {}
        """By the name that each now has, the names that the file gave them. These are never stored."""
        campaign = portable(self._written)
        campaign.key, campaign.ended = key, False
        if original:
            campaign = _restored(campaign, original)
        self.campaign = self._with_people(campaign, original.members if original else [])
        new_names = {name: new for new, names in self.strangers.items() for name in names}
        self._new_names = {name: new for name, new in new_names.items() if len(name) >= _SHORTEST_NAME}
        names = "|".join(map(re.escape, sorted(self._new_names, key=len, reverse=True)))
        self._names = re.compile(rf"(?<!\w)(?:{names})(?!\w)")
        for career in self.campaign.careers.values():
            career.deeds = list(map(self._without_names, career.deeds))

    def _with_people(self, campaign: Campaign, known: list[Member]) -> Campaign:
        """Those who are not known lose their names, since no erasure could find them."""
        written = campaign.members
        campaign.members = [known[m.id].copy() if m.id < len(known) else _stranger(campaign, m) for m in written]
        for member in [member for member in campaign.members if member.erased]:
            campaign = without_member(campaign, member.id)
        if not known and (own := next((m for m in written if fold(m.name) == fold(self._gm.name)), None)):
            campaign = self._with_own_record(campaign, own.id)
        for old, new in zip(written, campaign.members, strict=True):
            new.gm = new.gm and bool(new.user)
            if not new.user and old.name != new.name:
                self.strangers.setdefault(new.name, []).extend([old.name, *old.characters.values()])
        enrol(campaign, self._gm.user, self._gm.name).gm = True
        return campaign

    def _with_own_record(self, campaign: Campaign, member: int) -> Campaign:
        """Whoever loads the file takes the record that has their name, as they could by hand."""
        campaign.members[member] = Member(member, self._gm.user, self._gm.name)
        careers = (career for career in campaign.careers.values() if career.member == member)
        longest = max(careers, key=lambda career: career.battles, default=None)
        return with_record_given(campaign, Unclaimed(member, longest), self._gm)

    def _without_names(self, text: str) -> str:
        if not (text and self._new_names):
            return text
        return shortened(self._names.sub(lambda found: self._new_names[found[0]], text), max(len(text), MAX_REASON))

    def ledger(self, written: Iterator[Any]) -> Iterator[tuple[int, Entry]]:
        """Each entry with its time. It raises a `Refusal` as late as after the last."""
        for at, entry in validated_ledger(written, self._export.voidpost_campaign, self._written, self._clean):
            is_erased = entry.by is not None and self.campaign.members[entry.by].erased
            self._entries = entry.number
            yield at, replace(entry, battle=0, reason="" if is_erased else self._without_names(entry.reason))

    def last_entry(self) -> Revision:
        """It shows everyone where the record stops being the file's word."""
        ctx = CampaignContext(replace(self.campaign, revision=self._entries))
        ctx.entry.by = enrol(ctx.campaign, self._gm.user, self._gm.name).id
        return ctx.revision(ctx.campaign, "Loaded from a file")


def _stranger(campaign: Campaign, member: Member) -> Member:
    name = f"{'Former GM' if member.gm else 'Player'} {member.id + 1}"
    characters = [career.character for career in campaign.careers.values() if career.member == member.id]
    names = {character: f"{name}, character {number}" for number, character in enumerate(characters, 1)}
    return Member(member.id, 0, name, characters=names if len(names) > 1 else {}, erased=member.erased)


def _restored(campaign: Campaign, original: Campaign) -> Campaign:
    """With the characters' ids, the links to battles and the ships' art, where the original still has the same."""
    ids = {character_alias(character): character for character in references(original, "character")}
    campaign = with_characters(campaign, lambda alias: ids.get(alias, alias))
    for number, chapter in campaign.chapters.items():
        own = original.chapters.get(number)
        if own and (own.name, own.rounds, own.conclusion) == (chapter.name, chapter.rounds, chapter.conclusion):
            chapter.battle = own.battle
    for key in campaign.ships.keys() & original.ships.keys():
        campaign.ships[key].ship = replace(campaign.ships[key].ship, art=original.ships[key].ship.art)
    return campaign
