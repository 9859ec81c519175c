"""A character's weapons, projectiles and spells in the form: one fold for each."""

from collections.abc import Container, Mapping
from contextlib import nullcontext
from typing import Any, NamedTuple

from sarkad.arena.sheet import BOOSTABLE
from sarkad.core import bounds, fields
from sarkad.core.bounds import MAX_OWNED
from sarkad.core.catalogue import N_, _, sentence_case
from sarkad.core.errors import MalformedError
from sarkad.data import numerals
from sarkad.files.roster import layout
from sarkad.files.roster.layout import PARTS, Sheet, Things
from sarkad.games import Game
from sarkad.text import words
from sarkad.text.things import condition
from sarkad.world import KINDS, Kind
from sarkad_widgets import settings
from sarkad_widgets.forms.sheet_form import (
    IN_HAND,
    NO_WEAPON,
    ask_kind,
    ask_numbers,
    columns_of,
    offer_thing,
)
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import tag

PREFIX = "sheet"
# The field that holds the key of the thing just added, whose fold starts open.
ADDED = f"{PREFIX}_added"
_NOTHING, _DAMAGE, _HEAL = "none", "damage", "heal"
_ADD = {
    "weapon": N_("Add a weapon"),
    "projectile": N_("Add a projectile"),
    "spell": N_("Add a spell"),
}


class Slot(NamedTuple):
    """The fields of one thing. Its number stays the same when another is removed."""

    family: str
    number: int

    @property
    def prefix(self) -> str:
        return PREFIX if self.number == 1 else f"{PREFIX}_{self.number}"

    @property
    def key(self) -> str:
        """What the names of its fields start with."""
        return f"{self.prefix}_{self.family}"

    @property
    def kind(self) -> Kind:
        return bounds.one_of(self.family, KINDS)

    def field(self, part: str) -> str:
        return self.key if part == "strength" else f"{self.key}_{part}"


def slots(values: Mapping[str, str], family: str) -> list[Slot]:
    """Those that have a field. The first weapon is always offered."""
    numbers = {1} if family == "weapon" else set()
    for name in values:
        prefix, found, _part = name.partition(f"_{family}")
        number = prefix.removeprefix(f"{PREFIX}_")
        if found and prefix == PREFIX:
            numbers.add(1)
        elif found and number.isdecimal():
            numbers.add(int(number))
    return [Slot(family, number) for number in sorted(numbers)]


def added(values: Mapping[str, str], family: str, game: Game) -> tuple[Slot, dict[str, str]]:
    """A slot for one more thing, and the values that open it. An empty first weapon will do."""
    taken = slots(values, family)
    if len(taken) > MAX_OWNED - (family == "spell"):
        raise MalformedError(_("a character has at most {limit} of these.", limit=MAX_OWNED))
    slot = Slot(family, taken[-1].number + 1 if taken else 1)
    if taken == [Slot("weapon", 1)] and not _is_there(values, taken[0], game):
        slot = taken[0]
    kind = {slot.field("kind"): "weapon"} if "kind" in PARTS[game][family] else {}
    return slot, {slot.field("name"): "", ADDED: slot.key, **kind}


def thing_values(things: Things) -> dict[str, str]:
    values = {
        Slot(family, number).field(part): str(value)
        for family, owned in things.items()
        for number, thing in enumerate(owned, 1)
        for part, value in thing.items()
    }
    empty = (f for f in IN_HAND if len(things.get(f, ())) > 1 and not _is_item(things[f][0]))
    return values | {f"{PREFIX}_held_{family}": _NOTHING for family in empty}


def _is_item(thing: Sheet) -> bool:
    """An Arena weapon with no name and no strength is an empty hand."""
    return bool(thing) and thing != {"strength": 0}


def _is_there(values: Mapping[str, str], slot: Slot, game: Game) -> bool:
    if slot != Slot("weapon", 1):
        return True
    if game.equipment:
        return values.get(slot.field("kind"), NO_WEAPON) != NO_WEAPON
    return slot.field("name") in values or values.get(slot.key, "").strip() not in ("", "0")


