"""The form that brings fighters in, at set-up or mid-fight."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from sarkad.campaign import entry_refusal, rested
from sarkad.core import bounds
from sarkad.core.catalogue import _
from sarkad.core.fight import unique_name
from sarkad.core.sides import side_among, sides_of
from sarkad.data import fields
from sarkad.games import Game
from sarkad.log import Fighter
from sarkad.text import words
from sarkad_widgets.forms import recovery
from sarkad_widgets.forms.sheet_form import (
    ask_columns,
    character_options,
    fighter_of,
    labelled,
    row_of,
)
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.results import alert, note
from sarkad_widgets.table.context import Context, changed

PREFIX = "new"
TYPED = "typed"
PICK = f"{PREFIX}_sheet"
# Fields that are about one press of Add, and those that outlast a change of character.
ONCE = (f"{PREFIX}_count", f"{PREFIX}_name")
_NOT_SHEET = (*ONCE, PICK, f"{PREFIX}_side")


def ask_side(form: Form, name: str, default: str, sides: Collection[str]) -> str:
    """Typed, or picked from `sides`, whose spelling it takes. Empty means a side of one's own."""

    def read(text: str) -> str:
        return side_among(fields.name(text), sides) if text.strip() else ""

    return form.text(name, words.column("side"), default, read, suggestions=sides) or ""


def _own(roster: Sequence[Fighter]) -> dict[str, Fighter]:
    """By name, since another tab may move their place in the list."""
    return {f"roster:{label}": each for label, each in labelled(roster).items()}


def _sheet_fields(values: Mapping[str, str]) -> set[str]:
    return {name for name in values if name.startswith(f"{PREFIX}_") and name not in _NOT_SHEET}


@changed(f"{PREFIX}_*")
def _after_typing(table: Context, name: str) -> None:
    """Picking a character loads their sheet, and typing in a sheet counts as picking it."""
    if name == PICK:
        for replaced in _sheet_fields(table.values):
            del table.values[replaced]
    else:
        table.values.setdefault(PICK, next(iter(_own(table.roster)), "0"))


def _ask_character(form: Form, game: Game, roster: Sequence[Fighter]) -> Fighter | None:
    examples = {str(place): each for place, each in enumerate(game.samples)}
    cast = _own(roster) | examples
    options = character_options(cast)
    options.append(Option(TYPED, _("Other…")))
    if (picked := form.values.get(PICK, TYPED)) not in (*cast, TYPED):
        options.insert(0, Option(picked, "—"))
        form.errors.append(_("The character you picked has left the roster. Pick another."))
        form.add(alert(form.errors[-1]))
    typed = _sheet_fields(form.values)
    warning = _("Picking another replaces the numbers typed.") if typed else ""
    return cast.get(form.select(PICK, _("Character"), options, warning=warning))


def ask(form: Form, table: Context, others: Sequence[Fighter]) -> list[Fighter]:
    """The fighter in the form, or their clones, named so as to differ from `others`."""
    game = table.game
    with form.grid():
        base = _ask_character(form, game, table.roster)
        count = form.number(f"{PREFIX}_count", _("How many"), 1, 1, bounds.MAX_FIGHTERS)
        default = base.name if base else _("Stranger")
        name = form.text(f"{PREFIX}_name", words.column("name"), default, fields.name) or default
        own_side = base.side if base and base.side != base.name else ""
        side = ask_side(form, f"{PREFIX}_side", own_side, sides_of(others))
    if not side:
        form.add(note(_("Allies share a side. Left empty, the side is the fighter's name.")))
    # Several of them, one under another name, or one who is already there, are clones.
    alone = base and count == 1 and name == base.name
    character = base.character if base and alone else ""
    if any(each.character == character for each in others):
        character = ""
    if base and base.character and not character:
        form.add(note(_("This makes a copy: the fight will not change the roster's sheet.")))
    if base and (refusal := entry_refusal(base)):
        if character:
            form.errors.append(refusal)
            form.add(note(refusal), recovery.fitness(base, base), recovery.ruling())
            return []
        base = rested(base, revive=True)
    row = row_of(base) if base else {"health": 10}
    if hasattr(game.fighter, "extra"):
        label = _("An extra: out of the fight at 0 health, with no test")
        row["extra"] = form.toggle(f"{PREFIX}_extra", label, getattr(base, "extra", False))
    shown = () if base else game.essentials
    rest = [key for key in game.numbers if key not in shown and (base or "max_" not in key)]
    with form.grid():
        row = ask_columns(form, PREFIX, row, shown)
    with form.fold(_("The whole sheet"), "sheet"), form.grid():
        row = ask_columns(form, PREFIX, row, rest)
    fighter = fighter_of(game, **{**row, "name": name, "side": side or name})
    taken = {each.name for each in others}
    entrants = []
    for _clone in range(count):
        # Clones are numbered from 1; a lone newcomer is numbered only if the name is taken.
        numbered = (f"{name[: bounds.MAX_NAME - 4]} {n}" for n in range(1, len(taken) + 2))
        free = (
            next(n for n in numbered if n not in taken) if count > 1 else unique_name(name, taken)
        )
        taken.add(free)
        entrants.append(replace(fighter, name=free, character=character))
    return entrants
