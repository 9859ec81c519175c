from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sarkad import SWITCHES, d100, samples
from sarkad_widgets import calculators as c
from sarkad_widgets.storage import stored
from widgets.panels import english, fields, greyed, headline, soup, text


@pytest.mark.parametrize(
    ("calculator", "typed", "answer"),
    [
        (c.Damage, {"kind": "natural"}, "11 damage: a wound of 6"),
        (c.Damage, {"kind": "armed", "location": "legs"}, "17 damage: a wound of 14"),
        (c.Damage, {"kind": "armed", "die_attack": 15}, "misses"),  # 15 + 22 + 12
        (c.Damage, {"kind": "shot"}, "19 damage"),  # 9 + 6 + 4
        (c.Damage, {"kind": "shot", "die_attack": 30}, "misses"),  # 30 + 24 − 5
        (c.Damage, {"kind": "throw"}, "14 damage"),  # 6 + 8
        (c.Damage, {"kind": "spell", "damage": 20}, "a wound of 17"),
        (c.Damage, {"kind": "sudden-death", "die_attack": 70}, "misses"),  # 70 + 15 − 11
        (c.Damage, {"kind": "knock-down", "die_attack": 56}, "Bran falls"),  # 56 + 14 − 20
        (c.Damage, {"kind": "shot", "attacker_sheet": "Aude"}, "needs an unbroken weapon with"),
        (c.Caps, {}, "at 40: Bran is left with 5"),
        (c.Caps, {"location": "legs"}, "at 44: Bran is left with 1"),
        (c.Caps, {"location": "body", "wound": 9}, "left with 36"),
        (c.Defence, {"die_defence": 39}, "no wound"),  # 39 + 8 + 14 − 11
        (c.Defence, {"die_defence": 38}, "a wound of 12"),
        (c.Defence, {"situation": "stance", "die_defence": 27}, "no wound"),
        (c.Defence, {"defence": "block", "block_with": "weapon"}, "a wound of 14"),
        (
            c.Defence,
            {"defence": "endure", "die_defence": 90},
            "only screens: Bran takes a wound of 6",
        ),
        (c.Defence, {"situation": "behind"}, "No defence action"),
        (c.Exchange, {"defence": "block", "target_shield_durability": 1}, "their shield break"),
        (c.Exchange, {"target_health": 3, "die_adrenaline": 40}, "coma"),  # 40 + 9, after costs
        (
            c.Exchange,
            {"kind": "natural", "defence": "endure", "force_wound": True},
            "loses 1 health",
        ),
        (c.Initiative, {"ambush1": True}, "Bran, Aude"),
        (c.Outnumbering, {"die_courage-0": 40}, "holds firm"),
        (c.Adrenaline, {"die_adrenaline": 40}, "1 health"),
        (c.Survival, {"target_energy": 0, "die_survival": 37}, "dies"),
        (c.ArenaDamage, {"posture": "dodging", "target_dexterity": 70}, "backlash and loses 10"),
        (c.ArenaDamage, {"posture": "guarding"}, "Ogre, who loses 10"),
        (c.ArenaDamage, {"kind": "spell", "attacker_dexterity": 20}, "deflected"),
        (c.SpellDuration, {"attacker_dexterity": 20}, "1 turn"),
        (c.Rewards, {"grade": "15.99"}, "Band B"),
    ],
)
def test_calculator_gives_the_rules_answer(calculator, typed, answer):
    panel = english(calculator)
    panel.set(**typed)
    assert answer in headline(panel)


def test_only_the_fields_that_matter_are_shown():
    assert fields(english(c.Damage, kind="spell")) == {
        *("kind", "damage", "target_sheet", "target_magic_defence")
    }
    assert "die_effort" not in fields(english(c.Exchange))
    assert "die_effort" in fields(english(c.Exchange, kind="sudden-death"))


