"""Every position that a duel can reach, and who wins from each, worked back from the knock-outs."""

from collections import deque
from typing import NamedTuple

from sarkad import arena
from sarkad.core.work import Stages
from sarkad.odds.solver.situations import Move, Situation

MOST_POSITIONS = 40_000
MOST_SITUATIONS = 1_200
_A_STAGE = 32
_KNOCK_OUT = -1


class Scope(NamedTuple):
    """The lines that are tried.

    Each fighter may open with that many `boosts` in a row, or with None cast any at any time. With
    no `choices`, each strikes whenever that hurts.
    """

    boosts: int | None
    choices: bool = True


# The situation, both fighters' health, and the boosts that each may still cast.
Position = tuple[Situation, int, int, int | None, int | None]


class Graph:
    def __init__(self, situation: Situation, healths: tuple[int, int], scope: Scope) -> None:
        self.scope = scope
        self.positions: list[Position] = [(situation, *healths, scope.boosts, scope.boosts)]
        self.moves: list[list[tuple[Move, int]]] = []
        self._from: list[list[tuple[int, Move]]] = [[]]
        # By position: the move to make, and where it leads. One that is left out is a stalemate.
        self._best: dict[int, tuple[Move, int]] = {}

    def explore(self) -> Stages[bool]:
        """False if there are too many positions."""
        positions, choices = self.positions, self.scope.choices
        numbers, situations = {positions[0]: 0}, set()
        for number, position in enumerate(positions):
            situation = position[0]
            if situation not in situations or not number % _A_STAGE:
                situations.add(situation)
                share = max(number / MOST_POSITIONS, len(situations) / MOST_SITUATIONS)
                if choices and share > 1:
                    return False
                yield min(share, 1)
            moves = [
                move for move in (situation.strike, situation.defence, situation.healing) if move
            ]
            moves += situation.boosts if position[3 + situation.active] != 0 else ()
            self.moves.append(leads := [])
            for move in moves if choices else moves[:1]:
                if (after := _after(position, move)) is None:
                    leads.append((move, _KNOCK_OUT))
                    continue
                if (place := numbers.setdefault(after, len(positions))) == len(positions):
                    positions.append(after)
                    self._from.append([])
                self._from[place].append((number, move))
                leads.append((move, place))
        return True

    def work_back(self) -> Stages[None]:
        """From the healthiest win down: the winner keeps all they can, and the loser takes it."""
        positions, best = self.positions, self._best
        for winner in (0, 1):
            escapes = [len(moves) for moves in self.moves]
            ends: dict[int, list[int]] = {}
            for number, moves in enumerate(self.moves):
                if moves[0][1] == _KNOCK_OUT and positions[number][0].active == winner:
                    ends.setdefault(_health(positions[number], winner), []).append(number)
            for health in sorted(ends, reverse=True):
                won = deque(number for number in ends[health] if number not in best)
                best.update({number: self.moves[number][0] for number in won})
                while won:
                    place = won.popleft()
                    for number, move in self._from[place]:
                        escapes[number] -= 1
                        chooses = positions[number][0].active == winner
                        if number not in best and (chooses or not escapes[number]):
                            best[number] = move, place
                            won.append(number)
                    if not place % (8 * _A_STAGE):
                        yield 1.0

    def line(self) -> list[arena.Action]:
        """To the knock-out, or until a stalemate comes round again."""
        line, seen, place = [], set(), 0
        while place != _KNOCK_OUT and place not in seen:
            seen.add(place)
            safe = (each for each in self.moves[place] if each[1] not in self._best)
            move, place = self._best.get(place) or next(safe)
            line.append(move.action)
        return line


def _health(position: Position, fighter: int) -> int:
    return position[2] if fighter else position[1]


def _after(position: Position, move: Move) -> Position | None:
    situation, first, second, first_may, second_may = position
    may = second_may if situation.active else first_may
    if may:
        may = may - 1 if move.action.kind == "boost" else 0
    if move.heal:
        most = situation.fight.actor.max_health
        health = min(most, _health(position, situation.active) + move.heal)
        first, second = (first, health) if situation.active else (health, second)
    if situation.active:
        return (
            (move.to, first - move.damage, second, first_may, may) if first > move.damage else None
        )
    return (move.to, first, second - move.damage, may, second_may) if second > move.damage else None
