"""Plain ways to play a side in a simulated Sarkad fight."""

from collections.abc import Callable, Mapping
from dataclasses import astuple, dataclass
from typing import Any, Literal

from sarkad import d100
from sarkad.core import bounds
from sarkad.core.errors import at
from sarkad.core.frozen import evolve
from sarkad.d100 import Action
from sarkad.odds.adviser import Adviser

_Blows = list[tuple[d100.ActionKind, d100.Location]]
_Plan = Callable[[d100.Fighter], _Blows]
# Choices that are remembered. The cache is emptied when full, which keeps memory constant.
MOST_REMEMBERED = 4_096


def _always(kind: d100.ActionKind, location: d100.Location = "body") -> _Plan:
    return lambda _target: [(kind, location), ("armed", location), ("natural", location)]


def _fell_then_kill(opening: _Plan) -> _Plan:
    def plan(target: d100.Fighter) -> _Blows:
        helpless = target.is_trapped or target.is_down
        return [("sudden-death", "body")] if helpless else opening(target)

    return plan


# Each plan lists attacks and locations; the first that is legal is made. `best` asks the adviser.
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
}
Guard = Literal["best", d100.Defence]
GUARDS: tuple[Guard, ...] = ("best", *d100.DEFENCES)
# These dice change no wound, so weighing wounds need not branch on them.
_AFTER_THE_WOUND = {"effort": 1, "adrenaline": 100, "own_adrenaline": 100}
_PASS, _PICK_UP, _SURVIVE = Action("pass"), Action("pick-up"), Action("survive")


@dataclass(frozen=True)
class Tactic:
    """A side strikes the weakest enemy standing, within range, and never forces a wound.

    A defence that is not legal gives way to the best that is.
    """

    attack: str = "armed"
    defence: Guard = "best"

    def __post_init__(self) -> None:
        with at("attack"):
            bounds.one_of(self.attack, PLANS)
        with at("defence"):
            bounds.one_of(self.defence, GUARDS)


def _broken(fighter: d100.Fighter) -> list[bool]:
    armour = fighter.armour
    items = fighter.weapon, fighter.shield, armour.head, armour.body, armour.arms, armour.legs
    return [item is not None and item.durability == 0 for item in items]


def _rested(fighter: d100.Fighter) -> d100.Fighter:
    """Energy is left out of a choice, so that one choice serves many turns."""
    return evolve(fighter, energy=fighter.max_energy)


def _adviser(fight: d100.Fight, number: int) -> Adviser:
    target = fight.fighters[number]
    extra = fight.extra_members(target)
    return Adviser(_rested(fight.actor), _rested(target), fight.rulings, extra, _AFTER_THE_WOUND)


def defended(fight: d100.Fight, number: int, attack: Action, guard: Guard) -> Action:
    """The active fighter's legal `attack`, as the fighter `number` meets it under a tactic."""
    if guard != "best":
        wanted = evolve(attack, defence=guard, block_with=None)
        if not fight.refusal(wanted):
            return wanted
    return min(_adviser(fight, number).defences(attack), key=lambda a: (a.wound, a.effect)).action


class Captain:
    """Chooses for everyone, in fights between the same fighters."""

    def __init__(self, tactics: Mapping[str, Tactic]) -> None:
        self.tactics = tactics
        self._chosen: dict[Any, Action] = {}

    def choose(self, fight: d100.Fight) -> Action:
        actor = fight.actor
        if actor.conditions:
            for action in (_SURVIVE, _PICK_UP):
                if not d100.action_refusal(actor, action.kind):
                    return action
            if d100.action_refusal(actor, "natural"):
                return _PASS
        enemies = [
            (each.is_down, each.health, number)
            for number, each in enumerate(fight.fighters)
            if each.side != actor.side and each.in_play
        ]
        number = min(enemies)[2]
        target = fight.fighters[number]
        situation = (
            *(fight.active, number, fight.extra_members(target), actor.ambushing),
            *(target.health, target.conditions, *_broken(actor), *_broken(target)),
        )
        if situation not in self._chosen:
            if len(self._chosen) >= MOST_REMEMBERED:
                self._chosen.clear()
            self._chosen[situation] = self._attack(fight, number)
        return self._chosen[situation]

    def _attack(self, fight: d100.Fight, number: int) -> Action:
        actor, target, adviser = fight.actor, fight.fighters[number], _adviser(fight, number)
        plan = PLANS[self.tactics.get(actor.side, Tactic()).attack](target)
        planned = [Action(kind, number, location=place) for kind, place in plan if kind != "spell"]
        if actor.spells and len(planned) < len(plan):
            name, damage = astuple(max(actor.spells, key=lambda spell: spell.damage))
            planned.insert(0, Action("spell", number, damage=damage, spell=name))
        attack = next((action for action in planned if not fight.refusal(action)), None)
        if attack is None:
            best = max(adviser.attacks(like=Action("natural", number)), key=lambda a: a.wound)
            attack = best.action
        return defended(fight, number, attack, self.tactics.get(target.side, Tactic()).defence)
