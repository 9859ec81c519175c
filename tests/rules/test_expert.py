"""The Sarkad expert, against duels that are solved by brute force through the engine alone."""

from dataclasses import replace
from functools import cache

import pytest

from sarkad import Dice, MalformedError, Rulings, d100, odds, speaking
from sarkad.core.order import TurnOrder
from sarkad.core.rulings import DEFAULT_RULINGS
from sarkad.core.work import Work, finish
from sarkad.d100 import Action, Armour, Fighter, Item, Weapon
from sarkad.d100.legality import defence_options
from sarkad.odds.captain import Captain
from sarkad.odds.expert import Duellist
from sarkad.odds.expert.lanes import ONE, Lanes, Mix
from sarkad.odds.regrets import costliest
from sarkad.odds.tactics import defended
from sarkad.samples import AUDE, BRAN, LOUP
from sarkad.text import advice

EXPERT = odds.Tactic("expert")
ROLLED = Rulings(trapped_sudden_death="rolled")
STANCES = (3, 10, 18)  # three faces stand for the d20, to keep the brute force small


@pytest.fixture(autouse=True)
def in_english():
    with speaking("en"):
        yield


def facing(first, second, rulings=DEFAULT_RULINGS):
    return d100.Fight((first, second), TurnOrder((0, 1), (0, 1)), rulings)


def choices(fight):
    """Each thing that the actor can do, as a list of defences, each a list of forcing or not."""
    for kind in ("survive", "pick-up"):
        if not fight.refusal(Action(kind)):
            return [[[Action(kind)]]]
    found = [[[Action(kind)]] for kind in ("stance", "pass")]
    for kind in (each for each in d100.ATTACKS if each != "spell"):
        for location in d100.LOCATIONS:
            if not fight.refusal(attack := Action(kind, 1 - fight.active, location=location)):
                legal = [each for each in defence_options(attack) if not fight.refusal(each)]
                forcing = (False, True) if attack.struck else (False,)
                found.append([[replace(each, force_wound=f) for f in forcing] for each in legal])
    return found


class BruteForce:
    """Every state of a duel, with no reduction. Values are the first fighter's."""

    def __init__(self, start):
        self.fights, self.numbers, self.moves = [start], {start: 0}, []
        for fight in self.fights:
            listed = [] if fight.over else choices(fight)
            self.moves.append([[{a: self.after(fight, a) for a in d} for d in c] for c in listed])

    def after(self, fight, action):
        shares = {}
        for face in STANCES if action.kind == "stance" else STANCES[:1]:
            for then, chance in odds.turn_odds(fight, action, {"stance": face}):
                order = (then.active, 1 - then.active)
                then = replace(then, turns=TurnOrder((0, 1), order[: 2 - then.active]))
                if (number := self.numbers.setdefault(then, len(self.fights))) == len(self.fights):
                    self.fights.append(then)
                share = float(chance) / (len(STANCES) if action.kind == "stance" else 1)
                shares[number] = shares.get(number, 0) + share
        return tuple(shares.items())

    def value(self, moves):
        first = self.fights[0].fighters[0].side
        values = [0.5 if not f.winner else float(f.winner == first) for f in self.fights]
        for _sweep in range(60):
            for number in reversed(range(len(values))):
                if moves[number]:
                    own, other = (min, max) if self.fights[number].active else (max, min)
                    values[number] = own(
                        other(own(sum(values[n] * p for n, p in to) for to in d) for d in choice)
                        for choice in moves[number]
                    )
        return values[0]

    def plain(self, moves):
        return [[{frozenset(d.values()) for d in choice} for choice in each] for each in moves]

    def best(self):
        return self.value(self.plain(self.moves))

    def with_expert(self):
        """The first fighter does as the expert says, and the second knows it."""
        return self.value(self.plain(map(self.narrowed, self.fights, self.moves)))

    def narrowed(self, fight, moves):
        if len(moves) < 2:
            return moves
        expert = Duellist.at(fight, 1 - fight.active)

        def action(choice):
            return next(iter(choice[0]))

        if fight.active == 0:
            best = expert.attacks()[0].action
            (choice,) = [
                c
                for c in moves
                if (action(c).kind, action(c).location) == (best.kind, best.location)
            ]
            if best.kind not in d100.ATTACKS:
                return [choice]
            return [[{0: d[expert.completed(next(iter(d)))]} for d in choice]]

        def guarded(choice):
            best = replace(expert.defences(action(choice))[0].action, force_wound=False)
            return [d for d in choice if best in d]

        return [guarded(c) if action(c).kind in d100.ATTACKS else c for c in moves]


