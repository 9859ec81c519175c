"""The moves of a solved duel: the winner keeps to their plan, and the other holds out."""

from sarkad import arena
from sarkad.core.bounds import MAX_BOOSTS
from sarkad.core.work import Stages, between
from sarkad.log import Entry, play
from sarkad.odds.solver.bounds import Inquiry

MOST_TURNS = 50_000
MOST_IDLE_TURNS = 200  # of a stalemate that is slow to repeat itself
_STEPS_A_MOVE, _STEPS_A_TURN = 1_000, 20


def holding_out(inquiry: Inquiry, fight: arena.Fight, idly: bool = False) -> Stages[arena.Action]:
    """For one with no proved win: the most promising move that gives the foe nothing more.

    If `idly`, a posture comes first.
    """
    foe = 1 - fight.active
    least, most = (max(0, each) for each in inquiry.scope.of(foe))
    whole, utmost = ([goal for goal, _told in inquiry.goals(foe, n)][-1] for n in (1, most + 1))
    position = whole.at(fight)
    moves = [position.situation.defence] if idly else []
    moves += whole.search.ordered(position)
    if utmost.search.duel.every:
        moves += utmost.at(fight).situation.moves
    full = sum(len(each.boosts) for each in fight.fighters) >= MAX_BOOSTS
    actions = dict.fromkeys(m.action for m in moves if not (full and m.action.kind == "boost"))
    risks: dict[arena.Action, list[int]] = {}
    for action in actions:
        if len(actions) == 1:
            return action
        after, risk = fight.play(action)[0], risks.setdefault(action, [])
        for health in dict.fromkeys((most, least)):
            found = yield from inquiry.keeps(after, foe, health + 1, _STEPS_A_MOVE)
            risk.append(1 if found is None else 2 * bool(found))
        if not any(risk):
            return action
    return min(risks, key=risks.__getitem__, default=position.situation.defence.action)


def line_of(inquiry: Inquiry) -> Stages[tuple[Entry, ...]]:
    """To the knock-out, or until a stalemate comes round again."""
    fight, winner, line, seen = inquiry.fight, inquiry.scope.winner, list[Entry](), set()
    plan = inquiry.plan
    while not fight.over and len(line) < (MOST_TURNS if plan else MOST_IDLE_TURNS):
        if plan and fight.active == winner:
            plan = plan.reaching(fight) or plan
            action = plan.action(fight)
        else:
            if not plan:
                if (position := inquiry.duel.position(fight)) in seen:
                    break
                seen.add(position)
            inquiry.effort.most += _STEPS_A_TURN
            action = yield from between(1, 1, holding_out(inquiry, fight, idly=not plan))
        line.append(entry := play(fight, action))
        assert isinstance(entry.fight, arena.Fight)
        fight = entry.fight
        if not len(line) % 8:
            yield 1.0
    return tuple(line)
