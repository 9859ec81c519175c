"""Extras, drawing a weapon and casting a named spell: in the engine, reports and scenarios."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

from rules.test_belongings import ARROW, AUDE, BOW, GOBLIN, ILSE, KNIFE, OGRE, SWORD, start
from sarkad import MalformedError, Rulings, arena, d100, log, odds, overrides, reports
from sarkad.files.scenario import parse_scenario
from sarkad.files.scenario_odds import last_turn
from sarkad.text.markup import MARKUPS

BRAN = d100.Fighter(name="Bran", health=45, energy=10, attack=20, weapon=d100.Weapon(attack=10))
HIT = {"attack": 100}


def story(fighters, *moves):
    """A move is an action with its dice, or what to draw."""
    entries = [start(*fighters)]
    for first, *rest in moves:
        fight = entries[-1].fight
        act = overrides.draw if isinstance(first, int) else log.play
        entries.append(act(fight, first, *rest))
    return entries


# ---- Extras


def test_an_extra_at_0_health_is_unconscious_with_no_test_and_the_fight_is_won():
    # 12 + 20 / 4 = 17 damage. No adrenaline die is given, so asking for one would raise.
    blow = story((AUDE, GOBLIN), (d100.Action("armed", 1), HIT))[-1]
    goblin = blow.fight["Goblin"]
    assert (goblin.health, goblin.energy, goblin.conditions) == (0, 5, {"unconscious"})
    assert blow.fight.winner == "Aude"
    assert ("extra",) in [step.rulings for step in blow.steps]


def test_an_exhausted_extra_falls_at_once():
    # Aiming at a limb costs 1 energy, which comes off health.
    tired = replace(GOBLIN, health=1, energy=0)
    after = d100.exchange(tired, BRAN, d100.Action("natural", location="legs"), {"attack": 1})
    assert (after.attacker.health, after.attacker.conditions) == (0, {"unconscious"})


def test_an_extra_set_to_0_health_is_unconscious_and_can_be_healed():
    down = overrides.set_values(start(AUDE, GOBLIN).fight, 1, {"health": 0}).fight
    assert (down["Goblin"].conditions, down.over) == ({"unconscious"}, True)
    tired = overrides.set_values(down, 1, {"energy": 2}).fight
    assert tired["Goblin"].conditions == {"unconscious"}
    assert overrides.heal(down, 1, 3).fight["Goblin"].conditions == set()


def test_a_fallen_extra_stays_unconscious_until_a_wound_finds_no_energy():
    goblin, states = GOBLIN, []
    for damage in (10, 2, 3, 1):
        goblin = d100.exchange(AUDE, goblin, d100.Action("spell", damage=damage), {}).target
        states.append((goblin.energy, *goblin.conditions))
    assert states == [(5, "unconscious"), (3, "unconscious"), (0, "unconscious"), (0, "dead")]


def test_an_extra_whom_the_arbiter_puts_in_a_coma_has_no_survival_test():
    assert overrides.set_values(start(AUDE, GOBLIN).fight, 1, {}, ["coma"]).fight.over


def test_the_odds_and_the_simulation_give_an_extra_no_second_chance():
    # d100 + 20 + 12 reaches 50 on 18 or more, and any hit deals 17.
    blow, hit = d100.Action("armed", 1), Fraction(83, 100)
    after = odds.prospects(odds.exchange_odds(AUDE, GOBLIN, blow))
    assert after["Goblin"].conditions == {"unconscious": hit}
    assert odds.down_within(odds.face_off(AUDE, GOBLIN), blow, 2) == [hit, 1 - (1 - hit) ** 2]
    # A spell always lands, so 9 damage twice ends every fight in the second round.
    tally = odds.MatchUp([AUDE, GOBLIN], {"Aude": odds.Tactic("spell")}, seed=1).run(20)
    assert (tally.win_rate("Aude").value, tally.mean_rounds) == (1, 2)


# ---- Drawing


def test_drawing_takes_no_turn_and_each_weapon_keeps_its_wear():
    block = d100.Action("armed", 1, defence="block", block_with="weapon")
    entries = story(
        (BRAN, AUDE), (block, HIT | {"defence": 100}), (1, "weapon", 0), (1, "weapon", 0)
    )
    blocked, drawn, back = (entry.fight for entry in entries[1:])
    assert drawn.turns == blocked.turns
    assert drawn["Aude"].weapon == BOW
    assert drawn["Aude"].spare_weapons == (replace(SWORD, durability=1),)
    assert back == blocked


def test_a_disarmed_fighter_who_draws_still_has_to_pick_up():
    disarmed = overrides.set_values(start(AUDE, BRAN).fight, 0, {}, ["disarmed"]).fight
    drawn = overrides.draw(disarmed, 0, "weapon", 0).fight
    assert drawn.refusal(d100.Action("shot", 1))
    assert not drawn.refusal(d100.Action("pick-up"))


def test_an_empty_hand_leaves_no_spare_behind():
    for fighter in (replace(AUDE, weapon=None), replace(ILSE, weapon=0, weapon_name="")):
        assert fighter.drawing("weapon", 0).spare_weapons == ()


@pytest.mark.parametrize(
    ("number", "slot", "place"),
    [(0, "weapon", 1), (0, "weapon", -1), (1, "weapon", 0), (0, "shield", 0)],
)
def test_only_what_is_owned_can_be_drawn(number, slot, place):
    with pytest.raises(MalformedError):
        overrides.draw(start(AUDE, BRAN).fight, number, slot, place)


# ---- Reports


@pytest.mark.parametrize(
    ("fighters", "moves", "said"),
    [
        (
            (AUDE, BRAN),
            [(d100.Action("armed", 1), HIT)],
            "With “Dawn”, Aude strikes Bran, who loses 17",
        ),
        ((AUDE, BRAN), [(d100.Action("natural", 1), HIT)], "natural attack on Bran, who loses 10"),
        (
            (AUDE, BRAN),
            [(d100.Action("spell", 1, spell="Ember"), {})],
            "casts “Ember” at Bran, who loses 9",
        ),
        (
            (AUDE, BRAN),
            [(d100.Action("spell", 1, spell="Ember", damage=4), {})],
            "Bran, who loses 4",
        ),
        ((AUDE, BRAN), [(0, "weapon", 0)], "Aude draws “Yew bow”"),
        (
            (AUDE, BRAN),
            [(0, "weapon", 0), (d100.Action("shot", 1), HIT)],
            "With “Yew bow” and “Barbed arrow”, Aude shoots Bran",
        ),
        (
            (AUDE, BRAN),
            [(0, "projectile", 0), (d100.Action("throw", 1), HIT)],
            "throws “Knife” at Bran, who loses 13",
        ),
        ((AUDE, BRAN), [], "durability (“Dawn” 2, “Yew bow” 9)"),
        ((BRAN, AUDE), [(d100.Action("armed", 1, location="arms"), HIT)], "and drops “Dawn”"),
        (
            (BRAN, replace(AUDE, weapon=replace(SWORD, durability=1))),
            [(d100.Action("armed", 1, defence="block"), HIT | {"defence": 100})],
            "Aude, who blocks with “Dawn” but sees their weapon break",
        ),
        # 50 + 25 − 40, then 30 + 12 − 28, then a duration of 30 − 28.
        (
            (ILSE, OGRE),
            [(0, "weapon", 0), (arena.Action("attack", 1),)],
            "With “Maul”, Ilse attacks Ogre, who loses 35",
        ),
        (
            (ILSE, OGRE),
            [(arena.Action("spell", 1, spell="Frost"),)],
            "“Frost” at Ogre, who loses 14",
        ),
        (
            (ILSE, OGRE),
            [(arena.Action("boost", 1, spell="Fury"),)],
            "“Fury” and gains 15 strength for 2",
        ),
    ],
)
def test_a_report_uses_the_names(fighters, moves, said):
    assert said in reports.report(story(fighters, *moves), lang="en")


def named(name):
    weapons = {"weapon": replace(SWORD, name=name), "spare_weapons": [replace(BOW, name=name)]}
    aude = replace(AUDE, projectile=replace(ARROW, name=name), **weapons)
    shot, spell = d100.Action("shot", 1), d100.Action("spell", 1, damage=1, spell=name)
    return story((aude, BRAN), (0, "weapon", 0), (shot, HIT), (d100.Action("pass"),), (spell,))


@pytest.mark.parametrize("markup", ["markdown", "bbcode"])
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_name_stays_text(markup, lang):
    name = "[url=x]**@all**{who}"
    text = reports.report(named(name), markup, lang=lang)
    assert text.count(MARKUPS[markup].escape(name)) == 6
    assert name not in text


def test_a_hidden_side_shows_its_names_unless_they_hold_a_number():
    assert "“Dawn”" in reports.report(named("Dawn"), lang="en", hide="Aude")
    assert "+77" in reports.report(named("Bow +77"), lang="en", hide="Bran")
    assert "77" not in reports.report(named("Bow +77"), lang="en", hide="Aude")
    assert "Yew bow" not in reports.report([start(AUDE, BRAN)], lang="en", hide="Aude")


def test_exports_have_the_names_and_never_the_notes():
    entries = named("Dawn")
    texts = [reports.report(entries, markup) for markup in MARKUPS]
    for text in (*texts, reports.log_csv(entries).decode(), json.dumps(reports.results(entries))):
        assert "Dawn" in text
        assert "SECRET" not in text


# ---- Scenarios

SCENARIO = """
system = "sarkad"
[[fighters]]
name = "Aude"
initiative = 90
health = 40
attack = 20
weapon = { name = "Dawn", attack = 12 }
spare_weapons = [{ name = "Bow", durability = 0 }, { name = "Bow", attack = 6, range = 30 }]
spare_projectiles = [{ name = "Knife", attack = 3, range = 8 }]
spells = [{ name = "Ember", damage = 9 }]
[[fighters]]
name = "Goblin"
initiative = 1
health = 20
extra = true
[[turns]]
"""
AIMED = SCENARIO + 'actor = "Aude"\ntarget = "Goblin"\ndice = { attack = 100 }\n'
ARENA = """
system = "arena"
[[fighters]]
name = "Ilse"
health = 100
strength = 50
dexterity = 5
weapon = { name = "Rapier", strength = 10 }
spare_weapons = [{ name = "Maul", strength = 25 }]
spells = [{ name = "Guard", stat = "endurance", amount = 15 }]
[[fighters]]
name = "Ogre"
health = 100
[[turns]]
actor = "Ilse"
target = "Ogre"
"""


@pytest.mark.parametrize(
    ("text", "health", "using"),
    [
        (AIMED + 'action = "armed"\nweapon = "Dawn"', 20 - 12 - 5, ["Dawn"]),
        (
            AIMED + 'action = "shot"\nweapon = "Bow"\nprojectile = "Knife"',
            20 - 6 - 3 - 5,
            ["Bow", "Knife"],
        ),
        (AIMED + 'action = "spell"\nspell = "Ember"', 20 - 9, ["Ember"]),
        (AIMED + 'action = "spell"\nspell = "Improvised"\ndamage = 25', 0, ["Improvised"]),
        (ARENA + 'action = "attack"', 100 - 50 - 10, ["Rapier"]),
        (ARENA + 'action = "attack"\nweapon = "Maul"', 100 - 50 - 25, ["Maul"]),
    ],
)
def test_a_turn_names_its_weapon_or_its_spell(text, health, using):
    entries = parse_scenario(text).play()
    assert entries[-1].fight.fighters[1].health == health
    assert reports.results(entries)["log"][-1]["using"] == using


def test_a_name_is_found_with_either_apostrophe():
    text = AIMED.replace("Ember", "Feu d'or") + 'action = "spell"\nspell = "Feu d’or"'
    assert parse_scenario(text).play()[-1].fight["Goblin"].health == 20 - 9


def test_a_named_boost_needs_no_stat():
    fight = parse_scenario(ARENA + 'action = "boost"\nspell = "Guard"').play()[-1].fight
    assert fight["Ilse"].boost("endurance") == 15


def test_the_odds_of_a_turn_are_those_of_the_weapon_that_it_names():
    turn = last_turn(parse_scenario(AIMED + 'action = "throw"\nprojectile = "Knife"'))
    assert turn.prospects["Goblin"].health == {20 - 3 - 10: 1}


def test_a_scenario_draws_or_replaces_without_a_turn():
    def after(text):
        return parse_scenario(SCENARIO + 'fighter = "Aude"\n' + text).play()[-1].fight.actor

    assert after('action = "draw"\nprojectile = "Knife"').projectile == KNIFE
    assert after('action = "set"\nvalues.weapon = { attack = 2 }').weapon == d100.Weapon(attack=2)
    assert after('action = "set"\nvalues.weapon = { name = "Axe" }').weapon.name == "Axe"
    assert after('action = "set"\nvalues.weapon_attack = 2').weapon.name == "Dawn"
    assert after('action = "set"\nvalues.weapon = false').weapon is None


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            AIMED + 'action = "armed"\nweapon = "Dwan"',
            "weapon: “Dwan” is unknown. Did you mean “Dawn”",
        ),
        (AIMED + 'action = "spell"\nspell = "Embr"', "Did you mean “Ember”"),
        (AIMED + 'action = "armed"\nspell = "Ember"', "casts no spell"),
        (ARENA + 'action = "spell"\nspell = "Guard"', "with the action “boost”"),
        (SCENARIO + 'action = "draw"\nfighter = "Aude"\nweapon = "Dawn"', "in hand already"),
        (SCENARIO + 'action = "draw"\nfighter = "Goblin"\nweapon = "Dawn"', "Goblin has none"),
        (SCENARIO + 'action = "draw"\nfighter = "Aude"', "“weapon” is missing"),
    ],
)
def test_a_wrong_name_is_refused_with_its_reason(text, said):
    with pytest.raises(MalformedError) as refused:
        parse_scenario(text).play()
    assert said in refused.value.explain("en")


def test_a_result_with_nothing_named_keeps_its_keys():
    plain = replace(BRAN, name="Other", side="Other")
    result = reports.results(story((BRAN, plain), (d100.Action("armed", 1), HIT)))
    assert set(result["fighters"]["Bran"]) == {"health", "conditions", "energy", "durability"}
    assert set(result["log"][1]) == {"round", "action", "actor", "target", "steps"}


# ---- Tactics


def test_a_named_attack_uses_only_what_is_in_hand():
    bare = replace(AUDE, spells=(), spare_weapons=(), spare_projectiles=())
    laden = replace(AUDE, spells=[d100.Spell("Doom", 99)])
    for attack in ("armed", "sudden-death"):
        tactics = {"Aude": odds.Tactic(attack)}
        one, other = (odds.MatchUp([each, BRAN], tactics, seed=3).run(5) for each in (bare, laden))
        assert one.rows() == other.rows()


def test_an_arena_side_can_cast_its_strongest_spell():
    # 30 + 12 − 28 = 14 a turn, so the eighth brings 100 health down.
    duel = odds.duel([ILSE, OGRE], {"Ilse": "spell"}, rulings=Rulings())
    assert (duel.rounds, duel.fight.winner) == (8, "Ilse")
