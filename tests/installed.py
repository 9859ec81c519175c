"""The wheel, installed in a new environment outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from sarkad_book.source.book import VARIABLE as BOOK
from sarkad_widgets.settings import VARIABLE as SETTINGS

ROOT = Path(__file__).parents[1]


def run(*command, cwd, status=0):
    """As in a user's terminal, which knows nothing of the tests' book. Gives its answer."""
    env = {key: value for key, value in os.environ.items() if key not in (BOOK, SETTINGS)}
    command = list(map(str, command))
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == status, done.stderr
    return done.stderr if status else done.stdout


def install(home):
    """Gives the `sarkad` command."""
    run(sys.executable, "-m", "uv", "build", "--wheel", "--out-dir", home, cwd=ROOT)
    run(sys.executable, "-m", "uv", "venv", "--python", sys.executable, "env", cwd=home)
    (wheel,) = home.glob("*.whl")
    run(sys.executable, "-m", "uv", "pip", "install", "--python", "env", wheel, cwd=home)
    scripts = "Scripts" if sys.platform == "win32" else "bin"
    return shutil.which("sarkad", path=home / "env" / scripts)
