"""The theme's own search, under Node, on the book's real index.

The questions in `search/` are model-written and model-labelled. Tune on `tuning.json` only.
"""

import json
from pathlib import Path

import pytest
from nbformat.v4 import new_markdown_cell as prose

import ask
from browser.servers import require_node
from notebooks import write_book
from sarkad import SarkadError
from sarkad.text.glossary import GLOSSARY
from sarkad.text.rules import RULES
from sarkad.text.rulings import RULINGS
from sarkad_book.source.book import Book

LANGS = ["fr", "en"]


@pytest.fixture(scope="module")
def indexes():
    require_node()
    return ask.indexes(Book.open())


def firsts(indexes, questions):
    answers = ask.ask(indexes, questions)
    return [results[0]["link"].split("#")[-1] if results else None for results in answers]


@pytest.mark.parametrize("name", ["tuning", "aside", "unseen"])
def test_four_questions_in_five_have_their_rule_in_the_first_three(indexes, name):
    rows = json.loads((Path(__file__).parent / f"search/{name}.json").read_bytes())
    missed = ask.misses(indexes, rows)
    assert len(missed) <= len(rows) / 5, missed


def test_a_wrong_answer_counts_as_a_miss(indexes):
    assert len(ask.misses(indexes, [["fr", "S12", ["S1"]], ["fr", "S12", ["S12"]]])) == 1


def test_a_rule_s_number_finds_it_first(indexes):
    typed = [(lang, rule.lower()) for lang in LANGS for rule in RULES]
    assert firsts(indexes, typed) == [*RULES, *RULES]


def test_what_comes_first(indexes):
    expected = {
        ("fr", "coup au bras"): "S15",
        ("fr", "parer"): "S18",
        ("fr", "l’embuscade"): "S3",
        ("fr", "ils encaissaient"): "S19",
        ("fr", "armes cassees"): "S23",
        ("fr", "renvresement"): "S13",
        ("fr", "renv"): "S13",
        ("fr", "S 12"): "S12",
        ("fr", "test de survie"): "le-test-de-survie",
        ("fr", "arrondi"): "ruling-rounding",
        ("en", "knockout"): "A8",
        ("en", "defense stance"): "S14",
        ("en", "durabilty"): "S22",
        ("en", "arms"): "S15",
        ("en", "armed"): "S8",
        ("en", "pris au piège"): "S4",
        ("en", "contrecoup"): "A3",
        ("en", "dodge in the Arena", "defences"): "A4",
        ("en", "dodge", "defences"): "S17",
        ("en", "dodge", "arena-spells"): "A4",
        ("en", "constructor zzz"): None,
        ("en", "?"): None,
    }
    assert dict(zip(expected, firsts(indexes, list(expected)), strict=True)) == expected


def test_the_book_s_tools_are_found_by_what_one_does_with_them(indexes):
    expected = {
        **dict.fromkeys(
            [("en", each) for each in ("booklet", "pdf", "print the rules")],
            "../booklets/en-sarkad.html",
        ),
        **dict.fromkeys(
            [("fr", each) for each in ("livret", "PDF", "imprimer les règles", "booklet")],
            "../booklets/fr-sarkad.html",
        ),
        ("en", "print the arena rules"): "../booklets/en-arena.html",
        ("en", "back up"): "backing-up",
        ("en", "backup"): "backing-up",
        ("fr", "sauvegarde"): "tout-sauvegarder",
        ("en", "write back"): "after-the-fight",
        ("fr", "reporter sur les fiches"): "apres-le-combat",
    }
    # Either game's booklet may lead, unless the reader is in one game's chapters.
    asked = [(*each, "attacks") for each in expected]
    assert dict(zip(expected, firsts(indexes, asked), strict=True)) == expected


@pytest.mark.parametrize(
    ("lang", "usual", "others"),
    [
        ("fr", "contrecoup", ["contre-coup", "contre coup", "contre-coups"]),
        ("fr", "contre-attaque", ["contreattaque"]),
        ("fr", "d100", ["1d100", "1D100", "d 100"]),
        ("en", "d100", ["1d100"]),
        ("en", "d6", ["1d6"]),
        ("en", "backlash", ["back-lash"]),
        ("en", "write back", ["write-back", "writeback"]),
    ],
)
def test_a_word_is_found_however_it_is_spaced_and_a_die_however_it_is_counted(
    indexes, lang, usual, others
):
    expected, *found = firsts(indexes, [(lang, each) for each in (usual, *others)])
    assert expected
    assert found == [expected] * len(others)


def test_each_open_question_is_found_by_its_title(indexes):
    for lang in LANGS:
        entries = [entry for entry in indexes[lang]["entries"] if entry["kind"] == "question"]
        assert len(entries) >= 5
        found = firsts(indexes, [(lang, entry["title"]) for entry in entries])
        assert found == [entry["link"].split("#")[1] for entry in entries]


def test_a_result_has_its_game_and_an_excerpt(indexes):
    [results] = ask.ask(indexes, [("en", "backlash")])
    term = next(result for result in results if result["link"] == "glossary.html#backlash")
    assert (term["title"], term["place"]) == ("Backlash", "The Arena · Glossary")
    assert term["excerpt"] == [GLOSSARY["backlash"].meaning]
    assert results[0]["excerpt"][1] == "backlash"


@pytest.mark.parametrize("lang", LANGS)
def test_everything_is_indexed_once_and_every_everyday_word_leads_somewhere(indexes, lang):
    entries = indexes[lang]["entries"]
    assert sorted(e["rule"] for e in entries if e["kind"] == "rule") == sorted(RULES)
    for kind, all_of_them in (("ruling", RULINGS), ("term", GLOSSARY)):
        assert sum(e["kind"] == kind and bool(e["text"]) for e in entries) == len(all_of_them)
    rules = {rule.lower() for rule in RULES}
    places = {*rules, "booklets"} | {entry["link"].replace(".html", "") for entry in entries}
    assert rules <= set(Book.open().everyday_words()[lang].words) <= places


def test_an_author_adds_words_for_a_new_chapter(tmp_path):
    require_node()
    magic = [prose("# Magie\n\n## S24 · Le rituel\n\nLong.\n\n## Les runes\n\nRares.")]
    write_book(tmp_path, {"magie": magic, "bras": [prose("# Viser\n\n## S15 · Les bras")]})
    typed = [("fr", "invoquer un démon"), ("fr", "glyphes"), ("fr", "poignet")]
    assert firsts(ask.indexes(Book.open(tmp_path)), typed) == [None, None, "S15"]
    own = '[fr.words]\nS24 = "Démons, pentacle"\n"magie.html#les-runes" = ["glyphe"]'
    (tmp_path / "search.toml").write_text(own, encoding="utf-8")
    assert firsts(ask.indexes(Book.open(tmp_path)), typed) == ["S24", "les-runes", "S15"]


@pytest.mark.parametrize(
    ("text", "named"), [("[fr.words]\nS24 = 3", "S24"), ("[fr.mots]", "mots"), ("[de]", "de")]
)
def test_a_mistake_in_the_words_is_named(tmp_path, text, named):
    (write_book(tmp_path, {}) / "search.toml").write_text(text, encoding="utf-8")
    with pytest.raises(SarkadError) as refusal:
        Book.open(tmp_path)
    assert named in refusal.value.explain("en").partition("search.toml")[2]
