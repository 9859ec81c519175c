"""`sarkad init` and `sarkad copy`."""

import json
import re
import shutil
import subprocess
import tomllib
from types import SimpleNamespace

import pytest
import yaml

from sarkad.core.numbers import ORIGINAL_NUMBERS
from sarkad.files.world import read_world
from sarkad_book.commands import installation
from sarkad_book.commands.cli import REFUSED, main
from sarkad_book.source.book import Book
from sarkad_book.source.cells import source
from sarkad_book.source.standard import STANDARD

SETTING = re.compile(r"^# (?=\w+ = |\[\[)", re.MULTILINE)
WHEEL = "sarkad-9.0-py3-none-any.whl"


@pytest.fixture
def sarkad(capsys):
    def run(*arguments):
        return main(["--lang", "en", *map(str, arguments)]), "".join(capsys.readouterr())

    return run


@pytest.fixture
def installed_from(monkeypatch):
    def pretend(origin):
        found = SimpleNamespace(read_text=lambda _name: origin and json.dumps(origin))
        monkeypatch.setattr(installation, "distribution", lambda _name: found)

    return pretend


@pytest.fixture
def folder(tmp_path, sarkad):
    assert sarkad("init", tmp_path / "the-north")[0] == 0
    return tmp_path / "the-north"


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def order(book):
    return [(c.part, c.slug) for lang in book.editions for c in book.chapters(lang)]


@pytest.mark.parametrize("lang", ["fr", "en"])
@pytest.mark.parametrize("game", [[], ["--game", "sarkad"], ["--game", "arena"]])
def test_a_new_book_inherits_its_chapters_and_has_a_sound_world(sarkad, tmp_path, lang, game):
    assert sarkad("init", tmp_path, "--lang", lang, "--title", 'Le "Nord" $x \\ 🐉', *game)[0] == 0
    book = Book.open(tmp_path)
    assert book.contents.title[lang] == 'Le "Nord" $x \\ 🐉'
    assert book.settings.games == (tuple(game[1:]) or ("sarkad", "arena"))
    assert book.chapter(lang, "rulings") and not book.chapter(lang, "writing")
    listed = "grade.toml" in (tmp_path / "README.md").read_text("utf-8")
    assert listed == (tmp_path / "grade.toml").exists() == ("sarkad" not in game)
    assert not [*tmp_path.rglob("*.ipynb")]
    reading = read_world(tmp_path / "world", book.settings.games)
    assert reading.world and not reading.problems


def test_the_settings_pin_nothing_and_work_uncommented(folder):
    settings = {path.name: tomllib.loads(path.read_text("utf-8")) for path in folder.glob("*.toml")}
    assert {"numbers.toml", "words.toml"} <= {*settings}
    assert [name for name, table in settings.items() if table] == ["contents.toml"]
    numbers = folder / "numbers.toml"
    numbers.write_text(SETTING.sub("", numbers.read_text("utf-8")), "utf-8")
    assert "guard" in tomllib.loads(numbers.read_text("utf-8"))
    assert Book.open(folder).settings.numbers == ORIGINAL_NUMBERS


@pytest.mark.parametrize("lang", ["fr", "en"])
def test_the_contents_work_uncommented(sarkad, tmp_path, lang):
    sarkad("init", tmp_path, "--lang", lang)
    path, usual = tmp_path / "contents.toml", order(Book.open(tmp_path))
    keys, start, parts = path.read_text("utf-8").partition("# [[parts]]")
    path.write_text(keys + SETTING.sub("", start + parts), "utf-8")
    assert Book.open(tmp_path).contents.parts and order(Book.open(tmp_path)) == usual
    path.write_text(SETTING.sub("", keys + start + parts), "utf-8")
    book = Book.open(tmp_path)
    assert (book.editions, book.settings.games) == ([lang], ("sarkad",))
    assert not read_world(tmp_path / "world", book.settings.games).problems
    assert book.contents.colour and book.contents.logo and not book.chapter(lang, "what-if")


def test_the_title_is_the_folders(folder):
    assert Book.open(folder).contents.title["en"] == "The north"


@pytest.mark.parametrize("name", ["README.md", "world", ".github"])
def test_init_overwrites_nothing(sarkad, tmp_path, name):
    (tmp_path / name).write_text("mine")
    status, said = sarkad("init", tmp_path)
    assert status == REFUSED and f"{name}: This file already exists" in said
    assert [*tmp_path.iterdir()] == [tmp_path / name] and (tmp_path / name).read_text() == "mine"


def test_init_takes_a_new_repository_and_says_what_comes_next(sarkad, tmp_path):
    (tmp_path / "my book/.git").mkdir(parents=True)
    status, said = sarkad("init", tmp_path / "my book")
    assert status == 0 and f'cd "{tmp_path / "my book"}"' in said and " serve --lang en" in said


@pytest.mark.parametrize(
    ("origin", "expected"),
    [
        (
            {"url": "https://me:secret@example.org/a/b.git", "vcs_info": {"commit_id": "f00"}},
            "sarkad @ git+https://example.org/a/b.git",
        ),
        (
            {"url": "ssh://git@example.org:22/a/b", "vcs_info": {"requested_revision": "v2"}},
            "sarkad @ git+https://example.org/a/b@v2",
        ),
        ({"url": "https://example.org/b.zip?token=secret"}, "sarkad @ https://example.org/b.zip"),
        ({"url": f"https://localhost/{WHEEL}"}, ""),
        ({"url": f"file:///gone/{WHEEL}"}, ""),
        ({"url": "file:///gone", "vcs_info": {"requested_revision": "v2"}}, ""),
        (None, ""),
    ],
)
def test_github_installs_from_where_this_came(sarkad, tmp_path, installed_from, origin, expected):
    installed_from(origin)
    _status, said = sarkad("init", tmp_path)
    lines = (tmp_path / "requirements.txt").read_text("utf-8").splitlines()
    assert "".join(line for line in lines if not line.startswith("#")) == expected
    assert ("requirements.txt" in said) == ("TO FILL IN" in lines[-1]) == (not expected)


