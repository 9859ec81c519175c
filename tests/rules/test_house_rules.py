"""House rules in the engine (H1 to H5), worked by hand. See `builders` for the fighters' sums."""

from dataclasses import replace
from fractions import Fraction

import pytest

from houses import HOUSE, MEND, RICH, VENOM, WARD, coated
from rules.builders import (
    ARROW,
    BOW,
    KNIFE,
    SWORD,
    ana,
    aude,
    begin,
    bo,
    bran,
    comatose,
    duel,
    extra,
    kinds,
    move,
    passing,
    refused,
    risen,
    state,
    step,
    strike,
    terms,
    turn,
)
from sarkad import AnswerNeeded, House, MalformedError, Rulings, arena, d100, log, overrides
from sarkad.d100 import Action, Armour, Item, Spell
from sarkad.files.scenario import parse_scenario

POISON = {"key": "poisoned", "name": "Poisoned", "turns": 3, "health": 2}
BURN = {"key": "burning", "name": "Burning", "turns": 1, "health": 5}


def faces(low=1, high=100, **effects):
    row = {"key": "face", "name": "Face", "from": low, "to": high, **effects}
    return House(faces=[row], conditions=[POISON, BURN])


def attacks(like="armed", **effects):
    row = {"key": "trick", "name": "Trick", "like": like, **effects}
    return House(attacks=[row], conditions=[POISON, BURN])


def under(house, kind="armed", die=90, switches=None, dice=None, **choices):
    dice, rulings = {"attack": die} | (dice or {}), {"house": house} | (switches or {})
    return strike(kind, dice=dice, rulings=rulings, **choices)


def given(fight, name, *conditions):
    held = {*fight[name].conditions, *conditions}
    return overrides.set_values(fight, fight.id_of(name), {}, held).fight


# ---- H1


@pytest.mark.parametrize(("die", "health"), [(95, 45 - 12), (96, 45 - 29), (100, 45 - 29)])
def test_a_critical_doubles_the_damage_before_the_screen(die, health):
    assert under(HOUSE, die=die).target.health == health


def test_a_face_is_the_die_before_any_modifier():
    assert under(HOUSE, die=90, modifiers={"attack": 7}).wound == 12
    assert under(HOUSE, die=97, modifiers={"attack": -200}).wound == 29


def test_a_face_with_no_result_leaves_it_to_the_total():
    house = faces(1, 20, damage_percent=300)
    assert [under(house, die=die, on=bran(health=99)).wound for die in (15, 16, 21)] == [
        0,
        51 - 5,
        12,
    ]


def test_a_roll_s_chance_counts_the_faces():
    def chance(modifier):
        action = Action("armed", modifiers={"attack": modifier})
        return d100.attack_roll(aude(), bran(), action, Rulings(house=HOUSE)).chance

    assert [chance(n) for n in (-200, 0, 200)] == [Fraction(n, 100) for n in (5, 85, 97)]


def test_a_defence_stops_a_certain_hit():
    assert under(HOUSE, die=100, defence="dodge", dice={"defence": 39}).target.health == 45


def test_the_totals_are_compared_whatever_the_face_says():
    # The dodge totals 50. Aude's 64 misses, yet outrolls it; her 35 hits, and does not.
    for result, die, energy in (("miss", 30, 9), ("hit", 1, 10)):
        done = under(faces(result=result), die=die, defence="dodge", dice={"defence": 39})
        assert state(done.target) == (45, energy)


def test_a_failed_defence_costs_only_if_the_face_hits():
    for result, die, left in (("miss", 90, (45, 10)), ("hit", 1, (33, 9))):
        done = under(faces(result=result), die=die, defence="dodge", dice={"defence": 1})
        assert state(done.target) == left


def test_the_multiplier_rounds_down_and_comes_last():
    assert under(faces(damage_percent=150), switches={"rounding": "up"}).wound == 27 - 5
    assert under(faces(damage_percent=150)).wound == 25 - 5
    assert under(HOUSE, "charge", 97, modifiers={"damage": 1}).wound == (17 + 6 + 1) * 2 - 5


def test_a_spell_or_an_automatic_success_has_no_face():
    house = faces(result="miss", suffers="poisoned")
    spell, helpless = under(house, "spell", damage=8), under(house, on=bran(conditions={"bound"}))
    assert (spell.wound, helpless.wound) == (5, 12)
    assert not spell.attacker.conditions | helpless.attacker.conditions


