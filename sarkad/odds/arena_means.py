"""Choosing among all that is on an Arena sheet: the attack, spare weapons and spells."""

from sarkad import arena
from sarkad.core.frozen import evolve
from sarkad.core.rulings import Rulings
from sarkad.odds.healing import LAST_HEALING_ROUND, best_healing

_ATTACK, _DODGE, _GUARD, _SPELL = (arena.Action(k) for k in ("attack", "dodge", "guard", "spell"))


def stronger_spare(fighter: arena.Fighter) -> int | None:
    """The place of their strongest spare, if it beats the weapon in hand."""
    strengths = [each.strength for each in fighter.spare_weapons]
    best = max(strengths, default=0)
    return strengths.index(best) if best > fighter.weapon else None


def best_armed(fighter: arena.Fighter) -> arena.Fighter:
    place = stronger_spare(fighter)
    return fighter if place is None else fighter.drawing("weapon", place)


def strongest_spell(caster: arena.Fighter) -> arena.Spell | None:
    harmful = (each for each in caster.spells if each.kind == "spell" and not each.heal)
    return max(harmful, key=lambda each: each.damage, default=None)


def hardest_strike(
    actor: arena.Fighter, target: arena.Fighter, rulings: Rulings
) -> tuple[int, arena.Action]:
    """The attack, unless a spell does more; after its result, which may be negative."""
    result, spell = arena.attack(actor, target, rulings).result, strongest_spell(actor)
    if spell and (cast := arena.spell(actor, target, spell.damage, rulings).result) > result:
        return cast, evolve(_SPELL, spell=spell.name)
    return result, _ATTACK


def _posture(actor: arena.Fighter, enemy: arena.Fighter, rulings: Rulings) -> arena.Action:
    """The one that lets less of an attack through."""
    dodged = arena.attack(enemy, actor.having("dodging"), rulings).result
    guarded = arena.attack(enemy, actor.having("guarding"), rulings).result
    return _DODGE if dodged < guarded else _GUARD


def _healing(fight: arena.Fight, strike: int) -> arena.Action | None:
    actor, fighters = fight.actor, fight.fighters
    cures = [each for each in actor.spells if each.heal]
    if not cures or fight.turns.round > LAST_HEALING_ROUND:
        return None

    def threat() -> int:
        foes = (each for each in fighters if each.side != actor.side and each.in_play)
        return sum(
            max(0, hardest_strike(best_armed(each), actor, fight.rulings)[0]) for each in foes
        )

    friends = ((number, each) for number, each in enumerate(fighters) if each.side == actor.side)
    cure = best_healing(cures, friends, fight.active, strike, threat)
    return evolve(_SPELL, target=cure[0], spell=cure[1].name) if cure else None


def own_action(fight: arena.Fight) -> arena.Action:
    """What does most to the weakest enemy whom they can hurt.

    With none, they dodge or guard rather than strike a blow that would fall short.
    """
    actor, rulings, everyone = fight.actor, fight.rulings, enumerate(fight.fighters)
    enemies = sorted([(e.health, n) for n, e in everyone if e.side != actor.side and e.in_play])
    harmless = None
    for health, number in enemies:
        result, action = hardest_strike(actor, fight.fighters[number], rulings)
        if result > 0:
            cure = _healing(fight, result) if result < health else None
            return cure or evolve(action, target=number)
        if not (result or harmless):
            harmless = evolve(action, target=number)
    weakest = fight.fighters[enemies[0][1]]
    return _healing(fight, 0) or harmless or _posture(actor, weakest, rulings)
