"""`sarkad new`: a chapter to start from, with a rule, a tested example and a calculator."""

import re
import tomllib
from pathlib import Path
from string import Template
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from sarkad import MalformedError, SarkadError
from sarkad.core.catalogue import Message, sentence_case
from sarkad.core.errors import at, excerpt
from sarkad.games import GAMES
from sarkad.samples import AUDE, ILSE
from sarkad_book.render.prose import slugify
from sarkad_book.run.refresh import refreshed
from sarkad_book.source import standard
from sarkad_book.source.book import PACKAGE, Book

LONGEST_NAME = 80
HEROINES = {"sarkad": AUDE.name, "arena": ILSE.name}


def _slug(name: str) -> str:
    """A name that suits an address is kept; a title is made into one."""
    slug = name if re.fullmatch(r"[^\W_][\w-]*", name, re.ASCII) else slugify(name)
    if not slug or len(name) > LONGEST_NAME or re.search(r"[/\\]|[\x00-\x1f]", name):
        with at(excerpt(name)):
            raise MalformedError(Message("Give a short name or a title, such as “magic”."))
    return slug


def _next_rule(book: Book, game: str) -> str:
    letter, rules = (
        GAMES[game].letter,
        (rule for lang in book.editions for rule in book.rules(lang)),
    )
    return f"{letter}{max(int(rule[1:]) for rule in rules if rule[0] == letter) + 1}"


def _starter(lang: str, **filled: str) -> nbformat.NotebookNode:
    cells = []
    model = tomllib.loads((PACKAGE / "starter" / f"{lang}.toml").read_text("utf-8"))
    for number, cell in enumerate(model["cells"], 1):
        make: Any = new_code_cell if "code" in cell else new_markdown_cell
        text = Template(cell.get("code") or cell["markdown"]).substitute(filled)
        cells.append(make(text, id=f"cell-{number}", metadata={"tags": cell.get("tags", [])}))
    notebook: nbformat.NotebookNode = new_notebook(cells=cells)
    return notebook


def _refuse_if_taken(book: Book, slug: str) -> None:
    for lang in book.editions:
        for name, path in standard.notebooks(book.root, lang).items():
            if name.casefold() == slug.casefold():
                with at(path):
                    raise SarkadError(Message("This chapter already exists. It is left as it is."))
    if book.inherits and slug.lower() in standard.notebooks(standard.STANDARD, book.editions[0]):
        raise SarkadError(
            Message(
                "A standard chapter has this name. To edit it, run: sarkad copy {name}",
                name=slug.lower(),
            )
        )


def new_chapter(book: Book, name: str, lang: str) -> Path:
    if book.root.is_relative_to(PACKAGE.resolve()):  # the next upgrade would erase it
        raise SarkadError(Message("Give your own copy of the book, with --book."))
    name = name.strip().removesuffix(".ipynb")
    slug = _slug(name)
    lang = book.edition(lang)
    _refuse_if_taken(book, slug)
    title = sentence_case(re.sub("[-_]", " ", name) if name == slug else name)
    game = book.settings.games[0]
    starter = _starter(lang, title=title, rule=_next_rule(book, game), heroine=HEROINES[game])
    text = refreshed(nbformat.writes(starter).encode(), lang, book.settings)
    path = book.root / lang / f"{slug}.ipynb"
    path.parent.mkdir(exist_ok=True)
    with path.open("x", encoding="utf-8") as file:
        file.write(text + "\n")
    return path
