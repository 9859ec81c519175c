"""The calculators, their links and the lessons, in a book with house rules."""

import json
import random
from dataclasses import replace

import pytest

from houses import HOUSE, MEND, RICH, VENOM, WARD, coated, random_tables
from sarkad import MalformedError, Rulings, SarkadError, arena, samples, speaking
from sarkad.core.house import MAX_ROWS, NO_HOUSE, House
from sarkad.files.links import Shared, read_link, write_link
from sarkad_widgets import calculators, settings
from sarkad_widgets.calculators import ArenaDamage, Damage, Defence, Exchange
from sarkad_widgets.figures import FIGURES
from sarkad_widgets.learning import FirstFight, Practice
from sarkad_widgets.learning.practice import CHAPTERS
from sarkad_widgets.storage import stored
from widgets.panels import english, fields, headline, soup, text
from widgets.test_every_calculator import Page
from widgets.test_sharing import VERSION_1, on_page, share


def face(first, last, **effects):
    return {"key": "critical", "name": "Fate", "from": first, "to": last, **effects}


ALL_MISS = House(faces=[face(1, 100, result="miss", damage_percent=50)])


def book(house):
    return settings.using(replace(settings.current(), house=house))


@pytest.fixture
def rich():
    with book(RICH):
        yield


def with_roster(calculator, fighter, system="sarkad", **values):
    panel = english(calculator, store=stored.ROSTER.write([fighter], system))
    panel.set(attacker_sheet=fighter.name, **values)
    return panel


def bars(panel):
    return text(panel, ".sk-bar b").split(" | ")


# Aude's sword does 12 + 5, and adds 34 to her roll. Bran has 45 health and 5 armour on his body.
@pytest.mark.parametrize(
    ("presets", "said"),
    [
        ({"die_attack": 95}, "17 damage: a wound of 12"),
        ({"die_attack": 96}, "34 damage: a wound of 29"),
        ({"die_attack": 90}, "25 damage: a wound of 20"),
        ({"die_attack": 3, "attacker_attack": 100}, "The attack misses"),
        ({"kind": "charge", "die_attack": 26}, "23 damage: a wound of 18"),
        ({"kind": "charge", "die_attack": 25}, "The attack misses"),
        ({"attacker_is_dazed": True, "die_attack": 35}, "The attack misses"),
        ({"attacker_is_dazed": True, "die_attack": 36}, "17 damage"),
        ({"kind": "spell", "heal": 12, "target_health": 40}, "Bran regains 5 health"),
    ],
)
def test_damage(rich, presets, said):
    assert headline(english(Damage, **presets)).startswith(said)


def test_damage_shows_what_each_face_makes_of_the_attack(rich):
    panel = english(Damage)
    assert text(panel, ".sk-by-die td:first-child") == "1–3 | 4–15 | 16–89 | 90–92 | 93–95 | 96–100"
    rows = text(panel, ".sk-by-die td:last-child").split(" | ")
    assert "Fumble" in rows[0] and rows[0].endswith("Aude drops their weapon.")
    assert "<b>[i]*Stun* {who}" in rows[3] and "Dazed" in rows[3]
    assert "Critical hit" in rows[5] and "34 damage" in rows[5]
    panel.set(attacker_attack=100)
    assert "4 or more succeeds (97%)" in panel.html


def test_an_exchange_follows_attack_conditions_and_weapon(rich):
    panel = english(
        Exchange,
        kind="charge",
        defence="none",
        attacker_is_poisoned=True,
        attacker_weapon_inflicts="dazed",
    )
    assert bars(panel) == ["38/40", "8/10", "27/45", "10/10"]
    assert text(panel, ".sk-badge") == "Poisoned | Dazed"
    assert text(panel, "[data-key=charge]") == "Charge house rule"


def test_only_the_conditions_that_bear_on_the_result_are_offered(rich):
    def offered(calculator, **presets):
        return {name for name in fields(english(calculator, **presets)) if "_is_" in name}

    assert offered(Damage) == {"attacker_is_dazed"}
    assert offered(Defence) == {"target_is_dazed", "target_is_warded"}
    assert offered(Exchange, kind="spell") == {"attacker_is_poisoned"}
    assert not offered(calculators.Adrenaline)


def test_a_defence_adds_its_conditions(rich):
    # Bran dodges at 8 + 14 − 11, and a ward adds 15.
    assert "24 or more" in english(Defence, target_is_warded=True).html
    panel = english(Defence, threat="aimed-shot", die_defence=1)
    assert "a wound of 11" in headline(panel)
    assert soup(panel).select("[data-step=becomes]")


