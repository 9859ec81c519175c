"""Version 1 kept a bout as its seed, its rulings and the player's moves.

It is played once more, against the opponent of those days, and then kept as its results. Nothing
here may play better: `tests/saves/bouts` holds how such bouts went.
"""

from functools import partial
from math import inf

from sarkad import FixedDice, Rulings, SarkadError, arena, d100, log, samples
from sarkad.core.work import Stages, between
from sarkad.data.sheets import read_fighter
from sarkad.games import game_of
from sarkad.log import Action, Fight, Fighter
from sarkad.odds.adviser import Adviser
from sarkad.odds.captain import Captain
from sarkad.odds.expert import Duellist
from sarkad.odds.expert.grid import Detail
from sarkad.odds.tactics import Tactic
from sarkad_widgets.learning.lessons import OPPONENT, PLAYER
from sarkad_widgets.learning.sparring import partners
from sarkad_widgets.learning.sparring.bout import Bout
from sarkad_widgets.learning.sparring.moves import on_offer
from sarkad_widgets.learning.sparring.old_arena_twin import twins_action

# By their number, from 1. The twin came next.
_OPPONENTS: dict[str, tuple[Fighter, ...]] = {
    "sarkad": (samples.LOUP, samples.BRIGAND, samples.CELIA, samples.BRAN),
    "arena": (samples.KOBOLD, samples.OGRE, samples.GOLEM),
}
_TWIN = partners.Twin(
    partial(Duellist.at, detail=Detail(21, ((0, 3, 12), (0, 12, 48)), -inf, 0.001))
)


def opening(
    hero: Fighter, number: int, creature: object, seed: int, rulings: Rulings
) -> Bout | None:
    """Against the opponent of that `number`, or else a copy of a `creature` of the world."""
    game = game_of(hero).key
    opponents = *_OPPONENTS[game], partners.twin_of(hero)
    try:
        if 0 < number <= len(opponents):
            opponent = opponents[number - 1]
        else:
            opponent = partners.facing(hero, read_fighter(creature, game))
        return Bout.begun(log.begin([hero, opponent], rulings, FixedDice(seed)), seed)
    except SarkadError:
        return None


def _hardest_blow(fight: arena.Fight) -> arena.Action:
    """An attack or a spell, or a guard if neither would hurt."""
    pair, rulings = (fight.actor, fight.fighters[PLAYER]), fight.rulings
    blows = {arena.Action("guard"): 0}
    blows[arena.Action("attack", PLAYER)] = arena.attack(*pair, rulings).result
    for spell in (each for each in fight.actor.spells if not (each.stat or each.heal)):
        action = arena.Action("spell", PLAYER, damage=spell.damage, spell=spell.name)
        blows[action] = arena.spell(*pair, spell.damage, rulings).result
    return max(blows, key=blows.__getitem__)


def _turn(fight: Fight) -> Stages[tuple[Action, ...]]:
    twin = partners.is_twin(fight)
    if isinstance(fight, arena.Fight):
        return ((yield from twins_action(fight)) if twin else _hardest_blow(fight),)
    if twin:
        return (yield from _TWIN.turn(fight))
    tactic = Tactic("spell" if fight.actor.spells else "shot", "none")
    return partners.answers(fight, Captain(dict.fromkeys(fight.sides, tactic)).choose(fight))


def _announced(bout: Bout) -> Stages[Bout]:
    if not bout.is_opponents_move:
        return bout
    return bout._replace(announced=(yield from _turn(bout.fight)))


def _played(bout: Bout, action: Action, dice: FixedDice) -> Stages[Bout]:
    bout = bout.chosen(action, dice)
    if (attack := bout.declared) and isinstance(fight := bout.fight, d100.Fight):
        if partners.is_twin(fight):
            bout = bout.played((yield from _TWIN.defence(fight, attack)), dice)
        else:
            bout = bout.played(Adviser.at(fight, OPPONENT).defences(attack)[0].action, dice)
    return (yield from _announced(bout))


def replayed(bout: Bout, moves: list[str]) -> Stages[Bout]:
    """From its `opening`, up to the first move that was not on offer."""
    parts = len(moves) + 1
    bout = yield from between(0, 1 / parts, _announced(bout))
    for turn, key in enumerate(moves):
        if not (move := on_offer(bout).get(key)):
            break
        stages = _played(bout, move.action, FixedDice(f"{bout.record.seed}/{turn}"))
        bout = yield from between((turn + 1) / parts, (turn + 2) / parts, stages)
        yield (turn + 2) / parts
    return bout