def lacking(values: Mapping[str, str], slot: Slot, game: Game) -> dict[str, str]:
    """What the world's thing of the name typed has for the fields that are still empty."""
    name = values.get(slot.field("name"), "")
    if not (listing := settings.current().world.find(game.key, slot.kind, name)):
        return {}
    # A spell has one effect, so a figure that was typed leaves nothing to add.
    if slot.kind == "spell" and any(values.get(slot.field(p)) for p in (_DAMAGE, _HEAL, "amount")):
        return {}
    figures = {f"{slot.prefix}_{k}": str(v) for k, v in columns_of(listing).items() if v}
    if slot.field(_HEAL) in figures and not game.equipment:
        figures[slot.field("stat")] = _HEAL
    untouched = "", "weapon", _DAMAGE  # what a box and the two selects start with
    return {
        field: text
        for field, text in figures.items()
        if text != (now := values.get(field, "").strip())
        and now in untouched
        and field != slot.field("name")
    }


def ask_things(form: Form, game: Game, strict: bool) -> Things:
    things: Things = {}
    for family in PARTS[game]:
        owned: dict[str, Sheet] = {}
        labels: dict[str, str] = {}
        for place, slot in enumerate(slots(form.values, family), 1):
            title = layout.label(layout.numbered(f"{family}_name", place))
            name = form.values.get(slot.field("name"), "").strip()
            there = _is_there(form.values, slot, game)
            summary = _("{place}: {cause}", place=title, cause=name) if name and there else title
            # The Arena's weapon is one of its five stats.
            is_stat = not game.equipment and slot == Slot("weapon", 1) and not name
            # A fold that is drawn already stays as it is, so a new thing's takes another key.
            is_new = form.values.get(ADDED) == slot.key
            with form.fold(summary, f"{slot.key}-new" if is_new else slot.key, is_stat or is_new):
                with form.grid():
                    thing = _ask(form, game, slot, [*owned.values()], strict)
                if family == "spell" and game.equipment:
                    thing |= _ask_more(form, slot, thing[_DAMAGE])
                if there:
                    label = f"{_('Remove')} — {name or title}"
                    form.add(row(button(_("Remove"), "remove-thing", slot.key, aria_label=label)))
            if there:
                owned[str(slot.number)], labels[str(slot.number)] = thing, name or title
        things[family] = _held_first(form, family, owned, labels)
    form.add(row([button(_(_ADD[family]), "add-thing", family) for family in PARTS[game]]))
    return things


def _held_first(
    form: Form, family: str, owned: dict[str, Sheet], labels: dict[str, str]
) -> list[Sheet]:
    name = f"{PREFIX}_held_{family}"
    if family not in IN_HAND or len(owned) < (1 if form.values.get(name) == _NOTHING else 2):
        return [*owned.values()]
    options = [*(Option(key, labels[key]) for key in owned), Option(_NOTHING, _("Nothing"))]
    held = form.choice(name, _(IN_HAND[family]), options)
    return [owned.pop(held, {}), *owned.values()]


def _ask(form: Form, game: Game, slot: Slot, others: list[Sheet], strict: bool) -> Sheet:
    thing: dict[str, Any] = {}
    offer_thing(form, slot.prefix, game, slot.kind)
    if "kind" in PARTS[game][slot.family]:
        thing["kind"] = ask_kind(form, slot.field("kind"), may_lack=slot.number == 1)
        if thing["kind"] == NO_WEAPON:
            return {}
    is_spell = slot.family == "spell"
    taken = [each.get("name") for each in others if is_spell]
    name = ask_name(form, slot.field("name"), "name", is_spell, strict, taken)
    thing |= {"name": name} if name else {}
    if name and lacking(form.values, slot, game):
        fill = button(_("Fill in the world's figures"), "fill-thing", slot.key)
        form.add(tag("div.sk-item", fill, data_key="fill"))
    if is_spell:
        return thing | _ask_effect(form, game, slot)
    if not game.equipment:
        return thing | {"strength": form.number(slot.key, words.column("weapon"), None)}
    keys = [key for key in game.equipment if key.startswith(slot.family) and key != "weapon_kind"]
    numbers = ask_numbers(form, slot.prefix, {}, slot.family, keys, trial=False)
    numbers |= ask_when_new(form, slot.prefix, slot.family, numbers)
    thing |= {column.partition("_")[2]: value for column, value in numbers.items()}
    return thing | _ask_inflicts(form, slot)


