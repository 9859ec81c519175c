"""Sarkad's rulings on the course of a fight, from initiative to death (S1 to S6)."""

from sarkad.core.catalogue import N_
from sarkad.text.rulings.entry import Ruling

ENTRIES = (
    Ruling(
        "sheet",
        "S1",
        title=N_("What a sheet holds"),
        statement=N_(
            "Health and energy each have a current value and a maximum. Armour comes in four "
            "pieces: head, body, arms and legs. Total armour is the sum of their defences; the "
            "shield is no part of it."
        ),
        reason=N_(
            "The original rules come without a character sheet. The four pieces match the four "
            "places one can aim at, and the rule on wear treats shield and armour separately."
        ),
    ),
    Ruling(
        "threshold",
        "S1",
        title=N_("Reaching the threshold is enough"),
        statement=N_(
            "A roll succeeds when the die plus its modifiers equals or beats the threshold. No "
            "face of the die succeeds or fails by itself, not even 1 or 100."
        ),
        reason=N_(
            "This is how the original words the courage test, and one way of reading every roll "
            "is easier to remember."
        ),
    ),
    Ruling(
        "independent-rolls",
        "S1",
        title=N_("Two independent rolls"),
        statement=N_(
            "The defence roll and the attack roll are both made, each against its own threshold. "
            "Neither changes the other."
        ),
        reason=N_(
            "Step 5 has the attacker roll in light of the defence, but never says what that "
            "changes. And S21 charges for a defence that succeeds with the lower total, so both "
            "totals must exist."
        ),
    ),
    Ruling(
        "no-riposte",
        "S1",
        title=N_("No free riposte"),
        statement=N_(
            "A defender who absorbs everything gains no extra attack: the turn simply passes, and "
            "costs are still paid. In a group, the order of initiative is kept."
        ),
        reason=N_(
            "Steps 6 and 9 both say that the defender becomes the attacker, which in a duel is "
            "just the next turn. An extra attack would upset an order that is meant to last the "
            "whole fight."
        ),
    ),
    Ruling(
        "overrides",
        "S1",
        title=N_("When the arbiter steps in"),
        statement=N_(
            "A change made by the arbiter takes no turn. A fighter who is given health back is "
            "on their feet, with a new survival test in reserve; one set to 0 health goes down "
            "with no test. A newcomer acts in the current round if their place is still to come. "
            "A turn that comes through a change of order starts only when the fighter acts."
        ),
        reason=N_(
            "The original rules say nothing of healing or reinforcements. This keeps health and "
            "conditions in agreement, and gives everyone one turn a round."
        ),
    ),
    Ruling(
        "drawing",
        "S1",
        title=N_("Changing weapons"),
        statement=N_(
            "In both games, taking another weapon or projectile in hand is a change made by the "
            "arbiter, and takes no turn. A disarmed fighter still has to pick up."
        ),
        reason=N_(
            "Neither original says anything of changing weapons. An arbiter who wants it to cost "
            "a turn has the fighter pass."
        ),
    ),
    Ruling(
        "carry-over",
        "S1",
        title=N_("From one fight to the next"),
        statement=N_(
            "In both games, health, energy and durability carry over to the next fight, and so "
            "does being in a coma, unconscious or dead. Everything else ends with the fight. A "
            "character who is down or knocked out enters a new fight only once the arbiter has "
            "healed them."
        ),
        reason=N_(
            "Neither original says anything of rest or repair. The book keeps the accounts, and "
            "the arbiter decides what is recovered."
        ),
    ),
    Ruling(
        "initiative-once",
        "S2",
        title=N_("Initiative is rolled once"),
        statement=N_(
            "The speed test is taken once, when the fight begins. Fighters tied on both total and "
            "speed stay in the order they entered, which the arbiter may change."
        ),
        reason=N_(
            "The sequence loops back to the speed test, yet the order is said to last the whole "
            "fight. Both cannot hold, and the second is the more explicit."
        ),
    ),
    Ruling(
        "ambush",
        "S3",
        title=N_("An ambush by a whole side"),
        statement=N_(
            "The ambushing side acts before all the others, and its members are ordered by the "
            "speed test. Each of them benefits from surprise on their own first turn only. At any "
            "other time, attacking from behind changes nothing."
        ),
        reason=N_(
            "The original describes one ambusher and one first attack. This gives each member of "
            "a group just that, and no rule mentions a back turned outside a surprise."
        ),
    ),
    Ruling(
        "surprised-stance",
        "S3",
        title=N_("Surprised in a defensive stance"),
        statement=N_(
            "Surprise brings base defence to 0, but the d20 of a defensive stance is still added."
        ),
        reason=N_(
            "The original does not foresee the case. Surprise cancels the figure on the sheet; "
            "the d20 was bought with a whole turn spent on guard."
        ),
    ),
    Ruling(
        "trapped",
        "S4",
        title=N_("Who is trapped"),
        statement=N_(
            "A fighter is trapped when grounded, disarmed (S15) or bound; the arbiter uses "
            "“bound” for any other such plight. A grounded fighter still takes their turn. A "
            "bound one, even if also disarmed, can only pass or take the survival test."
        ),
        reason=N_(
            "The original gives an open list and says only how such a fighter is attacked. "
            "Nothing takes away the turn of someone who has fallen, while bonds plainly keep one "
            "from acting."
        ),
    ),
    Ruling(
        "trapped_sudden_death",
        "S4",
        title=N_("Sudden death on a helpless target"),
        statement=N_(
            "Attacks on a target who is trapped or down succeed automatically. Does that include "
            "sudden death?"
        ),
        reason=N_(
            "The original makes no exception, so a hit to the legs sets up a certain sudden "
            "death. A table that finds this too deadly can keep the roll."
        ),
        options={
            "automatic": N_(
                "Sudden death succeeds with no roll against a target who is trapped or down."
            ),
            "rolled": N_(
                "Sudden death must be rolled, even against a target who is trapped or down."
            ),
        },
    ),
    Ruling(
        "courage",
        "S5",
        title=N_("Running the courage test"),
        statement=N_(
            "The arbiter calls the test for a side that another side outnumbers. It takes no "
            "turn, and its result replaces that side's previous one. Fighters who are down "
            "neither roll nor count, and the average is not rounded. At each attack the extra "
            "members are counted afresh: the attacker's side minus the target's, never below 0."
        ),
        reason=N_(
            "Only the arbiter can tell when the sides are near each other. Recounting makes the "
            "bonus follow the fight: a fallen enemy frightens nobody."
        ),
    ),
    Ruling(
        "death-tests",
        "S6",
        title=N_("The formulas of the two tests"),
        statement=N_(
            "The adrenaline test is d100 + energy, and passes on {adrenaline_threshold}. The "
            "survival test is d100 + energy + courage, and passes on {survival_threshold}."
        ),
        reason=N_(
            "The original names what is tested but gives no formula. Both are modelled on the "
            "courage test (S5), which has one."
        ),
    ),
    Ruling(
        "energy_test",
        "S6",
        title=N_("Which energy is tested"),
        statement=N_(
            "The adrenaline and survival tests add the fighter's energy: what is left of it, or "
            "its maximum?"
        ),
        reason=N_(
            "The original says only “energy”. Using what is left gives weight to every point "
            "spent during the fight."
        ),
        options={
            "current": N_("Both tests add the energy that is left."),
            "maximum": N_("Both tests add maximum energy."),
        },
    ),
    Ruling(
        "adrenaline",
        "S6",
        title=N_("When adrenaline is tested"),
        statement=N_(
            "The test comes at the end of an exchange, once its costs are paid, and at most once "
            "for each fighter. It is taken by anyone whose health fell to 0 in that exchange, "
            "from a wound or from exhaustion, so every lethal blow brings a new test. It is also "
            "taken by an attacker already running on adrenaline, even after a spell. A pass "
            "leaves the fighter at 1 health, on adrenaline; a failure leaves them at 0, in a "
            "coma. Damage beyond 0 is lost."
        ),
        reason=N_(
            "Energy costs can themselves take the last point of health. Waiting for the end of "
            "the exchange lets a single roll settle everything."
        ),
    ),
    Ruling(
        "zero-health",
        "S6",
        title=N_("Wounds at 0 health"),
        statement=N_(
            "At 0 health, further wounds come off energy, which stops at 0. A wound taken when "
            "both are already at 0 kills. A cost is not a wound: at 0 health, whatever cannot be "
            "paid is dropped."
        ),
        reason=N_(
            "The original turns energy into temporary health without saying when death comes. It "
            "lets a fighter live with both at 0, so it must take one more wound to kill."
        ),
    ),
    Ruling(
        "survival",
        "S6",
        title=N_("What follows the survival test"),
        statement=N_(
            "The test is taken on the fighter's own turn; they may pass instead and keep it for "
            "later. Until then they stay in a coma, whatever their energy. After a pass, a "
            "fighter with energy left is risen and acts in that same turn, then falls back into a "
            "coma when a blow lands on them or the fight ends; with no energy, they are "
            "unconscious. After a failure, they stay in a coma while they have energy, and are "
            "dead without it. The state is checked again whenever energy changes."
        ),
        reason=N_(
            "The original says what a pass gives, but not when to roll or what a failure costs. "
            "If rising used up the turn, the next blow would often fell the fighter before they "
            "had done anything."
        ),
    ),
    Ruling(
        "down",
        "S6",
        title=N_("Being down, and the end of the fight"),
        statement=N_(
            "A fighter is down when in a coma, unconscious or dead. Going down clears every other "
            "condition except being bound. Attacks on them succeed automatically, meet no "
            "defence action and cause no limb effect; they cannot be knocked down, and the dead "
            "cannot be attacked. Their turn is skipped unless their survival test is still to "
            "take. The fight ends when at most one side has a member who is not down or still has "
            "that test. That side wins, even if its last member is in a coma or then falls back "
            "into one."
        ),
        reason=N_(
            "The original never says when a fight is over. Someone who lies senseless cannot be "
            "harder to hit than someone trapped, and ending the fight sooner would rob them of "
            "their survival test."
        ),
    ),
    Ruling(
        "rest",
        "S1",
        title=N_("Rest and repair give back the maximum"),
        statement=N_(
            "In both games, when the arbiter grants a rest, health and energy return to their "
            "maximum and the character is on their feet. The dead stay dead unless the arbiter "
            "brings them back. A repair returns every item to its full durability, even a broken "
            "one."
        ),
        reason=N_(
            "The originals give no amount, delay or price. For a partial recovery, the arbiter "
            "types the numbers on the sheet."
        ),
    ),
    Ruling(
        "extra",
        "S6",
        title=N_("Extras"),
        statement=N_(
            "The arbiter may mark a character as an extra. At 0 health, an extra is unconscious "
            "at once, with no adrenaline test and no survival test. Nobody is one by default."
        ),
        reason=N_(
            "The original gives everyone both tests. Against a crowd, they make the fight last "
            "long after it is decided."
        ),
    ),
)
