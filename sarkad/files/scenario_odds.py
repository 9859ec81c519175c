"""The odds and match-ups that scenario files ask for."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from sarkad import arena, d100
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, at
from sarkad.core.fields import keyword
from sarkad.core.sides import sides_of
from sarkad.core.work import Stages
from sarkad.data import shapes
from sarkad.files.override_turns import override_kind
from sarkad.files.scenario import Scenario, turn_place
from sarkad.files.turns import find_side, read_turn
from sarkad.games import GAMES
from sarkad.odds.arena_means import best_armed
from sarkad.odds.duels import DUEL_TACTICS, Duel, duelling
from sarkad.odds.exchanges import Prospects, prospects, turn_odds
from sarkad.odds.omissions import Omissions, omissions
from sarkad.odds.repeats import repeating
from sarkad.odds.repertoire import is_helpful
from sarkad.odds.simulation import MatchUp
from sarkad.odds.solver import Solution
from sarkad.odds.solver.best_play import solving
from sarkad.odds.tactics import GUARDS, Tactic, plans

T = TypeVar("T")


class LastTurn(NamedTuple):
    """A scenario's last turn, about to be played."""

    fight: d100.Fight
    action: d100.Action
    prospects: dict[str, Prospects]

    def repeating(self) -> Stages[list[Fraction]]:
        fight, action = self.fight, self.action
        at_another = action.target not in (None, fight.active)
        repeats = at_another and not is_helpful(fight.actor, action, fight.rulings)
        return (yield from repeating(fight, action)) if repeats else []


def last_turn(scenario: Scenario) -> LastTurn:
    """Play up to the last turn, and take every die missing from it as unknown."""
    if not GAMES[scenario.system].has_dice:
        raise MalformedError(Message("The Arena has no dice, and so no odds. Try “sarkad duel”."))
    if not scenario.turns or override_kind(scenario.turns[-1]):
        raise MalformedError(Message("The scenario must end with the turn to give the odds of."))
    number, table = len(scenario.turns), scenario.turns[-1]
    fight = scenario.play(number - 1)[-1].fight
    with at(turn_place(number, table)):
        action, dice, drawn = read_turn(table, fight)
        fight = drawn[-1].fight if drawn else fight
        assert isinstance(fight, d100.Fight) and isinstance(action, d100.Action)
        return LastTurn(fight, action, prospects(turn_odds(fight, action, dice)))


def _tactics(scenario: Scenario, read: Callable[[object], T]) -> dict[str, T]:
    tactics = {}
    with at("tactics"):
        for typed, value in scenario.tactics.items():
            with at(side := find_side(typed, sides_of(scenario.fighters))):
                tactics[side] = read(value)
    return tactics


def _sarkad_tactics(scenario: Scenario) -> dict[str, Tactic]:
    """A house attack goes by its own key, unless a plan has the same."""
    keys = {key: key for key in plans(scenario.rulings)}
    for attack in scenario.rulings.house.attacks:
        keys.setdefault(attack.key, attack.key.cited)

    def plan(value: object) -> str:
        return keys[keyword(value, keys)]

    table = shapes.table(Tactic, attack=plan, defence=shapes.word(GUARDS))
    return _tactics(scenario, lambda v: Tactic(plan(v)) if isinstance(v, str) else table(v))


def _arena_tactics(scenario: Scenario) -> dict[str, str]:
    return _tactics(scenario, shapes.word(DUEL_TACTICS))


def omitted(scenario: Scenario) -> Omissions:
    """By `match_up` or `arena_duel`."""
    tactics = (_sarkad_tactics if GAMES[scenario.system].has_dice else _arena_tactics)(scenario)
    return omissions(scenario.fighters, tactics, scenario.rulings)


def best_play(scenario: Scenario) -> Stages[Solution]:
    if GAMES[scenario.system].has_dice:
        raise MalformedError(
            Message("Sarkad has dice, and so no solution. Try the tactic “expert”.")
        )
    fighters: tuple[Any, ...] = scenario.fighters
    return solving(arena.start([*map(best_armed, fighters)], rulings=scenario.rulings)[0])


def arena_duel(scenario: Scenario) -> Stages[Duel]:
    fighters: tuple[Any, ...] = scenario.fighters
    return duelling(fighters, _arena_tactics(scenario), scenario.rulings)


def match_up(scenario: Scenario, seed: int | None = None) -> MatchUp:
    """The scenario's fighters, from their sheets: its turns and initiative dice play no part."""
    fighters: tuple[Any, ...] = scenario.fighters
    return MatchUp(
        list(fighters),
        _sarkad_tactics(scenario),
        rulings=scenario.rulings,
        ambush=scenario.ambush,
        seed=scenario.seed if seed is None else seed,
    )
