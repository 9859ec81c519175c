"""A fight written out for a forum or a chat."""

from collections.abc import Collection, Iterator, Sequence

from sarkad.core import bounds
from sarkad.core.arguments import check_public
from sarkad.core.catalogue import _, language, speaking
from sarkad.core.steps import Step
from sarkad.log import Entry, Fighter, given_rewards, tap_start
from sarkad.text import effects, posts, things, words
from sarkad.text.exports import log_csv, log_frame, results
from sarkad.text.markup import MARKUPS, Markup
from sarkad.text.rulings import citation
from sarkad.text.sentences import sentence
from sarkad.text.working import head, line

__all__ = ["discord_messages", "log_csv", "log_frame", "messages", "report", "results", "scope"]

SCOPES = ("turn", "round", "fight")
DISCORD_LIMIT = MARKUPS["markdown"].limit

# Steps that give away a number of the other fighter in the exchange.
_TELLING_KINDS = {"wound", "forced-wound", "attack-result", "spell-result", "duration"}
_TELLING_TERMS = {"target-physique", "total-armour"}
_NUMBERED_KINDS = {"floor", "boost", "boost-ends", "backlash", "forced-wound"}


def scope(entries: Sequence[Entry], which: str) -> Sequence[Entry]:
    """The last `turn`, the last `round`, or the whole `fight`."""
    if bounds.one_of(which, SCOPES) == "round":
        return [entry for entry in entries if entry.round == entries[-1].round]
    if which == "fight":
        return entries
    start = len(entries) - 1
    # With any override since, the rest of its tap, and the survival test that opened it.
    while start > 0 and entries[start].what == "override":
        start -= 1
    start = tap_start(entries, start)
    before = entries[start - 1] if start else None
    rose = before and before.what == "survive" and before.actor == entries[start].actor
    return entries[
        start - 1 if rose and before and before.round == entries[start].round else start :
    ]


def report(
    entries: Sequence[Entry],
    markup: str = "text",
    *,
    lang: str | None = None,
    working: bool = True,
    hide: str | None = None,
) -> str:
    """One sentence for each entry, then where the fight stands. `hide` is a side to keep vague."""
    style = MARKUPS[bounds.one_of(markup, MARKUPS)]
    with speaking(lang or language()):
        return style.finish("\n\n".join(_paragraphs(entries, style, working, hide)) + "\n")


def _hidden(entries: Sequence[Entry], side: str | None) -> set[str]:
    """Everyone who is on that side at any point of the report."""
    fighters = (each for entry in entries for each in entry.fight.fighters) if side else ()
    return {fighter.name for fighter in fighters if fighter.side == side}


def _vague(step: Step, hidden: Collection[str]) -> Step:
    """The usual words for adrenaline give the fighter's health."""
    telling = step.who in hidden and (step.kind, step.detail) == ("becomes", "adrenaline")
    return step._replace(kind="condition-on") if telling else step


def _secret(entry: Entry, hidden: set[str]) -> set[str]:
    """Those whose numbers this entry leaves out."""
    if entry.what == "courage":
        return {each.side for each in entry.fight.fighters if each.name in hidden}
    if entry.what == "boost" and {entry.actor, entry.target} & hidden:
        # Its duration is the difference between two dexterities.
        return hidden | {step.who for step in entry.steps if step.kind == "boost"}
    return hidden


def _paragraphs(
    entries: Sequence[Entry], style: Markup, working: bool, hide: str | None
) -> Iterator[str]:
    round_, hidden = 0, _hidden(entries, hide)
    for entry in entries:
        if entry.what != "start" and entry.round != round_:
            round_ = entry.round
            yield style.heading.format(_("Round {number}", number=round_))
        steps = [_vague(step, hidden)._replace(who=style.escape(step.who)) for step in entry.steps]
        actor, target = style.escape(entry.actor), style.escape(entry.target)
        secret = set(map(style.escape, _secret(entry, hidden)))
        names = things.names_in(entry, style.escape, secret)
        told = sentence(entry.what, actor, target, entry.location, steps, secret, names)
        lines = [style.strong.format(told)]
        said_already = len(steps) == 1 and str(line(steps[0])) == told
        if working and entry.what != "override" and not said_already:
            involved = actor in secret or target in secret
            shown = (_working(step, secret, involved) for step in steps)
            lines += [style.detail.format(text) for text in shown if text]
        yield "\n".join(lines)
    yield from _standing(entries, style, hidden)


def _working(step: Step, hidden: Collection[str], involved: bool) -> str | None:
    tells = step.kind in _TELLING_KINDS or (
        step.kind == "attack-roll" and any(term.key in _TELLING_TERMS for term in step.terms)
    )
    if step.who in hidden or (involved and tells):
        if step.threshold is not None:
            verdict = _("success") if step.passed else _("failure")
            return f"{_('{head}: {body}', head=head(step), body=verdict)} ({step.rule})"
        if step.terms or step.kind in _NUMBERED_KINDS:
            return None
    switches = [citation(ruling) for ruling in step.rulings if "=" in ruling]
    return f"{line(step)} ({_('; ').join([step.rule, *filter(None, switches)])})"


def _standing(entries: Sequence[Entry], style: Markup, hidden: set[str]) -> Iterator[str]:
    yield style.heading.format(_("Where things stand"))
    fight = entries[-1].fight
    # A grade that came with the sheet earns nothing until the fight is over.
    earned = fight.rewards if fight.over else {}
    rewards = {name: reward.steps[0] for name, reward in earned.items()} | given_rewards(entries)
    lines = []
    for fighter in (fight.fighters[number] for number in fight.present):
        secret = fighter.name in hidden
        parts = [
            *([] if secret else _numbers(fighter, style)),
            *map(words.word, sorted(fighter.conditions)),
            *map(style.escape, effects.bonuses(fight, fighter, hidden)),
        ]
        status = ", ".join(parts) or _("standing")
        if fighter.name in rewards and not secret:
            status += ". " + head(rewards[fighter.name])
        lines.append(_("{head}: {body}", head=style.escape(fighter.name), body=status))
    yield "\n".join(map(style.detail.format, lines))
    if not fight.over:
        yield _("{who} is next.", who=style.escape(fight.actor.name))
    elif fight.winner:
        yield style.strong.format(_("Victory for {who}.", who=style.escape(fight.winner)))


def _numbers(fighter: Fighter, style: Markup) -> Iterator[str]:
    for gauge, (value, maximum) in fighter.gauges.items():
        yield f"{words.word(gauge)} {value}/{maximum}"
    if wear := list(things.wear(fighter, style.escape)):
        yield f"{words.word('durability')} ({', '.join(wear)})"


def messages(text: str, markup: str) -> list[str]:
    """A report in parts that its forum or chat accepts: cut between turns, else lines or words."""
    return posts.split(text, MARKUPS[bounds.one_of(markup, MARKUPS)])


def discord_messages(text: str) -> list[str]:
    return messages(text, "markdown")


check_public(globals())
