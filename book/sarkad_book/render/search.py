"""The search index: an edition as entries of plain text. `assets/search-ranking.js` reads it."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Literal

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag

from sarkad import LANGUAGES, speaking
from sarkad.core.catalogue import _
from sarkad.games import GAMES
from sarkad.text.rules import RULES
from sarkad.text.typography import typeset
from sarkad_book.render import booklets
from sarkad_book.source.book import Book
from sarkad_book.source.chapter import Chapter
from sarkad_book.source.search_words import Everyday
from sarkad_widgets import settings
from sarkad_widgets.world import facts

INDEX = "search.json"
QUESTIONS = "questions"
_GAMES = {game.letter: game.name for game in GAMES.values()}
_UNREAD = {"h1", "form", "svg", "script", "style", "button", "summary", "template", "annotation"}
_UNREAD_CLASSES = {"sk-working", "sk-kicker", "sk-badge", "sk-ruling-title", "sk-ref", "sk-world"}
_UNREAD_CLASSES |= {"sk-effect"}
_INLINE = {"a", "abbr", "b", "code", "em", "i", "mark", "span", "strong", "sub", "sup"}


@dataclass
class Entry:
    """`more` is its examples and tables; `foreign`, its everyday words in the other language."""

    link: str
    title: str
    kind: Literal[
        "rule", "subsection", "ruling", "term", "question", "section", "booklet", "listing", "house"
    ]
    rule: str = ""
    game: str = ""
    place: str = ""
    text: str = ""
    more: str = ""
    everyday: list[str] = field(default_factory=list)
    foreign: list[str] = field(default_factory=list)


def _game(rules: Iterable[str]) -> str:
    """The letter of the one game that they are all of, if there is one."""
    letters = {rule[0] for rule in rules if rule}
    return letters.pop() if len(letters) == 1 else ""


class _Reader:
    """Cuts a chapter at each heading, term and ruling that has an anchor, however deep."""

    def __init__(self, chapter: Chapter, article: BeautifulSoup) -> None:
        self.slug = chapter.slug
        self.terms, self.rulings = settings.current().glossary, settings.current().ruling_entries
        self.entries = [Entry(f"{self.slug}.html", chapter.title, "section")]
        self.current = self.entries[0]
        self._read(article, is_aside=False)

    def _read(self, parent: Tag, is_aside: bool) -> None:
        for node in parent.children:
            if isinstance(node, Tag):
                self._element(node, is_aside)
            elif type(node) is NavigableString:
                self._write(node, is_aside)

    def _write(self, text: str, is_aside: bool) -> None:
        if is_aside:
            self.current.more += text
        else:
            self.current.text += text

    def _element(self, node: Tag, is_aside: bool) -> None:
        classes, anchor = set(node.get_attribute_list("class")), str(node.get("id", ""))
        link = f"{self.slug}.html#{anchor}"
        if "sk-ruling" in classes:
            # A ruling is found once, where it has its anchor.
            if (ruling := self.rulings.get(anchor.removeprefix("ruling-"))) and node.b:
                section = self.current
                self._start(Entry(link, node.b.get_text(), "ruling", ruling.rule))
                self._read(node, is_aside=False)
                self.current = section
        elif anchor and node.name in ("h2", "h3"):
            self._start(self._heading(node, link))
        elif anchor in self.terms and node.name == "dt":
            word = next(node.stripped_strings)
            game = _game(GAMES[key].letter for key in self.terms[anchor].games)
            abroad = [each.get_text() for each in node.select("i[lang]")]
            self._start(Entry(link, word, "term", game=game, foreign=abroad))
        elif node.name not in _UNREAD and not classes & _UNREAD_CLASSES:
            is_aside = is_aside or "example" in classes or node.name in ("table", "pre", "figure")
            self._read(node, is_aside)
            if node.name in ("p", "li", "br") and not is_aside:
                # A formula has no full stop, and would run into the next line of an excerpt.
                self.current.text = re.sub(r"(?<=[\w)%])\s*$", ".", self.current.text)
            self._write("" if node.name in _INLINE else " ", is_aside)

    def _heading(self, heading: Tag, link: str) -> Entry:
        title = heading.get_text()
        if number := heading.select_one(".rule-id"):
            return Entry(link, title, "rule", number.get_text())
        if heading.css.match(".sk-house-rule > *"):
            return Entry(link, title, "house", game=GAMES["sarkad"].letter)
        if heading.name == "h3" and self.current.rule:
            return Entry(link, title, "subsection", self.current.rule)
        return Entry(link, title, "question" if self.slug == QUESTIONS else "section")

    def _start(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.current = entry


def _phrases(entry: Entry, everyday: Everyday) -> list[str]:
    """A rule also goes by its name, and by the glossary's terms that it defines."""
    if entry.kind == "booklet":
        return everyday.words.get(booklets.FOLDER, [])
    if entry.kind != "rule":
        given = everyday.words.get(entry.link.replace(".html", "").lower(), [])
        row = settings.current().house.rows.get(entry.link.partition("#house-")[2])
        return [*given, str(row.key.name).lower()] if row else given
    # The glossary sends "ruling" to each game's first rule, which does not define it.
    terms = settings.current().glossary.items()
    names = [w.word for key, w in terms if entry.rule in w.rules and key != "ruling"]
    names += [RULES[entry.rule].title] if entry.rule in RULES else []
    return [*everyday.words.get(entry.rule.lower(), ()), *(_(name).lower() for name in names)]