SMALL = {
    "fists and a club": (
        Fighter("A", 3, attack=2, defence=20, dexterity=10, physique=30),
        Fighter("B", 2, energy=1, attack=4, dexterity=25, extra=True, weapon=Weapon(attack=1)),
        Rulings(),
    ),
    "armour that holds": (
        Fighter("A", 2, energy=1, attack=2, dexterity=20, extra=True),
        Fighter("B", 2, attack=2, courage=10, extra=True, armour=Armour(body=Item(defence=2))),
        ROLLED,
    ),
    "a sword about to break": (
        Fighter(
            "A", 2, courage=30, extra=True, weapon=Weapon(kind="sword", attack=2, durability=1)
        ),
        Fighter("B", 3, attack=2, defence=10, extra=True),
        ROLLED,
    ),
}


@cache
def brute_force(name):
    return BruteForce(facing(*SMALL[name]))


@pytest.mark.slow
@pytest.mark.parametrize("name", SMALL)
def test_it_gives_up_at_most_two_points_where_the_duel_can_be_solved(name):
    solved = brute_force(name)
    best = solved.best()
    assert 0.05 < best < 0.95
    assert best - solved.with_expert() <= 0.02
    expert = odds.Expert(*SMALL[name])
    assert expert.attacks()[0].chance == pytest.approx(best, abs=expert.margin)


@pytest.mark.slow
def test_the_brute_force_can_tell_a_poor_player():
    solved = brute_force("a sword about to break")
    idle = [m[:1] if f.active == 0 else m for f, m in zip(solved.fights, solved.moves, strict=True)]
    assert solved.best() - solved.value(solved.plain(idle)) > 0.1


def test_it_goes_for_the_legs_then_for_the_sudden_death_that_they_set_up():
    first = odds.Expert(AUDE, BRAN).attacks()[0]
    assert (first.action.kind, first.action.location) == ("armed", "legs")
    assert advice.attack_reason(first) == "Sets up a certain sudden death."
    second = odds.Expert(AUDE, BRAN.having("grounded")).attacks()[0]
    assert second.action.kind == "sudden-death"
    # 72 damage always lands, and Bran's adrenaline test is d100 + 9 or 10 against 50.
    assert 0.39 <= second.falls <= 0.40
    assert second.chance > first.chance


def test_a_row_can_be_checked_by_hand():
    outlook = odds.Expert(AUDE, BRAN).outlook(Action("armed", defence="dodge"))
    assert dict(advice.facts(outlook.blow)) == {
        "Chance to hit": "85% (d100 + 34 ≥ 50)",  # 22 + 12
        "Chance to defend": "62% (d100 + 11 ≥ 50)",  # 8 + 14 − 11
        "Damage": "17, less a screen of 5",
        "Chance of getting through": "32.3%",
    }


def test_it_forces_the_wound_that_alone_can_win():
    plate = Armour(**dict.fromkeys(("head", "body", "arms", "legs"), Item(defence=99)))
    knight = Fighter("Knight", 1, extra=True, armour=plate, conditions={"bound"})
    best = odds.Expert(Fighter("A", 9, energy=6, attack=10), knight).attacks()[0]
    assert best.action.force_wound and best.chance > 0.99
    assert "forced" in advice.attack_reason(best._replace(falls=0))


def test_it_follows_the_rulings_and_the_house_numbers():
    def chance(rulings):
        return odds.Expert(LOUP, replace(LOUP, name="B").having("grounded"), rulings).outlook(
            Action("sudden-death")
        )

    assert chance(Rulings()).blow.attack is None
    assert chance(ROLLED).chance < chance(Rulings()).chance
    harder = replace(ROLLED, numbers={"sudden_death_threshold": 101})
    assert chance(harder).falls == 0


