"""A duel without its health: whose turn it is, a posture and the boosts. Damage depends on no more.

The engine gives each formula's result for the bare sheets, and running boosts add to it (A6).
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from sarkad import arena
from sarkad.arena import exchanges
from sarkad.arena.fight import POSTURES
from sarkad.arena.sheet import BOOSTABLE, ActionKind
from sarkad.core.frozen import evolve
from sarkad.core.steps import total

STRENGTH, ENDURANCE, DEXTERITY = map(BOOSTABLE.index, ("strength", "endurance", "dexterity"))
UPRIGHT: ActionKind = "pass"  # the posture of one who has taken none
FIELD = 32  # bits for each number in a situation's `code`


class Lane(NamedTuple):
    """The boosts of one stat and amount on one fighter."""

    side: int
    stat: int
    amount: int


class Move(NamedTuple):
    """`regained` is its maker's healing, or less their backlash."""

    action: arena.Action
    to: "Situation"
    damage: int = 0
    regained: int = 0


class Position(NamedTuple):
    """The health of whoever is to move, then their foe's."""

    situation: "Situation"
    own: int
    foes: int


def healing_spell(fighter: arena.Fighter) -> arena.Spell | None:
    return max((s for s in fighter.spells if s.heal), key=lambda s: s.heal, default=None)


class Means:
    """What one fighter can do to the other, with no boost running.

    A stronger spell is never worse than a weaker one of its kind, unless `every` move counts.
    """

    def __init__(self, fight: arena.Fight, side: int, every: bool) -> None:
        own, foe = (
            evolve(fight.fighters[each], boosts=(), conditions=frozenset())
            for each in (side, 1 - side)
        )
        stances = {UPRIGHT: foe} | {kind: foe.having(row[0]) for kind, row in POSTURES.items()}
        self.attacks = {
            posture: exchanges.attack(own, target, fight.rulings).result
            for posture, target in stances.items()
        }
        self.attack = arena.Action("attack", 1 - side)
        self.lead = total(exchanges.duration(own, foe).terms)
        self.most_health = own.max_health
        known = sorted(own.spells, key=lambda spell: -(spell.damage + spell.amount + spell.heal))
        self.spells: list[tuple[int, arena.Action]] = []
        self.boosts: dict[Lane, arena.Action] = {}
        self.amounts, self.heal = [0] * len(BOOSTABLE), 0
        for spell in known:
            cast = arena.Action(spell.kind, side if spell.heal else 1 - side, spell=spell.name)
            if spell.stat:
                stat = BOOSTABLE.index(spell.stat)
                if spell.amount and (every or not self.amounts[stat]):
                    self.boosts[Lane(side, stat, spell.amount)] = cast
                    self.amounts[stat] = max(self.amounts[stat], spell.amount)
            elif spell.heal > self.heal:
                self.heal, self.healing = spell.heal, cast
            elif not spell.heal and (every or not self.spells):
                result = exchanges.spell(own, foe, spell.damage, fight.rulings).result
                self.spells.append((result, cast))


