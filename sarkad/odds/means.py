"""Choosing among all that is on a Sarkad sheet: weapons, spares, projectiles and spells."""

from collections.abc import Callable, Hashable, Iterable
from itertools import product
from math import inf

from sarkad import d100
from sarkad.core.frozen import evolve
from sarkad.core.rulings import Rulings
from sarkad.odds.adviser import left_to_lose
from sarkad.odds.repertoire import Repertoire, WeighedBlow, casting, is_hostile
from sarkad.odds.spares import spare_to_draw
from sarkad.odds.weighing import expected_wound, hardest, met

# A slot of `Fighter.DRAWN`, and the place of one of its spares.
Draw = tuple[str, int]
# Picks an attack that is no spell, for the attacker and the target as they stand.
Style = Callable[[Repertoire, d100.Fighter, d100.Fighter], WeighedBlow]
# The default tactic of both games.
OWN_MEANS = "own-means"


def _drained(blow: WeighedBlow, target: d100.Fighter) -> float:
    """What the conditions that it gives will take in later turns, unless they already do."""
    if not blow.rulings.house.conditions:
        return 0
    rows, odds = blow.rulings.conditions, blow.odds
    losses = (
        rows[effect.condition].health * rows[effect.condition].turns * weight
        for impact, weight in odds.outcomes
        for effect in impact.effects
        if effect.condition not in target.conditions
    )
    return sum(losses) / odds.total


def worth(blow: WeighedBlow, actor: d100.Fighter, target: d100.Fighter) -> float:
    """The health that it is expected to take, less its exhaustion.

    A tenth of the attacker's health weighs as much as a tenth of the target's.
    """
    left, cost = left_to_lose(target), blow.row.energy
    harm = expected_wound(blow, target)
    # A poison takes its time: it is no way to finish someone off.
    harm += min(_drained(blow, target), (left - harm) / 2)
    if cost and cost >= actor.energy + actor.health:
        return -inf
    return harm - (cost - actor.energy) * left / actor.health if cost > actor.energy else harm


def concerns(actor: d100.Fighter, target: d100.Fighter, rulings: Rulings) -> Hashable:
    """What `worth` reads that a fight changes, but for the target's health."""
    house = rulings.house
    if not (actor.spells or house.attacks or house.conditions or not target.health):
        return None
    costs = [rulings.attack(each.key).energy for each in house.attacks]
    dearest = max([0, *costs, *[each.energy for each in actor.spells]])
    gauges = (actor.energy, actor.health) if dearest and dearest >= actor.energy else None
    return gauges, target.conditions, left_to_lose(target)


def _worthiest(blows: list[WeighedBlow], actor: d100.Fighter, target: d100.Fighter) -> WeighedBlow:
    """Of equals, the cheapest, then the first."""
    if len(blows) == 1:
        return blows[0]
    return max(blows, key=lambda each: (worth(each, actor, target), -each.row.energy))


def hardest_blow(repertoire: Repertoire, _actor: d100.Fighter, target: d100.Fighter) -> WeighedBlow:
    """Of every attack at every location, by this turn's wound."""
    return hardest(repertoire, target, repertoire.attacks())


def ordinary_blow(repertoire: Repertoire, actor: d100.Fighter, target: d100.Fighter) -> WeighedBlow:
    """At the body, with what is in hand, unless a throw or a house attack does better.

    A swordsman uses his fists, and an archer her bow as a club, only if nothing else can wound.
    """
    rows, weapon = repertoire.rulings.attacks, actor.weapon_in_hand
    plain = {a.kind: a for a in repertoire.attacks() if a.location == "body" and rows[a.kind].aimed}
    is_melee = weapon and weapon.range is None
    last_resorts = ("armed", "natural") if "shot" in plain else ("natural",) if is_melee else ()

    def blows(kinds: Iterable[str]) -> list[WeighedBlow]:
        return [met(repertoire, target, plain[kind], "best") for kind in kinds]

    usual = _worthiest(blows(kind for kind in plain if kind not in last_resorts), actor, target)
    if last_resorts and worth(usual, actor, target) <= 0:
        return _worthiest([usual, *blows(last_resorts)], actor, target)
    return usual


def best_blow(
    repertoire: Repertoire, actor: d100.Fighter, target: d100.Fighter, style: Style
) -> WeighedBlow:
    """The style's attack, unless a spell does better."""
    spells = (casting(each) for each in actor.spells if is_hostile(each, repertoire.rulings))
    cast = [blow for each in spells for blow in repertoire.blows(each)]
    return _worthiest([style(repertoire, actor, target), *cast], actor, target)


def drawn(fighter: d100.Fighter, spares: Iterable[Draw]) -> d100.Fighter:
    for slot, place in spares:
        fighter = fighter.drawing(slot, place)
    return fighter


def _hardest(fighter: d100.Fighter, slot: str, ranged: bool | None) -> tuple[Draw, ...]:
    """What to draw to hold the hardest-hitting thing with a range, with none, or of either kind."""
    things = enumerate((fighter.held(slot), *fighter.spares(slot)), -1)
    usable = {
        place: each.attack
        for place, each in things
        if each and vars(each).get("durability") != 0 and ranged in (None, each.range is not None)
    }
    place = max(usable, key=usable.__getitem__, default=-1)
    return () if place < 0 else ((slot, place),)


def draws(repertoire: Repertoire, actor: d100.Fighter, style: Style) -> tuple[Draw, ...]:
    """A spare for a broken weapon, unless something else would do better against this target."""
    place, target = spare_to_draw(actor), repertoire.target
    needed = () if place is None else (("weapon", place),)
    weapons = needed, *(_hardest(actor, "weapon", ranged) or needed for ranged in (False, True))
    projectiles = (), *(_hardest(actor, "projectile", ranged) for ranged in (None, True))
    options = dict.fromkeys(one + other for one, other in product(weapons, projectiles))
    if len(options) == 1:
        return needed
    # Weighed as if both were fresh, so that nobody changes weapons at every wound.
    actor, target = fresh(actor), fresh(target)

    def harm(spares: tuple[Draw, ...]) -> float:
        holder = drawn(actor, spares)
        return worth(style(repertoire.between(holder, target), holder, target), holder, target)

    return max(options, key=harm)


def fresh(fighter: d100.Fighter) -> d100.Fighter:
    """With their gauges full, and under no condition."""
    rested = evolve(fighter, health=fighter.max_health, energy=fighter.max_energy)
    return rested.keeping(frozenset())
