"""What the active fighter owns, each a tap away: spells to cast, and things to take in hand."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sarkad import Refusal, arena, d100, overrides
from sarkad.core.catalogue import _
from sarkad.core.house_rows import HouseKey
from sarkad.log import Entry, Fighter
from sarkad.record import Record
from sarkad.text import words
from sarkad_widgets.kit.controls import button, chip
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.table.context import Context, pressed
from sarkad_widgets.table.turn import flow, house_attacks
from sarkad_widgets.table.turn.fields import spell_kind
from sarkad_widgets.table.turn.form import TurnForm
from sarkad_widgets.table.turn.spells import is_own

# Unseen fields of the turn: a spare that Play will first take in hand.
IN_HAND = ("in_hand_weapon", "in_hand_projectile")


class Spare(NamedTuple):
    slot: str
    place: int
    name: str

    @property
    def fields(self) -> dict[str, str]:
        """They have the name too, since the spares may change places."""
        return {f"in_hand_{self.slot}": f"{self.place}:{self.name}"}


def spares(fighter: Fighter) -> Iterator[Spare]:
    weapons: Sequence[d100.Weapon | arena.Weapon] = fighter.spare_weapons
    for place, weapon in enumerate(weapons):
        kind = weapon.kind if isinstance(weapon, d100.Weapon) else "weapon"
        name = weapon.name or f"{words.label(kind)} {place + 2}"
        broken = isinstance(weapon, d100.Weapon) and weapon.durability == 0
        yield Spare("weapon", place, _("{item} broken", item=name) if broken else name)
    if isinstance(fighter, d100.Fighter):
        for place, each in enumerate(fighter.spare_projectiles):
            name = each.name or f"{words.label('projectile')} {place + 2}"
            yield Spare("projectile", place, name)


def has_any(fighter: Fighter) -> bool:
    return bool(fighter.spells or any(spares(fighter)))


def to_draw(fighter: Fighter, fields: Mapping[str, str]) -> list[Spare]:
    return [spare for spare in spares(fighter) if spare.fields.items() <= fields.items()]


def drawn(record: Record, fields: Mapping[str, str]) -> Record:
    """The fight as it will be once these fields' spares are in hand."""
    for slot, place, _name in to_draw(record.fight.actor, fields):
        record = record.then(overrides.draw(record.fight, record.fight.active, slot, place))
    return record


def ready(table: Context) -> Record:
    """What the turn is played on: the fight, with any spare that a player proposed in hand."""
    return drawn(table.record, table.values) if table.state.page == "turn" else table.record


def _offered(fighter: Fighter, played: int) -> dict[str, Spare]:
    """By their button's value. It names the turn, or a late press would put the spare back."""
    return {f"{spare.slot}:{spare.place}:{played}": spare for spare in spares(fighter)}


def _draw_buttons(record: Record) -> list[Content]:
    return [
        button(
            tag("span", "⇄\u00a0", spare.name),
            "draw",
            value,
            aria_label=_("Take in hand: {item}", item=spare.name),
            title=spare.name,
        )
        for value, spare in _offered(record.fight.actor, record.played).items()
    ]


def ask_action(
    form: Form,
    record: Record,
    kinds: Sequence[Option[str]],
    last: Entry | None,
    *defaults: str,
    refusal: Refusal | None = None,
) -> tuple[str, d100.Spell | arena.Spell | None]:
    """One of `kinds`, or a spell by its name. `refusal` is why the fighter can cast none."""
    known: Mapping[str, d100.Spell | arena.Spell] = {
        spell_kind(spell.name): spell for spell in record.fight.actor.spells
    }
    spells = [] if refusal else [Option(key, spell.name) for key, spell in known.items()]
    own = last and last.action and is_own(record.fight.actor, last.action)
    habit = spell_kind(last.spell if last and own else "")
    house = [each for each in kinds if isinstance(each.value, HouseKey)]
    original = [each for each in kinds if each not in house]
    kind = form.draft().choice("kind", "", [*kinds, *spells], habit, *defaults)
    menu = house_attacks.offer(house, kind, f"{form.uid}-kind-why")
    form.choice("kind", _("Action"), original, kind, apart=[*house, *spells], beside=menu)
    things: list[Content] = [
        chip("kind", o.value, f"✦\u00a0{o.label}", "", o.value == kind, None) for o in spells
    ]
    # Another form is about an earlier turn, when it is too late to draw.
    things += _draw_buttons(record) if isinstance(form, TurnForm) else []
    if things:
        form.add(tag("div.sk-chips.sk-things", things, data_key="things"))
    return kind, known.get(kind)


def _action_after_drawing(fighter: Fighter, slot: str) -> str:
    """What they have most likely taken it in hand for."""
    if isinstance(fighter, arena.Fighter):
        return "attack"
    kinds: tuple[d100.ActionKind, ...] = ("shot", "armed")
    if slot == "projectile":
        thrown = fighter.projectile and fighter.projectile.range is not None
        kinds = ("throw",) if thrown else ("shot",)
    return next((kind for kind in kinds if not d100.action_refusal(fighter, kind)), "")


@pressed("turn")
def on_draw(table: Context, value: str) -> None:
    fight = table.fight
    if not (spare := _offered(fight.actor, ready(table).played).get(value)):
        return
    # In the place of a spare that a player proposed is what is still really in hand.
    proposed = spare in to_draw(fight.actor, table.values)
    table.values = {name: text for name, text in table.values.items() if name not in spare.fields}
    if not proposed:
        flow.enter(table, overrides.draw(fight, fight.active, spare.slot, spare.place))
    if kind := _action_after_drawing(ready(table).fight.actor, spare.slot):
        table.values["kind"] = kind
