"""The form that brings fighters in, at set-up or mid-fight."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sarkad.campaign import entry_refusal, rested
from sarkad.core import bounds, fields
from sarkad.core.catalogue import _
from sarkad.core.fight import unique_name
from sarkad.core.sides import side_among, sides_of
from sarkad.log import Fighter
from sarkad.text import words
from sarkad_widgets.forms import offers, picker, recovery
from sarkad_widgets.forms.sheet_form import ask_columns, fighter_of, row_of
from sarkad_widgets.kit.controls import button
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content
from sarkad_widgets.kit.results import note
from sarkad_widgets.table.context import Context, changed
from sarkad_widgets.table.setup import foes
from sarkad_widgets.table.setup.draft import ask_side

PREFIX = "new"
TYPED = "typed"
PICK, COUNT, SIDE = (f"{PREFIX}_{field}" for field in ("sheet", "count", "side"))
# Fields that are about one press of Add, and those that outlast a change of character.
ONCE = (COUNT, f"{PREFIX}_name")
_NOT_SHEET = (*ONCE, PICK, SIDE)
SEVERAL = (2, 3, 4)


def _cast(table: Context) -> offers.Cast:
    return offers.on_offer(table.game, table.roster, "roster:")


def _first(cast: offers.Cast) -> str:
    return next(iter(cast.choices.listed))


def _sheet_fields(values: Mapping[str, str]) -> set[str]:
    return {name for name in values if name.startswith(f"{PREFIX}_") and name not in _NOT_SHEET}


@changed(f"{PREFIX}_*")
def _after_typing(table: Context, name: str) -> None:
    """Picking a character loads their sheet, and typing in a sheet counts as picking it."""
    values, cast = table.values, _cast(table)
    if name != PICK:
        values.setdefault(PICK, _first(cast))
        return
    for replaced in _sheet_fields(values):
        del values[replaced]
    if SIDE in values and (creature := cast.choices.many.get(values[PICK])):
        # A side that was typed for the players, or for another camp, is not this creature's.
        there, sheet = foes.present(table), cast.fighters[creature.value]
        typed = side_among(values[SIDE].strip(), taken := sides_of(there))
        kept = foes.sides(table, there) if sheet.side == sheet.name else ()
        if not typed or (typed in taken and typed not in kept):
            del values[SIDE]


def _ask_character(form: Form, table: Context, cast: offers.Cast) -> str:
    # A sample may also be asked for by its place.
    places = {str(place): each for place, each in enumerate(table.game.samples)}
    if sample := places.get(form.values.get(PICK, "")):
        form.values[PICK] = cast.keys[sample]
    warning = _("Picking another replaces the numbers typed.") if _sheet_fields(form.values) else ""
    return picker.pick(
        form,
        PICK,
        _("Character"),
        cast.choices,
        _first(cast),
        after=[Option(TYPED, _("Other…"))],
        warning=warning,
        chips=bool(cast.choices.many) and len(cast.choices.own) <= picker.MOST_LISTED,
    )


def several(form: Form, table: Context, press: str) -> list[Content]:
    """Buttons that add a few at once, in a book that has creatures."""
    if not _cast(table).choices.many or form.values.get(COUNT, "1").strip() != "1":
        return []
    return [
        button(
            f"×\u00a0{count}",
            press,
            count,
            aria_label=_("Add {count} of them", count=count),
            disabled=bool(form.errors),
        )
        for count in SEVERAL
    ]


def ask(form: Form, table: Context, others: Sequence[Fighter], times: str = "") -> list[Fighter]:
    """The fighter in the form, or their clones, named so as to differ from `others`.

    `times` is the value of the button that was pressed, which stands for the count.
    """
    game, cast = table.game, _cast(table)
    if times:
        form.values[COUNT] = times
    with form.grid():
        base = cast.fighters.get(picked := _ask_character(form, table, cast))
        count = form.number(COUNT, _("How many"), 1, 1, bounds.MAX_FIGHTERS)
        default = base.name if base else _("Stranger")
        name = form.text(f"{PREFIX}_name", words.column("name"), default, fields.name) or default
        usual = base.side if base and base.side != base.name else ""
        if not usual and picked in cast.choices.many:
            usual = foes.latest(table, others)
        side = ask_side(form, SIDE, usual, sides_of(others))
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
    stem = name[: bounds.MAX_NAME - 4]
    # Clones are numbered from 1. A lone newcomer follows them, or is numbered if the name is taken.
    is_clone = count > 1 or f"{stem} 1" in taken
    for _clone in range(count):
        numbered = (f"{stem} {n}" for n in range(1, len(taken) + 2))
        free = next(n for n in numbered if n not in taken) if is_clone else unique_name(name, taken)
        taken.add(free)
        entrants.append(replace(fighter, name=free, character=character))
    return entrants
