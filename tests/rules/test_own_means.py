"""The default tactic: each fighter uses what is on their own sheet, in both games."""

import random
from dataclasses import replace

import pytest

from houses import HOUSE, RICH
from sarkad import Dice, Rulings, arena, d100
from sarkad.d100 import Armour, Fighter, Item, Projectile, Spell, Weapon
from sarkad.odds import MatchUp, Tactic, duel
from sarkad.odds.captain import Captain
from sarkad.odds.duels import tactic_action
from sarkad.odds.healing import LAST_HEALING_ROUND
from sarkad.odds.omissions import omissions
from sarkad.samples import AUDE, BRAN, BRIGAND, CELIA, LOUP

BOLT, MEND = Spell("Bolt", 25), Spell("Mend", heal=15)
MAGE = Fighter("Mage", 40, energy=10, attack=4, spells=(BOLT,))
THUG = Fighter("Thug", 30, energy=7, attack=16, weapon=Weapon(attack=6))
DAGGER, AXE = Weapon(name="Dagger", attack=3), Weapon(name="Axe", attack=9)
BROKEN = Weapon(name="Sword", attack=12, durability=0)
BOW = replace(CELIA.weapon, name="Bow")
RULES = Rulings()


def opening(*fighters, rulings=RULES):
    dice = {"initiative": [100 - 40 * place for place in range(len(fighters))]}
    return d100.start(fighters, dice, rulings=rulings)[0]


def turn_of(*fighters, plan="own-means", rulings=RULES):
    """The first fighter as they strike, and their action."""
    captain = Captain({fighters[0].side: Tactic(plan)})
    fight = captain.ready(opening(*fighters, rulings=rulings))
    return fight.actor, captain.choose(fight)


def done(*fighters, **options):
    action = turn_of(*fighters, **options)[1]
    return action.spell or action.kind


def wins(fighters, plan, fights=200, rulings=RULES):
    side = fighters[0].side
    tactics = {side: Tactic(plan)} if plan else None
    return MatchUp(fighters, tactics, rulings=rulings, seed=1).run(fights).wins[side] / fights


@pytest.mark.parametrize("plan", [None, "best"])
def test_a_mage_wins_by_casting(plan):
    assert wins([MAGE, THUG], "armed") < 0.1 < 0.95 < wins([MAGE, THUG], plan)


def test_plain_fighters_fight_as_with_armed_attacks():
    # Unarmoured, the thug would hit more often with his fists, and for 8 against 10.
    fighters = [replace(each, side="a") for each in (AUDE, THUG, LOUP)]
    fighters += [replace(each, side="b") for each in (BRAN, BRIGAND)]
    armed = dict.fromkeys("ab", Tactic("armed"))
    assert MatchUp(fighters, seed=1).run(30) == MatchUp(fighters, armed, seed=1).run(30)


def test_on_one_side_the_mage_casts_the_archer_shoots_and_the_thrower_throws():
    thrower = replace(THUG, physique=30, projectile=Projectile(attack=9, range=5))
    assert [done(each, BRAN) for each in (MAGE, CELIA, thrower, AUDE, LOUP)] == [
        *("Bolt", "shot", "throw", "armed", "natural")
    ]


def test_a_spell_gives_way_to_a_sword_against_magic_defence():
    both = replace(AUDE, spells=(BOLT,))
    assert done(both, BRAN) == "Bolt"
    assert done(both, replace(BRAN, magic_defence=24)) == "armed"


def test_of_two_spells_that_finish_the_target_the_cheaper_is_cast():
    mage = replace(MAGE, spells=(Spell("Storm", 30, energy=4), Spell("Spark", 10, energy=1)))
    assert (done(mage, BRAN), done(mage, LOUP)) == ("Storm", "Spark")


@pytest.mark.parametrize(
    ("energy", "health", "cast"),
    [(12, 5, "Storm"), (10, 40, "Storm"), (0, 40, "Spark"), (7, 5, "Spark")],
)
def test_a_spell_is_weighed_against_the_exhaustion_that_it_brings(energy, health, cast):
    spells = Spell("Storm", 20, energy=12), Spell("Spark", 15)
    mage = replace(MAGE, energy=energy, max_energy=12, health=health, spells=spells)
    assert done(mage, THUG) == cast


def test_nobody_casts_a_spell_that_would_fell_them():
    assert done(replace(MAGE, spells=(Spell("Doom", 99, energy=50),)), THUG) == "natural"


def test_a_house_attack_is_made_where_it_does_better():
    # A charge is 10 points less likely to hit, and deals 23 for 17.
    charging = {"rulings": Rulings(house=HOUSE)}
    assert done(AUDE, BRAN, **charging) == "charge"
    assert done(AUDE, LOUP, **charging) == "armed"
    assert done(replace(AUDE, energy=0, health=5), BRAN, **charging) == "armed"


