from campaigns.models.base import GameRow, Tracked
from campaigns.models.campaign import Campaign
from campaigns.models.entry import Entry
from campaigns.models.member import Member, Reclaim
from campaigns.models.people import Install, Link, SentForm, User
from campaigns.models.servers import KeyFingerprint, Temporary

__all__ = [
    "Campaign",
    "Entry",
    "GameRow",
    "Install",
    "KeyFingerprint",
    "Link",
    "Member",
    "Reclaim",
    "SentForm",
    "Temporary",
    "Tracked",
    "User",
]
