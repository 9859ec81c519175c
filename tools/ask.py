"""Scores search on a JSON file of `[language, question, [anchors]]`, and lists its misses.

    python tools/ask.py tests/book/search/tuning.json

An anchor is `S12`, `attacks.html#S12`, or `roster.html` for anywhere on that page.
"""

import json
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sarkad_book.render import pages, search
from sarkad_book.source.book import Book

FIRST = 3


def indexes(book: Book) -> dict[str, Any]:
    """Each edition's index, from its notebooks' saved outputs."""
    return {
        lang: json.loads(
            search.index(book, {c: pages.article(book, c, c.cells) for c in book.chapters(lang)})
        )
        for lang in book.editions
    }


def ask(made: Mapping[str, Any], questions: Sequence[Sequence[str]]) -> list[list[dict[str, Any]]]:
    """The results of each `[language, question]`, which may end with the chapter being read."""
    with TemporaryDirectory() as folder:
        # Node takes a .js file for a module only beside such a package.json.
        shutil.copytree(pages.THEME / "assets", folder, dirs_exist_ok=True)
        Path(folder, "package.json").write_text('{"type": "module"}', encoding="utf-8")
        script = shutil.copy(Path(__file__).with_suffix(".mjs"), folder)
        asked = json.dumps({"indexes": made, "questions": questions}).encode()
        return list(json.loads(subprocess.check_output(["node", script], input=asked)))


def misses(made: Mapping[str, Any], labelled: Sequence[Sequence[Any]]) -> list[str]:
    """A line for each question that has none of its anchors among the first results."""
    lines = []
    answers = ask(made, [row[:2] for row in labelled])
    for (lang, question, anchors), results in zip(labelled, answers, strict=True):
        links = [result["link"] for result in results[:FIRST]]
        reached = {name for link in links for name in (link, *link.split("#"))}
        if reached.isdisjoint(anchor.removeprefix("#") for anchor in anchors):
            lines.append(f"{lang}: {question} → {' '.join(links)}, not {' '.join(anchors)}")
    return lines


if __name__ == "__main__":
    rows = json.loads(Path(sys.argv[1]).read_bytes())
    missed = misses(indexes(Book.open()), rows)
    print(*missed, f"{len(rows) - len(missed)} of {len(rows)} in the first {FIRST}", sep="\n")
