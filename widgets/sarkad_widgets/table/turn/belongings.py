"""What the active fighter owns, each a tap away: spells to cast, and things to take in hand."""

from collections.abc import Iterator, Mapping, Sequence

from sarkad import Refusal, arena, d100, overrides
from sarkad.core.catalogue import _
from sarkad.log import Entry, Fighter
from sarkad.record import Record
from sarkad.text import words
from sarkad_widgets.kit.controls import button, chip
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.table.turn import habits as memory
from sarkad_widgets.table.turn.stage import Stage

# Unseen fields of the turn, with their slot: a spare that Play will first take in hand.
IN_HAND = {"in_hand_weapon": "weapon", "in_hand_projectile": "projectile"}


def _spares(fighter: Fighter) -> Iterator[tuple[str, int, str]]:
    """The slot, the place and the name of each."""
    weapons: Sequence[d100.Weapon | arena.Weapon] = fighter.spare_weapons
    for place, weapon in enumerate(weapons):
        kind = weapon.kind if isinstance(weapon, d100.Weapon) else "weapon"
        name = weapon.name or f"{words.label(kind)} {place + 2}"
        broken = isinstance(weapon, d100.Weapon) and weapon.durability == 0
        yield "weapon", place, _("{item} broken", item=name) if broken else name
    if isinstance(fighter, d100.Fighter):
        for place, each in enumerate(fighter.spare_projectiles):
            yield "projectile", place, each.name or f"{words.label('projectile')} {place + 2}"


def has_any(fighter: Fighter) -> bool:
    return bool(fighter.spells or any(_spares(fighter)))


def in_hand(fighter: Fighter, slot: str, place: int) -> dict[str, str]:
    """The field for one spare. It has the name too, since the spares may change places."""
    names = (name for *where, name in _spares(fighter) if where == [slot, place])
    return {f"in_hand_{slot}": f"{place}:{name}" for name in names}


def to_draw(fighter: Fighter, fields: Mapping[str, str]) -> dict[str, str]:
    """Those of the fields that name a spare of this fighter's."""
    spares = ((f"in_hand_{slot}", f"{place}:{name}") for slot, place, name in _spares(fighter))
    return {field: value for field, value in spares if fields.get(field) == value}


def drawn(record: Record, fields: Mapping[str, str]) -> Record:
    """The fight as it will be once these fields' spares are in hand."""
    for field, value in to_draw(record.fight.actor, fields).items():
        fight, place = record.fight, int(value.partition(":")[0])
        record = record.then(overrides.draw(fight, fight.active, IN_HAND[field], place))
    return record


def _draw_buttons(record: Record) -> list[Content]:
    return [
        button(
            tag("span", "⇄\u00a0", name),
            "draw",
            f"{slot}:{place}:{record.played}",
            aria_label=_("Take in hand: {item}", item=name),
            title=name,
        )
        for slot, place, name in _spares(record.fight.actor)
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
        memory.spell_kind(spell.name): spell for spell in record.fight.actor.spells
    }
    spells = [] if refusal else [Option(key, spell.name) for key, spell in known.items()]
    habit = memory.spell_kind(memory.word(last, "spell"))
    kind = form.choice("kind", _("Action"), kinds, habit, *defaults, apart=spells)
    things: list[Content] = [
        chip("kind", o.value, f"✦\u00a0{o.label}", "", o.value == kind, None) for o in spells
    ]
    # Another form is about an earlier turn, when it is too late to draw.
    things += _draw_buttons(record) if isinstance(form, Stage) else []
    if things:
        form.add(tag("div.sk-chips.sk-things", things, data_key="things"))
    return kind, known.get(kind)


def action_after_drawing(fighter: Fighter, slot: str) -> str:
    """What they have most likely taken it in hand for."""
    if isinstance(fighter, arena.Fighter):
        return "attack"
    kinds: tuple[d100.ActionKind, ...] = ("shot", "armed")
    if slot == "projectile":
        thrown = fighter.projectile and fighter.projectile.range is not None
        kinds = ("throw",) if thrown else ("shot",)
    return next((kind for kind in kinds if not d100.action_refusal(fighter, kind)), "")