@pytest.mark.parametrize(
    ("calculator", "presets"),
    [
        (Damage, {"attacker_is_poisoned": True}),
        (Exchange, {"attacker_is_cursed": True}),
        (Exchange, {"attacker_weapon_inflicts": "cursed"}),
        (Exchange, {"kind": "natural", "heal": 3}),
        (Exchange, {"kind": "charge", "distance": 3}),
        (Exchange, {"kind": "leap"}),
    ],
)
def test_a_preset_that_would_be_ignored_is_refused(rich, calculator, presets):
    with pytest.raises(SarkadError):
        calculator(**presets)


def test_a_book_with_no_house_rules_has_no_new_field():
    for panel in (english(each, kind="spell") for each in (Damage, Exchange, ArenaDamage)):
        assert not fields(panel) & {"heal", "energy", "inflicts"}
    assert not any("inflicts" in name or "_is_" in name for name in fields(english(Exchange)))
    with pytest.raises(SarkadError, match="charge"):
        Exchange(kind="charge")


def test_a_loaded_sheet_brings_its_own_fields():
    panel = with_roster(Exchange, replace(coated(samples.AUDE, "grounded"), name="Zoé"))
    assert "attacker_weapon_inflicts" in fields(panel)
    assert "ground" in text(panel, ".sk-badge")


def test_another_books_condition_is_refused_until_it_is_changed():
    panel = with_roster(Damage, replace(coated(samples.AUDE), name="Zoé"))
    assert "poisoned" in text(panel, ".sk-refused")
    panel.set(attacker_weapon_inflicts="")
    assert headline(panel).startswith("17 damage")


@pytest.mark.parametrize(
    ("spell", "after", "badge"),
    [
        (MEND, ["40/40", "7/10", "42/45", "10/10"], ""),
        (WARD, ["40/40", "9/10", "30/45", "10/10"], "Warded"),
        (VENOM, ["40/40", "8/10", "24/45", "10/10"], "Poisoned"),
    ],
)
def test_a_spell_heals_costs_and_inflicts(rich, spell, after, badge):
    caster = replace(samples.AUDE, name="Zoé", spells=(spell,))
    own = with_roster(Exchange, caster, kind="spell", target_health=30)
    figures = {key: value for key, value in vars(spell).items() if key != "name"}
    for panel in (own, english(Exchange, kind="spell", target_health=30, **figures)):
        assert (bars(panel), text(panel, ".sk-badge")) == (after, badge)


@pytest.mark.parametrize("calculator", [Damage, Exchange, ArenaDamage])
def test_damage_with_healing_is_refused_and_can_be_corrected(rich, calculator):
    panel = english(calculator, kind="spell")
    panel.set(damage=4, heal=5)
    assert "either damage or healing" in text(panel, ".sk-refused")
    assert fields(panel) >= {"damage", "heal"}


def test_the_arena_heals_up_to_the_maximum():
    healer = replace(samples.ILSE, name="Zoé", spells=(arena.Spell("Mend", heal=12),))
    panel = with_roster(ArenaDamage, healer, "arena", kind="spell", target_health=40)
    assert bars(panel)[1] == "52/60"
    assert bars(english(ArenaDamage, kind="spell", heal=30, target_health=40))[1] == "60/60"


@pytest.mark.parametrize("calculator", [Damage, Defence, Exchange, ArenaDamage])
@pytest.mark.parametrize("seed", range(3))
def test_no_control_breaks_a_calculator(calculator, seed):
    chance = random.Random(seed)
    with book(House(**random_tables(chance)) if seed else RICH):
        page = Page(english(calculator), {}, {})
        for _step in range(80):
            choices = page.names("radio") * 4
            name = chance.choice([*page.controls, *choices])
            page = Page(
                page.panel, page.values, {}, (name, chance.choice(page.controls[name][2] or [""]))
            )
            assert "<b>[i]" not in page.html and "house:" not in page.html


# ---- Links


def opened(calculator, link):
    panel = on_page(calculator)
    panel.press("link", link)
    return panel


@pytest.mark.parametrize("other", [NO_HOUSE, House(faces=[face(50, 100, damage_percent=10)]), RICH])
def test_a_link_keeps_its_house_rules_in_any_book(other):
    with book(RICH):
        author = on_page(Exchange)
        author.set(kind="charge", die_attack=97, attacker_is_poisoned=True)
        author.set(attacker_weapon_inflicts="dazed")
        link = share(author)
    with book(other):
        reader = opened(Exchange, link)
        assert text(reader, ".sk-result") == text(author, ".sk-result")
        assert ("keeps its own house rules" in reader.html) == (other is not RICH)
        assert ("house-rules.html" in reader.html) == (other is RICH)
        assert read_link(share(reader)).rulings.house == RICH