@pytest.mark.slow
def test_a_state_that_play_cannot_reach_is_planned_for():
    healed = replace(LOUP.having("adrenaline"), name="B", health=7)
    assert (
        odds.Expert(LOUP, healed).attacks()[0].chance
        > odds.Expert(healed, LOUP).attacks()[0].chance
    )


def test_nobody_is_advised_about_someone_who_is_out():
    with pytest.raises(MalformedError, match="Bran is out of the fight"):
        odds.Expert(AUDE, replace(BRAN, health=0, conditions={"dead"}))


@pytest.mark.slow
@pytest.mark.parametrize("other", ["best", "leg-then-sudden-death"])
@pytest.mark.parametrize("rulings", [Rulings(), ROLLED])
def test_it_is_no_worse_than_a_plain_tactic_in_a_mirror(other, rulings):
    twins = [replace(AUDE, name=side, side=side) for side in "ab"]
    tactics = {"a": EXPERT, "b": odds.Tactic(other)}
    tally = odds.MatchUp(twins, tactics, rulings=rulings, seed=1).run(300)
    assert tally.win_rate("a").value > 0.45 and not tally.stalemates


def test_it_plays_a_crowd_legally_and_the_same_whatever_it_has_planned_before():
    wolves = [
        replace(LOUP, name=f"{s}{n}", side=s) for s, size in ("a2", "b3") for n in range(int(size))
    ]
    captain, dice = Captain(dict.fromkeys("ab", EXPERT)), Dice(3)
    fight = d100.start(wolves, dice, ambush="a")[0]
    while not fight.over:
        action = captain.choose(fight)
        assert action == Captain(captain.tactics).choose(fight)
        fight = fight.play(action, dice)[0]


def test_it_meets_a_spell_that_does_nothing():
    fight = facing(replace(LOUP, spells=(d100.Spell("Fizzle"),)), replace(LOUP, name="B", side="B"))
    action = Captain({"Loup": odds.Tactic("spell"), "B": EXPERT}).choose(fight)
    assert action == defended(fight, 1, action, EXPERT) == Action("spell", 1, spell="Fizzle")


def test_the_costliest_turn_is_the_one_that_let_a_sure_kill_go():
    downed = facing(AUDE, BRAN.having("grounded"))
    turns = [
        (facing(AUDE, BRAN), Action("armed", 1, location="legs")),
        (downed, Action("pass")),
        (facing(AUDE, BRAN), Action("armed", 1)),
    ]
    regret = finish(costliest(turns, 0))
    assert (regret.played.action.kind, regret.best.action.kind) == ("pass", "sudden-death")
    assert finish(costliest(turns[:1], 0)) is None


def test_a_pass_is_reviewed_without_the_help_of_a_stance():
    # One blow ends it. B cannot miss, and A dodges on 50 or more, then casts.
    mage = Fighter("A", 1, energy=10, extra=True, spells=(d100.Spell("Bolt", 10),))
    fight = facing(mage, Fighter("B", 1, energy=10, attack=20, extra=True))
    regret = finish(costliest([(fight, Action("pass"))], 0))
    assert (regret.played.most, regret.best.least) == pytest.approx((0.51, 1))


def test_lanes_do_not_spill_into_each_other():
    lanes, first, second = Lanes(3), [ONE, 0, 7], [0, ONE, 9]
    rows = [lanes.row(first), lanes.row(second)]
    assert list(lanes.flat([lanes.higher(*rows), lanes.lower(*rows)])) == [ONE, ONE, 9, 0, 0, 7]
    mixed = lanes.rescaled(Mix({0: 0.25, 1: 0.75}).of(rows))
    assert list(lanes.flat([mixed])) == [ONE // 4, 3 * ONE // 4, 9]  # 8.5 rounds up


def test_work_that_was_interrupted_starts_again():
    interrupts = [KeyboardInterrupt]

    def stages():
        yield 0.5
        if interrupts:
            raise interrupts.pop()
        return "done"

    work = Work(stages)
    with pytest.raises(KeyboardInterrupt):
        work.result()
    assert work.result() == "done"
