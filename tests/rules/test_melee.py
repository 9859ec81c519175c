"""The simulation's remembered turns and choices, against `fight.play` and the adviser."""

import random
from dataclasses import replace

import pytest

from houses import HOUSE, MEND, coated, equipped, random_tables
from sarkad import SWITCHES, Dice, House, Rulings, d100, odds
from sarkad.core.frozen import evolve
from sarkad.d100 import Armour, Fighter, Item, Projectile, Weapon
from sarkad.d100.blows import Blow
from sarkad.odds import captain as captains
from sarkad.odds import explore, forms
from sarkad.odds.captain import Captain
from sarkad.odds.healing import needs_help
from sarkad.odds.repertoire import Profile, Repertoire
from sarkad.odds.tactics import EXPERT, GUARDS, plans
from sarkad.odds.weighing import hardest
from sarkad.samples import AUDE, BRAN, BRIGAND

STATS = ("attack", "defence", "dexterity", "speed", "physique", "courage")


def any_rules(chance):
    house = House(**random_tables(chance)) if chance.random() < 0.6 else House()
    return Rulings(house=house, **{key: chance.choice(v) for key, v in SWITCHES.items()})


def anyone(chance, house):
    def maybe(thing):
        return thing if chance.random() < 0.6 else None

    def figures():
        return {"defence": chance.randint(0, 6), "durability": chance.choice([None, 0, 1, 2, 5])}

    def weapon():
        kind = chance.choice(["weapon", "sword", "object"])
        return Weapon(attack=chance.randint(0, 15), kind=kind, range=maybe(20), **figures())

    fighter = Fighter(
        "?",
        chance.choice([1, 5, 12, 30]),
        energy=chance.choice([0, 3, 10]),
        extra=chance.random() < 0.2,
        conditions=chance.choice([set()] * 12 + [{"bound"}, {"stance"}, {"disarmed"}]),
        weapon=maybe(weapon()),
        spare_weapons=(weapon(),) * (chance.random() < 0.3),
        projectile=maybe(Projectile(attack=chance.randint(0, 8), range=maybe(5))),
        shield=maybe(Item(**figures())),
        armour=Armour(**{at: maybe(Item(**figures())) for at in ("head", "body", "arms", "legs")}),
        **{stat: chance.randint(0, 25) for stat in STATS},
    )
    return equipped(fighter, house, chance) if chance.random() < 0.4 else fighter


def line_up(chance):
    """Two or three sides, with some clones; their tactics; and the rules."""
    rulings, sides = any_rules(chance), chance.choice(["ab", "abb", "aabbb", "abbccc"])
    sheets = [anyone(chance, rulings.house) for _ in range(4)]
    fighters = [replace(chance.choice(sheets), name=f"{n}", side=s) for n, s in enumerate(sides)]
    plain = [each for each in plans(rulings) if each != EXPERT]
    guards = ["best", "best", *GUARDS]
    tactics = {side: odds.Tactic(chance.choice(plain), chance.choice(guards)) for side in sides}
    return fighters, tactics, rulings


def begun(fighters, rulings, ambush, dice):
    fight = d100.start(fighters, dice, ambush=ambush, rulings=rulings)[0]
    for courage in (d100.Action("courage", side=side) for side in fight.sides):
        fight = fight if fight.refusal(courage) else fight.play(courage, dice)[0]
    return fight


def stepless(impacts):
    return [(impact._replace(steps=()), chance) for impact, chance in impacts]


def nameless(fighters):
    return [evolve(each, name="") for each in fighters]


def play_both_ways(fighters, tactics, rulings, chance):
    captain = Captain(tactics)
    for number in range(3):
        slow, quick, ambush = Dice(number), Dice(number), chance.choice([None, fighters[1].side])
        fight = begun(fighters, rulings, ambush, slow)
        melee = captain.melee(begun(fighters, rulings, ambush, quick))
        while not fight.over and fight.turns.round < 9:
            assert (melee.active, melee.round) == (fight.active, fight.turns.round)
            # A new captain has nothing to remember.
            fight = Captain(tactics).ready(fight)
            fight = fight.play(Captain(tactics).choose(fight), slow)[0]
            captain.arm(melee)
            target, move = captain.move(melee)
            melee.play(target, *move, quick)
            assert nameless(melee.fight().fighters) == nameless(fight.fighters)
            assert melee.over == fight.over
        assert not fight.over or melee.winner == fight.winner