def _place(entry: Entry, chapter: Chapter) -> str:
    with speaking(chapter.edition):
        game = _(_GAMES.get(entry.game, ""))
        within = f"{_('Ruling')} {entry.rule}" if entry.kind == "ruling" else chapter.title
    parts = dict.fromkeys([game, chapter.part if within == entry.title else within])
    return " · ".join(typeset(part, chapter.edition) for part in parts if part)


def _listings(chapter: Chapter, article: BeautifulSoup) -> Iterator[Entry]:
    """The creatures and things that it shows. `search.js` reads their details from the page."""
    shown = {each["id"] for each in article.find_all(class_="sk-entry")}
    for listing in settings.current().world.listings if shown else ():
        if (anchor := facts.anchor(listing)) in shown:
            link, game = f"{chapter.slug}.html#{anchor}", GAMES[listing.game].letter
            entry = Entry(link, listing.name, "listing", game=game, text=facts.summary(listing))
            yield replace(entry, place=_place(entry, chapter))


def _entries(articles: Mapping[Chapter, BeautifulSoup]) -> Iterator[Entry]:
    for chapter, article in articles.items():
        # A chapter is of the game whose rules it states, or its part states, or its name says.
        part = (rule for c in articles if c.part == chapter.part for rule in c.outline.rules)
        named = (GAMES[word].letter for word in chapter.slug.split("-") if word in GAMES)
        game = _game(chapter.outline.rules) or _game(named)
        game = game or ("" if chapter.slug == QUESTIONS else _game(part))
        for entry in _Reader(chapter, article).entries:
            entry.game = entry.game if entry.kind in ("term", "house") else entry.rule[:1] or game
            entry.place = _place(entry, chapter)
            entry.text, entry.more = " ".join(entry.text.split()), " ".join(entry.more.split())
            yield entry
        yield from _listings(chapter, article)


def _booklet(booklet: booklets.Booklet) -> Entry:
    with speaking(booklet.lang):
        title = typeset(_("{game}: the booklet", game=_(booklet.title)), booklet.lang)
        text = _("All the rules of this game, to print or to save as a PDF.")
        game = GAMES[booklet.game].letter
        return Entry(f"../{booklet.url}", title, "booklet", "", game, _("To print"), text)


def index(book: Book, articles: Mapping[Chapter, BeautifulSoup]) -> bytes:
    """Of one edition's chapters."""
    first = next(iter(articles), None)
    lang = first.edition if first else LANGUAGES[0]
    words = book.everyday_words()
    with book.speaking(lang):
        entries = [*map(_booklet, booklets.booklets(book, lang)), *_entries(articles)]
    for entry in (entry for entry in entries if entry.kind != "listing"):
        for each in LANGUAGES:
            known = entry.everyday if each == lang else entry.foreign
            with book.speaking(each):
                known += dict.fromkeys(_phrases(entry, words[each]))
    made = {"lang": lang, "ignored": words[lang].ignored, "same": words[lang].same}
    whole = made | {"entries": [asdict(entry) for entry in entries]}
    return json.dumps(whole, ensure_ascii=False, separators=(",", ":")).encode()
