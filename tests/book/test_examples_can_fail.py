"""The worked examples guard the rules: break a formula, and its chapter fails under nbval."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_a_broken_formula_fails_the_example_that_teaches_it(tmp_path):
    shutil.copytree(
        ROOT / "sarkad", tmp_path / "sarkad", ignore=shutil.ignore_patterns("__pycache__")
    )
    (tmp_path / "fr").mkdir()
    notebook = shutil.copy(ROOT / "book/fr/attacks.ipynb", tmp_path / "fr")
    rules = tmp_path / "sarkad/d100/attacks.py"
    source, share = rules.read_text(encoding="utf-8"), "share(base, percent, "
    assert source.count(share) == 1
    rules.write_text(source.replace(share, "share(base, 2 * percent, "), encoding="utf-8")

    run = subprocess.run(
        [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", notebook],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )

    report = re.sub(r"\x1b\[[\d;]*m", "", run.stdout)
    assert run.returncode == 1, report + run.stderr
    # Bran's axe (S8) stops at its own `assert`, and not merely on a saved output that differs.
    assert re.search(r"-> \d+ +assert .* == \(50, True, 18\)\n[^=]*\nAssertionError", report), (
        report
    )
