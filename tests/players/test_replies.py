"""Whole replies, as a forum hands them over."""

import html
import re
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from players.casts import DUEL, FORD, MAELLE, after, answerings, begun, line, passed, seen
from rules.strategies import seeded
from rules.test_unmarking import STROKES
from sarkad import LANGUAGES, SarkadError, arena, d100, overrides, players, speaking
from sarkad.core import bounds
from sarkad.disclosure import Disclosure
from sarkad.players.finding import MAX_REPLY

EARLIER = begun()
NOW = passed(EARLIER, 4)
SHOT = d100.Action("shot", 2, location="legs", distance=12)
LINE = line(NOW, 0, "shot", target=2, location="legs", distance=12)
OLD, PASS = line(EARLIER, 0, "stance"), line(NOW, 0, "pass")
BLOCK, DODGE = line(NOW, 2, "block", "en", block_with="shield"), line(NOW, 2, "dodge")
HEAD = LINE.partition(" / ")[0]


def refused(text, record=NOW, declared=None):
    with pytest.raises(SarkadError) as refusal:
        players.read_reply(text, record, declared)
    assert refusal.value.explain("fr") != refusal.value.explain("en")
    return refusal.value.explain("en")


def unaccented(text):
    return "".join(c for c in unicodedata.normalize("NFD", text) if unicodedata.category(c) != "Mn")


MANGLINGS = {
    "as it is": str,
    "upper case": str.upper,
    "lower case": str.lower,
    "no accents": unaccented,
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "typeset": lambda text: f"«\u202f{text}\u202f»".replace("'", "’").replace(" ", "\u00a0"),
    "dashes": lambda text: text.replace("-", "–"),
    "soft hyphens": lambda text: text.replace("a", "a\u00ad").replace("/", "/\u200b"),
    "entities": lambda text: html.escape(text).encode("ascii", "xmlcharrefreplace").decode(),
    "escaped twice": lambda text: html.escape(text.replace(" ", "&nbsp;")),
    "BBCode": lambda text: f"[center][b][color=#f00]{text}[/color][/b][/center]",
    "bold parts": lambda text: "[b]" + text.replace(" / ", "[/b] / [b]") + "[/b]",
    "HTML": lambda text: f'<p class="post"><strong>{text[:-1]}</strong></p><p>Fin</p>',
    "Markdown": lambda text: f"- **_{text}_**",
    "code": lambda text: f"```\n{text}\n```",
    "brackets": lambda text: f"[{text}]",
    "in a paragraph": lambda text: f"Elle vise. Hors jeu : {text} Bonne soirée / à demain.",
    "wrapped": lambda text: text.replace(" ", "\r\n"),
    "no full stop": lambda text: f"{text[:-1]}\nElle retient son souffle.",
}


def test_a_line_reads_as_words():
    head = r"(Combat|Fight) \w{5}-\w{2}, (tour|turn) 5 / "
    assert re.fullmatch(head + r"Maëlle / tir / cible Brigand / jambes / à 12\sm\.", LINE)
    assert re.fullmatch(head + r"Brigand / block / shield\.", BLOCK)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("how", MANGLINGS)
def test_a_line_survives_a_forum_in_either_language(how, lang):
    with speaking(lang):
        assert players.read_reply(MANGLINGS[how](LINE), NOW).action == SHOT
        assert players.read_reply(MANGLINGS[how](BLOCK), NOW).defences == ((2, "block", "shield"),)


def is_name(text):
    try:
        return bool(bounds.name(text))
    except SarkadError:
        return False


AWKWARD = [
    "Gob",
    "gob",
    "GÔB",
    "Gob n2",
    "Gob 2",
    "a / b",
    "a, b: c.",
    "[quote]",
    "> x",
    ":)",
    "🐺",
]
AWKWARD += ["12 m", "d'Arc", "d’Arc", "Cœur", "Coeur", "&amp;", "<b>", "{}", "$&", "-5", "狼", HEAD]
AWKWARD += [f"Chevalier noir de la garde du vieux roi {n}" for n in (1, 2)] + ["x" * 200]
names = st.sampled_from(AWKWARD) | st.text(max_size=40).filter(is_name)


