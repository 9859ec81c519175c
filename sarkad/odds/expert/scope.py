"""Which house rules fit in the plan of one duel. This is known before any planning."""

from collections.abc import Collection, Iterator
from functools import lru_cache, partial
from math import prod
from typing import NamedTuple, TypeVar

from sarkad import d100
from sarkad.core.frozen import evolve
from sarkad.core.house import House
from sarkad.core.house_rows import HouseCondition
from sarkad.core.rulings import Rulings
from sarkad.d100.actions import Action
from sarkad.d100.conditions import check_conditions, inflicted
from sarkad.d100.legality import action_refusal
from sarkad.d100.sheet import DRAWN
from sarkad.odds.expert.grid import timer_levels, whole_states
from sarkad.odds.expert.spells import aims, is_plain, useful

# The largest plan, by `_size`: two swordsmen under the original rules come to 16. One that must
# leave something out is not worth as long a wait.
MOST_SIZE, MOST_PARTIAL_SIZE = 100, 60
# Two fighters with fewer states than this make a smaller plan, down to this share.
USUAL_STATES, LEAST_SHARE = 40, 0.4
# A house rule's key, or a spell.
Rule = str | d100.Spell
_Bearing = tuple[frozenset[str], ...]
T = TypeVar("T", d100.Weapon, d100.Projectile, d100.Spell, Action)


class _Means(NamedTuple):
    """What a rule adds to a fighter's turns, and the conditions that it can give to each."""

    rule: Rule | None
    choices: int
    theirs: Collection[str] = ()
    own: Collection[str] = ()


class Scope(NamedTuple):
    """The rules that the expert plays by. `ignored` names those `left_out` that would count.

    `foreign` holds each fighter's conditions that nothing in this duel would give them again.
    """

    rulings: Rulings
    foreign: tuple[tuple[HouseCondition, ...], ...]
    left_out: frozenset[Rule] = frozenset()
    ignored: tuple[str, ...] = ()

    def thing(self, thing: T) -> T:
        return evolve(thing, inflicts="") if thing.inflicts in self.left_out else thing

    def fighter(self, fighter: d100.Fighter) -> d100.Fighter:
        if not self.left_out:
            return fighter
        held = {slot: self.thing(each) for slot in DRAWN if (each := getattr(fighter, slot))}
        spells = [self.thing(each) for each in useful(fighter.spells) if each not in self.left_out]
        return evolve(
            fighter.keeping(fighter.conditions - self.left_out), spells=tuple(spells), **held
        )


def _means(sheet: d100.Fighter, rulings: Rulings) -> Iterator[_Means]:
    free = sheet.keeping(frozenset())
    for kind, row in rulings.attacks.items():
        if not (row.is_spell or action_refusal(free, kind, rulings)):
            given = [each.condition for each in inflicted(free, Action(kind), rulings)]
            choices = len(d100.LOCATIONS) if row.aimed else 1
            yield _Means(kind if kind in rulings.house.rows else None, choices, given)
    for face in rulings.house.faces:
        yield _Means(face.key, 0, [face.inflicts], [face.suffers])
    for spell in sheet.spells:
        for on_oneself in aims(spell, rulings):
            given = [spell.inflicts]
            sides = ([], given) if on_oneself else (given, [])
            yield _Means(None if is_plain(spell) else spell, 1, *sides)


def _given(means: list[list[_Means]], number: int, left_out: Collection[Rule]) -> set[str]:
    """The conditions that this duel can give to that fighter."""
    own = (each.own for each in means[number] if each.rule not in left_out)
    theirs = (each.theirs for each in means[1 - number] if each.rule not in left_out)
    return set[str]().union(*own, *theirs)


def _size(
    sheets: tuple[d100.Fighter, ...],
    means: list[list[_Means]],
    bearing: _Bearing,
    house: House,
    left_out: Collection[Rule],
) -> float:
    """About in proportion to the time that the plan takes."""
    phases, struck, rolls, choices = [], [], [], []
    for number, own in enumerate(means):
        borne = _given(means, number, left_out) | bearing[number]
        rows = [row for row in house.conditions if row.key in borne and row.key not in left_out]
        levels = {row: len(timer_levels(sheets[number], row.turns)) for row in rows}
        phases.append(prod(levels.values()))
        # A condition of one turn is over before the next blow comes.
        struck.append(prod([levels[row] for row in rows if row.turns > 1]))
        rolls.append(prod([2 for row in rows if row.attack_roll]))
        choices.append(sum([each.choices for each in own if each.rule not in left_out]))
    faces = sum([face.key not in left_out for face in house.faces])
    work = (choices[n] * struck[1 - n] * (rolls[n] + (phases[n] - 1) / 4) for n in (0, 1))
    share = min(1, max(LEAST_SHARE, *[whole_states(each) / USUAL_STATES for each in sheets]))
    return share * (1 + faces / 4) * sum(work)


def _without(house: House, left_out: Collection[Rule]) -> House:
    tables = house.as_table()
    for kind in tables:
        tables[kind] = [
            {k: v for k, v in row.items() if k not in ("inflicts", "suffers") or v not in left_out}
            for row in tables[kind]
            if row["key"] not in left_out
        ]
    return House(**tables)


@lru_cache(maxsize=256)
def scope_of(
    sheets: tuple[d100.Fighter, ...], rulings: Rulings, bearing: _Bearing, overlong: frozenset[str]
) -> Scope:
    """For two reduced sheets, and the house conditions that each has or is about to be given.

    If everything does not fit, it takes each in turn that does: spells, attacks, conditions from
    the shortest, then faces. The `overlong` outlast their row, as after a change of rules.
    """
    house = rulings.house
    for sheet, borne in zip(sheets, bearing, strict=True):
        check_conditions(evolve(sheet, conditions=borne), rulings)
    if sheets[0] == sheets[1]:  # twins share their states
        bearing = (bearing[0] | bearing[1],) * 2
    means = [[*_means(sheet, rulings)] for sheet in sheets]
    # One that changes no figure is there for the story.
    idle = {c.key for c in house.conditions if not (c.health or c.attack_roll or c.defence_roll)}
    left_out: set[Rule] = {*idle}
    rules: list[Rule] = []
    size = partial(_size, sheets, means, bearing, house)
    if overlong - idle or size(left_out) > MOST_SIZE:
        conditions = sorted(house.conditions, key=lambda row: row.turns)
        rules += dict.fromkeys(s for sheet in sheets for s in sheet.spells if not is_plain(s))
        rules += [row.key for rows in (house.attacks, conditions, house.faces) for row in rows]
        left_out.update(rules := [rule for rule in rules if rule not in idle])
        for rule in (each for each in rules if each not in overlong):
            if size(left_out - {rule}) <= MOST_PARTIAL_SIZE:
                left_out.remove(rule)
    foreign = tuple(
        tuple([row for row in house.conditions if row.key in keys])
        for keys in (bearing[n] - _given(means, n, left_out) - left_out for n in (0, 1))
    )
    ignored = (r if isinstance(r, str) else r.name for r in rules if r in left_out)
    narrowed = evolve(rulings, house=_without(house, left_out)) if left_out else rulings
    return Scope(narrowed, foreign, frozenset(left_out), tuple(ignored))
