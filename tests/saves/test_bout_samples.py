"""Stored sparring bouts go as they went.

Each `.jsonl` in `bouts/` was recorded by playing the release that it is named after. A line has
what was `kept`, the `table`'s switches, how each turn `went`, and what the player was `asked` last.
"""

import json
import re
from pathlib import Path

import pytest

from sarkad_widgets import learning
from widgets.bouts import buttons
from widgets.panels import english, text

HERE = Path(__file__).parent / "bouts"
FILES = sorted(HERE.glob("*.jsonl"))
SAMPLES = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()]


def told(entry):
    """A turn on one line: the action, the rolls, and how both fighters stand after it."""
    words = [entry.what, entry.location]
    words += [f"{s.kind[:-5]}={s.value}" for s in entry.steps if s.kind.endswith("-roll")]
    for each in entry.fight.fighters:
        boosts = sorted(f"+{boost.stat[:3]}" for boost in getattr(each, "boosts", ()))
        wear = getattr(each, "durability", {}).values()
        gauges = [each.health, getattr(each, "energy", ""), *wear]
        words += ["|", *map(str, gauges), *sorted(each.conditions), *boosts]
    return " ".join(filter(None, words))


def check(sample):
    kind, key = getattr(learning, sample["panel"]), f"learning.{sample['panel']}"
    migrating = english(kind, sample["table"], {key: json.dumps(sample["kept"])})
    while not migrating.bout:
        assert migrating.background.due
        migrating.press("work")
    assert "moves" not in json.loads(migrating.store[key])
    reloaded = english(kind, store={key: migrating.store[key]})
    assert [*map(told, reloaded.bout.record.history)] == sample["went"]
    assert text(reloaded, ".sk-question") == sample["asked"]
    if "next" in sample:
        assert [each.kind for each in reloaded.bout.announced] == [sample["next"]]


def of(panel, twin):
    twins = {"Sparring": 5, "ArenaSparring": 4}
    alike = (each for each in SAMPLES if each["panel"] == panel)
    found = [each for each in alike if (each["kept"].get("opponent") == twins[panel]) == twin]
    assert found
    return found


@pytest.mark.parametrize("panel", ["Sparring", "ArenaSparring"])
def test_against_an_ordinary_opponent(panel):
    for sample in of(panel, twin=False):
        check(sample)


@pytest.mark.slow
@pytest.mark.parametrize("panel", ["Sparring", "ArenaSparring"])
def test_against_the_twin(panel):
    for sample in of(panel, twin=True):
        check(sample)


def test_bouts_of_version_2_open_as_they_were_shown():
    samples = json.loads((HERE / "v2.json").read_text("utf-8"))
    for sample in samples:
        kind = getattr(learning, sample["panel"])
        panel = english(kind, store={f"learning.{sample['panel']}": json.dumps(sample["kept"])})
        assert text(panel, "[data-gauge] b, .sk-question") == sample["shown"]
        assert [*buttons(panel)] == sample["moves"] and not panel.background.due
        assert re.findall(r"\d+", text(panel, ".sk-regret")) == sample["review"]
    assert len(samples) == 4
