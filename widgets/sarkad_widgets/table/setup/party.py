"""Which sides are the players': asked at set-up, and on the Players tab."""

import zlib
from collections.abc import Sequence

from sarkad.core import bounds
from sarkad.core.catalogue import Message, _
from sarkad.core.sides import Party, sides_of, stated_party
from sarkad.log import Fighter
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.table.context import Context, changed
from sarkad_widgets.table.setup import draft

FIELD = "party"
NONE = f"{FIELD}_none"
UNSAID = Message("Say which sides are the players'.")


def key(side: str) -> str:
    """For a field about a side. Made from its name, so that a late tap cannot reach another."""
    return f"{zlib.crc32(side.encode()):x}"


def among(fighters: Sequence[Fighter], said: Party | None) -> Party | None:
    """None while neither the arbiter nor the sheets have said."""
    return (stated_party(fighters) or None) if said is None else said


def _answers(sides: Sequence[str]) -> dict[str, Party]:
    return {key(side): (side,) for side in sides} | {"both": tuple(sides), "neither": ()}


def ask(form: Form, sides: Sequence[str], party: Party | None) -> None:
    """Of two sides, any answer is one tap away. More have a box each. None ticks nothing."""
    legend = _("The players' sides")
    ours = None if party is None else tuple(side for side in sides if side in party)
    if len(sides) == 2:
        answers = _answers(sides)
        labels = *sides, _("Both"), _("Neither")
        form.values[FIELD] = next((name for name in answers if answers[name] == ours), "")
        form.choice(FIELD, legend, [*map(Option, answers, labels)], apart=[Option("", "")])
        return
    with form.box("fieldset", tag("legend", legend), data_key=FIELD), form.box("div.sk-conditions"):
        for side in sides:
            form.values[name := f"{FIELD}_{key(side)}"] = str(side in (ours or ()))
            form.toggle(name, side)
        form.values[NONE] = str(ours == ())
        form.toggle(NONE, _("None of them"))


def reminder(party: Party | None) -> Content:
    """For beside Start, which stays in view when the question is far below."""
    if party is None:
        return tag("p.sk-ours", str(UNSAID))
    ours = _("Players: {sides}", sides=", ".join(party)) if party else _("No side is the players'")
    return tag("p.sk-ours", ours)


def _answered(sides: Sequence[str], party: Party, name: str, value: str) -> Party:
    """Those of `sides` that are the players', once the field `name` holds `value`."""
    if name == FIELD:
        answers = _answers(sides)
        return answers[bounds.one_of(value, answers)]
    if name == NONE:
        return ()
    return tuple(
        side
        for side in sides
        if (value == "True" if name == f"{FIELD}_{key(side)}" else side in party)
    )


@changed(f"{FIELD}*")
def _keep(table: Context, name: str) -> None:
    value = table.values.pop(name)
    if record := table.open_fight.record:
        sides = sides_of(record.fight.fighters)
        former = (side for side in record.party if side not in sides)
        party = *former, *_answered(sides, record.party, name, value)
        table.open_fight.keep(record.with_party(party))
    elif fighters := draft.sided(table):
        shown = among(fighters, draft.said_party(table, fighters))
        draft.redraft(table, fighters, _answered(sides_of(fighters), shown or (), name, value))