def test_fists_replace_a_weapon_that_cannot_wound():
    # The dagger deals 3 + 10, and a fist 20.
    brute = replace(THUG, attack=40, weapon=DAGGER)
    assert done(brute, replace(AUDE, armour=Armour(body=Item(defence=12)), weapon=None)) == "armed"
    assert done(brute, replace(AUDE, armour=Armour(body=Item(defence=13)))) == "natural"


@pytest.mark.parametrize("plan", ["own-means", "best", "expert"])
def test_a_broken_sword_gives_way_to_a_spare(plan):
    fighter = replace(AUDE, weapon=BROKEN, spare_weapons=(DAGGER, AXE))
    assert Captain({"Aude": Tactic(plan)}).ready(opening(fighter, BRAN)).actor.weapon == AXE


def test_a_named_attack_and_a_disarmed_fighter_draw_nothing():
    fighter = replace(AUDE, weapon=BROKEN, spare_weapons=(AXE,))
    assert turn_of(fighter, BRAN, plan="armed")[0] == fighter
    disarmed = replace(AUDE, weapon=DAGGER, spare_weapons=(AXE,), conditions={"disarmed"})
    assert turn_of(disarmed, BRAN) == (disarmed, d100.Action("pick-up"))


def test_an_archer_draws_her_bow_only_if_she_has_arrows():
    quiver = {"projectile": None, "spare_projectiles": (Projectile(attack=6),)}
    archer = replace(CELIA, weapon=AXE, spare_weapons=(BOW,), **quiver)
    actor, action = turn_of(archer, BRAN)
    assert (actor.weapon, actor.spare_projectiles, action.kind) == (BOW, (), "shot")
    actor, action = turn_of(replace(archer, spare_projectiles=()), BRAN)
    assert (actor.weapon, action.kind) == (AXE, "armed")


def test_a_bow_with_no_arrows_is_a_club_unless_fists_do_better():
    assert done(replace(CELIA, projectile=None), BRAN) == "armed"
    assert done(replace(CELIA, projectile=None, weapon=replace(BOW, attack=1)), BRAN) == "natural"


def test_a_healer_heals_a_friend_at_half_health_if_that_beats_a_blow():
    def action(health, healer=replace(MAGE, spells=(MEND,)), enemy=THUG):  # noqa: B008
        return turn_of(healer, replace(AUDE, side="Mage", health=health), enemy)[1]

    assert (action(20).spell, action(20).target) == ("Mend", 1)
    assert action(21).kind == "natural"
    assert action(20, replace(MAGE, spells=(MEND, BOLT)), BRAN).spell == "Bolt"
    assert action(20, replace(MAGE, spells=(replace(MEND, energy=11),))).kind == "natural"


def test_a_healer_heals_herself_only_if_she_gains_on_the_enemy():
    healer = replace(AUDE, health=10, spells=(MEND,))
    assert done(healer, THUG) == "Mend"
    assert done(healer, replace(THUG, spells=(replace(BOLT, damage=15),))) == "armed"
    assert done(replace(healer, spells=(MEND, BOLT)), replace(THUG, health=5)) == "Bolt"


def test_two_healers_finish_their_fight():
    healer = replace(AUDE, spells=(replace(MEND, heal=40),), energy=999, max_energy=999)
    tally = MatchUp([healer, replace(healer, name="Twin", side="Twin")], seed=1).run(3)
    assert not tally.stalemates and tally.mean_rounds > LAST_HEALING_ROUND


def test_a_condition_is_cast_only_where_it_pays_for_its_turn():
    rich = {"rulings": Rulings(house=RICH)}
    poison, snare = Spell("Poison", inflicts="poisoned"), Spell("Snare", inflicts="grounded")
    # Three turns of poison take 6, where the mage's fists take 2 at most.
    assert done(replace(MAGE, spells=(poison,)), THUG, **rich) == "Poison"
    assert done(replace(AUDE, spells=(poison,)), THUG, **rich) == "charge"
    # One sure blow in two turns beats two that are dodged nine times in ten.
    snarer, eel = replace(AUDE, spells=(snare,)), replace(THUG, defence=20, dexterity=20)
    assert done(snarer, eel) == "Snare"
    assert (
        done(replace(MAGE, spells=(snare, BOLT)), replace(eel, health=99, max_health=99)) == "Bolt"
    )
    assert wins([snarer, eel], None) > wins([snarer, eel], "armed") + 0.2


