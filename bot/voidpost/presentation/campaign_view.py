"""A stored campaign as one person, or the whole channel, may see it. Every screen of it starts from this."""

from dataclasses import dataclass

from voidpost.storage.campaigns import StoredCampaign
from voidpost_rules.api.basics import counted
from voidpost_rules.api.campaigns import Campaign, Member, is_gm, visible_campaign


@dataclass(frozen=True)
class CampaignView:
    id: int
    campaign: Campaign
    user: int | None

    @classmethod
    def of(cls, stored: StoredCampaign, user: int | None = None) -> "CampaignView":
        return cls(stored.id, visible_campaign(stored.campaign, user), user)

    @property
    def is_gm(self) -> bool:
        return bool(self.user and is_gm(self.campaign, self.user))

    @property
    def member(self) -> Member | None:
        return self.campaign.member(self.user) if self.user else None

    def credits(self, amount: int) -> str:
        return f"{figure(amount)} {self.campaign.upkeep.currency}"


def figure(amount: int) -> str:
    """With a true minus sign."""
    return f"{amount:,}".replace("-", "−")


def signed(amount: int) -> str:
    return figure(amount) if amount < 0 else f"+{amount:,}"


def price_and_days(price: int, days: int) -> str:
    """Such as "8,000 · 4 days". What is free has no price."""
    parts = (figure(price) if price else "", counted(days, "day") if days else "")
    return " · ".join(filter(None, parts))
