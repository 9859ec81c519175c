"""Choosing a world's creatures and things in the calculators and in sparring."""

import json
from dataclasses import replace

import pytest

from sarkad import MalformedError, arena, d100
from sarkad.files.links import read_link
from sarkad.games import ARENA
from sarkad.samples import AUDE, BRAN, CELIA
from sarkad_widgets import calculators as c
from sarkad_widgets.kit import edition
from sarkad_widgets.learning import ArenaSparring, Sparring
from sarkad_widgets.storage import stored
from widgets.panels import english, fields, headline, soup, text
from widgets.picker_worlds import GUARD, SMALL, TROLL, book_of, large

CALCULATORS = [getattr(c, name) for name in c.__all__ if name != "RulingsForm"]
RESULT = ".sk-headline, .sk-result"


def creatures(*sheets, game="sarkad"):
    return {(game, "creature"): {each.name: each for each in sheets}}


def opened(calculator, store=None, **values):
    panel = english(calculator, store=store)
    panel.handle({"type": "open", "page": "https://book.invalid/", "store": store or {}})
    for name, value in values.items():
        if name.endswith("_gear"):
            panel.press("gear", name.removesuffix("_gear"))
        else:
            assert name in fields(panel)
            panel.set(**{name: value})
    return panel


def search(panel, name, words):
    panel.handle({"type": "set", "name": f"search:{name}", "value": words})
    return text(panel, ".sk-matches span")


def shown(panel, name):
    return soup(panel).select_one(f"[name={name}]")["value"]


def result(panel):
    if isinstance(panel, c.MatchUp):
        panel.press("run")
    panel.finish()
    return text(panel, RESULT)


def link_of(panel):
    panel.press("share")
    return text(panel, "textarea[readonly]").rsplit(".", 1)[1]


# ---- Who is on offer


def test_the_roster_and_the_world_are_offered_with_the_examples_own_cast():
    store = stored.ROSTER.write([replace(GUARD, attack=1)], "sarkad")
    with book_of(SMALL):
        offered = text(opened(c.Damage, store), "[name=attacker_sheet] option")
    assert offered == "Aude | Garde | Garde (the world's) | Sorcière"


def test_a_game_with_no_creature_keeps_its_samples():
    with book_of(creatures(GUARD)):
        offered = text(opened(c.ArenaDamage), "[name=attacker_sheet] option")
    assert offered == "Ilse | Ogre | Kobold | Golem"


def test_a_samples_double_is_listed_once():
    with book_of(creatures(GUARD, AUDE)):
        assert text(opened(c.Damage), "[name=attacker_sheet] option") == "Garde | Aude"


@pytest.mark.parametrize(
    ("calculator", "values", "cast"),
    [
        (c.MatchUp, {}, "Garde | Sorcière"),
        (c.ArenaMatchUp, {}, "Troll | Troll"),
        (c.ArenaOpponents, {}, "Ilse | Troll"),
        (c.Initiative, {"count": 5}, "Aude | Bran | Garde | Sorcière | Garde"),
        (c.Outnumbering, {"few": 2}, "Aude | Garde"),
    ],
)
def test_a_match_up_and_an_added_row_open_on_the_worlds_creatures(calculator, values, cast):
    with book_of(SMALL):
        assert text(opened(calculator, **values), "[name$=_sheet] [selected]") == cast


@pytest.mark.parametrize("calculator", [each for each in CALCULATORS if each is not c.MatchUp])
def test_a_calculator_opens_on_its_example_whatever_the_world(calculator):
    usual = text(english(calculator), RESULT)
    namesakes = creatures(replace(AUDE, attack=80), replace(BRAN, health=3), GUARD)
    with book_of(SMALL | namesakes | creatures(*ARENA.samples, TROLL, game="arena")):
        assert text(english(calculator), RESULT) == usual


def test_a_preset_names_a_sample_or_a_row_of_the_world():
    with book_of(SMALL | creatures(GUARD, replace(CELIA, attack=80))), edition.running("en"):
        assert headline(c.Damage(attacker_sheet="Célia")).startswith("13 damage")  # 9 + 16 / 4
        assert headline(c.Damage().on(attacker_sheet="garde")).startswith("21 damage")  # 14 + 7
        armed = c.Damage(attacker_sheet="Garde", attacker_draw_weapon="Hallebarde")
        assert headline(armed).startswith("31 damage")
        assert headline(c.Damage(kind="spell", spell="Foudre")).startswith("23 damage")
        with pytest.raises(MalformedError, match="Gard"):
            c.Damage(attacker_sheet="Gard")


