"""A book of one game shows no trace of the other: a sweep of its whole site and of its panels."""

import ast
import json
import random
import re
import shutil
from copy import deepcopy

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_output

from notebooks import without_pyodide
from sarkad import LANGUAGES
from sarkad_book.site import build, widgets
from sarkad_book.source.book import Book
from sarkad_book.source.cells import is_calculator, is_code, source
from sarkad_book.source.conditions import holds
from sarkad_book.source.freshness import is_stale
from sarkad_book.source.standard import STANDARD
from sarkad_book.source.widget_cells import stands_alone
from sarkad_widgets import settings, show, world
from sarkad_widgets.calculators.sharing import Shareable
from sarkad_widgets.kit import edition
from sarkad_widgets.pages.cells import run_calculator
from widgets.panels import soup
from widgets.tables import Tab
from widgets.test_walk import any_value

TWO = """both games|two games|(each|either|neither|other) game|neither original
    |deux jeux|autre jeu|chaque jeu|par jeu|deux textes"""
# What a book of each game must never say. A4 is also a paper, and `sarkad serve` a command.
TRACES = {
    "sarkad": rf"""{TWO}|arenas?|arènes?|(?-i:(?<!page [oe]n )A[1-9]|KO|XP)|ilse|ogre|kobold|golem
        |knock\w*.out|grades?|rewards?|copper|coins|boosts?|endurance|backlash|ledgers?|experience
        |(?<!your )strength|récompenses?|cuivre|contrecoup|registres?|expérience|note sur 20""",
    "arena": rf"""{TWO}|sarkad(?! serve)|(?-i:S\d\d?)|aude|bran|célia|brigand|dice|d\d+|rolls?
        |energy|coma|wears?|ambush|durability|repairs?|armour|shields?|projectiles?|sudden death
        |courage|forces? a wound|dés?|jets?|énergie|usure|embuscade|résistance|répar\w+|armures?
        |boucliers?|mort subite|force une blessure""",
}
SAID = ("aria-label", "placeholder", "title", "alt")
# A calculator shows most of its words at once.
STEPS, FEW_STEPS = 30, 4


def traces(game, text):
    words = re.sub(r"\s*\n\s*", "", TRACES[game])
    found = re.finditer(rf"(?i)(?<![\w-])(?:{words})(?![\w-])", text := " ".join(text.split()))
    return {text[max(0, each.start() - 30) : each.end() + 30] for each in found}


def read(page):
    """All that a reader sees or hears of it."""
    labels = (each[name] for name in SAID for each in page.select(f"[{name}]"))
    return " ".join([page.get_text(" "), *labels])


def shown_again(chapter, book_settings):
    """The saved notebook, with its boxes drawn anew if it is stale. A kernel would take minutes."""
    cells, names = deepcopy(chapter.written), {"show": show, **vars(world)}
    code = [cell for cell in cells if is_code(cell) and holds(cell, chapter.features)]
    with settings.using(book_settings), edition.running(chapter.lang):
        for cell in code if is_stale(chapter, book_settings) else ():
            last = ast.unparse(ast.parse(source(cell)).body[-1])
            if re.match(r"(show\.(\w*rulings|glossary|table|sequence)|bestiary|equipment)\(", last):
                html = eval(last, names).html
                cell["outputs"] = [new_output("display_data", {"text/html": html})]
    return type("Notebook", (), {"cells": cells})


@pytest.fixture(scope="module", params=TRACES)
def game(request):
    return request.param


@pytest.fixture(scope="module")
def book(game, tmp_path_factory):
    folder = tmp_path_factory.mktemp(game)
    (folder / "contents.toml").write_text(f'games = ["{game}"]')
    (folder / "world").mkdir()
    for sheet in (STANDARD / "world").glob(f"{game}-*"):
        shutil.copy(sheet, folder / "world")
    return Book.open(folder)


@pytest.fixture(scope="module")
def site(book, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with pytest.MonkeyPatch.context() as patch:
        without_pyodide(patch, folder)
        patch.setattr(build, "execute", shown_again)
        patch.setattr(widgets, "prepare", lambda *_given: {})
        build.build(book, folder / "site", "fr", lambda _stage: None)
    return folder / "site"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_sweep_finds_each_game_in_a_book_of_both(game, lang):
    for slug in ("index", "questions", "roster", "campaign"):
        assert traces(game, " ".join(map(source, Book.open().chapter(lang, slug).cells)))


@pytest.mark.slow
def test_no_page_or_booklet_has_a_trace(game, book, site):
    pages = {path.relative_to(site).as_posix(): path for path in site.rglob("*.html")}
    assert {f"fr/table-{game}.html", "en/bestiary.html", f"booklets/en-{game}.html"} <= {*pages}
    assert not [chapter for lang in LANGUAGES for chapter in book.chapters(lang) if chapter.lent_to]
    found = {
        f"{name}: {trace}"
        for name, path in pages.items()
        for trace in traces(game, read(BeautifulSoup(path.read_text("utf-8"), "html.parser")))
    }
    assert not found, "\n".join(sorted(found))


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_search_result_has_a_trace(game, site, lang):
    entries = json.loads((site / lang / "search.json").read_bytes())["entries"]
    shown = (entry[key] for entry in entries for key in ("link", "title", "place", "text", "more"))
    assert not (found := traces(game, " ".join(shown))), "\n".join(sorted(found))


def walk(tab, seed):
    """Each page that a reader meets, from one control to the next."""
    chance = random.Random(seed)
    for _step in range(FEW_STEPS if isinstance(tab.panel, Shareable) else STEPS):
        yield (page := soup(tab.panel))
        controls = page.select("[name]:not([disabled], [type=file]), [data-press]:not([disabled])")
        if not controls:
            return
        control = chance.choice(
            controls + page.select(".sk-primary[data-press]:not([disabled])") * 8
        )
        if control.has_attr("data-press"):
            tab.press(control["data-press"], control.get("value"))
        else:
            tab.fill(**{control["name"]: any_value(control, chance)})


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_panel_has_a_trace(game, book, lang):
    cells = {
        source(cell): chapter.slug
        for chapter in book.chapters(lang)
        for index, cell in enumerate(chapter.cells)
        if is_calculator(cell) and stands_alone(chapter.cells, index)
    }
    assert {"roster", "rulings", "house-rules", f"table-{game}"} <= {*cells.values()}
    with book.speaking(lang):
        tabs = [
            Tab(lang=lang, panel=lambda code=code: run_calculator(code, lang)) for code in cells
        ]
        for name in ("fight", "log", "report", "players", "saved"):
            tabs.append(Tab(game, lang=lang).press("sample").press("play").fill(tab=name))
        tabs.append(Tab(game, lang=lang).press("sample"))
        found = {
            f"{type(tab.panel).__name__}: {trace}"
            for seed, tab in enumerate(tabs)
            for page in walk(tab, seed)
            for trace in traces(game, read(page))
        }
    assert not found, "\n".join(sorted(found))