def test_a_link_with_no_house_rules_gives_its_authors_result():
    before = text(opened(Damage, VERSION_1), ".sk-result")
    with book(ALL_MISS):
        panel = opened(Damage, VERSION_1)
        assert text(panel, ".sk-result") == before
        assert "made without house rules" in panel.html
        panel.press("numbers", "own")
        assert headline(panel).startswith("The attack misses")


@pytest.mark.parametrize("calculator", [ArenaDamage, calculators.Initiative, calculators.Rewards])
def test_a_link_does_without_house_rules_that_cannot_matter(rich, calculator):
    link = share(on_page(calculator))
    assert not read_link(link).rulings.house
    assert "house rules" not in opened(calculator, link).html


def full_house(name):
    def rows(kind, **more):
        return [
            {"key": f"{kind}{n}", "name": {"fr": name, "en": f"{n}{name[2:]}"}, **more}
            for n in range(MAX_ROWS)
        ]

    faces = [row | {"from": n, "to": n} for n, row in enumerate(rows("f", inflicts="c0"), 1)]
    return House(
        faces=faces, attacks=rows("a", like="armed", roll=5), conditions=rows("c", turns=3)
    )


def test_a_link_holds_a_full_house_or_says_that_it_cannot():
    shared = Shared({}, Rulings(house=full_house("x" * 200)), samples.SARKAD_SAMPLES)
    assert read_link(write_link(shared)) == shared
    with pytest.raises(MalformedError, match=r"link|lien"):
        write_link(shared._replace(rulings=Rulings(house=full_house("é" * 200))))
    with book(full_house("é" * 200)):
        panel = on_page(Damage)
        panel.press("share")
        assert "too large" in text(panel, "[data-key=link]")
        assert headline(panel).startswith("17 damage")


def test_stored_switches_do_not_keep_a_books_house_rules():
    with book(HOUSE):
        form = english(calculators.RulingsForm)
        form.set(rounding="up")
    assert json.loads(form.store["rulings"])["rulings"] == {"rounding": "up"}
    with book(RICH):
        assert english(Damage, store=form.store).rulings == Rulings(rounding="up", house=RICH)


# ---- Learning


def questions(chapter, house):
    panel = english(Practice, chapter=chapter)
    with speaking("en"):
        return [panel.question(number, Rulings(house=house)) for number in range(20)]


def test_the_lowest_die_that_succeeds_follows_the_faces():
    plain = questions("attacks", NO_HOUSE)[1::2]
    lucky = questions("attacks", House(faces=[face(2, 2, result="hit")]))[1::2]
    cursed = questions("attacks", House(faces=[face(1, 40, result="miss")]))[1::2]
    assert [each.answer for each in lucky] == [min(2, each.answer) for each in plain]
    assert [each.answer for each in cursed] == [max(41, each.answer) for each in plain]
    assert all("every d100 miss" in each.text for each in questions("attacks", ALL_MISS)[1::2])


def test_a_question_on_damage_gives_the_die_and_follows_its_face():
    doubled = House(faces=[face(1, 100, result="hit", damage_percent=200)])
    pairs = zip(
        questions("attacks", NO_HOUSE)[::2], questions("attacks", doubled)[::2], strict=True
    )
    for plain, own in pairs:
        assert own.answer == 2 * plain.answer
        assert "attack die shows" in own.text and "Fate" in own.text


@pytest.mark.parametrize(
    "house", [RICH, ALL_MISS, House(faces=[face(1, 100, damage_percent=1000)])]
)
def test_every_chapter_has_its_questions_and_figures(house):
    for chapter in CHAPTERS:
        for question in questions(chapter, house):
            health = [step.value for step in question.steps if step.kind == "health"]
            assert health[-1:] in ([], [question.answer])
    assert all(draw(Rulings(house=house)) for draw in FIGURES.values())


def test_the_guided_fight_says_that_it_leaves_house_rules_out():
    assert "house rules" not in english(FirstFight).html
    with book(ALL_MISS):
        panel = english(FirstFight)
        panel.press("pick", "0:0")
        assert "leaves out this book's house rules" in text(panel, ".sk-note")
        assert bars(panel)[2] == "16/30"