def test_a_creature_may_have_the_name_of_the_other_games_sample():
    with book_of(creatures(replace(GUARD, name="Ogre"))), edition.running("en"):
        assert headline(c.Damage(attacker_sheet="Ogre")).startswith("21 damage")


@pytest.mark.parametrize("calculator", CALCULATORS)
def test_a_preview_does_not_grow_with_the_world(calculator):
    sizes = set()
    for count in (100, 300):
        with book_of(large(count)):
            panel = english(calculator)
            sizes.add(len(panel.preview.replace(panel.uid, "")))
    assert len(sizes) == 1


def test_a_keystroke_looks_at_no_creature_but_those_chosen(monkeypatch):
    with book_of(large(300)):
        panel = opened(c.Exchange, attacker_sheet="Garde 250")
        seen, read = set(), object.__getattribute__

        def watched(fighter, key):
            seen.add(read(fighter, "__dict__").get("name"))
            return read(fighter, key)

        monkeypatch.setattr(d100.Fighter, "__getattribute__", watched, raising=False)
        panel.set(attacker_attack=31)
    assert seen - {None, "?"} <= {"Garde 250", "Aude", "Bran"}


# ---- Searching

NAMES = ("Vieux garde", "Avant-garde", "Regardeur", "Garde noir", "Garde", "Écorché", "Bœuf", "<b>")
CROWD = creatures(*(replace(GUARD, name=n) for n in (*(f"Rat {n}" for n in range(40)), *NAMES)))


@pytest.mark.parametrize(
    ("typed", "found", "said"),
    [
        ("GARDE", "Garde | Garde noir | Vieux garde | Avant-garde | Regardeur", "5 matches"),
        ("noir gar ", "Garde noir", "1 match"),
        ("ecorche", "Écorché", "1 match"),
        ("boeuf", "Bœuf", "1 match"),
        ("<", "<b>", "1 match"),
        ("dragon", "", "No name matches."),
        ("rat", " | ".join(f"Rat {n}" for n in range(8)), "The first 8 of 40: keep typing."),
    ],
)
def test_a_search_ranks_its_matches_and_counts_them(typed, found, said):
    with book_of(CROWD):
        panel = opened(c.Caps)
        assert search(panel, "target_sheet", typed) == found
        assert text(panel, ".sk-search [aria-live]") == said


def test_a_short_list_has_no_search_box():
    with book_of(SMALL):
        assert not soup(opened(c.Exchange)).select("[role=searchbox]")


def test_a_search_changes_nothing_until_a_match_is_taken():
    with book_of(CROWD):
        panel = opened(c.Caps)
        search(panel, "target_sheet", "ecor")
        assert soup(panel).select("[data-press=reset][disabled]")
        panel.set(target_health=44)
        before = headline(panel)
        assert search(panel, "target_sheet", "ecorc") == "Écorché"
        assert (headline(panel), panel.values) == (before, {"target_health": "44"})
        assert "ecorc" not in json.dumps(read_link(link_of(panel)).values)
        search(panel, "target_sheet", "ecorc")
        panel.press("match", soup(panel).select_one(".sk-matches button")["value"])
        assert text(panel, "[name=target_sheet] [selected]") == "Écorché (HP 35, attack 28)"
        assert shown(panel, "target_health") == "35"
        assert not soup(panel).select(".sk-matches")


# ---- Things, and copies

