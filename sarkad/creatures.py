"""The arbiter's creatures, played by a tactic for as long as no player has a choice."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from sarkad import arena, d100, log, overrides
from sarkad.core import bounds
from sarkad.core.arguments import check_public
from sarkad.core.errors import MalformedError
from sarkad.core.frozen import evolve
from sarkad.core.work import Stages, Work, between, finish
from sarkad.d100.defences import blocking_slot
from sarkad.d100.legality import defence_options
from sarkad.log import Action, Entry, Fight
from sarkad.odds.arena_means import stronger_spare
from sarkad.odds.captain import Captain
from sarkad.odds.duels import DUEL_TACTICS, tactic_action, weakest_enemy
from sarkad.odds.expert import Duellist
from sarkad.odds.expert.grid import reduced
from sarkad.odds.means import OWN_MEANS, Draw
from sarkad.odds.solver.best_play import best_action
from sarkad.odds.tactics import EXPERT, GUARDS, Tactic, defended, forced_turn, plans
from sarkad.record import Crowd, Record

__all__ = ["Turn", "creatures_of", "next_turn", "play_on"]

# One tap stops here, since creatures left to themselves may never hurt each other.
MOST_ROUNDS = 10
MOST_TURNS = bounds.MAX_FIGHTERS
MOST_EXPERT_TURNS = 12  # each takes a moment's thought
MOMENT = 0.02  # seconds


class Turn(NamedTuple):
    """A turn that needs no choosing, unless the player it is aimed at has `defences` to pick."""

    action: Action
    defences: tuple[d100.Action, ...] = ()


def attack_tactics(fight: Fight) -> Sequence[str]:
    """The usual one first."""
    return plans(fight.rulings) if isinstance(fight, d100.Fight) else (*DUEL_TACTICS, EXPERT)


def creatures_of(record: Record) -> set[str]:
    """The names of the fighters whom the tactic plays."""
    others = {each.name for each in record.fight.fighters if not record.is_playable(each)}
    return others - {*record.crowd.heroes}


def marked(record: Record, name: str, creature: bool) -> Crowd:
    """The fight's crowd, once the arbiter has said who plays this fighter."""
    others = {each.name for each in record.fight.fighters} - {name}
    creatures, heroes = others & {*record.crowd.creatures}, others & {*record.crowd.heroes}
    (creatures if creature else heroes).add(name)
    return record.crowd._replace(creatures=tuple(sorted(creatures)), heroes=tuple(sorted(heroes)))


def tactic_of(crowd: Crowd) -> Tactic:
    """In Sarkad."""
    return Tactic(crowd.attack or OWN_MEANS, bounds.one_of(crowd.defence, GUARDS))


def completed(record: Record, action: d100.Action) -> d100.Action:
    """A creature's attack and its defence, with whether it forces the wound."""
    fight = record.fight
    target = None if action.target == fight.active else action.target
    if record.crowd.attack != EXPERT or target is None or isinstance(fight, arena.Fight):
        return evolve(action, force_wound=False)
    return Duellist.at(fight, target).completed(action)


def thinking(record: Record) -> Work[None] | None:
    """What the expert has to work out, or `next_turn` and `guarded` may take seconds."""
    if record.crowd.attack != EXPERT or not record.crowd.playing or record.fight.over:
        return None
    # There is no use in studying a weapon that is about to be put away.
    return None if drawing(record) else _thinking(record.fight, frozenset(creatures_of(record)))


def is_ready(record: Record) -> bool:
    """Whether this turn can be played without a wait, after a moment's more thought if need be."""
    return (work := thinking(record)) is None or work.advance(MOMENT)


@lru_cache(maxsize=16)
def _thinking(fight: Fight, creatures: frozenset[str]) -> Work[None]:
    def stages() -> Stages[None]:
        actor = fight.actor
        if isinstance(fight, arena.Fight):
            if actor.name in creatures:
                yield from best_action(fight, weakest_enemy(fight))
            return
        if forced_turn(fight.actor):
            return
        enemies = {
            (reduced(each), each.timers): number
            for number, each in enumerate(fight.fighters)
            if each.side != actor.side and each.in_play and {actor.name, each.name} & creatures
        }
        for place, number in enumerate(enemies.values()):
            span = place / len(enemies), (place + 1) / len(enemies)
            yield from between(*span, Duellist.at(fight, number).work)

    return Work(stages)


