"""Plain ways to play a side in a simulated Sarkad fight."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from sarkad import d100
from sarkad.core import bounds
from sarkad.core.errors import at
from sarkad.core.frozen import evolve
from sarkad.core.house_rows import CITED
from sarkad.core.rulings import Rulings
from sarkad.d100 import Action
from sarkad.d100.legality import action_refusal, exchange_refusal
from sarkad.odds import means
from sarkad.odds.expert import Duellist
from sarkad.odds.means import OWN_MEANS
from sarkad.odds.repertoire import (
    Repertoire,
    WeighedBlow,
    strongest_spell,
)
from sarkad.odds.spares import spare_to_draw
from sarkad.odds.weighing import Guard, met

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
# Each plan lists attacks and locations; the first that is legal is made. One with none has its
# row in `STYLES`, but for the expert, who has a mind of its own.
PLANS: dict[str, _Plan] = {
    OWN_MEANS: lambda _target: [],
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
# The plans that choose among all that is on a sheet, and how each picks an attack that is no spell.
STYLES: dict[str, means.Style] = {OWN_MEANS: means.ordinary_blow, "best": means.hardest_blow}
GUARDS: tuple[Guard, ...] = ("best", *d100.DEFENCES)
_PASS, _PICK_UP, _SURVIVE = Action("pass"), Action("pick-up"), Action("survive")


def plans(rulings: Rulings) -> tuple[str, ...]:
    """`PLANS`, then one for each house attack. Its key is cited, as a plan may have the same."""
    return (*PLANS, *(each.key.cited for each in rulings.house.attacks))


def is_house_plan(plan: object) -> bool:
    return isinstance(plan, str) and plan.startswith(CITED)


@dataclass(frozen=True)
class Tactic:
    """A side strikes the weakest enemy standing, within range, and never forces a wound.

    With `own-means`, each fighter makes ordinary attacks or casts, whichever does more; `best` also
    weighs aimed blows and sudden death. Both draw spares, and heal when that is plainly better.
    A defence that is not legal gives way to the best that is. The `expert` plays to win a duel
    with that enemy, by any means: its `best` defence is the one that wins most often.
    `house:charge` always makes the house attack whose key is `charge`.
    """

    attack: str = OWN_MEANS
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
    if key in PLANS:
        return PLANS[key]
    own = (_always(each.key) for each in rulings.house.attacks if each.key.cited == key)
    return next(own, PLANS["armed"])


def draws(repertoire: Repertoire, actor: d100.Fighter, plan: str) -> tuple[means.Draw, ...]:
    """What they take in hand before their turn. It reads their spares, and no gauge."""
    if plan == EXPERT:
        place = spare_to_draw(actor)
        return () if place is None else (("weapon", place),)
    if plan not in STYLES or forced_turn(actor):
        return ()
    return means.draws(repertoire, actor, STYLES[plan])


def concerns(actor: d100.Fighter, target: d100.Fighter, rulings: Rulings, plan: str) -> Hashable:
    """What `planned_blow` reads, beyond the repertoire and the target's health."""
    return means.concerns(actor, target, rulings) if plan in STYLES else None


def planned_blow(
    repertoire: Repertoire, actor: d100.Fighter, target: d100.Fighter, plan: str, guard: Guard
) -> WeighedBlow:
    """The two fighters are as they stand now, which the repertoire's may not be."""
    rulings = repertoire.rulings
    for kind, location in _plan(plan, rulings)(target):
        action = strongest_spell(actor) if kind == "spell" else repertoire.attack(kind, location)
        if action and not (action.spell and exchange_refusal(actor, target, action, rulings)):
            return met(repertoire, target, action, guard)
    best = means.best_blow(repertoire, actor, target, STYLES[plan])
    return best if guard == "best" else met(repertoire, target, best.thrust.action, guard)
