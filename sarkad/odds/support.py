"""When a Sarkad caster does better to heal than to strike."""

from functools import lru_cache

from sarkad import d100
from sarkad.core.frozen import evolve
from sarkad.core.rulings import Rulings
from sarkad.odds.adviser import left_to_lose
from sarkad.odds.means import best_blow, casting, fresh, hardest_blow, worth
from sarkad.odds.repertoire import Repertoire, WeighedBlow

# Past it everyone strikes, or two healers would never finish.
LAST_ROUND = 50


@lru_cache(maxsize=256)
def _threat(enemy: d100.Fighter, victim: d100.Fighter, rulings: Rulings) -> float:
    blow = best_blow(Repertoire(enemy, victim, rulings), enemy, victim, hardest_blow)
    return worth(blow, enemy, victim)


def better_spell(fight: d100.Fight, number: int, blow: WeighedBlow) -> d100.Action | None:
    """Healing for someone at half health or less, if it gives back more than it forgoes."""
    actor, target = fight.actor, fight.fighters[number]
    spells = [each for each in actor.spells if each.heal and each.energy <= actor.energy]
    if not spells or fight.turns.round > LAST_ROUND:
        return None
    strike = worth(blow, actor, target)
    if 2 * strike > left_to_lose(target):
        return None
    for place, friend in enumerate(fight.fighters):
        if friend.side != actor.side or 2 * friend.health > friend.max_health:
            continue
        missing = friend.max_health - friend.health
        spell = max(spells, key=lambda each: (min(each.heal, missing), -each.energy))
        bar = _threat(fresh(target), fresh(actor), fight.rulings) if friend is actor else strike
        action = evolve(casting(actor, spell), target=place)
        if min(spell.heal, missing) > bar and not fight.refusal(action):
            return action
    return None
