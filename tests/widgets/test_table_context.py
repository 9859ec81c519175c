"""How the table's features are reached, and what it recalls after a reload."""

import ast
from pathlib import Path

import pytest

from sarkad_widgets.table import context
from widgets.tables import Tab


def test_every_function_named_for_a_button_answers_it():
    """It fails for one that lacks `@pressed()`, or whose module nothing imports."""
    written = {
        node.name
        for path in Path(context.__file__).parent.rglob("*.py")
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.FunctionDef) and node.name.startswith("on_")
    }
    assert "on_play" in written
    assert written == set(context._buttons)


def test_two_features_cannot_answer_the_same_button():
    def on_undo(table, _value):
        raise AssertionError

    with pytest.raises(TypeError, match="has on_undo already"):
        context.pressed()(on_undo)
    assert Tab("arena").press("sample").play().press("undo").record.played == 1


def test_a_key_that_another_version_left_does_not_cost_what_was_typed():
    tab = Tab("arena").press("sample").fill(kind="spell", damage=7).fill(tab="log")
    tab.memo |= {"deleting": "", "entrants": [], "ambushers": []}
    tab.reload()
    assert tab.text(".sk-tabs :checked + span") == "Log"
    assert tab.fill(tab="fight").values["damage"] == "7"


def test_a_tab_that_another_version_had_gives_way_to_the_fight():
    tab = Tab("arena").press("sample")
    tab.memo["tab"] = "map"
    tab.reload()
    assert tab.play().record.played == 2
