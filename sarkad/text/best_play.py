"""A solved Arena duel in words. They claim what is proved, and no more."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from sarkad.core.catalogue import N_, _
from sarkad.log import Entry
from sarkad.odds.solver import Rating, Solution
from sarkad.text import words
from sarkad.text.things import quoted

DIFFICULTIES = {
    "easy": N_("Easy"),
    "fair": N_("A fair fight"),
    "close": N_("A close fight"),
    "won": N_("Can be won"),
    "unsettled": N_("Not settled"),
    "stalemate": N_("Stalemate"),
    "deadly": N_("Deadly"),
}


def _cannot_lose(solution: Solution) -> str | None:
    sides = (each for each in solution.fighters if solution.leads(each.side)[0] >= 0)
    return next((each.name for each in sides), None)


def solution_verdict(solution: Solution) -> str:
    if solution.stalemate:
        return _("With best play, a stalemate: each can keep the other from winning.")
    if not (winner := solution.winner):
        if who := _cannot_lose(solution):
            return _("With best play, {who} cannot lose. A win is not settled.", who=who)
        return _("Who wins with best play is not settled.")
    text = (
        _("With best play, {who} wins in round {number}, with {health} health left out of {most}.")
        if solution.exact and solution.line[-1].fight.over
        else _("With best play, {who} wins, with at least {health} health left out of {most}.")
    )
    health, most = winner.health, winner.max_health
    return text.format(who=winner.name, number=solution.rounds, health=health, most=most)


def solution_limit(solution: Solution) -> str:
    if solution.exact:
        return _("This is exact: neither can do better, whatever they try.")
    if not (winner := solution.winner):
        return _("This duel has too many lines of play to try them all.")
    return _(
        "The win is certain, whatever the answer. There are too many lines of play to tell how "
        "much health {who} can keep: from {least} to {most}.",
        who=winner.name,
        least=winner.health,
        most=max(map(abs, solution.scope)),
    )


def _turn(entry: Entry) -> str:
    name = words.action("spell" if entry.what == "boost" else entry.what)
    name += f" {quoted(entry.spell)}" if entry.spell else ""
    lost = [-step.terms[-1].value for step in entry.steps if step.kind == "health"]
    body = _("{action} ({damage} damage)", action=name, damage=lost[0]) if lost else name
    return _("{head}: {body}", head=entry.actor, body=body[:1].lower() + body[1:])


def line_of_play(solution: Solution) -> Iterator[str]:
    """Round by round. Rounds that are alike are told once."""
    rounds = [
        (round_, _("; ").join(map(_turn, entries)))
        for round_, entries in groupby(solution.line, lambda entry: entry.round)
    ]
    for told, alike in groupby(rounds, lambda each: each[1]):
        first, *others = (each[0] for each in alike)
        head = (
            _("Rounds {first} to {last}", first=first, last=others[-1])
            if others
            else _("Round {number}", number=first)
        )
        yield f"{head} — {told}."
    if solution.stalemate:
        yield _("And so on, without end.")


def solution_lines(solution: Solution) -> Iterator[str]:
    yield solution_verdict(solution)
    yield from ("    " + line for line in line_of_play(solution))
    yield solution_limit(solution)


def solution_json(solution: Solution) -> dict[str, Any]:
    """`health_left` is what the winner is sure of."""
    winner = solution.winner
    return {
        "winner": winner and winner.side,
        "stalemate": solution.stalemate,
        "health_left": winner and winner.health,
        "health_left_at_most": winner and max(map(abs, solution.scope)),
        **{key: getattr(solution, key) for key in ("rounds", "exact", "certain")},
        "line": [
            {"round": e.round, "actor": e.actor, "action": e.what, "spell": e.spell or None}
            for e in solution.line
        ],
    }


def rating_line(rating: Rating) -> str:
    solution = rating.solution
    if solution.stalemate:
        return _("Neither can win.")
    if not (winner := solution.winner):
        who = _cannot_lose(solution)
        return _("{who} cannot lose.", who=who) if who else _("Too many lines of play.")
    text = (
        _("{who} wins, with {health} out of {most}.")
        if solution.exact
        else _("{who} wins, with at least {health} out of {most}.")
    )
    return text.format(who=winner.name, health=winner.health, most=winner.max_health)
