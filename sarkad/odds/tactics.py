"""Plain ways to play a side in a simulated Sarkad fight."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from sarkad import d100
from sarkad.core import bounds
from sarkad.core.dice import TypedDice
from sarkad.core.errors import at
from sarkad.core.frozen import evolve
from sarkad.core.house_rows import CITED
from sarkad.core.rulings import Rulings
from sarkad.d100 import Action
from sarkad.d100.legality import action_refusal, exchange_refusal
from sarkad.d100.locations import capped_wound
from sarkad.d100.turns import Turn
from sarkad.odds.adviser import CRITERIA, Advice, advice, left_to_lose
from sarkad.odds.expert import Duellist
from sarkad.odds.explore import Odds
from sarkad.odds.repertoire import (
    Repertoire,
    WeighedBlow,
    strongest_spell,
)

_Blows = list[tuple[str, d100.Location]]
_Plan = Callable[[d100.Fighter], _Blows]


def _always(kind: str, location: d100.Location = "body") -> _Plan:
    return lambda _target: [(kind, location), ("armed", location), ("natural", location)]


def _fell_then_kill(opening: _Plan) -> _Plan:
    def plan(target: d100.Fighter) -> _Blows:
        helpless = target.is_trapped or target.is_down
        return [("sudden-death", "body")] if helpless else opening(target)

    return plan


EXPERT = "expert"
# Each plan lists attacks and locations; the first that is legal is made. With none, it is the one
# with the best expected wound. The expert has a mind of its own.
PLANS: dict[str, _Plan] = {
    "armed": _always("armed"),
    "best": lambda _target: [],
    "leg-then-sudden-death": _fell_then_kill(_always("armed", "legs")),
    "knock-down-then-sudden-death": _fell_then_kill(_always("knock-down")),
    "sudden-death": _always("sudden-death"),
    "natural": _always("natural"),
    "shot": _always("shot"),
    "throw": _always("throw"),
    "spell": _always("spell"),
    EXPERT: lambda _target: [],
}
Guard = Literal["best", d100.Defence]
GUARDS: tuple[Guard, ...] = ("best", *d100.DEFENCES)
# These dice change no wound, so weighing wounds need not branch on them.
_AFTER_THE_WOUND = TypedDice({"effort": 1, "adrenaline": 100, "own_adrenaline": 100})
_PASS, _PICK_UP, _SURVIVE = Action("pass"), Action("pick-up"), Action("survive")
_ARMED = Action("armed")


def plans(rulings: Rulings) -> tuple[str, ...]:
    """`PLANS`, then one for each house attack. Its key is cited, as a plan may have the same."""
    return (*PLANS, *(each.key.cited for each in rulings.house.attacks))


def is_house_plan(plan: object) -> bool:
    return isinstance(plan, str) and plan.startswith(CITED)


@dataclass(frozen=True)
class Tactic:
    """A side strikes the weakest enemy standing, within range, and never forces a wound.

    A defence that is not legal gives way to the best that is. The `expert` plays to win a duel
    with that enemy, by any means: its `best` defence is the one that wins most often.
    `house:charge` always makes the house attack whose key is `charge`.
    """

    attack: str = "armed"
    defence: Guard = "best"

    def __post_init__(self) -> None:
        if not is_house_plan(self.attack):
            with at("attack"):
                bounds.one_of(self.attack, PLANS)
        with at("defence"):
            bounds.one_of(self.defence, GUARDS)

    @property
    def defends_expertly(self) -> bool:
        return self.attack == EXPERT and self.defence == "best"


USUAL = Tactic()


def _rested(fighter: d100.Fighter) -> d100.Fighter:
    """Energy is left out of a choice, so that one choice serves many turns."""
    return evolve(fighter, energy=fighter.max_energy)


def _wound(blow: WeighedBlow, target: d100.Fighter) -> float:
    left, odds = left_to_lose(target), blow.odds
    wounds = [
        min(capped_wound(target, impact.aim, impact.wound, blow.rulings)[0], left) * weight
        for impact, weight in odds.outcomes
        if impact.wound
    ]
    return sum(wounds) / odds.total


def _advice(blow: WeighedBlow, target: d100.Fighter) -> Advice:
    attacker, odds = _rested(blow.attacker), blow.odds
    exchanges = [
        (Turn(attacker, target, blow.action, _AFTER_THE_WOUND, blow.rulings).suffer(each), n)
        for each, n in odds.outcomes
    ]
    return advice(blow.action, target, Odds(tuple(exchanges), odds.total))


def _first(blows: list[WeighedBlow], target: d100.Fighter, defending: bool) -> WeighedBlow:
    """The adviser's first choice, had both their energy back. Only a tie is weighed in full."""
    target = _rested(target)
    wounds = [_wound(each, target) for each in blows]
    best = min(wounds) if defending else max(wounds)
    tied = [each for each, wound in zip(blows, wounds, strict=True) if wound == best]
    order = CRITERIA["wound"][defending]
    return min(tied, key=lambda each: order(_advice(each, target))) if tied[1:] else tied[0]


def met(repertoire: Repertoire, target: d100.Fighter, attack: Action, guard: Guard) -> WeighedBlow:
    if guard != "best":
        wanted = evolve(attack, defence=guard, block_with=None)
        if not exchange_refusal(repertoire.attacker, target, wanted, repertoire.rulings):
            return repertoire.blow(wanted)
    return _first(repertoire.blows(attack), target, defending=True)


def repertoire_at(fight: d100.Fight, number: int) -> Repertoire:
    target = fight.fighters[number]
    return Repertoire(fight.actor, target, fight.rulings, fight.extra_members(target))


def defended(fight: d100.Fight, number: int, attack: Action, tactic: Tactic) -> Action:
    """The active fighter's legal `attack`, as the fighter `number` meets it under their tactic."""
    expertly = tactic.defends_expertly and fight.fighters[number].in_play
    if answers := Duellist.at(fight, number, attack).defences(attack) if expertly else []:
        best = answers[0].action
        return evolve(attack, defence=best.defence, block_with=best.block_with)
    return met(repertoire_at(fight, number), fight.fighters[number], attack, tactic.defence).action


def forced_turn(actor: d100.Fighter) -> Action | None:
    """The turn of one who is in no state to attack."""
    if not action_refusal(actor, "natural"):
        return None
    return next((a for a in (_SURVIVE, _PICK_UP) if not action_refusal(actor, a.kind)), _PASS)


def _plan(key: str, rulings: Rulings) -> _Plan:
    """At the table, a fight's rules can change and lose the house attack that its tactic names."""
    own = (_always(each.key) for each in rulings.house.attacks if each.key.cited == key)
    return PLANS.get(key) or next(own, PLANS[USUAL.attack])


def planned_attack(repertoire: Repertoire, target: d100.Fighter, plan: str) -> Action:
    attacker, rulings = repertoire.attacker, repertoire.rulings
    for kind, location in _plan(plan, rulings)(target):
        action = strongest_spell(attacker) if kind == "spell" else _attack(kind, location)
        if action and not exchange_refusal(attacker, target, action, rulings):
            return action
    blows = [met(repertoire, target, attack, "best") for attack in repertoire.attacks()]
    best = _first(blows, target, defending=False).action
    return evolve(best, defence="none", block_with=None)


def _attack(kind: str, location: d100.Location) -> Action:
    return evolve(_ARMED, kind=kind, location=location)
