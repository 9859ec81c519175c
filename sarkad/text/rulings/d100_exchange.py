"""Sarkad's rulings on attacks, defences and their outcome (S7 to S23)."""

from sarkad.core.catalogue import N_
from sarkad.text.rulings.entry import Ruling

ENTRIES = (
    Ruling(
        "rounding",
        "S7",
        title=N_("Rounding shares of base attack"),
        statement=N_(
            "Damage uses a share of base attack, which is not always a whole number. Which "
            "way is it rounded?"
        ),
        reason=N_(
            "The original gives no rounding. Dropping the fraction is the quickest to do in one's "
            "head, and never gives more than the share written."
        ),
        options={
            "down": N_("Shares of base attack are rounded down."),
            "nearest": N_(
                "Shares of base attack are rounded to the nearest whole number, halves up."
            ),
            "up": N_("Shares of base attack are rounded up."),
        },
    ),
    Ruling(
        "unarmoured_bonus",
        "S7",
        title=N_("Who must be unarmoured for the bonus"),
        statement=N_("A natural attack gains {unarmoured} when no armour is worn. By whom?"),
        reason=N_(
            "The bonus stands on the same line as the attacker's base attack, so it most likely "
            "describes the attacker too."
        ),
        options={
            "attacker": N_(
                "A natural attack's bonus applies when the attacker wears no unbroken piece of "
                "armour."
            ),
            "target": N_(
                "A natural attack's bonus applies when the target wears no unbroken piece of "
                "armour."
            ),
        },
    ),
    Ruling(
        "bare_hands_on_armour",
        "S7",
        title=N_("Bare hands against armour"),
        statement=N_(
            "A natural attack cannot damage a piece of armour. Can it still hurt the person inside?"
        ),
        reason=N_(
            "The sentence is about the piece, not its wearer. On the stricter reading, the "
            "thinnest leather makes one all but proof against fists."
        ),
        options={
            "no-wear": N_(
                "A natural attack wounds as usual, but the piece struck loses no durability."
            ),
            "no-damage": N_(
                "Against an unbroken piece, a natural attack has damage 0 and causes no wear."
            ),
        },
    ),
    Ruling(
        "distances",
        "S9",
        title=N_("Distances and ammunition"),
        statement=N_("Distances are measured in whole metres. Ammunition is not counted."),
        reason=N_(
            "Range penalties go by the metre. The original relies on rules for reloading that it "
            "does not contain, and this book does not make any up."
        ),
    ),
    Ruling(
        "spell",
        "S11",
        title=N_("Resolving a spell"),
        statement=N_(
            "Once the spell is cast, the arbiter enters its damage, and magic defence is "
            "subtracted. There is no roll, no location and no wear."
        ),
        reason=N_(
            "Each spell is a class skill described outside the combat rules. All that these say "
            "is that magic defence alone opposes it."
        ),
    ),
    Ruling(
        "sudden-death",
        "S12",
        title=N_("What a sudden death is"),
        statement=N_(
            "Sudden death is a melee attack, and its location is the head. The × "
            "{sudden_death_factor} applies to a weapon's attack as well as to base attack."
        ),
        reason=N_(
            "It aims at the head or the vital organs, and it is head armour that opposes it "
            "(S20). Under the original numbers, a weapon that was not multiplied would do "
            "less than in a plain armed attack."
        ),
    ),
    Ruling(
        "sudden_death_armour",
        "S12",
        title=N_("Whose armour hinders a sudden death"),
        statement=N_("Total armour is subtracted from the sudden-death roll. Whose?"),
        reason=N_(
            "The attacker is looking for a gap: the better covered the target, the harder it is "
            "to find."
        ),
        options={
            "target": N_("The target's total armour is subtracted from the roll."),
            "attacker": N_("The attacker's own total armour is subtracted from the roll."),
        },
    ),
    Ruling(
        "sudden_death_damage",
        "S12",
        title=N_("What a sudden death multiplies"),
        statement=N_(
            "The damage is {sudden_death_factor} times the weapon's attack or base attack. "
            "Which one, for a fighter who has both?"
        ),
        reason=N_(
            "The original offers both without saying who chooses. The plainest reading is that "
            "one strikes with what one holds."
        ),
        options={
            "held": N_(
                "Sudden death multiplies the attack of the weapon in hand, or base attack without "
                "one."
            ),
            "higher": N_(
                "Sudden death multiplies the higher of the weapon's attack and base attack."
            ),
        },
    ),
    Ruling(
        "knock-down",
        "S13",
        title=N_("What a knock-down does"),
        statement=N_(
            "A knock-down has no location, does no damage and wears no armour. Any successful "
            "defence stops it. Otherwise, if its roll succeeds, the target is grounded as by a "
            "hit to the legs (S16)."
        ),
        reason=N_(
            "The original gives the roll and states no damage. The fall is borrowed from the one "
            "rule that describes a fall."
        ),
    ),
    Ruling(
        "stance",
        "S14",
        title=N_("How long the stance lasts"),
        statement=N_(
            "The bonus lasts until the start of the fighter's next turn, and counts against every "
            "attack until then."
        ),
        reason=N_(
            "The original says “for the turn”, but nobody is attacked on their own turn: the "
            "bonus has to cover the opponents' turns."
        ),
    ),
    Ruling(
        "arm_floor",
        "S15",
        title=N_("Which health sets the floor"),
        statement=N_(
            "A hit to the arms leaves the target at least {arm_floor_share}% of their health, "
            "rounded up. Of their maximum, or of what they have left?"
        ),
        reason=N_(
            "The original does not say. Taken from the maximum, the floor is worked out once for "
            "the whole fight, and does not sink with every wound."
        ),
        options={
            "maximum": N_("The floor for the arms is a share of maximum health."),
            "current": N_("The floor for the arms is a share of health just before the hit."),
        },
    ),
    Ruling(
        "at_floor",
        "S15",
        title=N_("A target already at the floor"),
        statement=N_(
            "A floor never heals. It limits the wound, not exhaustion, and does not apply at 0 "
            "health. But what does a hit to a limb do to a target already at or below the floor?"
        ),
        reason=N_(
            "The limit speaks of a single attack, which may mean that a second one can go lower. "
            "Keeping the floor is the reading that never contradicts the sentence as written."
        ),
        options={
            "holds": N_(
                "The floor holds: a target already at or below it loses no health to the hit."
            ),
            "lifts": N_(
                "The floor gives way: against a target already at or below it, the hit is not "
                "capped."
            ),
        },
    ),
    Ruling(
        "limb-effect",
        "S15",
        title=N_("Dropping a weapon, and falling"),
        statement=N_(
            "A hit to a limb has its effect only if the damage exceeds the screen (S20), before "
            "the floor is applied. To be disarmed, the target must have had an unbroken weapon in "
            "hand when the exchange began; the shield stays on. A grounded target stays so until "
            "the end of the striker's next turn, even if that turn is skipped, and a new fall "
            "starts the count again."
        ),
        reason=N_(
            "A blow that the screen soaks up has not reached the limb. And if the fall ended with "
            "the target's own turn, it would do nothing at all in a duel."
        ),
    ),
    Ruling(
        "must-pick-up",
        "S15",
        title=N_("Picking up is not optional"),
        statement=N_(
            "A disarmed fighter must spend their turn picking up their weapon, and cannot pass "
            "instead. Only one who is also bound passes, and stays disarmed."
        ),
        reason=N_(
            "The original says that the next turn is spent picking the weapon up, and offers no "
            "other choice."
        ),
    ),
    Ruling(
        "dodge",
        "S17",
        title=N_("Dexterity or speed"),
        statement=N_(
            "A dodge adds the better of dexterity and speed. The total armour subtracted is the "
            "defender's own."
        ),
        reason=N_(
            "Given the choice, any player would take the higher. And dodging is said to suit the "
            "lightly equipped: it is one's own armour that weighs."
        ),
    ),
    Ruling(
        "block",
        "S18",
        title=N_("What one blocks with"),
        statement=N_(
            "A block needs an unbroken item in hand, and takes only the one penalty that fits "
            "that item; a shield has none. A successful block with a mere object stops a "
            "knock-down, but against a blow it only screens, as a failed block does."
        ),
        reason=N_(
            "The original lists no penalty for a shield, and promises no damage only to those who "
            "block with a weapon or a shield."
        ),
    ),
    Ruling(
        "endure_success",
        "S19",
        title=N_("What enduring successfully earns"),
        statement=N_(
            "As written, total armour screens the blow whether the roll to endure passes or "
            "fails. What is a pass worth, then?"
        ),
        reason=N_(
            "The book follows the text, in which a pass can only save energy. A table that wants "
            "enduring to match dodging and blocking can let it cancel the wound."
        ),
        options={
            "armour": N_(
                "After a successful endure, total armour screens the blow and the rest wounds."
            ),
            "no-damage": N_(
                "A successful endure means no wound, even from sudden death, no forced wound and "
                "no limb effect; the piece struck still wears."
            ),
        },
    ),
    Ruling(
        "no-defence",
        "S19",
        title=N_("Taking no defence action"),
        statement=N_(
            "A trapped fighter has no defence action against a shot or a throw. And any defender "
            "may choose not to defend."
        ),
        reason=N_(
            "A trapped fighter can only endure, and a missile can only be blocked with a shield: "
            "with both limits applied, nothing is left. Defending can cost energy, so nobody is "
            "made to."
        ),
    ),
    Ruling(
        "landing",
        "S20",
        title=N_("When a blow lands"),
        statement=N_(
            "A blow lands when its attack succeeds and is stopped neither by a successful dodge "
            "nor by a successful block with a weapon or shield. A spell always lands. A "
            "knock-down is not a blow."
        ),
        reason=N_(
            "Wounds, wear and the fall of a risen fighter all depend on being hit, so the book "
            "needs one exact meaning for it."
        ),
    ),
    Ruling(
        "wound",
        "S20",
        title=N_("Working out the wound"),
        statement=N_(
            "The wound is the damage minus the screen, and can be as low as 0. An object screens "
            "and wears like a weapon. With no defence action, the armour at the location is the "
            "screen."
        ),
        reason=N_(
            "S21 provides for armour that is not pierced, so a blow can land and do nothing. And "
            "a breastplate protects even someone who does not move."
        ),
    ),
    Ruling(
        "sudden_death_screen",
        "S20",
        title=N_("The screen against sudden death"),
        statement=N_(
            "Against a successful sudden death, the defender may use head armour. Does it replace "
            "the usual screen?"
        ),
        reason=N_(
            "The original calls this a special case, which suggests that it takes the place of "
            "the general rule."
        ),
        options={
            "head": N_("Head armour is the only screen against sudden death."),
            "best": N_(
                "Against sudden death, the higher of head armour and the usual screen is used."
            ),
        },
    ),
    Ruling(
        "costs",
        "S21",
        title=N_("Paying energy"),
        statement=N_(
            "Aiming at a limb, a knock-down and a sudden death are paid for on the attempt, "
            "hit or miss. A successful defence with the lower total is paid for even if the "
            "sudden death it faced misses. Equal totals cost nothing, and an automatic "
            "success has no total to compare. What energy cannot pay comes off health, point "
            "for point."
        ),
        reason=N_(
            "Where the original makes a cost depend on the attack succeeding, it says so. The "
            "other costs pay for the effort, whatever comes of it."
        ),
    ),
    Ruling(
        "forced-wound",
        "S21",
        title=N_("When a wound can be forced"),
        statement=N_(
            "A forced wound is offered when a blow lands on a screen of armour that is above 0 "
            "and takes all the damage, even a damage of 0. It is not offered against a blocking "
            "item or magic defence, nor if a floor would stop the point. It causes no limb "
            "effect."
        ),
        reason=N_(
            "The original speaks only of armour that is not pierced. Paying a d6 for a point that "
            "a floor then cancels would be a trap."
        ),
    ),
    Ruling(
        "wear",
        "S22",
        title=N_("What wears, and when"),
        statement=N_(
            "The item used to block wears whenever the attack succeeds, whether the block does or "
            "not. Of the armour, only the piece at the location wears, each time a blow lands."
        ),
        reason=N_(
            "Wear comes from impact. A miss strikes nothing, and a blow strikes one piece, even "
            "when total armour is the screen."
        ),
    ),
    Ruling(
        "broken",
        "S23",
        title=N_("When equipment breaks"),
        statement=N_(
            "An item whose durability reaches 0 counts as absent from the next exchange on. An "
            "item with no durability entered is not tracked, and never breaks."
        ),
        reason=N_(
            "The original says that equipment breaks, but not when. Durability is subtracted "
            "after health (S1), so the item still serves against the blow that breaks it."
        ),
    ),
)
