"""`sarkad build`, on small books. tests/browser builds the real one and reads it."""

import json
import os
import pickle
import re
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose

from browser.servers import require_node
from notebooks import REWARDS, without_pyodide, write_book
from sarkad_book.commands.cli import main
from sarkad_book.site import build as building
from sarkad_widgets import settings

REFUSED = 2


@pytest.fixture
def no_pyodide(monkeypatch, tmp_path_factory):
    without_pyodide(monkeypatch, tmp_path_factory.mktemp("cache"))


@pytest.fixture
def no_kernel(monkeypatch, no_pyodide):
    """For books of prose alone."""
    monkeypatch.setattr(building, "execute", lambda chapter, _settings: chapter)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def build(tmp_path_factory, out):
    def run(chapters, *options):
        book = write_book(tmp_path_factory.mktemp("book"), chapters)
        return main(["build", str(out), "--book", str(book), "--lang", "en", *map(str, options)])

    return run


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_failed_example_is_named_and_leaves_the_site(no_pyodide, build, out, capsys):
    assert build({}) == 0
    assert "[1/1] fr/index.ipynb" in capsys.readouterr().out
    before = contents(out)
    assert build({"index": [prose("# Titre"), code("x = 2"), code("assert x == 3")]}) == REFUSED
    assert capsys.readouterr().err == (
        "fr/index.ipynb, cell 3: this example no longer holds: expected 3, got 2.\n"
        "    assert x == 3\n"
    )
    assert contents(out) == before


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("[ici](absent.ipynb)", "the link to “absent.ipynb” is broken."),
        ("[ici](index.ipynb#absent)", "the link to “index.ipynb#absent” is broken."),
        ("[ici](#sous)", "the link to “#sous” is broken."),
        ("[ici](/fr/index.html)", "the link to “/fr/index.html” is broken."),
        ("![carte](carte.png)", "the link to “carte.png” is broken."),
        ("Voyez A9.", "the link to “arena-rewards.html#A9” is broken."),
        ("![carte](//a.invalid/c.png)", "“//a.invalid/c.png” would be loaded from another host."),
    ],
)
def test_a_broken_link_is_named_and_leaves_the_site(no_kernel, build, out, capsys, text, problem):
    sound = prose("## Sous titre\n\n[Plus bas](#sous-titre), [ailleurs](https://a.invalid).")
    assert build({"duel": [prose("# Duel"), sound]}) == 0
    before = contents(out)
    assert build({"duel": [prose("# Duel"), sound, prose(text)]}) == REFUSED
    assert capsys.readouterr().err.splitlines()[0] == f"fr/duel.ipynb, cell 3: {problem}"
    assert contents(out) == before


def test_a_chapter_in_french_alone_keeps_its_links_and_pictures(no_kernel, out, tmp_path, capsys):
    book = tmp_path / "book"
    text = "# Duel\n\n## S24 · Un\n\n![](c.png) [a](index.ipynb#suite) [b](index.ipynb) S24"
    write_book(book, {"index": [prose("# Ici\n\n## Suite")], "duel": [prose(text)]})
    write_book(book, {"index": [prose("# Here\n\n## Next\n\n[c](duel.ipynb#gone)")]}, "en")
    (book / "fr/c.png").write_bytes(b"")
    assert main(["build", str(out), "--book", str(book), "--lang", "en"]) == 0
    assert "en/duel.html shows fr/duel.ipynb" in capsys.readouterr().out
    article = BeautifulSoup((out / "en/duel.html").read_bytes(), "html.parser").article
    links = [tag.get("href") or tag["src"] for tag in article.select("p a, img")]
    assert links == ["../fr/c.png", "../fr/index.html#suite", "index.html", "duel.html#S24"]
    assert b"duel.html#S24" in (out / "en/search.json").read_bytes()


def test_a_calculator_that_a_browser_cannot_run_is_named(no_pyodide, build, out, capsys):
    require_node()
    imports = "from tornado.escape import json_decode\nfrom sarkad_widgets import calculators"
    cell = code(f"{imports}\ncalculators.Rewards(grade=json_decode('13'))")
    assert build({**REWARDS, "index": [prose("# Titre"), cell]}) == 0
    assert re.search(r"fr/index.ipynb, cell 2 cannot run .*tornado", capsys.readouterr().err)
    page = BeautifulSoup((out / "fr/index.html").read_bytes(), "html.parser")
    assert "350" in page.select_one(".sk-widget[data-state=frozen] .sk-headline").text
    assert not (out / "widgets").exists()