class Duel:
    """Two fighters' situations, each made once.

    More health, a longer boost and a weaker foe never harm anyone, so a move that does less than
    another is left out, and with it all backlash. Only for the health that a healer ends with is
    that untrue, as their foe may fall too soon: then `every` move counts.
    """

    def __init__(self, fight: arena.Fight, every: bool = False) -> None:
        self.every, self.rulings = every, fight.rulings
        self.means = Means(fight, 0, every), Means(fight, 1, every)
        # The same lanes with `every` move or not, so that either can follow the other's fights.
        heals = any(means.heal for means in self.means)
        cast = (lane for side in (0, 1) for lane in Means(fight, side, heals).boosts)
        self.lanes = list(dict.fromkeys([*cast, *(lane for lane, _turns in _running(fight))]))
        self.useful = [self._useful(lane) for lane in self.lanes]
        self.known: dict[tuple[int, ActionKind, Timers], Situation] = {}
        self.width = 1  # of the longest code, in fields

    def _useful(self, lane: Lane) -> int | None:
        """How many of these boosts can matter at once: no more protection than stops a blow."""
        if lane.stat != ENDURANCE or any(o[:2] == (1 - lane.side, STRENGTH) for o in self.lanes):
            return None
        return max(0, -(-self.means[1 - lane.side].attacks[UPRIGHT] // lane.amount))

    def situation(self, active: int, posture: ActionKind, timers: "Timers") -> "Situation":
        key = active, posture, timers
        if not (found := self.known.get(key)):
            found = self.known[key] = Situation(self, *key)
        return found

    def position(self, fight: arena.Fight) -> Position | None:
        """None if a boost is running that this duel knows nothing of."""
        timers: dict[Lane, list[int]] = {lane: [] for lane in self.lanes}
        for lane, turns in _running(fight):
            if lane not in timers:
                return None
            timers[lane].append(turns)
        foe = fight.fighters[1 - fight.active]
        posture = next((k for k, row in POSTURES.items() if row[0] in foe.conditions), UPRIGHT)
        longest_first = tuple(tuple(sorted(each, reverse=True)) for each in timers.values())
        situation = self.situation(fight.active, posture, longest_first)
        return Position(situation, fight.actor.health, foe.health)


def _running(fight: arena.Fight) -> Iterator[tuple[Lane, int]]:
    for side, fighter in enumerate(fight.fighters):
        for stat, amount, (owner, turns) in fighter.boosts:
            if amount:
                yield Lane(side, BOOSTABLE.index(stat), amount), 2 * turns - (owner == fight.active)


# For each lane, the turns of either fighter that each boost has left, the longest first.
Timers = tuple[tuple[int, ...], ...]
_POSTURES = {kind: arena.Action(kind) for kind in (*POSTURES, UPRIGHT)}


class Situation:
    """`posture` is that of the fighter who waits."""

    def __init__(self, duel: Duel, active: int, posture: ActionKind, timers: Timers) -> None:
        self.duel, self.active, self.posture, self.timers = duel, active, posture, timers
        totals = [0, 0, 0], [0, 0, 0]
        for (side, stat, amount), running in zip(duel.lanes, timers, strict=True):
            totals[side][stat] += amount * len(running)
        self.own, self.foes = totals[active], totals[1 - active]
        self.means = means = duel.means[active]
        self.running = sum(map(len, timers))
        self.edge = self.own[DEXTERITY] - self.foes[DEXTERITY]
        self.spell = max(0, means.spells[0][0] + self.edge) if means.spells else 0
        self.blow = max(self.spell, self.attack(posture))

    def attack(self, posture: ActionKind) -> int:
        opposed = self.foes[DEXTERITY if posture == "dodge" else ENDURANCE]
        return self.means.attacks[posture] + self.own[STRENGTH] - opposed

    @property
    def duration(self) -> int:
        return max(exchanges.SHORTEST_DURATION, self.means.lead + self.edge)

    @cached_property
    def code(self) -> int:
        """All that the mover has, less all that their foe has, a field for each number.

        One situation is as good as another if no field is smaller, which one subtraction tells.
        """
        duel, code = self.duel, self.blow
        for place, running in enumerate(self.timers):
            sign, field = 1 if duel.lanes[place].side == self.active else -1, place + 1
            for turns in running[: duel.useful[place]]:
                code += sign * turns << FIELD * field
                field += len(self.timers)
            duel.width = max(duel.width, field)
        return code

    @cached_property
    def next(self) -> "Situation":
        """After a turn with no posture and no boost."""
        ticked = tuple([tuple([n - 1 for n in running if n > 1]) for running in self.timers])
        return self.duel.situation(1 - self.active, UPRIGHT, ticked)

    def _posture(self, kind: ActionKind) -> Move:
        return Move(_POSTURES[kind], self.duel.situation(1 - self.active, kind, self.next.timers))

    def _boosts(self) -> Iterator[Move]:
        timers, turns = self.next.timers, 2 * self.duration
        for lane, action in self.means.boosts.items():
            at = self.duel.lanes.index(lane)
            running = tuple(sorted((turns, *timers[at]), reverse=True))
            then = *timers[:at], running, *timers[at + 1 :]
            yield Move(action, self.duel.situation(1 - self.active, UPRIGHT, then))

    @cached_property
    def defence(self) -> Move:
        """The posture that lets least through."""
        return self._posture(min(("guard", "dodge"), key=self.next.attack))

    @cached_property
    def strike(self) -> Move:
        """The attack or spell that does most damage. If none does any, a posture."""
        if not self.blow:
            return self.defence
        action = self.means.spells[0][1] if self.blow == self.spell else self.means.attack
        return Move(action, self.next, self.blow)

    @cached_property
    def moves(self) -> list[Move]:
        moves, then = [self.strike] if self.blow else [], self.next
        moves += self._boosts()
        if self.means.heal:
            moves.append(Move(self.means.healing, then, regained=self.means.heal))
        if self.duel.every:
            return [*moves, *map(self._posture, _POSTURES), *self._lesser_blows()]
        if not moves or (then.blow > then.spell and self.defence.to.blow < then.blow):
            moves.append(self.defence)
        return moves

    @cached_property
    def haste(self) -> Move | None:
        """The strongest boost of dexterity."""
        cast = next((a for lane, a in self.means.boosts.items() if lane.stat == DEXTERITY), None)
        return next((move for move in self.moves if move.action is cast), None)

    def _lesser_blows(self) -> Iterator[Move]:
        rulings, means = self.duel.rulings, self.means
        returned = self.posture != "dodge" or rulings.dodge_backlash == "yes"
        blows = [(self.attack(self.posture), means.attack, returned)]
        for result, cast in means.spells:
            blows.append((result + self.edge, cast, rulings.spell_backlash == "yes"))
        for result, action, backlash in blows:
            if 0 < result < self.blow or (result < 0 and backlash):
                yield Move(action, self.next, max(0, result), min(0, result))
