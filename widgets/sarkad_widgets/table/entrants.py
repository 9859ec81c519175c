"""The form that brings fighters in, at set-up or mid-fight."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from sarkad import bounds
from sarkad.catalogue import _
from sarkad.fight import unique_name
from sarkad.files import columns, fields
from sarkad.log import Fighter
from sarkad_widgets.form import Form, Option
from sarkad_widgets.results import note
from sarkad_widgets.sheet_form import ask_columns, fighter_of, row_of

PREFIX = "new"
TYPED = "typed"
ESSENTIALS = {
    "sarkad": ("health", "energy", "attack", "defence", "weapon_kind", "weapon_attack"),
    "arena": ("health", "strength", "weapon", "endurance", "dexterity", "speed"),
}


def ask_side(form: Form, name: str, default: str, sides: Collection[str]) -> str:
    """Typed, or picked from `sides`. Empty means a side of one's own."""

    def read(text: str) -> str:
        return fields.name(text) if text.strip() else ""

    return form.text(name, columns.label("side"), default, read, suggestions=sides) or ""


def ask_entrants(
    form: Form, system: str, cast: Sequence[Fighter], others: Sequence[Fighter]
) -> list[Fighter]:
    """The fighter in the form, or their clones, named so as to differ from `others`."""
    options = [Option(str(place), each.name) for place, each in enumerate(cast)]
    options.append(Option(TYPED, _("Other…")))
    with form.grid():
        chosen = form.select(f"{PREFIX}_sheet", _("Character"), options)
        base = None if chosen == TYPED else cast[int(chosen)]
        count = form.number(f"{PREFIX}_count", _("How many"), 1, 1, bounds.MAX_FIGHTERS)
        default = base.name if base else _("Stranger")
        name = form.text(f"{PREFIX}_name", columns.label("name"), default, fields.name) or default
        own_side = base.side if base and base.side != base.name else ""
        side = ask_side(form, f"{PREFIX}_side", own_side, {each.side for each in others})
    if not side:
        form.add(note(_("Allies share a side. Left empty, the side is the fighter's name.")))
    row = row_of(base) if base else {"health": 10}
    shown = () if base else ESSENTIALS[system]
    rest = [key for key in columns.COLUMNS[system] if key not in ("name", "side", "grade", *shown)]
    if system == "sarkad" and not base:
        rest = [key for key in rest if not key.startswith("max_")]
    with form.grid():
        row = ask_columns(form, PREFIX, row, shown)
    with form.fold(_("The whole sheet"), "sheet"), form.grid():
        row = ask_columns(form, PREFIX, row, rest)
    fighter = fighter_of(system, **{**row, "name": name, "side": side or name})
    taken = {each.name for each in others}
    entrants = []
    for _clone in range(count):
        # Clones are numbered from 1; a lone newcomer is numbered only if the name is taken.
        numbered = (f"{name[: bounds.MAX_NAME - 4]} {n}" for n in range(1, len(taken) + 2))
        free = (
            next(n for n in numbered if n not in taken) if count > 1 else unique_name(name, taken)
        )
        taken.add(free)
        entrants.append(replace(fighter, name=free))
    return entrants


def renamed(fighter: Fighter, others: Sequence[Fighter]) -> Fighter:
    """`fighter`, numbered if one of `others` has their name."""
    return replace(fighter, name=unique_name(fighter.name, {each.name for each in others}))
