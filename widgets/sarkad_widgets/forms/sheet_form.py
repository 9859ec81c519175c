"""The fields of one fighter's sheet, of which a view asks for those that matter."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import groupby
from typing import Any, cast

from sarkad import MalformedError, Rulings, arena, d100
from sarkad.arena.sheet import MAX_GRADE
from sarkad.core.catalogue import N_, _
from sarkad.core.frozen import evolve
from sarkad.core.order import Timer
from sarkad.d100.reads import IS
from sarkad.d100.sheet import PIECES, SLOTS, WEAPON_KINDS
from sarkad.data import columns, numerals
from sarkad.data.sheets import plain, read_fighter, write_fighter
from sarkad.files.links import public
from sarkad.games import ARENA, EQUIPMENT, GAMES, SARKAD, Game, game_of
from sarkad.log import Fighter
from sarkad.text import words
from sarkad.world import Kind, Listing
from sarkad_widgets.forms import offers, picker
from sarkad_widgets.forms.offers import Cast
from sarkad_widgets.forms.picker import WORLD
from sarkad_widgets.forms.spells import ask_inflicts
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.presets import TICKS, Words

NO_WEAPON = "none"
_CARRIES = {
    "projectile": N_("Has a projectile"),
    "shield": N_("Has a shield"),
    "head": N_("Wears head armour"),
    "body": N_("Wears body armour"),
    "arms": N_("Wears arm armour"),
    "legs": N_("Wears leg armour"),
}
IN_HAND = {"weapon": N_("Weapon in hand"), "projectile": N_("Projectile in hand")}
INFLICTS = {"weapon": N_("The weapon inflicts"), "projectile": N_("The projectile inflicts")}
# What a calculator can put on a character, each in a field of its own.
GEAR: dict[Kind, str] = {
    "weapon": IN_HAND["weapon"],
    "projectile": IN_HAND["projectile"],
    "shield": N_("Shield"),
    "armour": N_("Armour"),
}
_FROM_WORLD: dict[Kind, str] = {
    "weapon": N_("A weapon of the world"),
    "projectile": N_("A projectile of the world"),
    "shield": N_("A shield of the world"),
    "armour": N_("Armour of the world"),
    "spell": N_("A spell of the world"),
}
# For each item, the field that says whether it is there, and then its numbers.
PRESENCE = {"weapon": "weapon_kind", **{slot: f"has_{slot}" for slot in _CARRIES}}
_NUMBERS = {
    slot: [key for key in EQUIPMENT if key.startswith(f"{slot}_") and key != presence]
    for slot, presence in PRESENCE.items()
}
SLOT_OF = {key: slot for slot, presence in PRESENCE.items() for key in (presence, *_NUMBERS[slot])}
# The numbers that may be left empty, and what that means.
_EMPTY = {
    "weapon_range": N_("does not shoot"),
    "projectile_range": N_("not for throwing"),
    **{f"{slot}_durability": N_("never wears") for slot in SLOTS},
}


def sheet_fields(prefix: str, system: str) -> dict[str, Words]:
    """Every field that a sheet can have, without the choice of character."""
    fields: dict[str, Words] = dict.fromkeys(GAMES[system].numbers)
    if GAMES[system].equipment:
        fields |= dict.fromkeys(PRESENCE.values(), TICKS)
        fields["weapon_kind"] = (NO_WEAPON, *WEAPON_KINDS)
    return {f"{prefix}_{key}": allowed for key, allowed in fields.items()}


def drawn_fields(prefix: str) -> dict[str, Words]:
    """Each takes a spare by its place, or a thing of the world. Empty keeps what is there."""
    return {f"{prefix}_draw_{kind}": None for kind in GEAR}


def house_fields(prefix: str, system: str) -> dict[str, Words]:
    """Those that only house rules bring up. The Arena's healing stops at a maximum."""
    keys = (*columns.INFLICTS, f"{IS}*") if GAMES[system].equipment else ("max_health",)
    return {f"{prefix}_{key}": None for key in keys}


def replaced_by(name: str, chosen: str) -> set[str]:
    """The fields whose typed numbers give way to a choice of character or of gear."""
    prefix, draws, slot = name.rpartition("_draw_")
    if not draws and (prefix := name.removesuffix("_sheet")) == name:
        return set()
    own = {field for system in GAMES for field in sheet_fields(prefix, system)}
    own |= {f"{prefix}_{key}" for key in columns.INFLICTS}
    if not draws:
        return own | set(drawn_fields(prefix))
    if slot == "armour" and (armour := offers.thing(SARKAD, "armour", chosen)):
        own = {f"{prefix}_{k}" for k, piece in SLOT_OF.items() if getattr(armour.figures, piece, 0)}
    return {field for field in own if _kind(field.removeprefix(f"{prefix}_")) == slot}


