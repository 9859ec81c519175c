"""A fight written out for a forum, a chat or a program."""

from collections.abc import Iterator, Sequence
from typing import Any

from sarkad import arena, bounds, d100
from sarkad.catalogue import _, language, speaking
from sarkad.log import Entry, Fight, Fighter
from sarkad.steps import Step
from sarkad.text import words
from sarkad.text.markup import MARKUPS, Markup
from sarkad.text.sentences import sentence
from sarkad.text.working import line, reward_line


def report(
    entries: Sequence[Entry],
    markup: str = "text",
    *,
    lang: str | None = None,
    working: bool = True,
) -> str:
    """One sentence for each entry, then where the fight stands."""
    style = MARKUPS[bounds.one_of(markup, MARKUPS)]
    with speaking(lang or language()):
        return "\n\n".join(_paragraphs(entries, style, working)) + "\n"


def _paragraphs(entries: Sequence[Entry], style: Markup, working: bool) -> Iterator[str]:
    round_ = 0
    for entry in entries:
        if entry.what != "start" and entry.round != round_:
            round_ = entry.round
            yield style.heading.format(_("Round {number}", number=round_))
        steps = [step._replace(who=style.escape(step.who)) for step in entry.steps]
        actor, target = style.escape(entry.actor), style.escape(entry.target)
        lines = [style.strong.format(sentence(entry.what, actor, target, entry.location, steps))]
        if working:
            lines += [style.detail.format(_cited(step)) for step in steps]
        yield "\n".join(lines)
    yield from _standing(entries[-1].fight, style)


def _cited(step: Step) -> str:
    switches = [ruling for ruling in step.rulings if "=" in ruling]
    return f"{line(step)} ({', '.join([step.rule, *switches])})"


def _standing(fight: Fight, style: Markup) -> Iterator[str]:
    yield style.heading.format(_("Where things stand"))
    rewards = fight.rewards if isinstance(fight, arena.Fight) else {}
    lines = []
    for fighter in (fight.fighters[number] for number in fight.turns.order):
        if fighter.gone:
            continue
        status = _status(fighter)
        if fighter.name in rewards:
            status += ". " + reward_line(rewards[fighter.name].steps[0])
        lines.append(_("{head}: {body}", head=style.escape(fighter.name), body=status))
    yield "\n".join(map(style.detail.format, lines))
    if not fight.over:
        yield _("{who} is next.", who=style.escape(fight.actor.name))
    elif fight.winner:
        yield style.strong.format(_("{who} wins.", who=style.escape(fight.winner)))


def _status(fighter: Fighter) -> str:
    parts = [f"{words.word('health')} {fighter.health}/{fighter.max_health}"]
    if isinstance(fighter, d100.Fighter):
        parts.append(f"{words.word('energy')} {fighter.energy}/{fighter.max_energy}")
        parts += [f"{words.item(slot)} {left}" for slot, left in fighter.durability.items()]
    return ", ".join([*parts, *map(words.word, sorted(fighter.conditions))])


def results(entries: Sequence[Entry]) -> dict[str, Any]:
    """The final state and every step, as `sarkad play --format json` prints them."""
    fight = entries[-1].fight
    rewards = fight.rewards if isinstance(fight, arena.Fight) else {}
    fighters: dict[str, Any] = {}
    for fighter in fight.fighters:
        if fighter.gone:
            continue
        state: dict[str, Any] = {"health": fighter.health, "conditions": sorted(fighter.conditions)}
        if isinstance(fighter, d100.Fighter):
            state |= {"energy": fighter.energy, "durability": fighter.durability}
        elif reward := rewards.get(fighter.name):
            band, experience, copper, _steps = reward
            state["reward"] = {"band": band, "experience": experience, "copper": copper}
        fighters[fighter.name] = state
    return {
        "fighters": fighters,
        "next": None if fight.over else fight.actor.name,
        "winner": fight.winner,
        "log": [_logged(entry) for entry in entries],
    }


def _logged(entry: Entry) -> dict[str, Any]:
    steps = [
        {**step._asdict(), "terms": [term._asdict() for term in step.terms]} for step in entry.steps
    ]
    who = {"actor": entry.actor or None, "target": entry.target or None}
    return {"round": entry.round, "action": entry.what, **who, "steps": steps}