# A table draws the same turn again at each keystroke, and weighing defences is slow.
@lru_cache(maxsize=16)
def guarded(fight: d100.Fight, attack: d100.Action, tactic: Tactic) -> d100.Action:
    """`attack`, with the defence that a creature meets it with."""
    attack = evolve(attack, defence="none", block_with=None)
    if attack.target is None or attack.target == fight.active or fight.refusal(attack):
        return attack
    met = defended(fight, attack.target, attack, tactic)
    slot = blocking_slot(fight.fighters[attack.target], met.block_with)
    return evolve(met, block_with=slot) if met.defence_type.with_item else met


@lru_cache(maxsize=16)
def _attack(fight: d100.Fight, plan: str) -> d100.Action:
    """Undefended."""
    return Captain(dict.fromkeys(fight.sides, Tactic(plan, "none"))).choose(fight)


def _choice(fight: d100.Fight, attack: d100.Action) -> tuple[d100.Action, ...]:
    """A player's defences. A lone one that spares them nothing is no choice: it costs energy."""
    legal = [each for each in defence_options(attack) if not fight.refusal(each)]
    real = len(legal) > 2 or (len(legal) == 2 and guarded(fight, attack, Tactic()) != attack)
    return tuple(legal) if real else ()


def _forced(fight: Fight) -> Turn | None:
    """The turn of a hero who can do only one thing."""
    if not isinstance(fight, d100.Fight):
        return None
    kinds = (kind for kind in fight.rulings.actions if kind != "courage")
    legal = [kind for kind in kinds if not d100.action_refusal(fight.actor, kind, fight.rulings)]
    return Turn(d100.Action(legal[0])) if len(legal) == 1 else None


@lru_cache(maxsize=16)
def _draws(fight: Fight, plan: str) -> tuple[Draw, ...]:
    if isinstance(fight, d100.Fight):
        return Captain({fight.actor.side: Tactic(plan)}).draws(fight)
    place = stronger_spare(fight.actor) if plan in (OWN_MEANS, EXPERT) else None
    return () if place is None else (("weapon", place),)


def drawing(record: Record) -> Entry | None:
    """The spares that the active creature takes in hand, as the arbiter would hand them over."""
    fight, made = record.fight, list[Entry]()
    has_spares = any(map(fight.actor.spares, fight.actor.DRAWN))
    if has_spares and not fight.over and fight.actor.name in creatures_of(record):
        for slot, place in _draws(fight, record.crowd.attack or OWN_MEANS):
            made.append(overrides.draw(fight, fight.active, slot, place))
            fight = made[-1].fight
    return overrides.combined(made) if made else None


def next_turn(record: Record) -> Turn | None:
    """What the tactic would play now, with what is in hand: `play_on` draws any spare first.

    None if the fight is over, or a player is to choose.
    """
    fight, crowd, creatures = record.fight, record.crowd, creatures_of(record)
    if fight.over:
        return None
    if fight.actor.name not in creatures:
        return _forced(fight)
    if isinstance(fight, arena.Fight):
        if crowd.attack == EXPERT:
            return Turn(finish(best_action(fight, weakest_enemy(fight))))
        return Turn(tactic_action(fight, crowd.attack or OWN_MEANS))
    attack = _attack(fight, crowd.attack or OWN_MEANS)
    if attack.target is None or attack.target == fight.active:
        return Turn(attack)
    if fight.fighters[attack.target].name in creatures:
        return Turn(completed(record, guarded(fight, attack, tactic_of(crowd))))
    return Turn(attack, _choice(fight, attack))


def _next_entry(record: Record) -> Entry | None:
    if change := drawing(record):
        return change
    turn = next_turn(record)
    return log.play(record.fight, turn.action, record.dice) if turn and not turn.defences else None


def play_on(
    record: Record, *, follows: bool = False, pause: Callable[[Record], object] | None = None
) -> Record:
    """Play every turn up to a player's choice, or until `pause`, as one tap.

    If it `follows`, that is the tap which played the last entry.
    """
    last_round = record.fight.turns.round + MOST_ROUNDS
    turns_left = MOST_EXPERT_TURNS if record.crowd.attack == EXPERT else MOST_TURNS
    while turns_left and record.fight.turns.round != last_round and not (pause and pause(record)):
        if not (entry := _next_entry(record)):
            break
        try:
            record = record.then(evolve(entry, follows=follows, by_tactic=True))
        except MalformedError:
            # The log is full. What this tap has played so far stands.
            if follows:
                break
            raise
        follows, turns_left = True, turns_left - bool(entry.action)
    return record


check_public(globals())