def _kind(key: str) -> Kind:
    """The thing that a column or a slot is about. The Arena's weapon is a single number."""
    slot = SLOT_OF.get(key, key.removesuffix("_inflicts"))
    return "armour" if slot in PIECES else cast(Kind, slot)


def with_items_ticked(values: Mapping[str, str]) -> dict[str, str]:
    """For older links and for keywords, in which an empty number is how an item is left out."""
    ticked = {}  # in order: loading a character undoes what came before it
    for name in values:
        ticked[name] = values[name]
        for slot in _CARRIES:
            keys = [key for key in _NUMBERS[slot] if not key.endswith("_durability")]
            for prefix in (name.removesuffix(key) for key in keys if name.endswith(f"_{key}")):
                texts = [values.get(prefix + key) for key in keys]
                filled = any(text and text.strip() for text in texts)
                if filled or None not in texts:
                    ticked.setdefault(prefix + PRESENCE[slot], str(filled))
    return ticked


def row_of(fighter: Fighter) -> dict[str, Any]:
    return dict(_row(fighter))


@lru_cache(maxsize=64)
def _row(fighter: Fighter) -> dict[str, Any]:
    return columns.flatten(write_fighter(fighter))


def fighter_of(game: Game, **row: Any) -> Fighter:
    return _fighter_of(game, json.dumps(row))


@lru_cache(maxsize=64)
def _fighter_of(game: Game, row: str) -> Fighter:
    """Kept, since a keystroke changes one sheet at most."""
    return read_fighter(columns.nest(json.loads(row)), game.key)


_WORN = {key: _kind(key) for key, slot in SLOT_OF.items() if slot not in IN_HAND}


def columns_of(listing: Listing) -> dict[str, Any]:
    """A thing of the world, as part of a row. A figure that it lacks is None."""
    kind, figures = listing.kind, plain(listing.figures)
    if kind == "spell":
        parts = vars(listing.figures)
        return {f"spell_{key}": figures.get(key) for key in parts}
    if not GAMES[listing.game].equipment:
        return {"weapon": figures["strength"], "weapon_name": listing.name}
    slots = tuple(f"{slot}_" for slot in (figures if kind == "armour" else [kind]))
    lacking = (
        key for key in (*EQUIPMENT, *columns.MAXIMA, *columns.INFLICTS) if key.startswith(slots)
    )
    return dict.fromkeys(lacking) | columns.flatten({kind: figures})


def _written(prefix: str, game: Game, kind: Kind, key: str) -> dict[str, str]:
    listing = offers.thing(game, kind, key)
    row = columns_of(listing) if listing else {}
    row |= {PRESENCE[slot]: True for slot in _CARRIES if _NUMBERS[slot][0] in row}
    return {f"{prefix}_{column}": "" if v is None else str(v) for column, v in row.items()}


def offer_thing(form: Form, prefix: str, game: Game, kind: Kind) -> None:
    """A choice that copies a thing of the world into the sheet's fields, if the world has any."""
    name = f"{prefix}_{kind}_from"
    if name in form.drawn or not (choices := offers.things(game, kind)):
        return
    form.pickers.fills[name] = partial(_written, prefix, game, kind)
    if not choices.get(form.values.get(name, "")):
        form.values.pop(name, None)  # the fields keep their copy of one that has gone
    with form.box("div.sk-item", data_key=name):
        picker.pick(form, name, _(_FROM_WORLD[kind]), choices, before=[Option("", _("Choose…"))])


def _offer(form: Form, prefix: str, game: Game, slot: str, row: dict[str, Any]) -> None:
    """What a thing brings besides its fields goes in `row`: its name and effect, and no wear."""
    offer_thing(form, prefix, game, _kind(slot))
    if name := form.values.get(f"{prefix}_{slot}_name"):
        row[f"{slot}_name"] = name
    if form.values.get(f"{prefix}_{slot}_max_durability") == "":
        row.pop(f"{slot}_max_durability", None)
    if (inflicts := form.values.get(f"{prefix}_{slot}_inflicts")) is not None:
        row[f"{slot}_inflicts"] = inflicts