def type_in(panel, **values):
    """As the browser does it, into fields that are on show."""
    for name, value in values.items():
        assert name in fields(panel)
        panel.handle({"type": "set", "name": name, "value": str(value)})


@pytest.mark.parametrize("number", ["", "0"])
def test_having_an_item_is_a_choice_that_its_number_does_not_change(number):
    panel = english(c.Defence, threat="shot")
    type_in(panel, target_shield_defence=number)
    assert "block" not in greyed(panel, "defence")
    type_in(panel, target_has_shield=False)
    assert "block" in greyed(panel, "defence")
    assert "target_shield_defence" not in fields(panel)


def test_taking_armour_off_earns_the_bonus_of_the_unarmoured():
    panel = english(c.Damage, kind="natural", attacker_sheet="Célia")
    assert text(panel, ".sk-pass b") == "= 78"  # 62 + 16
    type_in(panel, attacker_has_body=False)
    assert text(panel, ".sk-pass b") == "= 108"


def test_an_empty_keyword_still_leaves_an_item_out():
    assert "block" in greyed(english(c.Defence, threat="shot", target_shield_defence=""), "defence")
    panel = english(c.Defence, threat="shot")
    panel.set(target_sheet="Brigand", target_shield_defence="")
    assert "block" in greyed(panel, "defence")


def test_a_shield_can_be_taken_up_against_a_shot():
    panel = english(c.Exchange, kind="shot", target_sheet="Aude")
    type_in(panel, target_has_shield=True, defence="block", target_shield_defence=4)
    assert "Aude, who loses 15 health" in headline(panel)  # 20 + 10 + 10 fails; 9 + 6 + 4 − 4


def test_the_maximum_energy_that_a_test_adds_has_a_field():
    panel = english(c.Exchange, {"energy_test": "maximum"}, target_health=3, die_adrenaline=30)
    assert "coma" in headline(panel)  # 30 + 10
    type_in(panel, target_max_energy=20)
    assert "coma" not in headline(panel)


def test_a_maximum_that_was_not_typed_makes_room():
    assert "left with 40" in headline(english(c.Caps, target_health=100))  # 100 − 60


def test_broken_armour_says_so_and_can_be_mended():
    worn = replace(samples.BRAN.with_item("body", d100.Item(defence=5, durability=0)), name="Worn")
    panel = english(c.Damage, store=stored.ROSTER.write([worn], "sarkad"))
    panel.set(target_sheet="Worn")
    assert "a wound of 17" in headline(panel)
    assert "Broken" in text(panel, ".sk-item")
    assert "target_body_defence" not in fields(panel)
    type_in(panel, target_body_durability=1, target_body_defence=7)
    assert "a wound of 10" in headline(panel)


@pytest.mark.parametrize("die", [1, 100])
def test_enduring_cites_what_a_pass_earns(die):
    panel = english(c.Defence, defence="endure", die_defence=die)
    assert len(soup(panel).select("a[href$=ruling-endure_success]")) == 1


@pytest.mark.parametrize("calculator", [c.Rewards, c.Adrenaline, c.Survival])
def test_the_headline_is_not_said_again_in_the_working(calculator):
    panel = english(calculator)
    assert soup(panel).get_text().count(soup(panel).select_one(".sk-headline").text) == 1


def test_a_forbidden_defence_is_greyed_out_with_its_reason():
    panel = english(c.Defence, threat="shot")
    assert greyed(panel, "defence") == {"dodge", "endure"}
    assert greyed(panel, "block_with") == {"weapon"}
    assert "Only a block with a shield" in text(panel, ".sk-why")


def test_a_switch_changes_the_result_and_is_named_in_the_working():
    panel = english(c.Damage, rulings={"rounding": "up"})
    assert "18 damage" in headline(panel)
    assert "Your table's ruling" in text(panel, ".sk-own")


