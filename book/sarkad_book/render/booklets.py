"""The booklets that a book offers: one for each game whose rules it states."""

from typing import NamedTuple

from sarkad.games import GAMES
from sarkad.text.rules import RULES
from sarkad_book.render.prose import GLOSSARY_PAGE
from sarkad_book.source.book import HOME, HOUSE_RULES, Book
from sarkad_book.source.chapter import Chapter
from sarkad_widgets.world.lists import CHAPTERS

FOLDER = "booklets"
# A booklet has its own title page, and takes from the others only what concerns its game.
_SHARED = {HOME, HOUSE_RULES, GLOSSARY_PAGE, "rulings", *(f"reference-{game}" for game in GAMES)}


class Booklet(NamedTuple):
    game: str
    lang: str

    @property
    def url(self) -> str:
        """From the root of the site, in a folder where no chapter can take its name."""
        return f"{FOLDER}/{self.lang}-{self.game}.html"

    @property
    def title(self) -> str:
        """Still to be translated."""
        return GAMES[self.game].name

    @property
    def reference(self) -> str:
        return f"reference-{self.game}"

    def has(self, rule: str) -> bool:
        return rule[0] == GAMES[self.game].letter

    def is_foreign(self, rule: str) -> bool:
        """An author's own letter is neither game's."""
        return not self.has(rule) and any(rule[0] == game.letter for game in GAMES.values())

    def chapters(self, book: Book) -> list[Chapter]:
        """Those that state a rule of the game, and the others of a part that is only about it."""
        chapters = [each for each in book.chapters(self.lang) if each.slug not in _SHARED]
        # An author's new chapter joins the last part, which does not make that part a game's.
        taught = [(c.part, rule) for c in chapters for rule in c.outline.rules if rule in RULES]
        parts = {part for part, rule in taught if self.has(rule)}
        parts -= {part for part, rule in taught if not self.has(rule)}
        return [
            each
            for each in chapters
            if any(map(self.has, each.outline.rules))
            or (each.part in parts and not any(map(self.is_foreign, each.outline.rules)))
        ]

    def sources(self, book: Book) -> list[Chapter]:
        """Every chapter that it draws on."""
        listed = {each.kind for each in book.settings.world.listings if each.game == self.game}
        world = (slug for slug, kinds in CHAPTERS.items() if listed & {*kinds})
        own = [HOUSE_RULES] if book.settings.house and self.game == "sarkad" else []
        slugs = (*own, *world, self.reference, GLOSSARY_PAGE)
        ends = (book.chapter(self.lang, slug) for slug in slugs)
        return list(dict.fromkeys([*self.chapters(book), *filter(None, ends)]))


def booklets(book: Book, lang: str) -> list[Booklet]:
    stated = [rule for chapter in book.chapters(lang) for rule in chapter.outline.rules]
    return [each for game in GAMES if any(map((each := Booklet(game, lang)).has, stated))]