def test_what_the_default_never_casts_is_said():
    spells = MEND, Spell("Snare", inflicts="grounded"), Spell("Slip", inflicts="disarmed")
    assert omissions([replace(MAGE, spells=spells), THUG], {}, RULES).uncast == ("Slip",)


def _laden(chance, name, side):
    def weapon():
        shoots = chance.choice([None, None, 20])
        return Weapon(attack=chance.randint(1, 12), durability=chance.randint(1, 2), range=shoots)

    spells = (
        Spell("Bolt", chance.randint(5, 14), energy=chance.randint(0, 5)),
        Spell("Mend", heal=chance.randint(5, 20), energy=2),
        Spell("Hex", inflicts=chance.choice(["poisoned", "dazed", "warded", "grounded"])),
    )
    return replace(
        chance.choice([AUDE, BRAN, CELIA]),
        name=name,
        side=side,
        weapon=weapon(),
        spare_weapons=(weapon(), weapon()),
        spare_projectiles=(Projectile(attack=chance.randint(1, 9), range=5),),
        spells=chance.sample(spells, chance.randint(0, 3)),
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_match_up_plays_what_a_new_captain_would_choose_at_each_turn(seed):
    chance, rulings = random.Random(seed), Rulings(house=RICH)
    fighters = [_laden(chance, name, name[0]) for name in ("a1", "a2", "b1", "b2")]
    tactics, turns, winners = {"b": Tactic("best" if seed % 2 else "own-means")}, 0, []
    for number in range(3):
        dice = Dice(f"{seed}/{number}")
        fight = d100.start(fighters, dice, rulings=rulings)[0]
        while not fight.over:
            fight = Captain(tactics).ready(fight)
            assert not Captain(tactics).draws(fight)
            fight, turns = fight.play(Captain(tactics).choose(fight), dice)[0], turns + 1
        winners.append(fight.winner)
    tally = MatchUp(fighters, tactics, rulings=rulings, seed=seed).run(3)
    assert (tally.turns, tally.wins["a"]) == (turns, winners.count("a"))


# ---- The Arena

IGNIS = arena.Spell("Ignis", damage=20)
MAELLE = arena.Fighter("Maëlle", 80, strength=30, weapon=5, endurance=40, dexterity=65, speed=35)
TROLL = arena.Fighter("Troll", 150, strength=50, endurance=69, dexterity=50, speed=15)


def first_action(*fighters):
    return tactic_action(arena.start(fighters)[0], "own-means")


def test_an_arena_fighter_uses_whichever_of_attack_and_spell_does_more():
    caster = replace(MAELLE, spells=(arena.Spell("Spark", damage=5), IGNIS))
    # 65 + 20 − 50 takes 35 a turn, where her attack would cost her 34.
    result = duel([caster, TROLL])
    assert (result.fight.winner, result.rounds) == ("Maëlle", 5)
    assert duel([caster, TROLL], {"Maëlle": "attack"}).fight.winner == "Troll"
    assert first_action(caster, replace(TROLL, endurance=10, dexterity=61)).kind == "attack"


def test_a_stronger_spare_is_drawn_in_the_arena():
    # 30 + 89 − 69 takes 50 a turn.
    armed = replace(MAELLE, spare_weapons=(arena.Weapon("Pin", 1), arena.Weapon("Maul", 89)))
    result = duel([armed, TROLL])
    assert (result.fight.winner, result.rounds, result.bouts[0].damage) == ("Maëlle", 3, 50)
    assert duel([armed, TROLL], {"Maëlle": "attack"}).fight.winner == "Troll"


def test_nobody_takes_a_backlash_by_choice():
    rat = arena.Fighter("Rat", 200, "Troll", endurance=10)
    assert first_action(MAELLE, TROLL, rat) == arena.Action("attack", 2)
    assert first_action(MAELLE, TROLL).kind == "dodge"
    assert first_action(replace(MAELLE, dexterity=49), TROLL).kind == "guard"
    assert first_action(replace(MAELLE, weapon=39), TROLL) == arena.Action("attack", 1)
    result = duel([MAELLE, TROLL])
    assert result.is_stalemate and result.fight["Maëlle"].health == 80


def test_an_arena_healer_heals_when_she_gains_on_the_enemy_and_the_fight_still_ends():
    # She deals 5 a turn for 30 rounds, and takes 10.
    troll = replace(TROLL, endurance=30)

    def healer(points):
        return replace(MAELLE, spells=(arena.Spell("Cure", heal=points),))

    assert duel([healer(40), troll]).fight.winner == "Maëlle"
    assert duel([healer(10), troll])[1:] == duel([MAELLE, troll])[1:]
    assert not duel([healer(40), replace(troll, spells=healer(75).spells)]).is_stalemate