def test_sudden_death_and_a_knock_down_have_faces():
    house = faces(result="hit", damage_percent=50, inflicts="poisoned")
    assert under(house, "sudden-death", 1, dice={"effort": 1}).wound == 36 - 2
    # It is no blow, so the face inflicts nothing.
    assert state(under(house, "knock-down", 1).target) == (45, 9, "grounded")


def test_a_fumble_costs_the_next_turn_and_needs_a_weapon():
    fight = passing(turn(begin(house=HOUSE), "armed", "Bran", {"attack": 3}))
    assert refused(fight, "armed", "Bran") == ("disarmed", "S15")
    assert state(under(HOUSE, "natural", 3, by=aude(weapon=None)).attacker) == (40, 10)


def test_one_who_grounds_themselves_rises_after_their_next_turn():
    fight = turn(begin(house=faces(suffers="grounded")), "armed", "Bran")
    assert [passing(fight, n)["Aude"].conditions for n in (1, 2)] == [{"grounded"}, set()]


def test_what_is_suffered_comes_after_the_turn_s_loss_and_test():
    fight = turn(begin(house=faces(suffers="poisoned")), "armed", "Bran")
    assert [passing(fight, n)["Aude"].health for n in (0, 2, 4, 6, 8)] == [40, 38, 36, 34, 34]
    spent = aude(health=1, conditions={"adrenaline"})
    for die, left in ((1, (0, 10, "coma")), (99, (1, 10, "adrenaline", "poisoned"))):
        done = under(faces(suffers="poisoned"), by=spent, dice={"own_adrenaline": die})
        assert state(done.attacker) == left


# ---- H2


def test_a_charge():
    hit, miss = (under(HOUSE, "charge", die) for die in (26, 25))
    assert (state(hit.attacker), state(hit.target)) == ((40, 8), (27, 10))
    assert (state(miss.attacker), state(miss.target)) == ((40, 8), (45, 10))
    assert terms(step(hit, "attack-roll"))["house:charge"] == -10


def test_a_house_attack_follows_every_rule_of_the_one_that_it_is_like():
    archer = aude(weapon=BOW, projectile=ARROW)
    fight = begin(archer, bran(), house=attacks("shot", roll=5))
    assert refused(fight, "trick", "Bran", defence="dodge") == ("ranged", "S18")
    assert refused(begin(house=attacks("shot")), "trick", "Bran") == ("no-bow", "S9")
    done = under(attacks("shot", roll=5), "trick", by=archer, distance=32, location="legs")
    assert step(done, "attack-roll").value == 90 + 15 - 2 - 20 + 5
    assert (state(done.attacker), state(done.target)) == ((40, 9), (45 - 13, 10, "grounded"))


def test_what_energy_cannot_pay_comes_off_health():
    assert state(under(HOUSE, "charge", by=aude(energy=1)).attacker) == (39, 0)


def test_damage_stays_at_0_or_more():
    assert step(under(attacks(damage=-30), "trick"), "damage").value == 0
    assert step(strike(modifiers={"damage": -30}), "damage").value == 0


def test_bare_hands_on_armour_still_do_nothing():
    house, switch = attacks("natural", damage=9), {"bare_hands_on_armour": "no-damage"}
    assert (under(house, "trick").wound, under(house, "trick", switches=switch).wound) == (15, 0)


def test_an_attack_that_the_rules_lack_is_refused():
    with pytest.raises(MalformedError, match=r"dire.*charge"):
        turn(begin(house=HOUSE), "chrage", "Bran")
    with pytest.raises(MalformedError, match="charge"):
        turn(begin(), "charge", "Bran")


# ---- H3


def poisoned(victim=None, house=HOUSE):
    """Bran, to act, has just lost 12 health to a poisoned sword."""
    return turn(begin(coated(aude()), victim or bran(), house=house), "armed", "Bran")


def test_poison_takes_its_toll_at_the_end_of_each_of_its_turns():
    after = [state(passing(poisoned(), n)["Bran"]) for n in (0, 1, 2, 3, 5, 7)]
    assert after == [(n, 10, "poisoned") for n in (33, 31, 31, 29)] + [(27, 10), (27, 10)]


def test_receiving_it_again_restarts_it():
    fight = turn(passing(poisoned(), 3), "armed", "Bran")
    assert state(passing(fight, 9)["Bran"]) == (29 - 12 - 3 * 2, 10)


