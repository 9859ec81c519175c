"""The search index: each section of an edition as plain text. `assets/search.js` reads it."""

import json
from collections.abc import Iterator, Mapping

from bs4 import BeautifulSoup
from bs4.element import Tag

from sarkad_book.book import Chapter

INDEX = "search.json"


def _text(block: Tag) -> str:
    lines = block.select("p, li, th, td, h3") or [block]
    wanted = (line for line in lines if not line.find_parent(class_="sk-working"))
    return " ".join(" ".join(line.get_text() for line in wanted).split())


def _sections(chapter: Chapter, article: BeautifulSoup) -> Iterator[list[str]]:
    section = [f"{chapter.slug}.html", chapter.title, chapter.part, ""]
    for block in article.find_all(recursive=False):
        anchor = f"{chapter.slug}.html#{block.get('id')}"
        if block.name == "h2":
            yield section
            section = [anchor, block.get_text(), chapter.title, ""]
        elif "sk-ruling" in block.get_attribute_list("class"):
            # A ruling is found once, where it has its anchor.
            if block.has_attr("id") and (title := block.b):
                yield [anchor, title.get_text(), chapter.title, _text(block)]
        elif block.name not in ("h1", "form"):
            section[-1] = f"{section[-1]} {_text(block)}".strip()
    yield section


def index(articles: Mapping[Chapter, BeautifulSoup]) -> bytes:
    """A list of `[link, title, chapter, text]`."""
    sections = [each for chapter, soup in articles.items() for each in _sections(chapter, soup)]
    return json.dumps(sections, ensure_ascii=False, separators=(",", ":")).encode()
