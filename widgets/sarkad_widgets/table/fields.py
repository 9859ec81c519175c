"""The keywords that a table takes."""

from sarkad import arena, d100
from sarkad.arena.sheet import BOOSTABLE
from sarkad.d100.actions import BLOCKING_ITEMS
from sarkad_widgets.forms.advice import CRITERIA
from sarkad_widgets.kit.presets import TICKS, Fields
from sarkad_widgets.table.report.tab import FORMATS, SCOPES

FIELDS: Fields = {
    "tab": ("fight", "log", "report", "players", "saved"),
    "kind": (*d100.ACTIONS, *arena.ACTIONS),
    "location": d100.LOCATIONS,
    "defence": d100.DEFENCES,
    "block_with": BLOCKING_ITEMS,
    "stat": BOOSTABLE,
    "keep_format": FORMATS,
    "keep_scope": SCOPES,
    "keep_rank_by": CRITERIA,
    **dict.fromkeys(("from_behind", "keep_advice", "keep_working", "keep_link"), TICKS),
    **dict.fromkeys(("title", "find", "from", "ambush", "place", "part", "round", "keep_hide")),
    **dict.fromkeys(("reply", "address", "target", "recipient", "distance", "damage", "amount")),
    **dict.fromkeys(
        (
            "new_*",
            "crowd_*",
            "edit_*",
            "side_*",
            "party",
            "party_*",
            "grade_*",
            "write_*",
            "die_*",
            "sign_*",
            "modifier_*",
        )
    ),
}