def ask_name(
    form: Form, field: str, column: str, needed: bool, strict: bool, taken: Container[object] = ()
) -> str | None:
    """Only spells have names that are `taken`."""

    def read(text: str) -> str | None:
        if not (name := fields.optional_name(text)) and needed and strict:
            raise MalformedError(_("enter a name."))
        if name in taken:
            raise MalformedError(_("another spell has this name."))
        return name or None

    style, hint = "div.sk-field.sk-wide", None if needed else _("optional")
    return form.field(field, layout.label(column), "", read, style=style, placeholder=hint)


def ask_when_new(
    form: Form, prefix: str, item: str, numbers: Mapping[str, Any]
) -> dict[str, int | None]:
    """The durability that a repair gives back, for an item that wears."""
    column, left = f"{item}_max_durability", numbers.get(f"{item}_durability")
    if left is None:
        return {}
    label = _("Durability when new")
    return {column: form.optional(f"{prefix}_{column}", label, None, left, empty=str(left))}


def _ask_effect(form: Form, game: Game, slot: Slot) -> Sheet:
    if "stat" in PARTS[game]["spell"]:
        options = [Option[str](stat, f"+ {words.label(stat)}") for stat in BOOSTABLE]
        options = [Option(_DAMAGE, words.label(_DAMAGE)), *options, Option(_HEAL, _("Healing"))]
        usual = _HEAL if form.values.get(slot.field(_HEAL)) else _DAMAGE
        if (stat := form.select(slot.field("stat"), _("Effect"), options, usual)) == _HEAL:
            return {_HEAL: form.number(slot.field(_HEAL), _("Healing"), None)}
        if stat != _DAMAGE:
            return {"stat": stat, "amount": form.number(slot.field("amount"), _("Amount"), None)}
    return {_DAMAGE: form.number(slot.field(_DAMAGE), words.label(_DAMAGE), None)}


def _ask_more(form: Form, slot: Slot, damage: int) -> Sheet:
    """What a Sarkad spell may have besides damage. With no house rules, it is folded away."""

    def read_heal(text: str) -> int:
        if (heal := numerals.whole(text.strip() or "0")) and damage:
            raise MalformedError(_("a spell has either damage or healing."))
        return heal

    is_used = any(form.values.get(slot.field(part)) for part in layout.EFFECTS)
    fold = form.fold(_("Healing and cost"), f"{slot.key}-more", is_used)
    with nullcontext() if settings.current().house else fold, form.grid():
        hints: dict[str, Any] = {"inputmode": "numeric", "placeholder": "0"}
        heal = form.field(slot.field(_HEAL), _("Healing"), "", read_heal, **hints)
        energy = form.number(slot.field("energy"), _("Energy cost"), None)
        return {_HEAL: heal or None, "energy": energy or None} | _ask_inflicts(form, slot)


def _ask_inflicts(form: Form, slot: Slot) -> Sheet:
    """Asked in a book with house rules, or of a thing that has one. Another book's is kept."""
    house, field = settings.current().house, slot.field("inflicts")
    if not ((held := form.values.get(field)) or house):
        return {}
    options = [Option(_NOTHING, _("Nothing"))]
    options += [Option(key[:], sentence_case(condition(key, house))) for key in house.inflictable]
    if held and held not in (_NOTHING, *house.inflictable):
        options.append(Option(held, held, detail=_("not in this book")))
    key = form.select(field, _("Inflicts"), options)
    return {} if key == _NOTHING else {"inflicts": key}
