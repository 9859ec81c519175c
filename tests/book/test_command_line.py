"""What every command shares: its version, its language, standard input and a full disk."""

import errno
import io
import json
import subprocess
import sys
import tomllib
from pathlib import Path

import nbformat
import pytest

from sarkad_book.commands.cli import main
from sarkad_book.run import refresh

ROOT = Path(__file__).parents[2]
SCENARIO = ROOT / "tests" / "scenarios" / "sarkad-failed-dodge.toml"
ROSTER = "nom;santé;énergie\nÉloïse;40;10\n".encode("cp1252")
FULL = Path("/dev/full")


@pytest.fixture
def sarkad(capsys, monkeypatch):
    def run(*arguments, given=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given)))
        return main(list(map(str, arguments))), *capsys.readouterr()

    return run


def test_the_version_is_the_projects(capsys):
    with pytest.raises(SystemExit) as end:
        main(["--version"])
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert (end.value.code, capsys.readouterr().out) == (0, f"sarkad {version}\n")


def test_the_language_goes_before_or_after_the_command(sarkad):
    english = (2, "", "nope: There is no such file.\n")
    assert sarkad("--lang", "EN", "play", "nope") == english
    assert sarkad("--lang", "fr", "play", "nope", "--lang", "en") == english
    assert sarkad("play", "nope") != english


@pytest.mark.parametrize("command", ["play", "odds", "duel --fights 5 --seed 1", "roster"])
def test_a_dash_reads_standard_input(sarkad, tmp_path, command):
    data = ROSTER if command == "roster" else SCENARIO.read_bytes()
    (file := tmp_path / "file").write_bytes(data)
    piped = sarkad(*command.split(), "-", given=data)
    assert piped[:2] == (0, sarkad(*command.split(), file)[1])


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", ["play", "odds", "duel", "roster", "refresh", "serve --rulings", "build x --rulings"]
)
@pytest.mark.parametrize("data", [b"\0\1\2", b" " * 5_000_001], ids=["binary", "large"])
def test_bad_standard_input_is_named(sarkad, command, data):
    status, out, error = sarkad("--lang", "en", *command.split(), "-", given=data)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert error.startswith("standard input: Th")


def test_a_file_called_dash_is_still_read(sarkad, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("-").write_bytes(SCENARIO.read_bytes())
    assert sarkad("play", "./-") == sarkad("play", SCENARIO)


@pytest.mark.slow
def test_refresh_is_a_filter(sarkad):
    code = "from sarkad_widgets.kit import edition; print(edition.current())"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    status, out, _ = sarkad(
        "refresh", "-", "--lang", "en", given=nbformat.writes(notebook).encode()
    )
    assert (status, json.loads(out)["cells"][0]["outputs"][0]["text"]) == (0, ["en\n"])


@pytest.mark.skipif(not FULL.exists(), reason="this system has no /dev/full")
@pytest.mark.parametrize("arguments", [["play", SCENARIO], ["--help"], ["--version"]])
def test_a_full_disk_is_one_line(arguments):
    with FULL.open("w") as full:
        command = [sys.executable, "-m", "sarkad_book", *arguments]
        run = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, encoding="utf-8")
    assert (run.returncode, run.stderr) == (2, "Le disque est plein.\n")


def test_a_full_disk_leaves_a_notebook_whole(sarkad, tmp_path, monkeypatch):
    def half_write(_notebook, path):
        path.write_text("{")
        raise OSError(errno.ENOSPC, "No space left on device")

    (notebook := tmp_path / "a.ipynb").write_text("mine")
    monkeypatch.setattr(refresh, "execute", lambda *_given: nbformat.v4.new_notebook())
    monkeypatch.setattr(nbformat, "write", half_write)
    assert sarkad("refresh", notebook, "--lang", "en") == (
        2,
        "",
        f"{notebook}: The disk is full.\n",
    )
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("a.ipynb", "mine")]


@pytest.mark.parametrize(
    "option", ["--base-url=https://example.org/x", "--base-url=/../", "--allow-origin=*"]
)
def test_a_bad_address_is_refused(option, capsys):
    with pytest.raises(SystemExit):
        main(["serve", option])
    assert "such as" in capsys.readouterr().err
