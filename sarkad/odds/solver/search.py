"""Whether one fighter can force a win and keep so much health: a proof, a refutation, or neither.

The search goes depth first, the most promising move first. It stops at a position that the race
settles, or one already settled that is no better or no worse.
"""

from bisect import bisect_left
from collections.abc import Generator
from typing import Literal, NamedTuple

from sarkad import arena
from sarkad.core.bounds import MAX_BOOSTS
from sarkad.core.work import Stages
from sarkad.odds.solver.frontiers import Frontier, as_good
from sarkad.odds.solver.races import NEVER, Race
from sarkad.odds.solver.situations import Duel, Move, Position, Situation

_A_STAGE = 64
_A_STEP = 150  # comparisons that take as long as a step of the search


class Proof(NamedTuple):
    """The move that wins from a position, then a proof for each answer. With none, strike on.

    The winner's health in `position` is the least that it takes. Another search may `then` take
    over, with the health that it keeps aside and its own proof.
    """

    position: Position
    action: arena.Action | None = None
    answers: tuple["Proof", ...] = ()
    then: "tuple[Search, int, Proof] | None" = None


Found = Proof | Literal[False]
_Frame = Generator[Position, Found, Found]


class Effort:
    """The steps taken, of `most`. A count and not a time, so that every machine agrees."""

    def __init__(self, most: int) -> None:
        self.most, self.spent = most, 0.0

    @property
    def share(self) -> float:
        return min(1, self.spent / self.most) if self.most else 1


class Races(dict[Situation, Race]):
    def __missing__(self, situation: Situation) -> Race:
        race = self[situation] = Race(situation)
        return race