@pytest.mark.parametrize("stored", ["", "[]", "{", '{"rulings": {"rounding": []}}', "[" * 9999])
def test_damaged_stored_rulings_count_as_the_books(stored):
    assert "17 damage" in headline(english(c.Damage, store={"rulings": stored}))


@pytest.mark.parametrize("typed", ["1,5", "1.5", "-1", "10000", "1,000", "abc", "<b>"])
def test_a_bad_number_names_its_field_and_hides_the_result(typed):
    panel = english(c.Damage)
    panel.set(attacker_attack=typed)
    assert headline(panel).startswith("Base attack: expected a whole number from 0 to 9999")
    assert typed in headline(panel)
    assert not soup(panel).select(".sk-working")


def test_loading_a_character_replaces_what_was_typed_for_the_last():
    panel = english(c.Damage)
    panel.set(attacker_attack=99, attacker_sheet="Bran")
    assert "18 damage" in headline(panel)
    assert "replace those that were typed" in text(panel, ".sk-notices")


def test_a_fault_in_a_view_is_shown_in_place_of_the_result(monkeypatch):
    panel = english(c.Rewards)
    monkeypatch.setattr("sarkad.arena.reward", None)
    panel.set(grade=3)
    assert "Something went wrong" in text(panel, ".sk-alert")
    assert "Band" not in panel.html


@pytest.mark.parametrize("name", c.__all__)
@settings(max_examples=15, derandomize=True, database=None, deadline=None)
@given(data=st.data())
@pytest.mark.slow
def test_no_run_of_inputs_breaks_a_calculator(name, data):
    switches = st.fixed_dictionaries({k: st.sampled_from(v) for k, v in SWITCHES.items()})
    panel = english(getattr(c, name), rulings=data.draw(switches))
    for _ in range(8):
        field = data.draw(st.sampled_from(soup(panel).select("[name]:not([disabled])")))
        values = [option["value"] for option in field.select("option")] or {
            "radio": [field.get("value")],
            "checkbox": ["True", "False"],
            "text": ["", "0", "1", "7", "100", "9999", "x"],
        }[field["type"]]
        panel.set(**{field["name"]: data.draw(st.sampled_from(values))})
        assert headline(panel)
        assert not soup(panel).select(".sk-alert")


@pytest.mark.parametrize(
    ("typed", "rulings", "wound"),
    [
        # Aude does 17. Bran has at most 45 health, with 1 of armour on his arms and 3 on his legs.
        ({"location": "arms", "target_health": 12}, {}, 7),  # down to 10% of 45, rounded up
        ({"location": "arms", "target_health": 12}, {"arm_floor": "current"}, 10),
        ({"location": "arms", "target_health": 4}, {}, 0),
        ({"location": "legs", "target_health": 6}, {}, 5),
        ({"location": "legs", "target_health": 1}, {"at_floor": "lifts"}, 14),
        ({"location": "body", "target_health": 6}, {}, 12),
    ],
)
def test_the_damage_calculator_caps_a_limb_hit(typed, rulings, wound):
    panel = english(c.Damage, rulings)
    panel.set(**typed)
    assert headline(panel).startswith(f"17 damage: a wound of {wound} if Bran does not defend.")
    assert ("Without the limb's floor" in headline(panel)) == (wound <= 10)


@pytest.mark.parametrize(("typed", "face"), [("00", 100), (" 000", 100), ("07", 7), ("100", 100)])
def test_a_d100_is_typed_as_the_dice_show_it(typed, face):
    panel = english(c.Damage)
    panel.set(die_attack=typed)
    assert text(panel, "[data-step=attack-roll] .sk-total b") == f"= {face + 22 + 12}"


@pytest.mark.parametrize(
    "typed", [{"die_defence": "0"}, {"situation": "stance", "die_stance": "00"}]
)
def test_no_other_zero_is_a_face(typed):
    panel = english(c.Defence)
    panel.set(**typed)
    assert soup(panel).select(".sk-refused")
