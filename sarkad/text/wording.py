"""Odds and match-ups in words, and as JSON."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from sarkad import arena, d100
from sarkad.core.catalogue import N_, _, ngettext, number
from sarkad.core.house_rows import HouseKey
from sarkad.core.rulings import Rulings
from sarkad.odds.duels import Bout, Duel
from sarkad.odds.exchanges import Prospects
from sarkad.odds.omissions import Omissions
from sarkad.odds.repeats import may_fumble
from sarkad.odds.simulation import Rate, Tally
from sarkad.text import words
from sarkad.text.chances import percent
from sarkad.text.things import quoted

TACTICS = {
    "own-means": N_("Each by their own means"),
    "armed": N_("Always an armed attack"),
    "best": N_("Best expected wound"),
    "leg-then-sudden-death": N_("Legs, then sudden death"),
    "knock-down-then-sudden-death": N_("Knock-down, then sudden death"),
    "sudden-death": N_("Always sudden death"),
    "natural": N_("Always a natural attack"),
    "shot": N_("Always a shot"),
    "throw": N_("Always a throw"),
    "spell": N_("Always a spell"),
    "expert": N_("The expert, who plays to win"),
}
_POSTURES = {
    "none": N_("{attacker} attacks {target}"),
    "dodging": N_("If {target} dodges"),
    "guarding": N_("If {target} guards"),
}


def tactic_name(key: str) -> str:
    """One of `tactics.plans`."""
    if isinstance(key, HouseKey):
        return _("Always “{attack}” (house rule)", attack=words.action(key))
    return _(TACTICS[key])


def arena_tactic_name(key: str) -> str:
    """One that repeats an action goes by that action's name."""
    return words.action(key) if key in arena.ACTIONS else tactic_name(key)


def omission_lines(omitted: Omissions) -> Iterator[str]:
    if omitted.uncast:
        yield _(
            "This is the result without {spells}, which these tactics never cast.",
            spells=", ".join(map(quoted, omitted.uncast)),
        )
    if omitted.unweighed:
        names = (words.word(key) if isinstance(key, HouseKey) else key for key in omitted.unweighed)
        yield _(
            "The expert has too many cases to weigh, and chooses without regard to {rules}. "
            "The fights themselves follow every rule.",
            rules=", ".join(map(quoted, names)),
        )


def attack_name(action: d100.Action) -> str:
    aim = f", {words.word(action.location)}" if action.aim else ""
    return words.action(action.kind) + (f" {quoted(action.spell)}" if action.spell else aim)


def defence_name(action: d100.Action) -> str:
    item = f" ({words.word(action.block_with)})" if action.block_with else ""
    return words.action(action.defence) + item


def prospects_lines(fighters: dict[str, Prospects]) -> Iterator[str]:
    for name, each in fighters.items():
        yield name
        for what, chances in each._asdict().items():
            for value, chance in chances.items():
                head = words.word(value) if what == "conditions" else f"{words.word(what)} {value}"
                body = f"{percent(chance)} ({chance})"
                yield "    " + _("{head}: {body}", head=head, body=body)


def prospects_json(fighters: dict[str, Prospects]) -> dict[str, Any]:
    return {
        name: {
            what: {str(value): str(chance) for value, chance in chances.items()}
            for what, chances in each._asdict().items()
        }
        for name, each in fighters.items()
    }


def within(repeats: int, turns: bool = False) -> str:
    if turns:
        return ngettext("Within {count} turn", "Within {count} turns", repeats)
    return ngettext("Within {count} attack", "Within {count} attacks", repeats)


def repeat_notes(action: d100.Action, rulings: Rulings) -> Iterator[str]:
    """What house rules make of a repeat."""
    if may_fumble(action, rulings):
        yield _("An attacker who drops their weapon spends one of these turns picking it up.")
    if any(each.health for each in rulings.house.conditions):
        yield _(
            "What a condition takes counts up to the attacker's next turn. "
            "The count stops if the attacker goes down."
        )


