"""What a fighter draws once the weapon in their hand is broken."""

from sarkad import d100


def spare_to_draw(fighter: d100.Fighter) -> int | None:
    """The place of their hardest-hitting unbroken spare, if they need one and are free to act."""
    if not fighter.spare_weapons or fighter.unbroken("weapon"):
        return None
    if d100.action_refusal(fighter, "natural"):
        return None
    spares = fighter.spare_weapons
    whole = (place for place, each in enumerate(spares) if each.durability != 0)
    return max(whole, key=lambda place: spares[place].attack, default=None)


def rearmed(fighter: d100.Fighter) -> d100.Fighter:
    """As their turn opens: changing weapons takes no turn."""
    place = spare_to_draw(fighter)
    return fighter if place is None else fighter.drawing("weapon", place)
