"""A misspelt word or field is an error before the program runs.

A book names its own attacks and conditions, so only a fight can refuse those: see `test_misuse`.
"""

import re
import subprocess
import sys
from pathlib import Path

import pytest

# Each line, with the right word and a wrong one.
LINES = [
    ('d100.Action("armed", location="{}")', "legs", "leg"),
    ('d100.Action("armed", defence="{}")', "dodge", "parry"),
    ('d100.Action("armed", block_with="{}")', "shield", "head"),
    ('d100.capped_wound(AUDE, "{}", 60)', "arms", "arm"),
    ('d100.wear(AUDE, "{}")', "weapon", "sword"),
    ('ILSE.having("{}")', "guarding", "grounded"),
    ('arena.Action("{}")', "attack", "armed"),
    ("evolve(AUDE, {}=0)", "stance", "stanse"),
]
IMPORTS = (
    "from sarkad import arena, d100; from sarkad.samples import AUDE, ILSE; "
    "from sarkad.core.frozen import evolve"
)


@pytest.mark.slow
def test_mypy_refuses_each_wrong_word_and_no_right_one(tmp_path):
    lines = [line.format(word) for line, *words in LINES for word in words]
    (tmp_path / "program.py").write_text("\n".join([IMPORTS, *lines]))
    command = [sys.executable, "-m", "mypy", tmp_path / "program.py"]
    run = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    refused = set(map(int, re.findall(r"program\.py:(\d+): error:", run.stdout)))
    assert [lines[number - 2] for number in sorted(refused)] == lines[1::2], run.stderr