def test_different_conditions_add_up():
    fight = given(poisoned(house=attacks()), "Bran", "burning")
    assert state(turn(fight, "stance", dice={"stance": 1})["Bran"]) == (
        26,
        10,
        "poisoned",
        "stance",
    )


def test_a_loss_and_a_cost_bring_one_test_between_them():
    fight = poisoned(bran(health=14, energy=0))
    after, steps = fight.play(
        Action("armed", 0, location="legs"), {"attack": 4, "own_adrenaline": 50}
    )
    assert kinds(steps).count("adrenaline-roll") == 1
    assert state(after["Bran"]) == (1, 0, "adrenaline", "poisoned")


def test_a_pass_asks_for_the_die_only_when_the_poison_fells():
    with pytest.raises(AnswerNeeded) as asked:
        poisoned(bran(health=14)).play(Action("pass"), {})
    assert (asked.value.name, asked.value.steps[-1].value) == ("own_adrenaline", 0)
    holding_on = given(begin(aude(health=1), bran()), "Aude", "adrenaline")
    assert state(holding_on.play(Action("pass"), {})[0]["Aude"]) == (1, 10, "adrenaline")


def test_going_down_or_the_end_of_the_fight_clears_it():
    fallen = turn(poisoned(bran(health=14)), "pass", dice={"own_adrenaline": 39})["Bran"]
    assert (state(fallen), fallen.timers) == ((0, 10, "coma"), ())
    over = overrides.remove(poisoned(), 0).fight
    assert (state(over["Bran"]), over["Bran"].timers) == ((33, 10), ())


def test_poison_can_end_the_fight():
    assert passing(poisoned(bran(health=14, extra=True))).winner == "Aude"


def test_it_takes_nothing_at_0_health():
    fight = overrides.add(begin(house=HOUSE), risen(name="Cy"), before=1).fight
    assert state(passing(given(fight, "Cy", "poisoned"), 2)["Cy"]) == (0, 10, "poisoned", "risen")


def test_conditions_add_to_their_bearer_s_rolls_even_when_surprised():
    fight = given(begin(house=RICH, ambush="Aude"), "Bran", "warded", "dazed")
    rolls = given(fight, "Aude", "dazed").rolls(Action("armed", 1, defence="dodge"))
    assert (rolls["attack"].bonus, rolls["defence"].bonus) == (34 - 20, 11 - 8 + 15 - 10)


def test_one_that_the_arbiter_gives_counts_the_coming_turn():
    fight = given(begin(house=HOUSE), "Aude", "poisoned")
    assert state(passing(fight, 5)["Aude"]) == (34, 10)


def test_a_fall_and_a_poison_keep_their_own_timers():
    fight = turn(begin(coated(aude()), bran(), house=HOUSE), "armed", "Bran", location="legs")
    held = [passing(fight, n)["Bran"].conditions for n in (1, 2, 5)]
    assert held == [{"grounded", "poisoned"}, {"poisoned"}, set()]


# ---- H4


@pytest.mark.parametrize(("screen", "conditions"), [(16, {"poisoned"}), (17, set())])
def test_a_blow_inflicts_only_past_the_screen(screen, conditions):
    wall = bran(armour=Armour(body=Item(defence=screen)))
    done = under(HOUSE, by=coated(aude()), on=wall, force_wound=True, dice={"force": 1})
    assert (done.wound, done.target.conditions) == (1, conditions)


def test_a_floor_does_not_stop_it():
    done = under(HOUSE, by=coated(aude()), on=bran(health=1), location="legs")
    assert state(done.target) == (1, 10, "grounded", "poisoned")


@pytest.mark.parametrize(
    ("kind", "conditions"),
    {
        "armed": {"poisoned"},
        "trick": {"poisoned"},
        "sudden-death": {"poisoned"},
        "shot": {"burning"},
        "throw": {"burning"},
        "natural": set(),
        "knock-down": {"grounded"},
    }.items(),
)
def test_each_attack_inflicts_what_it_is_made_with(kind, conditions):
    weapon, missile = replace(BOW, inflicts="poisoned"), replace(KNIFE, inflicts="burning")
    by, on = aude(weapon=weapon, projectile=missile), bran(health=99)
    assert under(attacks(), kind, by=by, on=on, dice={"effort": 1}).target.conditions == conditions