def test_a_checkout_gives_its_remote_and_never_its_path(tmp_path, installed_from):
    installed_from({"url": tmp_path.as_uri(), "dir_info": {"editable": True}})
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    for remote, expected in (
        ("git@example.org:a/b.git", "sarkad @ git+https://example.org/a/b.git"),
        ("/home/me/sarkad", ""),
    ):
        subprocess.run(["git", "config", "remote.origin.url", remote], cwd=tmp_path, check=True)
        assert installation.source() == expected


def test_a_wheel_goes_with_the_book(sarkad, tmp_path, installed_from):
    (wheel := tmp_path / "my downloads" / WHEEL).parent.mkdir()
    wheel.write_bytes(b"wheel")
    installed_from({"url": wheel.as_uri(), "archive_info": {}})
    sarkad("init", book := tmp_path / "book")
    assert (
        book / (book / "requirements.txt").read_text("utf-8").split()[-1]
    ).read_text() == "wheel"
    assert not any(b"downloads" in data for data in files(book).values())


@pytest.mark.parametrize("lang", ["fr", "en"])
def test_the_workflow_builds_and_deploys_or_says_what_it_lacks(sarkad, tmp_path, lang):
    sarkad("init", tmp_path, "--lang", lang)
    jobs = yaml.safe_load((tmp_path / ".github/workflows/site.yml").read_text("utf-8"))["jobs"]
    install, find, build = (step["run"] for step in jobs["build"]["steps"] if "run" in step)
    assert install == "pip install -r requirements.txt"
    assert build == f"sarkad build site --book . --lang {lang}"
    assert jobs["deploy"]["environment"]["url"] == "${{ steps.pages.outputs.page_url }}"
    done = subprocess.run(f"PATH=\n{find}", shell=True, capture_output=True, encoding="utf-8")
    assert done.returncode == 1 and re.match(r"::error.*GitHub.*requirements\.txt", done.stdout)


def test_a_copy_replaces_the_standard_chapter_in_every_edition(sarkad, folder):
    before = order(Book.open(folder))
    status, said = sarkad("copy", "Attacks.ipynb", "--book", folder)
    assert status == 0 and "no longer follows upgrades" in said and "does not show" not in said
    book = Book.open(folder)
    assert order(book) == before
    for lang in ("fr", "en"):
        assert book.chapter(lang, "attacks").path == (own := folder / lang / "attacks.ipynb")
        assert own.read_bytes() == (STANDARD / lang / own.name).read_bytes()


@pytest.mark.parametrize("game", ["sarkad", "arena"])
def test_a_copy_reads_the_same_and_holds_only_the_books_game(sarkad, tmp_path, game):
    def shown():
        chapters = Book.open(tmp_path).chapters("en")
        return {c.slug: [text for text in map(source, c.cells) if text] for c in chapters}

    (tmp_path / "contents.toml").write_text(f'games = ["{game}"]\neditions = ["en"]')
    for slug in ("index", "calculators", "questions", "roster", "bestiary"):
        assert sarkad("copy", slug, "--book", tmp_path)[0] == 0
    home = "".join(map(source, Book.open(tmp_path).chapter("en", "index").written))
    assert not re.search(r"(if|unless)-(sarkad|arena|both-games)", home)
    assert ("Arena" in home) == (game == "arena")
    status, said = sarkad(
        "copy", "attacks" if game == "arena" else "arena-spells", "--book", tmp_path
    )
    assert status == REFUSED and "does not play" in said
    assert "bestiary" not in shown()
    shutil.copytree(STANDARD / "world", tmp_path / "world")
    copied = shown()
    shutil.rmtree(tmp_path / "en")
    assert "bestiary" in copied and copied == shown()


def test_copy_never_overwrites(sarkad, folder):
    (folder / "fr").mkdir()
    (folder / "fr/attacks.ipynb").write_text('{"cells": []}')
    assert sarkad("copy", "attacks", "--book", folder)[0] == 0
    assert (folder / "fr/attacks.ipynb").read_text() == '{"cells": []}'
    before = files(folder)
    status, said = sarkad("copy", "attacks", "--book", folder)
    assert status == REFUSED and "already exists" in said and files(folder) == before


def test_copy_keeps_to_the_books_editions_and_says_what_is_left_out(sarkad, folder, monkeypatch):
    (folder / "contents.toml").write_text('editions = ["en"]\nleave_out = ["odds"]')
    monkeypatch.chdir(folder)
    assert "does not show" in sarkad("copy", "odds")[1]
    assert [*folder.rglob("*.ipynb")] == [folder / "en/odds.ipynb"]


def test_copy_needs_a_chapter_and_a_book(sarkad, folder):
    assert "Did you mean “attacks”?" in sarkad("copy", "atacks", "--book", folder)[1]
    assert sarkad("copy", "attacks") == (REFUSED, "Give your own copy of the book, with --book.\n")