@pytest.mark.parametrize("seed", range(40))
def test_a_melee_plays_each_turn_as_the_fight_does(seed):
    chance = random.Random(seed)
    play_both_ways(*line_up(chance), chance)


def test_a_melee_plays_the_experts_turns_as_the_fight_does():
    fighters = coated(BRIGAND), replace(coated(AUDE), health=12, spells=(MEND,))
    play_both_ways(fighters, {"Aude": odds.Tactic(EXPERT)}, Rulings(house=HOUSE), random.Random(1))


@pytest.mark.parametrize("seed", range(10))
def test_a_match_up_plays_the_same_with_no_room_to_remember(seed, monkeypatch):
    fighters, tactics, rulings = line_up(random.Random(seed))
    roomy = odds.MatchUp(fighters, tactics, rulings=rulings, seed=seed).run(4)
    for module in (forms, captains):
        for name in (each for each in vars(module) if each.startswith("MOST_")):
            monkeypatch.setattr(module, name, 3)
    assert odds.MatchUp(fighters, tactics, rulings=rulings, seed=seed).run(4) == roomy


@pytest.mark.parametrize("seed", range(12))
def test_profiles_give_every_pair_its_own_odds_and_the_advisers_choice(seed):
    chance = random.Random(seed)
    rulings = any_rules(chance)
    attacker = evolve(anyone(chance, rulings.house), conditions=frozenset(), spells=())
    profile = Profile(attacker, rulings)
    for _target in range(3):
        target, extra = anyone(chance, rulings.house), chance.choice([0, 2])
        repertoire = Repertoire(profile, target, rulings, extra)
        for blow in (each for attack in repertoire.attacks() for each in repertoire.blows(attack)):
            plain = Blow(attacker, target, blow.action, rulings, extra)
            exact = explore(lambda dice, plain=plain: plain.impact(plain.throw(dice)))
            assert stepless(blow.odds) == stepless(exact)
        dice = {"effort": 1, "adrenaline": 100, "own_adrenaline": 100}
        best = odds.Adviser(attacker, target, rulings, extra, dice).attacks()[0]
        assert hardest(repertoire, target, repertoire.attacks()).action == best.action


def test_the_target_is_the_weakest_enemy_standing_and_the_first_of_equals():
    cast = [("a", 40, set()), ("a", 1, set()), ("b", 2, {"coma"}), ("c", 9, set())]
    cast += [("b", 7, set()), ("c", 7, set()), ("b", 1, {"dead"})]
    fighters = [
        replace(BRIGAND, name=f"{n}", side=side, health=health, max_health=40, conditions=state)
        for n, (side, health, state) in enumerate(cast)
    ]
    fight = d100.start(fighters, {"initiative": [100] + [1] * 6})[0]
    targets = []
    for _enemy in range(4):
        targets.append(target := Captain({}).choose(fight).target)
        fight = fight.with_fighter(target, fight.fighters[target].having("dead").without("coma"))
    assert targets == [4, 5, 3, 2]


def test_a_melee_keeps_count_of_who_stands_and_who_needs_help():
    fighters = [replace(BRIGAND, name=f"{n}", side="abc"[n % 3]) for n in range(9)]
    captain, dice = Captain({}), Dice(1)
    melee = captain.melee(d100.start(fighters, dice)[0])
    while not melee.over:
        fight = melee.fight()
        side, everyone = fight.actor.side, list(enumerate(fight.fighters))
        in_need = [(n, f) for n, f in everyone if f.side == side and needs_help(f)]
        assert list(melee.friends_in_need()) == in_need
        assert melee.foes() == sum(f.side != side and f.is_standing for _n, f in everyone)
        target, move = captain.move(melee)
        melee.play(target, *move, dice)


def test_a_fight_against_the_dead_is_won_at_once():
    tally = odds.MatchUp([replace(BRAN, conditions={"dead"}), AUDE]).run(4)
    assert (tally.wins, tally.turns) == ({"Aude": 4}, 4)


def test_a_stalemate_among_200_is_given_up_after_four_rounds():
    wall = Armour(body=Item(defence=200))
    fighters = [
        replace(AUDE, name=f"{n}", side="ab"[n % 2], armour=wall, weapon=Weapon(attack=n % 50))
        for n in range(200)
    ]
    tally = odds.MatchUp(fighters, dict.fromkeys("ab", odds.Tactic("armed", "none"))).run(1)
    assert (tally.stalemates, tally.turns) == (1, 800)
