"""What a run of a notebook may read, as far as its code shows. In doubt, it reads everything."""

import re
from collections.abc import Sequence
from dataclasses import fields, replace

from sarkad.text.rewording import ADDED
from sarkad_book.source import values
from sarkad_book.source.cells import Cell, is_code, prose_of, source, views
from sarkad_book.source.conditions import holds
from sarkad_book.source.widget_cells import names_of
from sarkad_widgets.settings import OF_THE_HOUSE, Settings, reword, using

# With these alone, code reaches a file or the world only by one of `_REACHES`.
_PLAIN_MODULES = {"sarkad", "sarkad_widgets", "ipywidgets", "pandas", "matplotlib"}
_PLAIN_MODULES |= {"collections", "dataclasses", "fractions", "functools", "itertools", "math"}
_REACHES = re.compile(
    r"""(?ix) world | settings | house_list | file | load | read(?![yei]) | __import__ | get_ipython
    | \b(?:open|eval|exec)\( | \.[a-z]{2,8}["']"""
)
# What `show` draws from the book's own games, entries and criteria.
_LISTS = re.compile("glossary|all_rulings|criteria|marks")
# What follows the rows of `house.toml`. Other code can tell only which kinds of them there are.
_HOUSE_RULES = re.compile(
    r"""(?x) \.rulings\b (?!\((?:house_rules=False|\s*["'])) | \bimport\b.*\brulings\b
    | \b(?:table|figure)\b (?!\("(?:defences|rewards|boost)")"""
)


def _code(cells: Sequence[Cell]) -> list[str]:
    quoted = (each for text in prose_of(cells) for each in values.expressions(text))
    return [*map(source, filter(is_code, cells)), *quoted]


def is_self_contained(cells: Sequence[Cell]) -> bool:
    """Whether it reads no file and not the world. A panel does, but is drawn anew if it can be."""
    code = _code(cells)
    names = map(names_of, code)
    if not all(each and each.modules | each.later_modules <= _PLAIN_MODULES for each in names):
        return False
    saves_a_panel = any("sk-panel" in str(view["metadata"]) for c in cells for view in views(c))
    return not (saves_a_panel or any(map(_REACHES.search, code)))


def _shows_other_entries(cells: Sequence[Cell], settings: Settings) -> bool:
    """Whether the book's games, additions or criteria may change something that it shows."""
    code = " ".join(_code(cells))
    words = set(re.findall(r"""["']([\w-]+)["']""", code))
    words |= {word.lower().replace("_", "-") for word in words}

    def named(book: Settings) -> list[object]:
        shown = (each for each in book.ruling_entries.values() if {each.id, each.rule} & words)
        with using(book):
            return [(each, reword(each.statement), reword(each.reason)) for each in shown]

    return bool(_LISTS.search(code)) or named(settings) != named(Settings())


def changed_settings(cells: Sequence[Cell], settings: Settings) -> list[str]:
    """Those that are not the usual ones and that it may read, but for the numbers."""
    usual, unread = Settings(), {"numbers", "switches", "left_out"}
    cells = [cell for cell in cells if holds(cell, settings.features)]
    kinds = [each for each in settings.features if each in OF_THE_HOUSE]
    if is_self_contained(cells):
        unread |= {"world"} if any(map(_HOUSE_RULES.search, _code(cells))) else {"world", "house"}
        if not _shows_other_entries(cells, settings):
            unread |= {"games", "additions", "criteria"}
            reworded = {
                lang: kept
                for lang, texts in settings.words.items()
                if (kept := {key: text for key, text in texts.items() if not key.startswith(ADDED)})
            }
            settings = replace(settings, words=reworded)
    read = {each.name: getattr(settings, each.name) for each in fields(settings)}.items()
    return kinds + [f"{k}={v!r}" for k, v in read if k not in unread and v != getattr(usual, k)]
