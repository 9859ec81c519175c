"""Repeats, the adviser, tactics and the Arena's solver, under house rules."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from random import Random

import pytest

from houses import HOUSE, MEND, RICH, VENOM, WARD, coated, equipped, random_tables
from rules.builders import BARE, BOW, KNIFE, ana, aude, begin, bo, bran, extra
from rules.test_creatures import opened, pack
from sarkad import Dice, Rulings, SarkadError, arena, d100, odds, overrides
from sarkad.core.house import House
from sarkad.core.order import Timer
from sarkad.core.work import finish
from sarkad.creatures import next_turn
from sarkad.d100 import Action, Armour, Item
from sarkad.files.saves import parse_save, write_save
from sarkad.odds.captain import Captain
from sarkad.odds.omissions import omissions
from sarkad.odds.repertoire import strongest_spell
from sarkad.odds.solver.best_play import best_action

RULES = Rulings(house=RICH)


def face(first, last, **effects):
    return {"key": f"f{first}", "name": "Face", "from": first, "to": last, **effects}


def condition(key, turns, **effects):
    return {"key": key, "name": key, "turns": turns, **effects}


# ---- Repeats


def plainly(fight, action, repeats):
    """`down_within` with no shortcut: every state of the real fight, turn by turn."""
    attacker, target = fight.active, action.target

    @cache
    def outcomes(fight):
        if "disarmed" in fight.actor.conditions:
            turns = [Action("pick-up")]
        elif fight.active != attacker:
            turns = [Action("pass")]
        else:
            turns = [replace(action, defence=d) for d in (action.defence, "endure", "none")]
        turn = next(each for each in turns if not fight.refusal(each))
        return odds.turn_odds(fight, turn).distribution(lambda after: after).items()

    @cache
    def down(fight, left):
        if fight.fighters[target].is_down:
            return 1
        if fight.fighters[attacker].is_down or (fight.active == attacker and not left):
            return 0
        left -= fight.active == attacker
        return sum(chance * down(after, left) for after, chance in outcomes(fight))

    return [down(fight, count) for count in range(1, repeats + 1)]


@pytest.mark.parametrize("seed", range(40))
def test_repeats_equal_a_plain_exploration_under_random_houses(seed):
    chance = Random(seed)
    house = House(**random_tables(chance))

    def weakened(fighter, most):
        fighter = replace(fighter, health=chance.randint(2, most), energy=chance.randint(0, 5))
        return equipped(replace(fighter, extra=chance.random() < 0.2), house, chance)

    archer = aude(weapon=BOW, projectile=KNIFE)
    fighters = [weakened(archer, 12), weakened(bran(), 24), weakened(extra("Cy", "Bran"), 9)]
    fight = begin(*fighters[: chance.choice([2, 2, 3])], house=house)
    for number, fighter in enumerate(fight.fighters):
        for row in (each for each in house.conditions if chance.random() < 0.4):
            fighter = fighter.given(row.key, Timer(number, row.turns))
        fight = fight.with_fighter(number, fighter)
    kind = chance.choice(
        ["natural", "armed", "spell", "knock-down", *[a.key for a in house.attacks] * 2]
    )
    action = Action.lenient(kind, 1, spell=chance.choice(["Bolt", "Hex"]))
    for choice in (
        {"defence": chance.choice(["dodge", "endure"])},
        {"location": chance.choice(["body", "body", "arms", "legs"])},
    ):
        action = action if fight.refusal(other := replace(action, **choice)) else other
    assert odds.down_within(fight, action, 3) == plainly(fight, action, 3)


def test_a_forced_wound_and_a_poison_both_tire_the_attacker():
    house = House(faces=[face(1, 30, suffers="sick")], conditions=[condition("sick", 2, health=3)])
    plate = Armour(body=Item(defence=50))
    fight = begin(aude(health=6, energy=2), bran(health=2, armour=plate), house=house)
    action = Action("armed", 1, force_wound=True)
    assert odds.down_within(fight, action, 4) == plainly(fight, action, 4)


def test_a_fumble_costs_one_of_the_repeats():
    house = House(faces=[face(1, 50, result="miss", suffers="disarmed")])
    fight = begin(aude(), bran(health=1, extra=True), house=house)
    # Every other face hits. After a fumble, the second turn picks the sword up.
    half = Fraction(1, 2)
    assert odds.down_within(fight, Action("armed", 1), 3) == [half, half, half + half * half]


def test_a_target_falls_to_poison_on_their_own_turn():
    fight = begin(aude(spells=(VENOM,)), bran(health=8, extra=True), house=HOUSE)
    # 9 − 3 leaves 2, which the poison takes.
    assert odds.down_within(fight, Action("spell", 1, spell="Venom"), 1) == [1]


def test_a_spell_that_exhausts_its_caster_is_not_repeated():
    caster = aude(health=3, energy=0, extra=True)
    fight = begin(caster, bran(health=10, extra=True))
    assert odds.down_within(fight, Action("spell", 1, damage=8, energy=3), 3) == [0, 0, 0]
    assert odds.down_within(fight, Action("spell", 1, damage=8, energy=2), 3) == [0, 1, 1]


def test_a_spell_on_oneself_has_no_repeats():
    with pytest.raises(SarkadError):
        odds.down_within(begin(aude(spells=(MEND,)), bran()), Action("spell", 0, spell="Mend"))


# ---- The adviser


def ranked(attacker, like=None):
    ranking = odds.Adviser(attacker, bran(), RULES).attacks(like=like)
    return {(each.action.kind, each.action.location): each for each in ranking}


def test_the_adviser_weighs_a_house_attack_with_its_figures():
    charge = odds.Adviser(aude(), bran(), Rulings(house=HOUSE)).weigh(Action("charge"))
    # +24 hits on 26 or more, for 23 − 5. Five faces double it: 46 − 5.
    assert (charge.wound, charge.attacker_cost) == (Fraction(70 * 18 + 5 * 41, 100), 2)
    assert ("charge", "legs") in ranked(aude())
    assert ("aimed-shot", "body") not in ranked(aude())


def test_the_adviser_ranks_only_a_spell_that_harms():
    hex_ = d100.Spell("Hex", energy=4, inflicts="dazed")
    caster = aude(spells=(MEND, WARD, VENOM, hex_))
    advice = {
        each.name: ranked(caster, Action("spell", spell=each.name)).get(("spell", "body"))
        for each in caster.spells
    }
    assert advice["Mend"] is advice["Ward"] is None
    assert advice["Venom"][1:4] == (6, 1, 2)
    assert advice["Hex"][1:4] == (0, 1, 4)


def test_the_strongest_spell_is_a_blow_with_all_its_figures():
    assert strongest_spell(aude(spells=(MEND, WARD))) is None
    spell = strongest_spell(aude(spells=(MEND, d100.Spell("Dart", 9), VENOM)))
    assert spell == Action("spell", spell="Venom", damage=9, energy=2, inflicts="poisoned")


# ---- Tactics and match-ups


def chosen(fight, plan):
    return Captain({"Aude": odds.Tactic(plan)}).choose(fight)


def test_tactics_make_house_attacks():
    mighty = {"key": "best", "name": "Mighty", "like": "armed", "roll": 90, "damage": 200}
    feint = {"key": "feint", "name": "Feint", "like": "natural"}
    fight = begin(house=House(attacks=[mighty, feint]))
    assert chosen(fight, "best").kind == chosen(fight, "house:best").kind == "best"
    assert str(chosen(fight, "house:feint").kind.name) == "Feint"
    assert chosen(begin(house=RICH), "house:aimed-shot").kind == "armed"  # she has no bow
    assert chosen(begin(aude(spells=(MEND,)), bran()), "spell").kind == "armed"


def test_a_match_up_refuses_a_house_attack_that_its_rules_lack():
    with pytest.raises(SarkadError, match="house:charge"):
        odds.MatchUp([aude(), bran()], {"Aude": odds.Tactic("house:charge")})


@pytest.mark.parametrize("seed", range(8))
def test_a_captain_remembers_only_what_a_new_one_would_choose(seed):
    chance = Random(seed)
    house = House(**random_tables(chance))
    fighters = [equipped(each, house, chance) for each in (aude(), bran())]
    tactics = {"Aude": odds.Tactic("best"), "Bran": odds.Tactic(chance.choice(["spell", "armed"]))}
    captain = Captain(tactics)
    for number in range(3):
        fight, dice = begin(*fighters, house=house), Dice(number)
        for _turn in range(12):
            if not fight.over:
                action = captain.choose(fight)
                assert action == Captain(tactics).choose(fight)
                fight = fight.play(action, dice)[0]


def knights(count=1):
    """No blow of theirs gets through, nothing wears, and nobody spends energy on a defence."""
    knight = aude(armour=Armour(body=Item(defence=99)), weapon=d100.Weapon(), health=4, extra=True)
    return [replace(knight, name=f"{s}{n}", side=s) for s in "ab" for n in range(count)]


def played(fighters, **house):
    tactics = dict.fromkeys("ab", odds.Tactic(defence="none"))
    return odds.MatchUp(fighters, tactics, rulings=Rulings(house=house), seed=1).run(5)


@pytest.mark.parametrize("count", [1, 6])
def test_fumbles_that_hurt_nobody_are_soon_a_stalemate(count):
    tally = played(knights(count), faces=[face(1, 30, suffers="disarmed")])
    assert (tally.stalemates, tally.turns < 100 * count) == (5, True)


def test_a_rare_poison_is_no_stalemate():
    sick = condition("sick", 2, health=2)
    assert not played(knights(), faces=[face(1, 1, suffers="sick")], conditions=[sick]).stalemates


def test_a_fumble_that_lays_one_open_is_no_stalemate():
    fighters = [replace(each, armour=BARE, attack=8) for each in knights()]
    # Only the automatic success against one who is disarmed can hit.
    faces = [face(1, 1, result="miss", suffers="disarmed"), face(2, 100, result="miss")]
    assert not played(fighters, faces=faces).stalemates


def test_a_long_penalty_is_no_stalemate():
    blind = condition("blind", 30, attack_roll=-500)
    one, other = (replace(each, armour=BARE, attack=8) for each in knights())
    fighters = [coated(one, "blind"), coated(other, "blind")]
    faces = [face(100, 100, result="miss")]
    assert not played(fighters, faces=faces, conditions=[blind]).stalemates


def test_a_named_attack_casts_no_spell_that_does_no_damage():
    fighters = aude(spells=(MEND, VENOM, WARD)), bran(spells=(replace(MEND, name="Cure"),))
    tactics = {"Aude": odds.Tactic("armed"), "Bran": odds.Tactic("expert")}
    assert omissions(fighters, tactics, RULES).uncast == ("Mend", "Ward")


# ---- The Arena


def cure(points):
    return (arena.Spell("Cure", heal=points),)


def test_an_arena_tactic_never_heals_the_enemy():
    assert (
        odds.duel([ana(spells=cure(50)), bo()], {"Ana": "spell"})[1:]
        == odds.duel([ana(), bo()], {"Ana": "attack"})[1:]
    )


def forced_winner(fighters):
    """The side that can force a win, by trying every action in every state of the real fight."""
    first = arena.start(fighters)[0]
    moves, states = {}, [first]
    for fight in states:
        if fight not in moves:
            own, other = fight.active, 1 - fight.active
            actions = [arena.Action("attack", other), *map(arena.Action, ("dodge", "guard"))]
            actions += [arena.Action("spell", own, spell=s.name) for s in fight.actor.spells]
            after = () if fight.over else (fight.play(each)[0] for each in actions)
            moves[fight] = [replace(f, turns=f.turns._replace(round=1)) for f in after]
            states += moves[fight]
    won, known = {fight: fight.winner for fight in moves if fight.over}, 0
    while known < len(won):
        known = len(won)
        for fight in moves.keys() - won.keys():
            ends = {won.get(after) for after in moves[fight]}
            if fight.actor.side in ends or (len(ends) == 1 and None not in ends):
                won[fight] = fight.actor.side if fight.actor.side in ends else ends.pop()
    return won.get(first)


def test_the_solver_heals_as_a_search_of_every_action_does():
    changed = Counter()
    for seed in range(12):
        chance = Random(seed)

        def drawn(build, chance=chance):
            return build(
                health=10 * chance.randint(3, 7),
                strength=10 * chance.randint(3, 4),
                weapon=0,
                endurance=10,
                dexterity=0,
                spells=cure(10 * chance.randint(1, 4)) if chance.random() < 0.7 else (),
            )

        pair = [drawn(ana), drawn(bo)]
        solution = odds.solve(pair)
        assert solution.exact
        winner = solution.line[-1].fight.winner
        assert winner == forced_winner(pair)
        plain = odds.solve([replace(each, spells=()) for each in pair])
        changed[winner != plain.line[-1].fight.winner] += 1
    assert changed[True]


def test_an_expert_creature_heals_itself():
    hurt = ana(health=5, max_health=100, strength=46, dexterity=0, spells=cure(90))
    fight = arena.start([bo(name="Cy", side="Bo"), bo(strength=70, health=3), hurt])[0]
    assert finish(best_action(fight, 1)) == arena.Action("spell", 2, spell="Cure")


# ---- The table's creatures


def test_a_save_keeps_a_house_tactic_even_once_the_rules_have_lost_it():
    record = opened(*pack(aude(), 1), bran(), rulings=RULES, attack="house:charge")
    record = parse_save(write_save(record))
    assert next_turn(record).action.kind == "charge"
    record = parse_save(write_save(record.then(overrides.set_rulings(record.fight, Rulings()))))
    assert (record.crowd.attack, next_turn(record).action.kind) == ("house:charge", "armed")


def test_an_expert_creature_casts_a_spell_on_itself():
    hurt = aude(health=3, max_health=40, spells=(d100.Spell("Mend", heal=40),))
    wolf = extra("Wolf", "Wild", health=60, attack=10)
    record = opened(*pack(hurt, 1), wolf, attack="expert")
    turn = next_turn(record)
    assert (turn.action.spell, turn.action.target, turn.defences) == ("Mend", 0, ())
    tactics = {"Aude": odds.Tactic("expert")}
    assert odds.MatchUp([hurt, wolf], tactics).run(2).fights == 2