def ask_columns(
    form: Form,
    prefix: str,
    row: Mapping[str, Any],
    keys: Iterable[str],
    least_health: int = 1,
    trial: bool = False,
) -> dict[str, Any]:
    """Draw the fields for `keys`, and return `row` with what they hold.

    A `trial` sheet is a calculator's, which is kept nowhere: a maximum that was not typed makes
    room for the value that was, and a broken item's other numbers are not asked for. Any other
    sheet is offered the world's things.
    """
    row, asked = dict(row), list(dict.fromkeys(keys))
    for key in (key for key in asked if key not in SLOT_OF):
        if key.startswith("max_"):
            current = row.get(key.removeprefix("max_")) or 0
            default = max(row[key], current) if trial else row.get(key)
            row[key] = ask_maximum(form, prefix, key, default, current)
        else:
            if key == "weapon" and not trial:
                _offer(form, prefix, ARENA, key, row)
            least = least_health if key == "health" else 0
            row[key] = form.number(f"{prefix}_{key}", words.column(key), row.get(key), least)
    # A maximum that is not on show must not contradict the value that is.
    for gauge in ("health", "energy"):
        if row.get(f"max_{gauge}") is not None and f"max_{gauge}" not in asked:
            row[f"max_{gauge}"] = max(row[f"max_{gauge}"], row[gauge])
    for slot in dict.fromkeys(SLOT_OF[key] for key in asked if key in SLOT_OF):
        if not trial:
            _offer(form, prefix, SARKAD, slot, row)
        with form.box("div.sk-grid.sk-item", data_key=slot):
            if _ask_presence(form, prefix, row, slot, asked):
                numbers = [key for key in _NUMBERS[slot] if key in asked]
                row |= ask_numbers(form, prefix, row, slot, numbers, trial)
            else:
                row = {key: value for key, value in row.items() if SLOT_OF.get(key) != slot}
                row.pop(f"{slot}_name", None)
    return row


def ask_maximum(
    form: Form, prefix: str, key: str, usual: int | None, current: int, least: int = 0
) -> int:
    """It is never raised unasked: a slip of the finger would become the fighter's new sheet."""

    def read(text: str) -> int:
        if not text.strip() and current < least:
            raise MalformedError(_("at 0 health, give the maximum health too."))
        if (maximum := numerals.whole(text, least) if text.strip() else current) < current:
            raise MalformedError(
                _("raise it to {value}, or lower the current value.", value=current)
            )
        return maximum

    name, label = f"{prefix}_{key}", words.column(key)
    shown = "" if usual is None else str(usual)
    return form.field(name, label, shown, read, inputmode="numeric", placeholder="—") or current


def _ask_presence(
    form: Form, prefix: str, row: dict[str, Any], slot: str, asked: Sequence[str]
) -> bool:
    """Whether the fighter has this item. If so, `row` is left with a column that says it."""
    key, first = PRESENCE[slot], _NUMBERS[slot][0]
    if slot == "weapon":
        if key in asked:
            row[key] = ask_kind(form, f"{prefix}_{key}", row.get(key, NO_WEAPON))
        return bool(row.get(key, NO_WEAPON) != NO_WEAPON)
    usual = row.get(first) is not None or bool(form.values.get(f"{prefix}_{first}"))
    return form.toggle(f"{prefix}_{key}", _(_CARRIES[slot]), usual)


def ask_kind(form: Form, name: str, usual: str = "", may_lack: bool = True) -> str:
    none = [Option(NO_WEAPON, _("No weapon"))] if may_lack else []
    kinds = [Option[str](kind, words.label(kind)) for kind in WEAPON_KINDS]
    return form.select(name, words.column("weapon_kind"), none + kinds, usual)


def ask_numbers(
    form: Form, prefix: str, row: Mapping[str, Any], slot: str, keys: list[str], trial: bool
) -> dict[str, int | None]:
    wear, first = f"{slot}_durability", _NUMBERS[slot][0]
    broken = wear in keys and form.draft().optional(f"{prefix}_{wear}", "", row.get(wear)) == 0
    numbers = {first: row.get(first) or 0}
    for key in [wear] if broken and trial else keys:
        name, label = f"{prefix}_{key}", words.column(key)
        if key in _EMPTY:
            hint = _("Broken: it counts as absent.") if broken and key == wear else ""
            numbers[key] = form.optional(name, label, row.get(key), empty=_(_EMPTY[key]), hint=hint)
        else:
            numbers[key] = form.number(name, label, row.get(key))
    return numbers


def ask_grade(form: Form, name: str, label: str, shown: str = "", **more: Any) -> float | None:
    def read(text: str) -> float | None:
        return numerals.decimal(text, MAX_GRADE) if text.strip() else None

    return form.field(name, label, shown, read, inputmode="decimal", **more)


def on_trial(fighter: Fighter) -> Fighter:
    """As a link would give them. One who is down is tried at full health."""
    health = fighter.health or fighter.max_health
    return evolve(public(fighter), health=health).without(*cast(Any, fighter.conditions))


def _equipped(fighter: Any, listing: Listing) -> Any:
    """An armour takes the place of the pieces that it has, and leaves the others."""
    thing: Any = listing.figures
    if isinstance(thing, arena.Weapon):
        return evolve(fighter, weapon=thing.strength, weapon_name=thing.name)
    if isinstance(thing, d100.Armour):
        thing = evolve(fighter.armour, **{key: each for key, each in vars(thing).items() if each})
    return evolve(fighter, **{listing.kind: thing})


