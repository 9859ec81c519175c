import json
from pathlib import Path

import pytest

from sarkad.files.scenario import load_scenario
from sarkad.reports import results

SCENARIOS = Path(__file__).parents[1] / "scenarios"
EXPECTED = json.loads((SCENARIOS / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", sorted(SCENARIOS.glob("*.toml")), ids=lambda path: path.stem)
def test_scenario_gives_the_expected_results(path):
    played = results(load_scenario(path).play())
    del played["log"]
    assert played == EXPECTED[path.name]