DUEL = {"a0_sheet": "Ilse", "b0_sheet": "Ogre"}
PICKS = [
    (c.Damage, {"attacker_sheet": "Garde"}, "21 damage"),  # 14 + 28 / 4
    (c.Damage, {"attacker_draw_weapon": "Hallebarde"}, "29 damage"),  # 24 + 22 / 4
    (c.Damage, {"attacker_draw_weapon": "Hallebarde", "attacker_weapon_attack": 4}, "9 damage"),
    (c.Damage, {"target_draw_armour": "Cuirasse"}, "a wound of 4"),  # 17 − 13
    (c.Damage, {"kind": "throw", "attacker_draw_projectile": "Hachette"}, "17 damage"),  # 9 + 8
    (c.Damage, {"kind": "spell", "spell": "Foudre"}, "23 damage"),
    (c.Damage, {"kind": "spell", "spell": "Foudre", "damage": 30}, "30 damage"),
    (c.Damage, {"kind": "spell", "attacker_sheet": "Sorcière"}, "11 damage"),
    (c.Defence, {"defence": "block", "target_draw_shield": "Pavois"}, "11 shield"),
    (c.Exchange, {"attacker_draw_weapon": "Hallebarde"}, "With “Hallebarde”"),
    (c.Exchange, {"kind": "spell", "spell": "Foudre"}, "Aude casts “Foudre” at Bran"),
    (c.Initiative, {"fighter1_sheet": "Garde"}, "Aude, Garde"),
    (c.Outnumbering, {"member0_sheet": "Garde"}, "The test fails"),
    (c.ArenaDamage, {"attacker_draw_weapon": "Trident"}, "who loses 27"),  # 50 + 17 − 40
    (c.ArenaDamage, {"kind": "spell", "spell": "Trait"}, "“Trait” at Ogre, who loses 17"),
    (c.SpellDuration, {"spell": "Hâte"}, "“Hâte” gives +6 dexterity."),
    (c.ArenaMatchUp, {**DUEL, "a0_gear": 1, "a0_draw_weapon": "Trident"}, "Ilse attacks Ogre: 27"),
    (c.ArenaMatchUp, {**DUEL, "b0_sheet": "Troll", "b0_count": 2}, "Ilse attacks Troll: 12"),
    (c.ArenaMatchUp, {**DUEL, "a_tactic": "spell", "a0_spell": "Trait"}, "in round 4"),  # 4 × 17
    (
        c.MatchUp,
        {"b0_sheet": "Garde", "b0_gear": 1, "b0_draw_armour": "Cuirasse", "fights": 9},
        "Wins",
    ),
    (c.MatchUp, {"a_tactic": "spell", "a0_spell": "Foudre", "fights": 9}, "Wins"),
]
CHANGED = SMALL | {
    **creatures(replace(GUARD, attack=2, health=2)),
    **creatures(replace(TROLL, endurance=2), game="arena"),
    ("sarkad", "weapon"): {"Hallebarde": d100.Weapon(name="Hallebarde", attack=1)},
    ("sarkad", "armour"): {"Cuirasse": d100.Armour(head=d100.Item(defence=1))},
    ("sarkad", "spell"): {"Foudre": d100.Spell("Foudre", 1)},
    ("arena", "weapon"): {"Trident": arena.Weapon("Trident", 1)},
    ("arena", "spell"): {"Trait": arena.Spell("Trait", stat="strength", amount=1)},
}


@pytest.mark.parametrize(("calculator", "picks", "said"), PICKS)
def test_a_pick_counts_and_its_link_outlasts_the_world(calculator, picks, said):
    with book_of(SMALL):
        panel = opened(calculator, **picks)
        told, link = result(panel), link_of(panel)
    assert said in told
    for rows in (SMALL, CHANGED, {}):
        with book_of(rows):
            stranger = english(calculator)
            stranger.press("link", link)
            assert result(stranger) == told


def test_only_the_gear_that_counts_is_offered():
    with book_of(SMALL):
        damage, initiative = fields(opened(c.Damage)), fields(opened(c.Initiative))
    assert {name for name in damage if "_draw_" in name} == {
        "attacker_draw_weapon",
        "target_draw_armour",
    }
    assert not [name for name in initiative if "_draw_" in name]


@pytest.mark.parametrize("calculator", CALCULATORS)
def test_a_world_with_no_things_adds_no_field(calculator):
    usual = fields(english(calculator))
    with book_of(creatures(GUARD)):
        assert fields(english(calculator)) == usual


def test_an_armour_leaves_the_pieces_that_it_lacks():
    with book_of(SMALL):
        panel = opened(c.Damage, target_body_defence=1, target_draw_armour="Cuirasse")
        assert shown(panel, "target_body_defence") == "13"
        panel.set(location="legs")
        assert shown(panel, "target_legs_defence") == "3"
        panel = opened(c.Defence, target_legs_defence=9, target_draw_armour="Cuirasse")
        assert shown(panel, "target_legs_defence") == "9"


