"""A character at a glance, in the roster's list."""

from sarkad.core.catalogue import _
from sarkad.files.roster.writing import figures, own_row
from sarkad.log import Fighter
from sarkad_widgets.forms import care
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.roster import ledger

_AT_A_GLANCE = ("health", "energy", "attack", "defence", "strength", "weapon", "endurance", "speed")


def card(key: str, fighter: Fighter) -> Content:
    sheet = own_row(fighter)
    shown = {column: sheet[column] for column in _AT_A_GLANCE if sheet.get(column)}
    actions = {"edit": _("Edit"), "duplicate": _("Duplicate"), "delete": _("Delete")}
    buttons = [
        button(label, action, key, "sk-quiet", aria_label=f"{label} — {fighter.name}")
        for action, label in actions.items()
    ]
    side = tag("span.sk-badge", sheet["side"]) if "side" in sheet else None
    return tag(
        "li.sk-card",
        tag("div.sk-who", tag("b", fighter.name), " ", side),
        tag("p.sk-note", [(tag("span", each), " ") for each in figures(shown)]),
        care.offer(fighter),
        row(buttons, ledger.open_button(fighter)),
        data_key=key,
    )
