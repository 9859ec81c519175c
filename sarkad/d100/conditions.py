"""What conditions do to their bearer, and how a blow gives them (S15, S16, H3, H4)."""

from contextlib import suppress
from typing import NamedTuple

from sarkad.core import bounds
from sarkad.core.errors import SarkadError, at
from sarkad.core.house_rows import Face
from sarkad.core.rulings import Rulings
from sarkad.core.steps import Step, Term
from sarkad.d100.actions import Action
from sarkad.d100.reads import IS, Reads
from sarkad.d100.sheet import EMPTY_HANDED, Fighter


class Effect(NamedTuple):
    """A condition that is about to be given, with the rule and the rulings that give it."""

    condition: str
    rule: str
    rulings: tuple[str, ...] = ()

    def step(self, bearer: Fighter) -> Step:
        return Step(self.rule, "becomes", bearer.name, 0, (), self.rulings, self.condition)

    def takes_on(self, bearer: Fighter) -> bool:
        """Nobody who is down receives one, and there is no disarming empty hands."""
        armed = self.condition not in EMPTY_HANDED or bearer.weapon_in_hand is not None
        return armed and not bearer.is_down


def _effect(condition: str, rulings: Rulings, rule: str, *cited: str) -> Effect:
    house = rulings.house
    with at("inflicts"):
        condition = house.named(bounds.one_of(condition, house.inflictable))
    own = rulings.conditions[condition].rulings if condition in house.rows else ()
    return Effect(condition, rule, (*cited, *own))


def inflicted(
    attacker: Fighter, action: Action, rulings: Rulings, face: Face | None = None
) -> tuple[Effect, ...]:
    """What an attack gives its target if it gets through, each condition once."""
    attack, location = action.attack_type(rulings), action.location_type
    item = attacker.weapon_in_hand if attack.with_item == "weapon" else attacker.projectile
    effects = []
    if action.aim and location.effect:
        effects.append(Effect(location.effect, location.rule, ("limb-effect",)))
    if attack.inflicts:
        effects.append(_effect(attack.inflicts, rulings, attack.rule, attack.source))
    if attack.with_item and item and item.inflicts:
        effects.append(_effect(item.inflicts, rulings, "H4"))
    if face and face.inflicts and attack.is_blow:
        effects.append(_effect(face.inflicts, rulings, "H1", face.key.cited))
    once: dict[str, Effect] = {}
    for effect in effects:
        once.setdefault(effect.condition, effect)
    return tuple(once.values())


def suffered(face: Face | None, rulings: Rulings) -> tuple[Effect, ...]:
    """What the die's face gives the attacker, hit or miss."""
    return (_effect(face.suffers, rulings, "H1", face.key.cited),) if face and face.suffers else ()


def added_by_conditions(bearer: Fighter, column: str, rulings: Rulings) -> tuple[Term, ...]:
    """A term for each condition of theirs that has this column. Each such one has a timer."""
    terms: tuple[Term, ...] = ()
    for condition, _timer in bearer.timers:
        row = rulings.condition(condition)
        if amount := getattr(row, column):
            terms += (Term(row.rulings[0], amount),)
    return terms


def condition_columns(column: str, rulings: Rulings) -> tuple[str, ...]:
    """What `added_by_conditions` reads of a sheet."""
    return tuple([IS + each.key for each in rulings.house.conditions if getattr(each, column)])


def effect_reads(
    attacker: Fighter, action: Action, rulings: Rulings, faces: tuple[Face, ...]
) -> Reads:
    """What `inflicted` and `suffered` depend on, with a die that has these faces."""
    given: list[Effect] = []
    # A form must still be drawn for a sheet that inflicts another book's condition.
    with suppress(SarkadError):
        given += [e for face in (None, *faces) for e in inflicted(attacker, action, rulings, face)]
    taken = [e for face in faces for e in suffered(face, rulings)]
    own, theirs = (
        ("weapon_kind",) if any(each.condition in EMPTY_HANDED for each in effects) else ()
        for effects in (taken, given)
    )
    item = rulings.attack(action.kind).with_item
    return Reads((*own, f"{item}_inflicts") if item else own, theirs)


def check_borne(fighter: Fighter, rulings: Rulings) -> None:
    for condition, _timer in fighter.timers:
        with at(fighter.name):
            rulings.condition(condition)


def check_conditions(fighter: Fighter, rulings: Rulings) -> None:
    """Refuse a sheet that has or inflicts a condition which these rules lack."""
    check_borne(fighter, rulings)
    spares = fighter.spare_weapons + fighter.spare_projectiles
    for thing in (fighter.weapon, fighter.projectile, *spares, *fighter.spells):
        if thing and thing.inflicts:
            with at(fighter.name), at(thing.name or type(thing).__name__.lower()):
                _effect(thing.inflicts, rulings, "H4")