class Search:
    """For `side`, who must keep above 0 health, cannot heal past `top`, and must end with `final`.

    To ask whether they can keep above more than 0, take that much from their health.
    A `final` health in a duel without `every` move lets them hold back a blow that would end it too
    soon: such a search can only refute.
    """

    def __init__(self, duel: Duel, races: Races, side: int, top: int, final: int = 1) -> None:
        self.duel, self.side, self._races, self.final = duel, side, races, final
        self._tops = [means.most_health for means in duel.means]
        self._tops[side] = top
        self._won, self._lost = Frontier[Proof](1), Frontier[bool](-1)
        self._lenient, self._cut_short = not duel.every, False
        self.lasting = 0

    def after(self, position: Position, move: Move) -> Position:
        situation, own, foes = position
        if move.regained:
            own = min(self._tops[situation.active], own + move.regained)
        foes -= move.damage
        if foes <= 0 and own < self.final and self._lenient and situation.active == self.side:
            foes = 1
        return Position(move.to, foes, own)

    def _promise(self, position: Position, move: Move) -> tuple[int, int]:
        """The less the better: what it leaves its maker if the foe then only strikes."""
        _to, foes, own = self.after(position, move)
        if foes <= 0 or own <= 0:
            return (-NEVER if own > 0 else 2 * NEVER), 0
        reply = move.to.strike
        race = self._races[reply.to]
        loss, turns = race.to_win(foes)
        if turns >= NEVER:
            loss = race.to_hold()
        if own <= reply.damage:
            return NEVER + foes, 0
        return (loss + reply.damage - own, turns)

    def ordered(self, position: Position) -> list[Move]:
        situation = position.situation
        if len(moves := situation.moves) == 1:
            return moves
        moves = sorted(moves, key=lambda move: self._promise(position, move))
        hurried = situation.blow >= position.foes or situation.duration >= self.lasting
        if not hurried and self._races[situation].snowballs:
            moves.sort(key=lambda move: move is not situation.haste)
        return moves

    def _is_hopeless(self, position: Position) -> bool:
        situation, own, foes = position
        if situation.blow >= foes and own >= self.final:
            return False
        race = self._races[situation]
        if race.walled(foes) and situation.blow < foes:
            return True
        loss, turns = race.to_win(foes)
        if turns >= NEVER or (turns > 1 and self._tops[self.side] - race.least_hit < self.final):
            return True
        return not race.mends and own - loss < self.final

    def _only_strikes(self, position: Position) -> bool:
        """Whether striking at every turn wins, whatever the foe does."""
        situation, own, foes = position
        if own < self.final:
            return False
        if (foes := foes - situation.blow) <= 0:
            return True
        if (race := self._races[situation.strike.to]).mends:
            return False
        return race.to_win(own - self.final + 1)[0] >= foes and race.to_hold() >= foes

    def _settled(self, position: Position, effort: Effort) -> Found | None:
        if self._is_hopeless(position):
            return False
        if self._only_strikes(position):
            situation, own, foes = position
            least = bisect_left(
                range(own), True, key=lambda n: self._only_strikes(Position(situation, n, foes))
            )
            return Proof(Position(situation, least, foes))
        return self._won.get(position) or (False if self._lost.get(position) else None)

    def _repeats(self, earlier: Position, position: Position) -> bool:
        return as_good(earlier, position)

    def _answers(self, start: Position, move: Move | None) -> _Frame:
        """Whether that move wins against every answer. With no move, the foe begins."""
        position = self.after(start, move) if move else start
        spare, proofs = position.foes - 1, []
        if position.own <= 0 or position.foes <= 0:
            answers = [Position(position.situation, position.foes, position.own)]
        else:
            answers = [self.after(position, answer) for answer in self.ordered(position)]
        for each in answers:
            spare = min(spare, each.own - (1 if each.foes > 0 else self.final))
        answers = [each for each in answers if each.foes > 0]
        if spare < 0 or (len(answers) > 1 and any(map(self._is_hopeless, answers))):
            return False
        for each in answers:
            if not (proof := (yield each)):
                return False
            proofs.append(proof)
            spare = min(spare, each.own - proof.position.own)
        if not move:
            return Proof(start._replace(foes=start.foes - spare), None, tuple(proofs))
        return Proof(start._replace(own=max(1, start.own - spare)), move.action, tuple(proofs))

    def _moves(self, position: Position) -> _Frame:
        for move in self.ordered(position):
            if move.to.running >= MAX_BOOSTS - 2:
                self._cut_short = True
            elif proof := (yield from self._answers(position, move)):
                return proof
        return False

    def _start(self, position: Position) -> _Frame:
        if position.situation.active != self.side:
            return (yield from self._answers(position, None))
        if position.own <= 0 or position.foes <= 0:
            return position.own >= self.final and Proof(position)
        return (yield position)

    def wins(
        self, position: Position, effort: Effort, steps: float, lasting: int = 0
    ) -> Stages[Found | None]:
        """None if it takes more steps than that. What was settled on the way is kept.

        Boosts of dexterity are tried first until boosts are that `lasting`, which the race ignores.

        A win never needs to pass through a position that is no better than an earlier one, so each
        position is supposed lost while it is tried. What follows from that stays `supposed` until
        the earliest position that it leans on is lost too.
        """
        self.lasting = lasting
        supposed: list[Position] = []
        places: dict[int, list[int]] = {}  # in `supposed`, by the foe's health
        frames, marks, leans = [self._start(position)], [0], [0]
        limit, pause = min(effort.most, effort.spent + steps), effort.spent + _A_STAGE
        sent: Found | None = None
        while effort.spent < limit:
            compared, made = self._won.compared + self._lost.compared, len(self._races)
            try:
                asked = frames[-1].send(sent)  # type: ignore[arg-type]
            except StopIteration as end:
                frames.pop()
                sent, mark, lean = end.value, marks.pop(), leans.pop()
                if not frames:
                    return None if not sent and self._cut_short else sent
                if sent:
                    self._won.add(sent.position, sent)
                elif lean < mark:
                    leans[-1] = min(leans[-1], lean)
                    continue
                for each in supposed[mark:]:
                    places[each.foes].pop()
                    if not sent:
                        self._lost.add(each, True)
                del supposed[mark:]
                continue
            if (sent := self._settled(asked, effort)) is None:
                alike = places.setdefault(asked.foes, [])
                effort.spent += 5 * len(alike) / _A_STEP
                better = next(
                    (n for n in reversed(alike) if self._repeats(supposed[n], asked)), None
                )
                if better is not None:
                    sent, leans[-1] = False, min(leans[-1], better)
                else:
                    frames.append(self._moves(asked))
                    for each_list in (alike, marks, leans):
                        each_list.append(len(supposed))
                    supposed.append(asked)
            compared = self._won.compared + self._lost.compared - compared
            weight = asked.situation.running + len(self.duel.lanes) // 3
            effort.spent += 1 + compared / _A_STEP
            effort.spent += (len(self._races) - made) * (1 + weight / 16)
            if effort.spent >= pause:
                pause = effort.spent + _A_STAGE
                yield effort.share
        return None
