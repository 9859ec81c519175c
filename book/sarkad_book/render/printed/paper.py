"""What is left of an article on paper."""

import copy
import itertools
from collections.abc import Iterator

from bs4 import BeautifulSoup
from bs4.element import Tag

from sarkad import Rulings
from sarkad_book.render.booklets import Booklet
from sarkad_book.render.printed.reference import add_readings
from sarkad_book.render.sections import rule_headings, section
from sarkad_widgets import settings

_SCREEN_ONLY = "form, .sk-widget, #notebook, .screen-only, script, button, input, select, textarea"
_PRACTICE = "form[data-panel=Practice]"
_TOOLS = f"form.sk-panel:not([data-calculator], {_PRACTICE})"


def is_played(article: Tag) -> bool:
    """A guided fight or a tool: its text only makes sense beside its panel."""
    return not rule_headings(article) and bool(article.select(_TOOLS))


def _exercises(text: Tag) -> Iterator[Tag]:
    """A section that only invites the reader to practise."""
    for heading in text.select("h2:not(:has(.rule-id)), h3:not(:has(.rule-id))"):
        blocks = section(heading)
        rest = [block for block in blocks[1:] if block.name != "p"]
        if rest and all(b.css.match(_PRACTICE) or b.select_one(_PRACTICE) for b in rest):
            yield from blocks


def _without_controls(text: BeautifulSoup) -> BeautifulSoup:
    for control in text.select(_SCREEN_ONLY):
        control.extract()
    for fold in text.select("details"):
        summary = fold.summary.get_text() if fold.summary else ""
        if fold.get_text().strip() != summary.strip() or fold.select("img, svg"):
            fold["open"] = ""
        else:
            fold.extract()
    return text


def chapter(article: BeautifulSoup, booklet: Booklet) -> BeautifulSoup:
    text = copy.copy(article)
    foreign = [h for rule, h in rule_headings(text).items() if booklet.is_foreign(rule)]
    lists = text.select(f".sk-world > section:not([data-game={booklet.game}]), .sk-world h2 small")
    for block in [*_exercises(text), *itertools.chain(*map(section, foreign)), *lists]:
        block.extract()
    return _without_controls(text)


def _without_lede(article: BeautifulSoup) -> BeautifulSoup:
    """It speaks of the screen, and of both games."""
    text = copy.copy(article)
    for lede in text.select("h1 + p"):
        lede.extract()
    return text


def house_rules(article: BeautifulSoup, numbers: BeautifulSoup | None) -> BeautifulSoup:
    """The rules without their odds, after the numbers that the book changes."""
    text = _without_lede(article)
    if numbers and text.h1:
        text.h1.insert_after(*numbers.select("p, table"))
    return _without_controls(text)


def reference(article: BeautifulSoup, in_force: Rulings) -> BeautifulSoup:
    """The sheet's tables. Its list of rulings is left out, since each is under its rule."""
    text = _without_lede(article)
    for sheet in text.select(".sk-sheet"):
        add_readings(sheet, in_force)
    for panel in text.select("form:has(.sk-sheet)"):
        tables = panel.select(".sk-sheet section:has(table)")
        for table in tables:
            table["class"] = "sheet narrow" if table.css.match(".sk-pair > *") else "sheet"
        panel.replace_with(*tables)
    return _without_controls(text)


def glossary(article: BeautifulSoup, booklet: Booklet) -> BeautifulSoup:
    text, terms = _without_lede(article), settings.current().glossary
    for term in text.select(".glossary dt"):
        entry = [term, *term.find_next_siblings("dd", limit=1)]
        word = terms.get(str(term.get("id")))
        if word and word.games and booklet.game not in word.games:
            for each in entry:
                each.extract()
        else:  # so that no column ends between the two
            term.wrap(text.new_tag("div")).extend(entry[1:])
    for link in text.select(".glossary a.sk-ref"):
        if booklet.is_foreign(link.get_text()):
            link.extract()
    return _without_controls(text)
