"""What lasts from one fight to the next. `docs/api.md` has an example.

Each function takes a `Campaign` and returns another, so undo is keeping the old one.
"""

from sarkad.campaign.accounts import Campaign, Line
from sarkad.campaign.aftermath import Outcome, outcomes, party, take_back, write_back
from sarkad.campaign.encounters import Encounter
from sarkad.campaign.ledger import gain, ledger_csv, ledger_frame, spend
from sarkad.campaign.merging import merged
from sarkad.campaign.recovery import entry_refusal, repaired, rested
from sarkad.core.arguments import check_public

__all__ = [
    "Campaign",
    "Encounter",
    "Line",
    "Outcome",
    "entry_refusal",
    "gain",
    "ledger_csv",
    "ledger_frame",
    "merged",
    "outcomes",
    "party",
    "repaired",
    "rested",
    "spend",
    "take_back",
    "write_back",
]

check_public(globals())
