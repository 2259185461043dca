"""Writing a campaign's export, loading one, and giving its records to people."""

from voidpost_rules.campaigns.files.loading import CampaignLoader
from voidpost_rules.campaigns.files.reading import read_campaign_file
from voidpost_rules.campaigns.files.validation import validated_packs
from voidpost_rules.campaigns.files.writing import MAX_FILE, MAX_LEDGER, CampaignOrigin, CampaignWriter
from voidpost_rules.campaigns.records import GIVE_RECORD, unclaimed_records