def test_a_link_that_names_a_sample_opens_as_it_was_in_a_world_with_a_namesake():
    panel = opened(c.Damage, attacker_sheet="Célia")
    told, link = result(panel), link_of(panel)
    with book_of(creatures(replace(CELIA, attack=80))):
        stranger = english(c.Damage)
        stranger.press("link", link)
        assert result(stranger) == told
        stranger.handle({"type": "open", "values": {"attacker_sheet": "Célia"}})
        assert result(stranger) == told


@pytest.mark.parametrize(
    "pick", [{"attacker_sheet": "Garde"}, {"attacker_draw_weapon": "Hallebarde"}]
)
def test_a_remembered_choice_that_has_gone_gives_no_result(pick):
    with book_of(SMALL):
        values = opened(c.Damage, **pick).values
    panel = english(c.Damage, store=stored.ROSTER.write([GUARD], "sarkad"))
    panel.handle({"type": "open", "values": values, "store": panel.store})
    (name,) = pick.values()
    assert headline(panel) == f"“{name}” is no longer on offer. Pick another."


def test_a_few_creatures_are_ranked_and_each_can_be_picked():
    strengths = range(30, 90)
    trolls = (replace(TROLL, name=f"Troll {n}", strength=n, health=9) for n in strengths)
    with book_of(creatures(*trolls, game="arena")):
        panel = opened(c.ArenaOpponents, player_spells=False)
        panel.finish()
        rated = soup(panel).select(".sk-ratings button")
        assert len(rated) == 8
        assert "Of 60 creatures" in text(panel, ".sk-result")
        panel.press("creature", rated[0]["value"])
        assert f"Troll {shown(panel, 'creature_strength')}" == rated[0].text


# ---- Sparring


def play(panel, turns):
    for _turn in range(turns):
        panel.press("move", soup(panel).select_one("[data-press=move]")["value"])


@pytest.fixture
def seeded(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _bits: 1)


@pytest.mark.usefixtures("seeded")
@pytest.mark.parametrize(
    ("kind", "offered"), [(Sparring, "Sorcière | Garde"), (ArenaSparring, "Troll")]
)
def test_a_bout_keeps_its_own_copy_of_a_creature(kind, offered):
    with book_of(SMALL):
        panel = english(kind)
        assert text(panel, "[data-press=start]") == f"{offered} | Alter ego, the expert"
        panel.press("start", soup(panel).select("[data-press=start]")[-2]["value"])
        play(panel, 2)
    assert offered.split()[-1] in (told := text(panel, ".sk-fields"))
    for rows in (CHANGED, {}):
        with book_of(rows):
            assert text(english(kind, store=panel.store), ".sk-fields") == told


def test_a_bout_against_a_sample_opens_as_it_was():
    kept = {"version": 1, "opponent": 4, "seed": 1, "moves": ["armed/body"]}

    def opening():
        panel = english(Sparring, store={"learning.Sparring": json.dumps(kept)})
        panel.finish()
        return text(panel, ".sk-fields")

    assert "Bran" in (told := opening())
    with book_of(creatures(replace(BRAN, health=3))):
        assert opening() == told


@pytest.mark.usefixtures("seeded")
@pytest.mark.parametrize("name", ["Aude", "Alter ego"])
def test_a_creature_is_never_taken_for_the_player_or_the_expert(name):
    with book_of(creatures(replace(GUARD, name=name))):
        panel = english(Sparring)
        panel.press("start", f"world:{name}")
        play(panel, 1)
        assert f"{name} 2" in text(panel, ".sk-cards")


@pytest.mark.usefixtures("seeded")
def test_a_sparring_partner_casts_its_spells():
    mage = replace(TROLL, strength=1, dexterity=60, speed=99, spells=[arena.Spell("Givre", 12)])
    with book_of(SMALL | creatures(mage, game="arena")):
        panel = english(ArenaSparring)
        panel.press("start", "world:Troll")
        play(panel, 1)
        assert panel.bout.fight.fighters[0].health == 100 - 12
        panel = english(Sparring)
        panel.press("start", "world:Sorcière")
        play(panel, 2 - panel.bout.fight.active)
        assert "Sorcière casts a spell at Aude, who loses 11" in text(panel, ".sk-told")


def test_a_long_list_of_partners_is_searched():
    with book_of(CROWD):
        panel = english(Sparring)
        search(panel, "rival", "boeuf")
        panel.press("match", soup(panel).select_one(".sk-matches button")["value"])
        panel.press("start", soup(panel).select_one("[data-press=start]")["value"])
        assert "Bœuf" in text(panel, ".sk-cards")