def repeat_lines(
    chances: Sequence[Fraction], action: d100.Action, rulings: Rulings
) -> Iterator[str]:
    yield _("If the attack is repeated, with fresh dice, the target is down…")
    for repeats, chance in enumerate(chances, 1):
        head = within(repeats, may_fumble(action, rulings))
        yield "    " + _("{head}: {body}", head=head, body=percent(chance))
    yield from repeat_notes(action, rulings)


def wins(tally: Tally, side: str) -> str:
    """A side's share. All or none is given as a count: 100% or 0% would claim too much."""
    count, fights = tally.wins[side], tally.fights
    return percent(count / fights) if 0 < count < fights else f"{count}/{fights}"


def span(rate: Rate) -> str:
    if rate.low == 0:
        return _("at most {chance}", chance=percent(rate.high))
    if rate.high == 1:
        return _("at least {chance}", chance=percent(rate.low))
    return _("{low} to {high}", low=percent(rate.low), high=percent(rate.high))


def side_line(tally: Tally, side: str) -> str:
    return _(
        "{wins} of {fights} won (95% interval: {span}). "
        "In one fight, on average: {down} down, of whom {deaths} dead.",
        wins=tally.wins[side],
        fights=tally.fights,
        span=span(tally.win_rate(side)),
        down=number(tally.downs[side] / tally.fights),
        deaths=number(tally.deaths[side] / tally.fights),
    )


def length_lines(tally: Tally) -> Iterator[str]:
    if tally.mean_rounds is not None:
        yield _("Average length, in rounds: {rounds}.", rounds=number(tally.mean_rounds, places=1))
    if tally.draws:
        yield ngettext("{count} fight left no side.", "{count} fights left no side.", tally.draws)
    if tally.stalemates:
        yield ngettext(
            "{count} stalemate: the fight could not end.",
            "{count} stalemates: those fights could not end.",
            tally.stalemates,
        )


def stopped_line(played: int, wanted: int) -> str:
    return _(
        "Stopped at {played} of {wanted} fights. These figures count only those that had ended.",
        played=number(played),
        wanted=number(wanted),
    )


def verdict(duel: Duel) -> str:
    if duel.is_stalemate:
        return _("Stalemate: nobody can knock the other out this way.")
    return _("Victory for {who} in round {number}.", who=duel.fight.winner, number=duel.rounds)


def choice_lines(duel: Duel, names: Iterable[str]) -> Iterator[str]:
    """What each of these fighters chose to do, unless it was always to attack."""
    for name in names:
        if {kind for kind, _spell in duel.choices.get(name, ())} - {"attack"}:
            done = (
                f"{quoted(spell) if spell else words.action(kind).lower()}\u00a0×\u00a0{count}"
                for (kind, spell), count in duel.choices[name].items()
            )
            yield _("{head}: {body}", head=name, body=", ".join(done)) + "."


def bout_line(bout: Bout) -> str:
    if bout.turns:
        result = ngettext(
            "{damage} damage, a knock-out in {count} turn",
            "{damage} damage, a knock-out in {count} turns",
            bout.turns,
            damage=bout.damage,
        )
    elif bout.backlash:
        result = _(
            "the attack turns back, and {who} loses {lost}", who=bout.attacker, lost=bout.backlash
        )
    else:
        result = _("nobody is hurt")
    head = _(_POSTURES[bout.posture], attacker=bout.attacker, target=bout.target)
    return _("{head}: {body}", head=head, body=result) + "."


def match_up_lines(result: Tally | Duel) -> Iterator[str]:
    if isinstance(result, Duel):
        yield verdict(result)
        yield from choice_lines(result, result.choices)
        for bout in result.bouts:
            yield ("" if bout.posture == "none" else "    ") + bout_line(bout)
        return
    for side in result.sides:
        yield _("{head}: {body}", head=side, body=wins(result, side))
        yield "    " + side_line(result, side)
    yield from length_lines(result)


def match_up_json(result: Tally | Duel) -> dict[str, Any]:
    if isinstance(result, Duel):
        ending = {"winner": result.fight.winner, "stalemate": result.is_stalemate}
        return {**ending, "rounds": result.rounds, "bouts": [b._asdict() for b in result.bouts]}
    counts = {key: getattr(result, key) for key in ("fights", "draws", "stalemates", "mean_rounds")}
    return {**counts, "sides": result.rows()}
