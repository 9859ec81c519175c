"""A seeded walk through every panel of the book, by the controls that it draws.

Changing one field never erases or hides another typed value, unless the page says so.
"""

import ast
import random
import re
from pathlib import Path

import nbformat
import pytest

from sarkad_book.source.cells import SAVED, is_calculator
from sarkad_widgets.forms.sheet_form import sheet_fields
from sarkad_widgets.pages.cells import run_calculator
from widgets.panels import soup
from widgets.tables import Tab

BOOK = Path(__file__).parents[2] / "book" / "en"
# One cell for each class of panel.
CELLS = {
    ast.unparse(ast.parse(cell.source).body[-1].value.func).rpartition(".")[2]: cell.source
    for path in sorted(BOOK.glob("*.ipynb"))
    for cell in nbformat.read(path, 4).cells
    if is_calculator(cell) and SAVED not in cell.outputs[-1].metadata
}
TEXTS = ["1", "2", "3", "5", "12", "20", "45", "99", "400", "abc", "Wolves", ""]
STEPS_FOR_EACH_CONTROL = 3
LONGEST_WALK = 100


def shown(page):
    """What each field holds."""
    boxes = {each["name"]: each["value"] for each in page.select("input[type=text]")}
    areas = {each["name"]: each.get_text().lstrip("\n") for each in page.select("textarea[name]")}
    chips = {each["name"]: each["value"] for each in page.select("[type=radio][checked]")}
    lists = {each.parent["name"]: each["value"] for each in page.select("option[selected]")}
    ticks = {each["name"]: str(each.has_attr("checked")) for each in page.select("[type=checkbox]")}
    return boxes | areas | chips | lists | ticks


def any_value(field, chance):
    if field.name == "select":
        return chance.choice(field.select("option"))["value"]
    if field.get("type") == "checkbox":
        return str(not field.has_attr("checked"))
    return field["value"] if field.get("type") == "radio" else chance.choice(TEXTS)


def still_offered(page, name, value):
    """A choice gives way when the rules forbid it, and the page then greys it out or drops it."""
    chips = page.select(f'[type=radio][name="{name}"]:not([disabled])')
    options = chips or page.select(f'select[name="{name}"] option')
    return not options or value in [each["value"] for each in options]


def change(tab, page, field, value):
    """Change one field, and check the others. Returns the page as it then is."""
    name, before, typed = field["name"], shown(page), tab.values
    page = soup(tab.fill(**{name: value}).panel)
    after = shown(page)
    assert after.get(name) == value, f"{name}={value} did not hold"
    others = {key: text for key, text in before.items() if typed.get(key) == text and key != name}
    if name.endswith("_sheet") and (field.has_attr("aria-describedby") or tab.notice):
        # The page says that a character's own numbers replace those on their sheet.
        for system in ("sarkad", "arena"):
            for key in sheet_fields(name.removesuffix("_sheet"), system):
                others.pop(key, None)
    for key, text in others.items():
        # The ambush is its side's, under whatever name.
        if key in after and still_offered(page, key, text) and key != "ambush":
            assert after[key] == text, f"{name}={value} changed {key}"
    hidden = {key: text for key, text in others.items() if key not in after}
    if field.get("type") == "text" and not page.select(f'[name="{name}"][aria-describedby]'):
        # A number decides how many rows there are, or which dice the working calls for.
        lost = [key for key in hidden if not re.search(r"\d|^die_|^force|^ambush", key)]
        assert not lost or page.select(".sk-refused"), f"{name}={value} hid {lost}"
    if hidden and name in before:
        back = shown(soup(tab.fill(**{name: before[name]}).panel))
        assert {key: back.get(key) for key in hidden} == hidden, f"{name}={value} lost them"
        page = soup(tab.fill(**{name: value}).panel)
    return page


def walk(tab, seed):
    chance = random.Random(seed)
    page, met, steps = soup(tab.panel), set(), 0
    while steps < min(LONGEST_WALK, STEPS_FOR_EACH_CONTROL * max(1, len(met))):
        fields = page.select("[name]:not([disabled], [type=file])")
        buttons = page.select("button[data-press]:not([disabled])")
        met |= {each.get("name") or each["data-press"] for each in fields + buttons}
        steps += 1
        if buttons and (not fields or chance.random() < 0.25):
            eager = [8 if "sk-primary" in each["class"] else 1 for each in buttons]
            (button,) = chance.choices(buttons, eager)
            page = soup(tab.press(button["data-press"], button.get("value")).panel)
        elif fields:
            field = chance.choice(page.select("[aria-invalid]") * len(fields) + fields)
            page = change(tab, page, field, any_value(field, chance))
        assert "Something went wrong" not in tab.panel.html


def test_the_walk_finds_the_book_s_panels():
    assert {"SarkadTable", "Roster", "Sparring", "Damage"} <= set(CELLS)


@pytest.mark.slow
@pytest.mark.parametrize("cell", CELLS)
def test_one_field_never_erases_or_hides_another(cell):
    walk(Tab(panel=lambda: run_calculator(CELLS[cell], "en")), cell)


@pytest.mark.slow
@pytest.mark.parametrize("system", ["sarkad", "arena"])
def test_nor_does_one_at_a_table_that_players_watch(system):
    walk(Tab(system).press("sample").fill(tab="players").press("share"), system)
