"""The scripts of the guided fights. The dice are set, so each idea comes up whatever is picked."""

from collections.abc import Mapping
from typing import NamedTuple

from sarkad import arena, d100
from sarkad.core.bounds import one_of
from sarkad.core.catalogue import N_
from sarkad.d100.defences import DEFENCE_RULES
from sarkad.log import Action

PLAYER, OPPONENT = 0, 1


class Choice(NamedTuple):
    label: str
    action: Action
    remark: str = ""
    rules: tuple[str, ...] = ()


class Lesson(NamedTuple):
    """One turn. Only the choices that are legal when it comes are offered.

    `rules` and `moral` must hold whatever was picked, on this turn and before it.
    """

    rules: tuple[str, ...]
    title: str
    situation: str
    choices: tuple[Choice, ...]
    moral: str
    dice: Mapping[str, int] = {}


def _strikes(defence: d100.Defence, *remarks: str) -> tuple[Choice, ...]:
    labels: dict[d100.ActionKind, str] = {
        "armed": N_("Strike with your sword"),
        "natural": N_("Strike with your fist"),
    }
    return tuple(
        Choice(
            label, d100.Action(kind, OPPONENT, defence=defence), said, (d100.ATTACKS[kind].rule,)
        )
        for (kind, label), said in zip(labels.items(), remarks or ("", ""), strict=True)
    )


def _parries(*remarks: str) -> tuple[Choice, ...]:
    labels: dict[d100.Defence, str] = {
        "dodge": N_("Dodge"),
        "block": N_("Block with your sword"),
        "endure": N_("Endure"),
    }
    return tuple(
        Choice(
            label,
            d100.Action("armed", PLAYER, defence=kind),
            said,
            (DEFENCE_RULES[one_of(kind, DEFENCE_RULES)],),
        )
        for (kind, label), said in zip(labels.items(), remarks or ("", "", ""), strict=True)
    )


_GO_ON = N_("Go on")

SARKAD = (
    Lesson(
        (),
        N_("Your first blow"),
        N_(
            "You are Aude. A brigand bars the road, too sure of himself to defend. You won "
            "the initiative: to hit, roll d100, add your bonuses, and reach "
            "{attack_threshold}."
        ),
        _strikes(
            "none",
            N_("A sword's damage is its attack, plus {armed_share}% of your base attack."),
            N_("A fist's damage is {natural_share}% of your base attack."),
        ),
        N_(
            "The roll only says whether you hit. Armour takes its share of the damage, and the "
            "rest is the wound."
        ),
        {"attack": 55},
    ),
    Lesson(
        (),
        N_("Defending yourself"),
        N_(
            "He swings his club. You have three ways to defend, each a d100 roll that needs "
            "{defence_threshold}."
        ),
        _parries(
            N_("A dodge that succeeds avoids all the damage."),
            N_("A block that succeeds avoids all the damage, but wears your sword."),
            N_("Enduring lets the blow land on your armour, and you wear none."),
        ),
        N_("The defender rolls first, then the attacker. Each roll stands on its own."),
        {"defence": 70, "attack": 40},
    ),
    Lesson(
        ("S21",),
        N_("He dodges"),
        N_("Now he takes you seriously, and shifts his weight to dodge."),
        _strikes("dodge"),
        N_(
            "His dodge succeeded, so your blow did nothing. But his total was lower than "
            "yours, and that cost him {cost_outrolled} energy."
        ),
        {"defence": 50, "attack": 60},
    ),
    Lesson(
        ("S20",),
        N_("When a defence fails"),
        N_("The club comes round again, and this time your foot slips."),
        _parries(
            N_("After a failed dodge, only the armour at that spot protects you."),
            N_("After a failed block, your sword's defence still comes off the damage."),
            N_("After a failed endure, all your armour protects you, if you have any."),
        ),
        N_(
            "What comes off the damage is called the screen. A failed defence also costs "
            "{cost_failed_defence} energy."
        ),
        {"defence": 6, "attack": 48},
    ),
    Lesson(
        ("S22",),
        N_("He blocks, and things wear out"),
        N_("He raises a worm-eaten shield. It has a single point of durability left."),
        _strikes("block"),
        N_(
            "A block costs the shield 1 durability, just as a blow does the armour it strikes. At "
            "0, the item is broken."
        ),
        {"defence": 85, "attack": 30},
    ),
    Lesson(
        ("S14",),
        N_("Playing for time"),
        N_("With his shield gone, he does not dare attack."),
        (Choice(_GO_ON, d100.Action("stance")),),
        N_("The defensive stance adds a d20 to base defence until that fighter's next turn."),
        {"stance": 7},
    ),
    Lesson(
        (),
        N_("Aiming at a limb"),
        N_(
            "You need not always strike the body. A limb costs {cost_limb} energy, and has an "
            "effect."
        ),
        (
            Choice(
                N_("Aim at his arms"),
                d100.Action("armed", OPPONENT, location="arms", defence="dodge"),
                N_(
                    "A wound to the arms disarms, and leaves at least {arm_floor_share}% of health."
                ),
                ("S15",),
            ),
            Choice(
                N_("Aim at his legs"),
                d100.Action("armed", OPPONENT, location="legs", defence="dodge"),
                N_(
                    "A wound to the legs brings the target down, and leaves at least {leg_floor} "
                    "health."
                ),
                ("S16",),
            ),
        ),
        N_("That lower limit is the floor: a limb hit will not finish anyone off."),
        {"defence": 12, "attack": 66},
    ),
    Lesson(
        ("S4",),
        N_("Trapped"),
        N_("Disarmed or on the ground, a fighter is trapped. It is his turn."),
        (
            Choice(
                _GO_ON,
                d100.Action("pick-up"),
                N_("Picking up his club takes his whole turn, but he is no longer trapped."),
                ("S15",),
            ),
            *_parries(*[N_("He can still strike from the ground, but he stays down there.")] * 3),
        ),
        N_("While a fighter is trapped, attacks on them need no roll, and they can only endure."),
        {"defence": 64, "attack": 9},
    ),
    Lesson(
        ("S6",),
        N_("Cheating death"),
        N_("He can barely stand, and no longer even defends. One more blow should do it."),
        _strikes("none"),
        N_(
            "At 0 health, a fighter takes the adrenaline test: d100 + energy, needing "
            "{adrenaline_threshold}. He passed, and holds on at 1 health."
        ),
        {"attack": 58, "adrenaline": 77},
    ),
    Lesson(
        ("S6",),
        N_("His last effort"),
        N_("He throws all that he has left at you."),
        _parries(),
        N_("Whoever attacks on adrenaline takes the test again. This time he failed it."),
        {"defence": 81, "attack": 35, "own_adrenaline": 14},
    ),
    Lesson(
        ("S6",),
        N_("It is not quite over"),
        N_("He lies in a coma, but he has one survival test to take on his turn."),
        (Choice(N_("Lower your sword, and wait"), d100.Action("pass")),),
        N_("You may pass instead of acting."),
    ),
    Lesson(
        ("S6",),
        N_("The survival test"),
        N_(
            "It is d100 + energy + courage, needing {survival_threshold}. If he passes, he "
            "gets back up."
        ),
        (Choice(_GO_ON, d100.Action("survive")),),
        N_("He stays down, and yours is the only side left. The road is clear."),
        {"survival": 18},
    ),
)