class SheetForm:
    """A character to load, and the fields that change it. Those `kept` stay on offer.

    `loaded` has the things of the world that were put on it, so a link can carry its own copy.
    """

    def __init__(
        self,
        form: Form,
        prefix: str,
        cast: Cast,
        default: Fighter,
        rulings: Rulings,
        kept: Collection[str] = (),
    ) -> None:
        self._house = rulings.house
        self.form, self.prefix, self.cast, self.loaded = form, prefix, cast, default
        self._game, self._kept, self._picked = game_of(default), kept, False
        self._drawn: dict[str, str] = {}

    def pick(self) -> None:
        """Draw the choice of character now, and not with the fields."""
        form, cast = self.form, self.cast
        name, usual = f"{self.prefix}_sheet", cast.keys.get(self.loaded, "")
        key = picker.pick(form, name, _("Character"), cast.choices, usual, kept=self._kept)
        fighter = cast.fighters.get(key, self.loaded)
        self.loaded = self._bare = on_trial(fighter) if key.startswith(WORLD) else fighter
        self._picked = True
        for kind in GEAR:
            taken = form.values.get(f"{self.prefix}_draw_{kind}")
            if listing := taken and offers.thing(self._game, kind, taken):
                self.loaded = _equipped(self.loaded, listing)

    def offer(self, kind: Kind) -> None:
        """Draw a choice among the spares and the world's things, if there are any."""
        if kind in self._drawn:
            return
        fighter, things = self._bare, offers.things(self._game, kind)
        spares = fighter.spares(kind) if kind in fighter.DRAWN else ()
        name = f"{self.prefix}_draw_{kind}"
        if spares or things or self.form.values.get(name, "").startswith(WORLD):
            own = [
                Option("", fighter.name_of(kind) or _("On the sheet")),
                *(
                    Option(str(place), each.name or f"{words.label(kind)} {place + 2}")
                    for place, each in enumerate(spares)
                ),
            ]
            self._drawn[kind] = picker.among(self.form, name, _(GEAR[kind]), own, things)

    def armed(self, keys: Iterable[str]) -> Fighter:
        """Draw a choice of weapon or projectile, if `keys` are about one and there is a choice."""
        if not self._picked:
            self.pick()
        fighter, kinds = self.loaded, set(map(_kind, keys))
        for slot in map(_kind, fighter.DRAWN):
            if slot in kinds:
                self.offer(slot)
            if (place := self._drawn.get(slot, "")).isdecimal():
                fighter = fighter.drawing(slot, int(place))
        return fighter

    def _ask(self, game: Game, keys: Iterable[str]) -> Fighter:
        wanted = set(keys)
        row = row_of(self.armed(wanted))
        if "max_health" in wanted:
            row.setdefault("max_health", row["health"])
        for slot in {SLOT_OF[key] for key in wanted if key in SLOT_OF}:
            wanted.add(PRESENCE[slot])
            if row.get(f"{slot}_durability") == 0:
                wanted.add(f"{slot}_durability")
        order = ["health", "max_health", *(k for k in game.numbers if k not in SLOT_OF), *SLOT_OF]
        asked = [key for key in dict.fromkeys(order) if key in wanted]
        for kind, alike in groupby(asked, _WORN.get):
            if kind:
                self.offer(kind)
            row = ask_columns(self.form, self.prefix, row, alike, trial=True)
        for key, (slot, _part) in columns.INFLICTS.items():
            name, usual = f"{self.prefix}_{key}", row.get(key) or ""
            is_held = key in wanted and row.get(_NUMBERS[slot][0]) is not None
            if is_held and (self._house or usual or name in self.form.values):
                row[key] = ask_inflicts(self.form, name, _(INFLICTS[slot]), self._house, usual)
        return fighter_of(game, **row)

    def sarkad(self, *keys: str) -> d100.Fighter:
        """In the timers of their conditions, a `target` has the id 1, as in an exchange."""
        fighter = self._ask(SARKAD, keys)
        assert isinstance(fighter, d100.Fighter)
        with self.form.box("div.sk-item", data_key="conditions"):
            for each in (each for each in self._house.conditions if IS + each.key in keys):
                label = f"{words.label(each.key)} ({_('house rule')})"
                if self.form.toggle(f"{self.prefix}_{IS}{each.key}", label):
                    timer = Timer(int(self.prefix == "target"), each.turns)
                    fighter = fighter.given(each.key, timer)
        return fighter

    def arena(self, *keys: str) -> arena.Fighter:
        fighter = self._ask(ARENA, keys)
        assert isinstance(fighter, arena.Fighter)
        return fighter
