"""The sentences for `Refusal`s: the engine refuses with them and the widgets grey out with them."""

from sarkad.core.catalogue import N_

REASONS = {
    "over": N_("The fight is over."),
    "out-of-turn": N_("It is {who}'s turn."),
    "no-target": N_("This action needs a target."),
    "oneself": N_("{who} cannot be their own target."),
    "gone": N_("{who} has left the fight."),
    "dead": N_("{who} is dead."),
    "ko": N_("{who} is knocked out."),
    "in-coma": N_("{who} is down, and can only take the survival test or pass."),
    "bound": N_("{who} is bound, and can only pass."),
    "disarmed": N_("{who} is disarmed, and spends this turn picking up their weapon."),
    "not-disarmed": N_("{who} has nothing to pick up."),
    "no-survival": N_("{who} has no survival test to take."),
    "no-weapon": N_("{who} has no unbroken weapon in hand."),
    "no-bow": N_("{who} needs an unbroken weapon with a range, and a projectile."),
    "no-missile": N_("{who} needs a projectile with a throwing range."),
    "no-location": N_("This attack cannot be aimed at the arms or legs."),
    "already-down": N_("{who} is already down."),
    "defenceless": N_("{who} is down, and has no defence action."),
    "spell": N_("There is no defence action against a spell."),
    "from-behind": N_("{who} is surprised from behind, and has no defence action."),
    "trapped": N_("{who} is trapped, and can only endure."),
    "ranged": N_("Only a block with a shield opposes a shot or a throw."),
    "no-shield": N_("{who} has no unbroken shield."),
    "nothing-to-block": N_("{who} has no unbroken weapon or shield to block with."),
    "not-outnumbered": N_("No side outnumbers {who}."),
    "nobody-standing": N_("Nobody on the side of {who} is standing."),
}
