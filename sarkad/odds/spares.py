"""What a fighter draws once the weapon in their hand is broken."""

from sarkad import d100


def best_spare(fighter: d100.Fighter) -> d100.Weapon | None:
    """Their hardest-hitting unbroken one."""
    whole = (each for each in fighter.spare_weapons if each.durability != 0)
    return max(whole, key=lambda each: each.attack, default=None)


def spare_to_draw(fighter: d100.Fighter) -> int | None:
    """The place of their best spare, if they need one and are free to act."""
    if not fighter.spare_weapons or fighter.unbroken("weapon"):
        return None
    if d100.action_refusal(fighter, "natural") or not (spare := best_spare(fighter)):
        return None
    return fighter.spare_weapons.index(spare)


def rearmed(fighter: d100.Fighter) -> d100.Fighter:
    """As their turn opens: changing weapons takes no turn."""
    place = spare_to_draw(fighter)
    return fighter if place is None else fighter.drawing("weapon", place)