@pytest.mark.slow
@seeded(150)
@given(st.lists(names, min_size=2, max_size=5, unique=True), st.sampled_from(list(MANGLINGS)))
@example(AWKWARD, "upper case")
@example(AWKWARD, "wrapped")
def test_any_name_reads_back(called, how):
    owned = {
        "spells": [arena.Spell(name, 1) for name in called],
        "spare_weapons": [arena.Weapon(name) for name in called],
    }
    record = begun([arena.Fighter(name, 5, **owned) for name in called])
    view = players.view(record)
    spells = [each for each in seen(view, 0)["choices"] if each["spell"]]
    spares = next(field for field in view["fields"] if field["key"] == "weapon")["options"][1:]
    for place, name in enumerate(called):
        answers = {"target": place or 1, "weapon": spares[place]}
        text = players.write_line(view, 0, spells[place], answers)
        assert not re.search(r"[][<>:;()*_&|~`=@#\\]", text)
        assert len(text) < 220
        proposal = players.read_reply(MANGLINGS[how](text), record)
        assert proposal.action == arena.Action("spell", place or 1, damage=1, spell=name)
        assert proposal.draws == (("weapon", place),)


def test_no_word_of_a_line_is_markup_or_a_smiley():
    for lang in LANGUAGES:
        with speaking(lang):
            known = players.vocabulary()
        said = [word["said"] for word in known["words"].values()]
        said += [field["part"].format("") for field in known["fields"].values()]
        assert all(re.fullmatch(r"[\w\s’'-]*", each) for each in said)


def test_a_newcomer_changes_nobodys_tag():
    joined = NOW.then(overrides.add(NOW.fight, replace(FORD[2], name="BRIGAND"), 2))
    assert players.read_reply(LINE, joined).action == SHOT


QUOTES = [
    "[quote]{}[/quote]",
    '[QUOTE="Bob [admin], post: 3"]Bonjour\n[quote=Ana post_id=2]Salut[/quote]\n{}[/QUOTE]',
    "[quote author=Bob date=1][quote:5f2a]{}[/quote:5f2a]\nOui.[/quote]",
    "&#91;quote&#93;{}&#91;/quote&#93;",
    '<blockquote class="q"><div>{}</div></blockquote>',
    "> Bob a écrit :\n>> {}",
    "  &gt; {}",
    '<div class="quote"><b>Bob</b><br>{}</div>',
    "Maëlle a écrit\u00a0:\n{}\n",
    "Maëlle a écrit : ↑lun. 3 mai 2027 10:12\nElle hésite.\n{}\n",
    "Maëlle wrote:\n\n{}\n",
    "Maëlle said:\n{}\n",
    "Citation :\n{}\n",
]


@pytest.mark.parametrize("quote", QUOTES)
@pytest.mark.parametrize("quoted", [OLD, PASS])
def test_a_quoted_line_is_ignored(quote, quoted):
    quotation = quote.format(quoted)
    for reply in (f"{quotation}\nElle vise.\n{LINE}", f"{LINE}\n\n{quotation}"):
        proposal = players.read_reply(reply, NOW)
        assert (proposal.action, proposal.ignored) == (SHOT, 1)
    assert "inside a quote" in refused(f"{quotation}\nJe réfléchis.")


@pytest.mark.parametrize("stroke", STROKES)
def test_a_struck_line_never_counts(stroke):
    struck = stroke.format(PASS)
    for reply in (f"{struck} {LINE}", f"{LINE}\n{struck}", f"{LINE} {struck}"):
        proposal = players.read_reply(reply, NOW)
        assert (proposal.action, proposal.ignored) == (SHOT, 1)
    assert "struck out" in refused(struck)
    corrected = LINE.replace("Brigand", f"{stroke.format('Loup')} Brigand")
    assert players.read_reply(corrected, NOW).action == SHOT


@pytest.mark.parametrize("face", [">_<", ">.<", ">:(", "><", ">_>", "&gt;_&lt;"])
@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_face_quotes_nothing(face, gap):
    assert players.read_reply(f"{PASS}\n{face}{gap}{LINE}", NOW).action == SHOT