@pytest.mark.parametrize("name", ["notes.txt", "index.html", ".git/HEAD", ".sarkad-site.json"])
def test_a_folder_that_was_not_built_here_is_refused(no_kernel, build, out, capsys, name):
    (out / name).parent.mkdir(parents=True)
    (out / name).write_bytes(b"mine")
    assert build({}) == REFUSED
    assert "It is left as it is." in capsys.readouterr().err
    assert contents(out) == {name: b"mine"}


def test_a_file_is_not_taken_for_a_folder(no_kernel, build, out):
    out.write_bytes(b"mine")
    assert build({}) == REFUSED
    assert out.read_bytes() == b"mine"


def test_a_rebuild_removes_its_own_old_files_and_no_others(no_kernel, build, out):
    out.mkdir()
    assert build({"old": [prose("# Ancien")]}) == 0
    mine = {"CNAME": b"livre.example", "fr/notes.txt": b"mine"}
    for name, data in mine.items():
        (out / name).write_bytes(data)
    assert build({"new": [prose("# Nouveau")]}) == 0
    after = contents(out)
    assert mine.items() <= after.items()
    assert {name for name in after if name.endswith(".html")} == {
        "index.html",
        "fr/index.html",
        "fr/new.html",
        "fr/players.html",
        "en/players.html",
    }


def test_only_a_changed_book_is_a_new_version(no_kernel, build, out):
    versions = []
    for text in ("# Un", "# Un", "# Deux"):
        assert build({"index": [prose(text)]}) == 0
        versions.append((out / "service-worker.js").read_bytes())
    assert versions[0] == versions[1] != versions[2]


def test_the_site_has_its_manifest_and_licences(no_kernel, build, out):
    assert build({}) == 0
    files = contents(out)
    manifest = json.loads(files["manifest.webmanifest"])
    assert {manifest["start_url"], *(icon["src"] for icon in manifest["icons"])} <= set(files)
    for name in ("pyodide", "python", "markupsafe", "openpyxl", "et_xmlfile"):
        assert f"{name}.txt".encode() in files["licences/README.txt"]
        assert b"copyright" in files[f"licences/{name}.txt"].lower()


@pytest.mark.parametrize("heading", ["", "[rulings]\n"])
def test_a_communitys_rulings_work_the_opening_example(no_pyodide, build, out, tmp_path, heading):
    (tmp_path / "ours.toml").write_text(heading + 'grade_boundary = "lower"\n')
    assert build(REWARDS, "--rulings", tmp_path / "ours.toml") == 0
    assert "Palier B" in (out / "fr/arena-rewards.html").read_text(encoding="utf-8")


def test_a_wrong_ruling_is_named(no_kernel, build, out, tmp_path, capsys):
    (tmp_path / "ours.toml").write_text('rounding = "sideways"\n')
    assert build({}, "--rulings", tmp_path / "ours.toml") == REFUSED
    error = capsys.readouterr().err
    assert all(word in error for word in ("ours.toml", "rounding", "sideways", "nearest"))
    assert not out.exists()


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for Node is a shell script")
@pytest.mark.parametrize("version", [None, "v18.19.0"])
def test_without_a_recent_node_it_says_what_to_install(
    build, out, tmp_path, monkeypatch, capsys, version
):
    for name in ("node", "npm") if version else ():
        (tmp_path / name).write_text(f"#!/bin/sh\necho {version}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert build({}) == REFUSED
    assert "needs Node.js 20 or later" in capsys.readouterr().err
    assert not out.exists()


def test_other_settings_move_the_worker_and_so_its_snapshot(no_kernel, build, out, tmp_path):
    folders = []
    for guard in (12, 13, 12):
        (tmp_path / "own.toml").write_text(f"guard = {guard}")
        assert build({}, "--numbers", tmp_path / "own.toml") == 0
        [packages] = out.glob("assets/*/book.zip")
        with ZipFile(packages) as archive:
            assert pickle.loads(archive.read(settings.PACKED)).numbers.guard == guard
        folders.append(packages.parent)
    assert folders[0] == folders[2] != folders[1]
