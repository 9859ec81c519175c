"""`sarkad check`: every problem at once, each with its place, and no notebook run."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from notebooks import write_book
from sarkad_book.commands.cli import main
from sarkad_book.source.standard import STANDARD

WEAPONS = "Arme;Attaque;Défense;Résistance;Prix\nHallebarde;14;3;12;60\n"
GUARD = "Nom;PV;Attaque;Arme\nGarde;35;17;Hallebarde\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def forum(folder, *cells, contents=""):
    """An inheriting book with the guard, and a home page of its own."""
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    write_book(folder, {"index": [new_markdown_cell("# Chez nous"), *cells]})
    files = {"contents.toml": contents, "world/armes.csv": WEAPONS, "world/gens.csv": GUARD}
    return write(folder, files)


@pytest.fixture
def check(capsys):
    """The status, and the lines on standard error."""

    def run(book, *command):
        status = main([*(command or ["check"]), "--book", str(book), "--lang", "en"])
        return status, capsys.readouterr().err.splitlines()

    return run


def test_the_standard_book_has_no_problem_and_no_remark(check):
    assert check(STANDARD) == (0, [])


def test_it_says_which_book_is_sound(tmp_path, capsys):
    assert main(["check", "--book", str(forum(tmp_path)), "--lang", "en"]) == 0
    assert capsys.readouterr().out == f"No problem found in {tmp_path.resolve()}.\n"


def test_every_problem_is_listed_at_once_with_its_place(tmp_path, check):
    contents = 'colour = "red"\ntitel = "Nord"\nlogo = "absent.png"\nleave_out = ["balanse"]\n'
    tagged = new_markdown_cell("Bravo", metadata={"tags": ["if-arene"]})
    forum(tmp_path, "[a](magie.ipynb) [b](attacks.ipynb#S99)", "![c](x.png)", tagged)
    files = {
        "contents.toml": contents,
        "numbers.toml": "guard = -1\ngard = 3\n",
        "words.toml": '[fr.glossary.gard]\nmeaning = "x"\n'
        '[fr.rulings.vol]\nrule = "S77"\ntitle = "Vol"\nstatement = "Non."\n',
        "search.toml": "[de]\n",
        "grade.toml": "[[criteria]]\nname = 'Style'\nweight = 0\n",
        "world/armes.csv": WEAPONS + "Dague;six;1;4;2\nhallebarde;9;1;4;2\n",
        "world/gens.csv": GUARD + "Archer;20;9;Arbalète\nOurs;40;12 ou 14;\n",
        "fr/abime.ipynb": "{",
    }
    status, lines = check(write(tmp_path, files))
    expected = [
        ("contents.toml, colour", "#7a1f1f"),
        ("contents.toml", "“title”"),
        ("contents.toml, logo", "absent.png"),
        ("contents.toml, leave_out", "“balance”"),
        ("numbers.toml, guard", "-1"),
        ("numbers.toml", "“gard”"),
        ("words.toml, fr, glossary", "“guard”"),
        ("words.toml, rulings, vol", "S77"),
        ("search.toml", "“de”"),
        ("grade.toml", "weight"),
        ("world/armes.csv, row 3", "six"),
        ("world/armes.csv, row 4", "twice"),
        ("world/gens.csv, row 3", "Arbalète"),
        ("world/gens.csv, row 4", "12 ou 14"),
        ("fr/abime.ipynb", "not a notebook"),
        ("fr/index.ipynb, cell 2", "magie.ipynb"),
        ("fr/index.ipynb, cell 2", "#S99"),
        ("fr/index.ipynb, cell 3", "x.png"),
        ("fr/index.ipynb, cell 4", "“if-arena”"),
    ]
    for place, cause in expected:
        assert [line for line in lines if line.lower().startswith(place) and cause in line], place
    assert (status, lines[len(expected) :]) == (2, [f"{len(expected)} problems to mend."])


@pytest.mark.parametrize(
    "url",
    [
        "attacks.ipynb#S8",
        "../en/attacks.html",
        "rulings.ipynb#ruling-rounding",
        "rulings.ipynb#switch-rounding",
        "glossary.ipynb#guard",
        "equipment.ipynb#sarkad-weapon-hallebarde",
        "bestiary.ipynb#sarkad-creature-garde",
        "../booklets/fr-sarkad.html",
        "balance.ipynb",
        "../cartes/le%20nord.pdf",
        "#nos-terres",
        "#Nos-terres",
        "https://example.org/forum",
    ],
)
def test_a_sound_link_is_no_problem(tmp_path, check, url):
    forum(tmp_path, f"## Nos terres\n\n[Voir]({url})", contents='leave_out = ["balance"]')
    assert check(write(tmp_path, {"cartes/le nord.pdf": "%PDF"})) == (0, [])


@pytest.mark.parametrize(
    "text",
    [
        "[a](attacks.ipynb#S2)",
        "[a](attacks.ipynb#nulle-part)",
        "[a](rulings.ipynb#ruling-absent)",
        "[a](bestiary.ipynb#sarkad-creature-loup)",
        "[a](#nulle-part)",
        "[a](../../dehors.pdf)",
        "[a](_brouillon.ipynb)",
        '<a href="http://[">a</a>',
        "![a](https://example.org/carte.png)",
    ],
)
def test_a_broken_link_is_named_by_its_cell(tmp_path, check, text):
    write(tmp_path, {"dehors.pdf": "%PDF", "livre/fr/_brouillon.ipynb": '{"cells": []}'})
    status, (problem, _count) = check(forum(tmp_path / "livre", text))
    assert status == 2 and problem.startswith("fr/index.ipynb, cell 2: ")


def test_it_runs_nothing_and_leaves_to_the_build_what_only_a_run_can_tell(tmp_path, check):
    code = new_code_cell(f"open({str(tmp_path / 'fr/plan.png')!r}, 'w')")
    hidden = new_markdown_cell("[a](absent.ipynb)", metadata={"tags": ["remove-cell"]})
    assert check(forum(tmp_path, code, "![Plan](plan.png) [a](#drawn)", hidden)) == (0, [])
    assert not (tmp_path / "fr/plan.png").exists()


def test_a_chapter_that_parts_lacks_is_only_a_remark_in_a_full_copy(tmp_path, check):
    parts = '[[parts]]\nchapters = ["index", "ataques"]\n'
    assert check(forum(tmp_path, contents=f"inherit = true\n{parts}"))[0] == 2
    status, (remark, *_others) = check(forum(tmp_path, contents=f"inherit = false\n{parts}"))
    assert status == 0 and remark.startswith("Remark: contents.toml, parts: “ataques”")


def test_a_full_copy_is_told_what_it_does_not_follow(tmp_path, check):
    contents = 'inherit = false\ngames = ["sarkad"]\nleave_out = ["equipment"]'
    status, (game, world) = check(forum(tmp_path, "## A3 · Frapper", contents=contents))
    assert status == 0 and game.startswith("Remark: fr/index.ipynb: this states rules of a game")
    assert world.endswith("Run `sarkad copy bestiary`.")


def test_a_rule_stated_twice(tmp_path, check):
    status, (problem, _count) = check(forum(tmp_path, "## S8 · Frapper"))
    assert (status, problem) == (
        2,
        "fr/index.ipynb: “S8” is given twice. It is also in fr/attacks.ipynb.",
    )


def test_build_starts_with_it_and_writes_nothing(tmp_path, check):
    book = write(forum(tmp_path, "[a](absent.ipynb)"), {"world/armes.csv": WEAPONS + "Dague;x\n"})
    assert check(book, "build", str(tmp_path / "site")) == check(book) != (0, [])
    assert not (tmp_path / "site").exists()


def test_serve_prints_it_and_serves_what_is_sound(tmp_path, check, monkeypatch):
    served = []
    monkeypatch.setattr(
        "sarkad_book.serve.server.serve", lambda book, *_, **__: served.append(book)
    )
    book = write(forum(tmp_path, "[a](absent.ipynb)"), {"world/armes.csv": WEAPONS + "Dague;x\n"})
    assert check(book, "serve") == (0, check(book)[1])
    assert {each.name for each in served[0].settings.world.listings} == {"Garde", "Hallebarde"}
    write(book, {"numbers.toml": "guard = -1"})
    assert check(book, "serve") == check(book) and len(served) == 1
