"""A fight written out for a forum or a chat."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from sarkad.core import bounds
from sarkad.core.arguments import check_public
from sarkad.core.catalogue import N_, _, language, speaking
from sarkad.disclosure import STATES, Disclosure, Secrets
from sarkad.log import Entry, Fight, Fighter, rewards, tap_start
from sarkad.text import effects, narration, posts, things, words
from sarkad.text.exports import log_csv, log_frame, results
from sarkad.text.house import meaning
from sarkad.text.markup import MARKUPS, Markup
from sarkad.text.working import head

__all__ = ["log_csv", "log_frame", "messages", "report", "results", "scope"]

SCOPES = ("turn", "round", "fight")
_LINK_LABELS = {
    "action": N_("See the fight and choose your action"),
    "defence": N_("See the fight and choose your defence"),
    "over": N_("See how the fight ended"),
}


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
    secrets: Secrets | None = None,
    link: str = "",
    awaited: Entry | None = None,
) -> str:
    """One sentence for each entry, then where the fight stands.

    `secrets` are a record's, and `hide` is one more side of which nothing is shown.
    `link` is the address of the players' page, to end with. `awaited` is an attack that waits
    for its defence, and is told last: `entries` may then be empty.
    """
    style = MARKUPS[bounds.one_of(markup, MARKUPS)]
    latest = [*entries, awaited] if awaited else entries
    hidden = Disclosure({hide: "nothing"} if hide else {}).secrets(latest).hidden
    secrets = Secrets({**(secrets.hidden if secrets else {}), **hidden})
    with speaking(lang or language()):
        paragraphs = (
            *_paragraphs(entries, style, working, secrets),
            *_standing(latest, style, secrets),
            *_what_follows(latest[-1].fight, awaited, style, secrets),
        )
        text = style.finish("\n\n".join(paragraphs) + "\n")
        moment = "over" if latest[-1].fight.over else "defence" if awaited else "action"
        # After `finish`, which would break the address.
        return f"{text}\n{_linked(link, style, moment)}\n" if link else text


def _linked(address: str, style: Markup, moment: str) -> str:
    # No bracket, quote or space is left to end the tag.
    address = quote(address, safe="%/:?#=&+,")
    return style.link.format(label=_(_LINK_LABELS[moment]), address=address)


def link_fits(address: str, markup: str) -> bool:
    """Whether one message can hold it: cut in two, it would lead nowhere."""
    style = MARKUPS[bounds.one_of(markup, MARKUPS)]
    longest = max(style.length(_linked(address, style, moment)) for moment in _LINK_LABELS)
    return style.limit is None or longest < style.limit


def _paragraphs(
    entries: Sequence[Entry], style: Markup, working: bool, secrets: Secrets
) -> Iterator[str]:
    round_ = 0
    for entry in entries:
        if entry.what != "start" and entry.round != round_:
            round_ = entry.round
            yield style.heading.format(_("Round {number}", number=round_))
        if story := entry.narration and narration.written(entry.narration, style):
            yield story
        details = secrets.working(entry, style.escape) if working else ()
        told = style.strong.format(secrets.sentence(entry, style.escape))
        yield "\n".join([told, *map(style.detail.format, details)])
        if entry.what == "start":
            yield from _house_rules(entry.fight, style, working)


def _house_rules(fight: Fight, style: Markup, working: bool) -> Iterator[str]:
    """Those that the fight begins under. A later change is an entry of its own."""
    if fight.SYSTEM != "sarkad" or not (house := fight.rulings.house):
        return
    title = _("House rules")
    names = {row: words.word(row.key) for row in house}
    if not working:
        yield style.escape(_("{head}: {body}", head=title, body=", ".join(names.values())))
        return
    lines = (
        _("{head}: {body}", head=name, body=meaning(row, house)) for row, name in names.items()
    )
    yield "\n".join(
        [style.strong.format(title), *(style.detail.format(style.escape(each)) for each in lines)]
    )


def _standing(entries: Sequence[Entry], style: Markup, secrets: Secrets) -> Iterator[str]:
    yield style.heading.format(_("Where things stand"))
    fight, earned = entries[-1].fight, rewards(entries)
    lines = []
    for fighter in (fight.fighters[number] for number in fight.present):
        secret, state = secrets.level(fighter) != "exact", secrets.state(fighter)
        parts = [
            *([] if secret else _numbers(fighter, style)),
            *([_(STATES[state])] if state else []),
            *(_condition(fight, fighter, key, style) for key in sorted(fighter.conditions)),
            *map(style.escape, secrets.bonuses(fight, fighter)),
        ]
        status = ", ".join(parts) or _("standing")
        if fighter.name in earned and not secret:
            status += ". " + head(earned[fighter.name])
        lines.append(_("{head}: {body}", head=style.escape(fighter.name), body=status))
    yield "\n".join(map(style.detail.format, lines))


def _condition(fight: Fight, fighter: Fighter, key: str, style: Markup) -> str:
    if key not in fight.rulings.house.rows:
        return words.word(key)
    return style.escape(effects.condition(fight, fighter, key))


def _what_follows(
    fight: Fight, awaited: Entry | None, style: Markup, secrets: Secrets
) -> Iterator[str]:
    if awaited:
        attack = style.strong.format(secrets.sentence(awaited, style.escape))
        yield f"{attack}\n{_('Waiting for {who} to defend.', who=style.escape(awaited.target))}"
    elif not fight.over:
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


check_public(globals())