_BLOWS = (
    Choice(
        N_("Attack"),
        arena.Action("attack", OPPONENT),
        N_("An attack is strength + weapon − the target's endurance."),
        ("A3",),
    ),
    Choice(
        N_("Cast a spell of 10 damage"),
        arena.Action("spell", OPPONENT, damage=10),
        N_("A spell is dexterity + its damage − the target's dexterity."),
        ("A5",),
    ),
)
_ANSWER = (Choice(_GO_ON, arena.Action("attack", PLAYER)),)

ARENA = (
    Lesson(
        (),
        N_("Your first blow"),
        N_(
            "You are Ilse, and faster than the Ogre, so you go first. Nothing is left to "
            "chance here."
        ),
        _BLOWS,
        N_("The target loses the result, point for point."),
    ),
    Lesson(
        ("A2",),
        N_("One action each"),
        N_("The Ogre answers with his club."),
        _ANSWER,
        N_("You had no defence to make: your endurance was all that protected you."),
    ),
    Lesson(
        (),
        N_("Getting ready"),
        N_("Instead of attacking, you can prepare for his next blow."),
        (
            Choice(
                N_("Dodge"),
                arena.Action("dodge"),
                N_("Your dexterity replaces your endurance."),
                ("A4",),
            ),
            Choice(
                N_("Guard"),
                arena.Action("guard"),
                N_("Your endurance goes up by {guard}."),
                ("A7",),
            ),
        ),
        N_("It lasts until your next turn."),
    ),
    Lesson(
        ("A4", "A7"),
        N_("It pays off"),
        N_("He attacks exactly as he did before."),
        _ANSWER,
        N_(
            "A dodge is better if your dexterity beats your endurance by over {guard}; "
            "otherwise, guard."
        ),
    ),
    Lesson(
        ("A6",),
        N_("A spell that lasts"),
        N_(
            "Magic can also raise your strength, dexterity or endurance for a while. Against that "
            "club, you want endurance, and you know two such spells."
        ),
        # Either must lift endurance above the Ogre's 60, or the backlash would not come.
        (
            Choice(
                N_("Protection: +30 endurance"),
                arena.Action("boost", OPPONENT, stat="endurance", amount=30),
            ),
            Choice(
                N_("Protection: +25 endurance"),
                arena.Action("boost", OPPONENT, stat="endurance", amount=25),
            ),
        ),
        N_(
            "Whatever its amount, it lasts for as many turns as your dexterity "
            "exceeds your opponent's."
        ),
    ),
    Lesson(
        ("A7",),
        N_("He goes on guard"),
        N_("The Ogre does not like the look of that."),
        (Choice(_GO_ON, arena.Action("guard")),),
        N_("Until his next turn, he has {guard} more endurance."),
    ),
    Lesson(
        ("A7",),
        N_("Getting past a guard"),
        N_("Which will do more, now that he is on guard?"),
        _BLOWS,
        N_(
            "His guard takes {guard} off your attack's 20, but changes nothing against a "
            "spell, which still does 20."
        ),
    ),
    Lesson(
        ("A3",),
        N_("Backlash"),
        N_("He lowers his guard and charges."),
        _ANSWER,
        N_("If an attack's result is negative, it is the attacker who loses that much."),
    ),
    Lesson(
        ("A8",),
        N_("The knock-out"),
        N_("He is swaying. Finish it."),
        _BLOWS,
        N_("At 0 health, it is a KO. The arbiters now grade your fight, which sets your reward."),
    ),
)