def test_a_copied_quote_of_several_paragraphs_brings_back_no_choice():
    reply = f"{LINE}\n\nMaëlle a écrit :\nElle hésite.\n\n{PASS}"
    assert "Maëlle has two lines, and the second may be part of a quote" in refused(reply)
    assert "inside a quote" in refused(f"Bob a écrit :\n{PASS}\n{BLOCK}")


def test_a_player_may_quote_their_own_line_to_replace_it():
    thread = f"{PASS}\n\nMaëlle a écrit :\n{PASS}\n\nNon, plutôt :\n{LINE}"
    assert players.read_reply(thread, NOW).action == SHOT


@pytest.mark.parametrize(
    "reply",
    [
        f"Maëlle a écrit :\n{PASS}\nNon, plutôt :\n{LINE}",
        f"Le MJ a écrit :\nÀ toi.\n\n{PASS}\nEdit :\n{LINE}",
        f"Bob a écrit : {OLD}\n{LINE}",
        f"{LINE}\nBob a écrit :\n{OLD}",
        f"{OLD}[/quote]{LINE}",
        f"[quote]{OLD}\n{LINE}",
        f"{LINE}\n>>> Bob :\n{PASS}",
        f"{line(replace(NOW, id='other'), 0, 'pass')} {LINE}",
        f"{PASS}\nEdit : non, plutôt\n{LINE}",
        f"{LINE}\n{HEAD} / Bran / passer.",
    ],
)
def test_the_last_line_for_this_turn_counts(reply):
    proposal = players.read_reply(reply, NOW)
    assert (proposal.action, proposal.fighters, proposal.ignored) == (SHOT, (0,), 1)


def test_a_changed_mind_that_cannot_be_read_does_not_bring_back_the_first():
    assert "cut short" in refused(f"{PASS}\n{LINE.rpartition(' / ')[0]}")


def test_an_action_and_its_defence_make_one_proposal():
    proposal = players.read_reply(f"{DODGE}\n{LINE}\n{BLOCK}\n{line(NOW, 1, 'endure')}", NOW)
    assert proposal.action == replace(SHOT, defence="block", block_with="shield")
    assert proposal.defences == ((2, "block", "shield"), (1, "endure", None))
    assert players.read_reply(" ".join(proposal.lines), NOW) == replace(proposal, ignored=0)