def test_a_broken_weapon_inflicts_nothing():
    by = aude(weapon=replace(SWORD, durability=0, inflicts="poisoned"))
    done = under(HOUSE, "sudden-death", by=by, on=bran(health=200), dice={"effort": 1})
    assert state(done.target) == (200 - 130, 10)


def test_nobody_who_is_down_receives_one():
    assert state(under(HOUSE, by=coated(aude()), on=comatose(energy=20)).target) == (0, 8, "coma")


def test_an_attack_may_ground_or_disarm():
    for condition in ("grounded", "disarmed"):
        assert under(attacks(inflicts=condition), "trick").target.conditions == {condition}
    assert not under(attacks(inflicts="disarmed"), "trick", on=bran(weapon=None)).target.conditions


def test_a_sheet_cannot_inflict_what_the_rules_lack():
    with pytest.raises(MalformedError, match=r"Aude.*inflicts.*poisoned"):
        begin(coated(aude()), bran())
    with pytest.raises(MalformedError, match=r"Cy.*Venom.*poisoned"):
        overrides.add(begin(), aude(name="Cy", spells=[VENOM]))


# ---- H5


def caster(*others, **changes):
    spells = MEND, WARD, VENOM, Spell("Sting", 3, inflicts="poisoned")
    return begin(aude(spells=spells, **changes), *(others or [bran()]), house=RICH)


def test_a_spell_costs_and_inflicts_past_magic_defence():
    after = turn(caster(), "spell", "Bran", spell="Venom")
    assert (state(after["Aude"]), state(after["Bran"])) == ((40, 8), (39, 10, "poisoned"))
    assert state(turn(caster(), "spell", "Bran", spell="Sting")["Bran"]) == (45, 10)


@pytest.mark.parametrize(("health", "healed"), [(20, 32), (35, 40)])
def test_a_caster_heals_themselves_up_to_the_maximum(health, healed):
    after = turn(caster(health=health, max_health=40), "spell", "Aude", spell="Mend")
    assert (state(after["Aude"]), after.actor.name) == ((healed, 7), "Bran")


def test_healing_ends_adrenaline_and_comes_before_its_cost():
    fight = caster(health=1, max_health=40, energy=0, conditions={"adrenaline"})
    assert state(turn(fight, "spell", "Aude", spell="Mend")["Aude"]) == (1 + 12 - 3, 0)


def test_a_caster_on_adrenaline_is_tested_after_healing_another():
    fight = caster(health=1, conditions={"adrenaline"})
    after = turn(fight, "spell", "Bran", {"own_adrenaline": 42}, spell="Mend")
    assert state(after["Aude"]) == (0, 7, "coma")


@pytest.mark.parametrize("down", ["coma", "unconscious", "risen"])
def test_a_spell_heals_the_fallen_as_the_arbiter_does(down):
    fight = overrides.add(caster(), comatose(name="Cy", conditions={down}, survived=True)).fight
    healed = turn(fight, "spell", "Cy", spell="Mend")["Cy"]
    assert (state(healed), healed.survived) == ((12, 10), None)
    assert healed == overrides.heal(fight, 2, 12).fight["Cy"]


def test_the_dead_are_not_healed():
    fight = overrides.add(caster(), comatose(name="Cy", conditions={"dead"})).fight
    assert refused(fight, "spell", "Cy", spell="Mend") == ("dead", "S6")


def test_a_protection_on_oneself_lasts_two_more_turns():
    fight = turn(caster(), "spell", "Aude", spell="Ward")
    assert [passing(fight, n)["Aude"].conditions for n in (3, 4)] == [{"warded"}, set()]


def test_a_protection_is_no_blow():
    fight = overrides.add(caster(), risen(name="Cy")).fight
    assert turn(fight, "spell", "Cy", spell="Ward")["Cy"].conditions == {"risen", "warded"}


def test_only_a_spell_that_is_no_blow_may_target_its_caster():
    fight = caster(extra("Cy", "b"))
    assert refused(fight, "spell", "Aude", spell="Venom") == ("oneself", "S1")
    assert refused(fight, "knock-down", "Aude") == ("oneself", "S1")


@pytest.mark.parametrize("game", [d100, arena])
def test_a_spell_has_healing_or_damage(game):
    with pytest.raises(MalformedError):
        game.Spell("Both", 3, heal=3)


