"""Results on a page: a bold sentence, its working, and bars."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from markupsafe import Markup

from sarkad import Numbers, Rulings, Step
from sarkad.core.catalogue import _, language
from sarkad.core.house import House
from sarkad.core.house_rows import HouseKey
from sarkad.games import game_of
from sarkad.log import Fight, Fighter
from sarkad.text import words
from sarkad.text.rules import RULES
from sarkad.text.rulings import citation, departs
from sarkad.text.working import house_rules, is_unnamed_house_rule, line, term_label
from sarkad_widgets import settings
from sarkad_widgets.kit.html import Content, tag

MOST_NARROW_COLUMNS = 3
_LINK = re.compile(r'(<a\b[^>]*?) href="([^"#]*)\.html(#switch-)?[^"]*"(.*?</a>)', re.DOTALL)


def alert(*content: Content) -> Markup:
    return tag("div.sk-alert", content, role="alert")


def note(*content: Content) -> Markup:
    return tag("p.sk-note", content)


def other_numbers(fight: Fight, book: Rulings | Numbers) -> Content:
    """A line for a fight that began under other house numbers or house rules than the book's."""
    if isinstance(book, Numbers):
        book = Rulings(numbers=book, house=fight.rulings.house)
    letter, own = game_of(fight).letter, fight.rulings
    lines = []
    if any(each.rule[0] == letter for each in own.numbers.differences(book.numbers)):
        lines.append(
            _("This fight keeps the house numbers it began with, which are not this book's.")
        )
    if fight.SYSTEM == "sarkad" and own.house != book.house:
        lines.append(
            _("This fight keeps the house rules it began with, which are not this book's.")
            if own.house
            else _("This fight began without this book's house rules, and goes on without them.")
        )
    return note(" ".join(lines)) if lines else None


def without_links(html: str, chapters: Collection[str]) -> str:
    """A link to one of them keeps its text and its place. One to a switch has nothing to say."""

    def plain(link: re.Match[str]) -> str:
        if link[2] not in chapters:
            return link[0]
        return "" if link[3] else link[1] + link[4]

    return _LINK.sub(plain, html) if chapters else html


def rule_link(rule: str, text: str = "") -> Content:
    if rule not in RULES:
        return None
    title, chapter = RULES[rule]
    return tag("a.sk-ref", text or rule, href=f"{chapter}.html#{rule}", title=_(title))


def house_rule(key: str, house: House | None = None, text: str = "") -> Markup:
    """A house rule's name, marked as one. It is a link only if this book has that very rule.

    `house` is that of the fight or the shared link, if it may not be the book's.
    """
    book = settings.current().house
    key = key if isinstance(key, HouseKey) else (house or book).named(key)
    bare = key.bare if isinstance(key, HouseKey) else key
    row, text = book.rows.get(bare), text or words.word(key)
    same = row and row.key.name == getattr(key, "name", None)
    if same and (house is None or house.rows.get(bare) == row):
        href = f"house-rules.html#house-{bare}"
        return tag("a.sk-house", text, href=href, title=_("House rule"))
    return tag("span.sk-house", text, title=_("House rule"))


def _house_cites(step: Step, house: House | None, cited: Collection[str]) -> tuple[Markup, ...]:
    """One that is already `cited` is so again only by a line that does not name it."""
    if is_unnamed_house_rule(step):
        return (tag("span.sk-house", _("House rule")),)
    return tuple(
        house_rule(key, house, _("House rule: {name}", name=words.word(key)))
        for key in house_rules(step)
        if key not in cited or words.word(key) not in str(line(step))
    )


def _ruling_link(cited: str, linked: Collection[str]) -> Content:
    if not (text := citation(cited, cited in linked)):
        return None
    href = f"rulings.html#ruling-{cited.partition('=')[0]}"
    own = departs(cited) or cited in linked
    return tag("a.sk-cite.sk-own" if own else "a.sk-cite", text, href=href)


