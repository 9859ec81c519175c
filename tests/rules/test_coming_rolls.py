"""What the engine announces is what it then does."""

import itertools
from dataclasses import replace
from fractions import Fraction

import pytest

from sarkad import Dice, Rulings, d100, odds, speaking
from sarkad.core.catalogue import number
from sarkad.samples import BRAN, CELIA
from sarkad.text.chances import percent


class Watched(Dice):
    def __init__(self):
        self.asked = {}

    def roll(self, name, index=0):
        self.asked.setdefault(name, None)
        return 1

    def test(self, name, check):
        self.asked[name] = check
        return 1


@pytest.mark.parametrize("ruling", ["automatic", "rolled"])
@pytest.mark.parametrize("target", [BRAN, BRAN.having("bound")], ids=["free", "trapped"])
def test_a_turn_rolls_the_dice_that_were_announced(target, ruling):
    target = replace(target, health=500, max_health=500)  # no adrenaline test
    fight = odds.face_off(CELIA, target, Rulings(trapped_sudden_death=ruling))
    modifiers, played = {"attack": 3, "defence": -4}, set()
    for kind, defence in itertools.product([*d100.ATTACKS, "stance", "pass"], d100.DEFENCES):
        action = d100.Action.lenient(kind, 1, defence=defence, modifiers=modifiers)
        if not fight.refusal(action):
            fight.play(action, dice := Watched())
            assert list(fight.rolls(action).items()) == list(dice.asked.items())
            played |= set(dice.asked)
    assert played >= {"defence", "effort", "stance"}


@pytest.mark.parametrize(
    ("chance", "text"),
    [("0.2465", "24.7%"), ("0.1785", "17.9%"), ("0.0125", "1.3%"), ("0.10049", "10%")],
)
@pytest.mark.parametrize("kind", [Fraction, float])
def test_an_exact_half_of_a_percentage_rounds_up(chance, text, kind):
    with speaking("en"):
        assert percent(kind(chance)) == text


def test_an_exact_half_of_a_number_rounds_up():
    with speaking("en"):
        shown = [number(each) for each in (0.125, 2.675, Fraction(1, 200), -0.125, -0.001, 9.999)]
    assert shown == ["0.13", "2.68", "0.01", "−0.13", "0", "10"]
