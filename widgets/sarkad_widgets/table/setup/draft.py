"""The fighters gathered for a fight. They are stored: typing six is work worth keeping."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from sarkad.core import bounds, fields
from sarkad.core.sides import Party, allied, followed, side_among, sides_of
from sarkad.log import Fighter
from sarkad.text import words
from sarkad_widgets.kit.form import Form
from sarkad_widgets.storage import stored
from sarkad_widgets.table.context import Context

# Fields that are about the fighter at one place in the draft.
SIDE, AMBUSHER = "side_{}", "ambusher_{}"
_BESIDE = (SIDE, AMBUSHER, "die_initiative-{}")
NAMES = "entrants"  # an unseen field: who was at each place when those were typed


def drafted(table: Context) -> Sequence[Fighter]:
    return stored.read_fighters(table.panel.store, table.game.key)


def said_party(table: Context, fighters: Sequence[Fighter]) -> Party | None:
    """The players' sides, once the arbiter has said, as they follow the draft to `fighters`."""
    said = stored.DRAFT.get(table.panel.store, table.game.key).party
    return followed(said, drafted(table), fighters)


def redraft(table: Context, fighters: Sequence[Fighter], party: Party | None = None) -> None:
    bounds.check_size(fighters=len(fighters))
    party = said_party(table, fighters) if party is None else party
    table.panel.save(stored.write_fighters(table.panel.store, table.game.key, fighters, party))


def ask_side(form: Form, name: str, default: str, sides: Collection[str]) -> str:
    """Typed, or picked from `sides`, whose spelling it takes. Empty means a side of one's own."""

    def read(text: str) -> str:
        return side_among(fields.name(text), sides) if text.strip() else ""

    return form.text(name, words.column("side"), default, read, suggestions=sides) or ""


def ask_sided(form: Form, place: int, fighter: Fighter, sides: Collection[str]) -> Fighter:
    return replace(fighter, side=ask_side(form, SIDE.format(place), fighter.side, sides))


def sided(table: Context) -> list[Fighter]:
    """The draft with the sides typed beside its fighters, where they are valid."""
    unseen, draft = table.form().draft(), drafted(table)
    typed = [ask_sided(unseen, place, fighter, ()) for place, fighter in enumerate(draft)]
    return allied(typed, sides_of(each for each in typed if each in draft))


def follow(table: Context) -> None:
    """What was typed beside a fighter follows them to their new place in the draft."""
    values, after = table.state.fields("setup"), [each.name for each in drafted(table)]
    before = values.pop(NAMES, "").splitlines()
    typed = {
        (field, name): values.pop(field.format(place))
        for place, name in enumerate(before)
        for field in _BESIDE
        if field.format(place) in values
    }
    for (field, name), text in typed.items():
        if name in after:
            values[field.format(after.index(name))] = text
    if after:
        values[NAMES] = "\n".join(after)