def cites(
    cited: Iterable[str], linked: Collection[str] = (), own: Sequence[Markup] = ()
) -> Content:
    """`own`, then links to rulings. Those in `linked` are a shared link's, and not the reader's."""
    links = [*own, *(link for ruling in cited if (link := _ruling_link(ruling, linked)))]
    return tag("div.sk-cites", links) if links else None


@lru_cache(maxsize=256)
def _line(step: Step, linked: tuple[str, ...], own: tuple[Markup, ...], *_wording: str) -> Markup:
    """Kept, since a keystroke leaves most of the working as it was.

    Two houses may share a key, and so a step: `_wording` is the language, and their names.
    """
    head, addends, result, verdict = line(step)
    marked = {term_label(term, step) for term in step.terms if isinstance(term.key, HouseKey)}
    sum_: list[Content] = []
    for sign, value, label in addends:
        small = tag("small.sk-house" if label in marked else "small", label)
        sum_.append(tag("span.sk-term", tag("b", f"{sign} {value}".strip()), " ", small, " "))
    if result:
        style = "" if step.threshold is None else ".sk-pass" if step.passed else ".sk-fail"
        total = tag("b", f"= {result}" if addends else result)
        sum_.append(tag(f"span.sk-term.sk-total{style}", total, " ", tag("small", verdict)))
    body = (
        tag("span.sk-head", head),
        " ",
        tag("div.sk-sum", sum_) if sum_ else None,
        cites(step.rulings, linked, own),
    )
    return tag("li", tag("div", body), rule_link(step.rule), data_step=step.kind)


def working(
    steps: Iterable[Step], linked: tuple[str, ...] = (), house: House | None = None
) -> Markup:
    """`house` is as for `house_rule`."""
    lines, cited = [], set[str]()
    for step in steps:
        keys, own = house_rules(step), _house_cites(step, house, cited)
        lines.append(_line(step, linked, own, language(), *map(words.word, keys)))
        cited.update(keys)
    return tag("ol.sk-working", lines)


def _cell(text: str) -> Content:
    """A house rule's key gives its name. Cited, it stands where a rule's number would."""
    if isinstance(text, HouseKey):
        return house_rule(text, text="" if text == text.bare else _("House rule"))
    return rule_link(text) or text


def table(headings: Sequence[str], rows: Iterable[Iterable[object]]) -> Markup:
    """A reference table. On a phone, a wide one becomes cards whose cells carry their heading."""
    cells = [[cell if isinstance(cell, str) else str(cell) for cell in row] for row in rows]
    wordy = len(headings) > MOST_NARROW_COLUMNS and any(len(c) > 9 for r in cells for c in r[1:])
    head = tag("tr", (tag("th", heading, scope="col") for heading in headings))
    body = [
        tag(
            "tr",
            (tag("td", _cell(c), data_label=h) for h, c in zip(headings, row, strict=True)),
        )
        for row in cells
    ]
    return tag("table.stacks" if wordy else "table", tag("thead", head), tag("tbody", body))


def bar(gauge: str, value: int, maximum: int) -> Markup:
    share = 100 * value // maximum if maximum else 0
    return tag(
        f"div.sk-bar.sk-{gauge}",
        tag("span", _("HP") if gauge == "health" else words.label(gauge), title=words.label(gauge)),
        " ",
        tag("b", f"{value}/{maximum}"),
        tag("i", style=f"--share:{share}%", aria_hidden="true"),
        data_gauge=gauge,
    )


def gauges(fighter: Fighter) -> Content:
    return tag("div.sk-bars", [bar(gauge, *level) for gauge, level in fighter.gauges.items()])


def badges(fighter: Fighter) -> list[Markup]:
    return [tag("span.sk-badge", words.word(each)) for each in sorted(fighter.conditions)]


def standing(*fighters: Fighter) -> Markup:
    cards = [
        tag("div.sk-card", tag("div.sk-who", tag("b", each.name), " ", badges(each)), gauges(each))
        for each in fighters
    ]
    return tag("div.sk-cards", cards)