def test_a_defence_that_does_not_suit_the_attack_is_not_played():
    assert players.read_reply(f"{LINE}\n{DODGE}", NOW).action == SHOT
    assert "Only a block with a shield" in refused(DODGE, declared=SHOT)
    assert refused(line(NOW, 1, "dodge"), declared=SHOT) == "Bran is not being attacked."


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Elle hésite.", "No line was found"),
        (line(replace(NOW, id="other"), 0, "pass"), "for another fight"),
        (OLD, "for turn 1, and this is turn 5"),
        (line(passed(NOW), 1, "pass"), "for turn 6, and this is turn 5"),
        (f"{HEAD} / Bran / passer.", "for Bran, and it is Maëlle's turn"),
        (f"{HEAD} / Maëlle / esquive.", "Maëlle is not being attacked"),
        (f"{HEAD} / Zoé / passer.", "Nobody in this fight is called “zoe”"),
        (f"{HEAD} / Maëlle / danse.", "cannot be read at “danse”"),
        (f"{HEAD} / Maëlle.", "cut short"),
        (f"{HEAD} / Maëlle / passer / jambes.", "cannot be read at “jambes”"),
        (LINE[:-1] + " / bras.", "cannot be read at “bras”"),
        (LINE.replace("Brigand", "Maëlle"), "cannot be their own target"),
        (LINE[:-1] + " / dégaine Dague.", "needs an unbroken weapon with a range"),
        (f"{HEAD} / Loup / bloc / bouclier.", "Loup has no unbroken shield"),
        *((LINE.replace("à 12", f"à {n}"), "cannot be read") for n in ("-3", "1.5", "1,5", "1 2")),
        (LINE.replace("à 12", "à 10000"), "from 0 to 9999"),
        (LINE + " " * MAX_REPLY, "at most"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_refusal_says_why(text, reason):
    assert reason in refused(text.replace("\u00a0", " "))


def test_nothing_is_read_once_the_fight_is_over_or_for_one_who_left():
    left = NOW.then(overrides.remove(NOW.fight, 2))
    assert "has left" in refused(BLOCK, left)
    assert "has left" in refused(LINE, left)
    assert "is over" in refused(PASS, left.then(overrides.remove(left.fight, 3)))


def test_the_same_number_is_not_the_same_turn_after_another_move_or_order():
    replayed = after(NOW.undo(), d100.Action("stance"))
    assert "Turn 5 has changed" in refused(LINE, replayed)
    reordered = NOW.then(overrides.reorder(NOW.fight, [1, 0, 2, 3]))
    assert "It is Bran's turn" in refused(BLOCK, reordered)


def test_a_line_outlives_what_leaves_its_turn_alone():
    for record in (
        NOW.undo().redo(),
        passed(NOW).undo(),
        NOW.narrated(4, "Il pleut."),
        NOW.then(overrides.set_values(NOW.fight, 2, {"health": 3})),
        NOW.then(overrides.reorder(NOW.fight, [0, 3, 2, 1])),
        replace(NOW, title="Autre", disclosure=Disclosure({"Bandits": "nothing"})),
    ):
        assert players.read_reply(LINE, record).action == SHOT


@pytest.mark.parametrize("held", ["", "Arc"])
def test_a_line_read_again_does_not_draw_twice(held):
    record = begun([replace(MAELLE, weapon=replace(MAELLE.weapon, name=held)), *FORD[1:]])
    text = line(record, 0, "armed", weapon={"name": "Dague", "tag": "Dague"})
    (draw,) = players.read_reply(text, record).draws
    assert not players.read_reply(text, record.then(overrides.draw(record.fight, 0, *draw))).draws


@pytest.mark.parametrize(
    "piece",
    [
        "[quote]",
        "[quote][/quote]",
        "[a=",
        "<a b=",
        "&#9",
        "9",
        "\u0301\u0323",
        " ",
        "\n>",
        HEAD + " /",
    ],
)
def test_a_reply_of_the_greatest_size_is_read_or_told_why_not(piece):
    text = f"\n{LINE}"
    filler = "&#" + piece * ((MAX_REPLY - len(text) - 2) // len(piece))
    try:
        assert players.read_reply(filler + text, NOW).action == SHOT
    except SarkadError as error:
        assert ("Nobody" if piece == HEAD + " /" else "too long") in error.explain("en")


def _pieces(record):
    view, found = players.view(record), {"[quote]", "[/quote]", "\n", "> ", ".", "&#", "9" * 30}
    for fighter in view["fighters"]:
        for choice in fighter["choices"]:
            for answers in answerings(view, choice):
                text = players.write_line(view, fighter["id"], choice, answers, "fr")
                found |= {f" / {part}" for part in text[:-1].split(" / ")[1:]}
    return st.sampled_from(sorted(found)) | st.text(max_size=3)


@pytest.mark.slow
@pytest.mark.parametrize("record", [NOW, begun(DUEL)], ids=["sarkad", "arena"])
def test_any_text_is_refused_or_gives_a_legal_action(record):
    view, accepted = players.view(record), []
    starts = [players.write_line(view, 0, each, lang="fr") for each in seen(view, 0)["choices"]]

    @seeded(600)
    @given(st.sampled_from(starts), st.integers(1, 7), st.lists(_pieces(record), max_size=3))
    def read(start, kept, more):
        try:
            text = " / ".join(start[:-1].split(" / ")[:kept]) + "".join(more)
            proposal = players.read_reply(text, record)
        except SarkadError as error:
            assert all(error.explain(lang).encode() for lang in LANGUAGES)
            return
        fight = record.fight
        for draw in proposal.draws:
            fight = overrides.draw(fight, fight.active, *draw).fight
        assert proposal.defences or not fight.refusal(proposal.action)
        accepted.append(text)

    read()
    assert len(accepted) > 30