def test_healing_in_the_arena():
    healer = ana(health=70, max_health=100, spells=[arena.Spell("Mend", heal=20)])
    fight = duel(healer, bo(health=90, max_health=100))
    assert move(fight, "spell", "Ana", spell="Mend")["Ana"].health == 90
    assert move(fight, "spell", "Bo", spell="Mend")["Bo"].health == 100
    fight = overrides.add(fight, bo(name="Cy", health=0, max_health=9, conditions={"ko"})).fight
    assert refused(fight, "spell", "Cy", spell="Mend") == ("ko", "A8")


# ---- As people type them


def played(turns, bran="", key="rush"):
    """Aude, then Bran. Her fists do 10, and the poison takes 2 for 2 turns."""
    return parse_scenario(f"""
        system = "sarkad"
        house.conditions = [{{key = "poisoned", name = "Poisoned", turns = 2, health = 2}}]
        house.attacks = [{{key = "{key}", name = "Rush", like = "natural"}}]
        turns = [{turns}]
        [[fighters]]
        name = "Aude"
        initiative = 80
        health = 40
        energy = 10
        attack = 20
        spells = [{{name = "Éclair", damage = 3, energy = 2}}]
        [[fighters]]
        name = "Bran"
        initiative = 20
        health = 30
        {bran}
    """).play()


def passes(*names):
    return "".join(f'{{actor = "{name}", action = "pass"}},' for name in names)


def test_a_fighter_may_start_with_a_house_condition_which_counts_their_own_turns():
    entries = played(passes("Aude", "Bran") * 3, 'conditions = ["Poisoned"]')
    assert [state(each.fight["Bran"]) for each in entries[1:]] == [
        (30, 0, "poisoned"),
        *[(28, 0, "poisoned")] * 2,
        *[(26, 0)] * 3,
    ]


def test_so_may_a_newcomer():
    joins = '{action = "add", fighter = {name = "Cleo", health = 9, conditions = ["poisoned"]}},'
    entries = played(joins + passes("Aude", "Bran", "Cleo") * 2)
    assert state(entries[-2].fight["Cleo"]) == (7, 0, "poisoned")
    assert state(entries[-1].fight["Cleo"]) == (5, 0)


@pytest.mark.parametrize("key", ["Rue\u0301e", "rush - low", "low_rush"])
def test_a_turn_finds_a_key_that_is_typed_as_in_its_row(key):
    attack = f'{{actor = "Aude", action = "{key}", target = "Bran", dice.attack = 50}}'
    assert played(attack, key=key)[-1].fight["Bran"].health == 20


def test_a_spell_given_other_damage_keeps_its_cost_however_its_accent_is_typed():
    cast = '{actor = "Aude", action = "spell", spell = "E\u0301clair", target = "Bran", damage = 5}'
    fight = played(cast)[-1].fight
    assert (fight["Aude"].energy, fight["Bran"].health) == (8, 25)


def test_single_brackets_are_named_as_the_mistake():
    with pytest.raises(MalformedError) as refusal:
        House(conditions=POISON)
    assert "double brackets" in refusal.value.explain("en")


@pytest.mark.parametrize(("like", "kept"), [("armed", 0), ("throw", 5)])
def test_the_log_keeps_a_distance_only_for_a_ranged_house_attack(like, kept):
    fight = begin(aude(projectile=KNIFE), bran(), house=attacks(like))
    assert log.play(fight, Action("trick", 1, distance=5), {"attack": 1}).action.distance == kept


def test_a_condition_that_the_rules_lack_is_refused_by_each_roll():
    sick = given(begin(house=HOUSE), "Bran", "poisoned")["Bran"]
    with pytest.raises(MalformedError):
        d100.attack_roll(sick, aude(), Action("armed"))
    with pytest.raises(MalformedError):
        d100.defence_roll(sick, "dodge")


def test_a_sheet_without_the_condition_is_drained_no_more():
    fight = given(begin(house=HOUSE), "Bran", "poisoned")
    cured = fight.with_fighter(1, replace(fight["Bran"], conditions=frozenset()))
    assert turn(turn(cured, "pass"), "pass")["Bran"].health == 45


def test_one_exchange_refuses_only_the_unknown_condition_that_it_would_inflict():
    assert strike(on=coated(bran())).wound == strike().wound
    assert strike("natural", by=coated(aude(spells=(VENOM,)))).landed
    with pytest.raises(MalformedError):
        strike(by=coated(aude()), dice={"attack": 1})
