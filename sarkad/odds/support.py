"""When a Sarkad spell that takes no health beats a blow: healing, a protection or a curse."""

from functools import lru_cache

from sarkad import d100
from sarkad.core.frozen import evolve
from sarkad.core.rulings import Rulings
from sarkad.odds.adviser import left_to_lose
from sarkad.odds.healing import LAST_HEALING_ROUND, Friends, best_healing
from sarkad.odds.means import best_blow, fresh, ordinary_blow, worth
from sarkad.odds.repertoire import Repertoire, WeighedBlow, casting, is_hostile

# A turn goes to a condition only if that tips the exchange of blows by this much.
PLAINLY = 1.2


@lru_cache(maxsize=256)
def _harm(attacker: d100.Fighter, target: d100.Fighter, rulings: Rulings) -> float:
    blow = best_blow(Repertoire(attacker, target, rulings), attacker, target, ordinary_blow)
    return worth(blow, attacker, target)


def _pays(
    spell: d100.Spell, caster: d100.Fighter, enemy: d100.Fighter, rulings: Rulings, most_turns: int
) -> bool:
    """Whether they then deal more for what they take, the turn spent casting included."""
    row = rulings.condition(spell.inflicts)
    dealt, taken = _harm(caster, enemy, rulings), _harm(enemy, caster, rulings)
    if is_hostile(spell, rulings):
        enemy = enemy.given(spell.inflicts, row.timer(0, 1))
    else:
        caster = caster.given(spell.inflicts, row.timer(0, 0))
    turns = min(row.turns, most_turns)
    then_dealt = turns * _harm(caster, enemy, rulings)
    then_taken = turns * _harm(enemy, caster, rulings) + taken
    return then_dealt * taken > PLAINLY * dealt * then_taken


def is_weighed(spell: d100.Spell, rulings: Rulings) -> bool:
    """One that only disarms is not: it trades a turn for a turn."""
    return not spell.inflicts or bool(
        spell.damage or spell.heal or rulings.condition(spell.inflicts).turns
    )


def better_spell(
    actor: d100.Fighter,
    target: d100.Fighter,
    ids: tuple[int, int],
    blow: WeighedBlow,
    round_: int,
    friends: Friends,
    foes: int,
) -> d100.Action | None:
    """A spell with its target, in place of `blow`. It is never paid for with health.

    `friends` has at least those of the actor's side who need help, the actor among them, and
    `foes` counts the enemies standing.
    """
    # At 0 health, spending the last point of energy is falling.
    energy, rulings = actor.energy - (not actor.health), blow.rulings
    spells = [s for s in actor.spells if not s.damage and s.energy <= energy]
    if not spells:
        return None
    strike, left = worth(blow, actor, target), left_to_lose(target)
    if target.is_standing and 2 * strike > left:
        return None
    spells.sort(key=lambda each: each.energy)

    def threat() -> float:
        return foes * _harm(fresh(target), fresh(actor), rulings)

    cures = [each for each in spells if each.heal and round_ <= LAST_HEALING_ROUND]
    if cure := best_healing(cures, friends, ids[0], strike, threat):
        return evolve(casting(cure[1]), target=cure[0])
    cheapest = {s.inflicts: s for s in reversed(spells) if s.inflicts and not s.heal}
    most_turns = int(left / strike) if strike > 0 else left
    for spell in cheapest.values() if target.is_standing else ():
        bearer, number = (target, ids[1]) if is_hostile(spell, rulings) else (actor, ids[0])
        fresh_one = spell.inflicts not in bearer.conditions and is_weighed(spell, rulings)
        if fresh_one and _pays(spell, fresh(actor), fresh(target), rulings, most_turns):
            return evolve(casting(spell), target=number)
    return None
