"""The most that a fighter can hope for against a foe who only strikes.

Every figure errs in that fighter's favour, so what they cannot do here they cannot do at all.
"""

from typing import NamedTuple

from sarkad.arena.exchanges import SHORTEST_DURATION
from sarkad.arena.fight import POSTURES
from sarkad.odds.solver.situations import DEXTERITY, ENDURANCE, STRENGTH, UPRIGHT, Situation

NEVER = 10**9
_MOST_CAST = 48  # past that many boosts in a row, the rest are given for nothing


class Stack(NamedTuple):
    """One stat's boosts: what they add `now`, at `most`, and over all the turns they have `left`.

    One more adds `amount`, and `worth` over its turns. Renewed for ever, they hold `worth` too.
    """

    now: int
    most: int
    left: int
    amount: int
    worth: int


def _stack(situation: Situation, stat: int, lasts: int, first: int) -> Stack:
    """`first` is 0 for the fighter's own turns, and 1 for their foe's."""
    running = [
        ((turns + 1 - first) // 2, lane.amount)
        for lane, timers in zip(situation.duel.lanes, situation.timers, strict=True)
        if timers and lane.stat == stat and lane.side == situation.active
        for turns in timers
        if turns > first
    ]
    running.sort(reverse=True)
    amount = situation.means.amounts[stat]
    now, most, left = 0, amount * lasts, 0
    for turns, added in running:
        now, left = now + added, left + added * turns
        most = max(most, now + amount * min(lasts, turns - 1 + first))
    return Stack(now, most, left, amount, amount * lasts)


def _turns(health: int, blow: int, stack: Stack, floor: int) -> int:
    """The fewest boosts and blows that take that health. Other blows may do `floor` each."""
    now, most, left, amount, worth = stack
    best, steady = NEVER, max(blow, floor)
    for cast in range(_MOST_CAST + 1):
        if cast + 1 >= best:
            break
        boosted = most if cast == _MOST_CAST else min(most, now + cast * amount)
        if blow + boosted > 0:
            blows, rest = -(-health // (blow + boosted)), health - left - cast * worth
            if rest > 0 and cast < _MOST_CAST:
                blows = max(blows, -(-rest // steady) if steady else NEVER)
            best = min(best, cast + blows)
        if boosted == most and worth <= steady:
            break
    return best


def _loss(turns: int, hit: int, stack: Stack) -> int:
    """The least that is lost over that many turns, and those spent on protection."""
    now, most, left, amount, worth = stack
    best, spent, cast = NEVER, 0, 0
    while spent < best:
        screen = min(most, now + cast * amount)
        through = max(0, hit - screen)
        spent += through if cast else 0
        lasting = spent + turns * through
        if cast == _MOST_CAST:
            return min(best, spent + turns * max(0, hit - most))
        if worth > hit and (screen == most or not through):
            return min(best, lasting)
        best = min(best, max(lasting, (cast + turns) * hit - left - cast * worth))
        if screen == most or not through:
            break
        cast += 1
    return best


def _ramp(turns: int, hit: int, stack: Stack) -> int:
    """What is lost over that many turns if each adds a boost."""
    through, amount = hit - stack.now, stack.amount
    hurt = max(0, min(turns, through // amount))
    return hurt * through - amount * hurt * (hurt + 1) // 2


class Race:
    """For whoever is to move. The foe's boosts are taken to end at once."""

    def __init__(self, situation: Situation) -> None:
        means, foe = situation.means, situation.duel.means[1 - situation.active]
        lasts = max(SHORTEST_DURATION, means.lead + situation.own[DEXTERITY])
        # Dexterity lengthens its own boosts without end, once they last long enough to add up.
        haste = means.amounts[DEXTERITY]
        if haste and means.lead + situation.own[DEXTERITY] + haste > SHORTEST_DURATION:
            lasts = NEVER
        self.snowballs = lasts == NEVER
        self._means, self._foe = means, foe
        # A clumsy dodge lets more through than no posture at all.
        self._gift = max(0, situation.attack(situation.posture) - situation.attack(UPRIGHT))
        self._strength = _stack(situation, STRENGTH, lasts, 0)
        self._dexterity = _stack(situation, DEXTERITY, lasts, 0)
        # Each of the foe's ways to hurt, what screens it, and whether it is a spell.
        hits = [(foe.attacks[UPRIGHT], _stack(situation, ENDURANCE, lasts, 1), False)]
        hits += [
            (hit, _stack(situation, DEXTERITY, lasts, 1), True) for hit, _cast in foe.spells[:1]
        ]
        self.least_hit = max(hit - screen.most for hit, screen, _spell in hits)
        self._known: dict[int, tuple[int, int]] = {}
        # If so, what it costs to win or to hold may be healed again, and bounds nothing.
        self.mends = bool(means.heal) and means.heal >= self.least_hit
        unhealed = 0 if self.mends else means.heal
        self._hits = [(h, s, spell) for h, s, spell in hits if h > (unhealed and unhealed + s.most)]

    def to_win(self, health: int) -> tuple[int, int]:
        """The least health that it costs to take that much, and the fewest turns."""
        if found := self._known.get(health):
            return found
        means, turns, floor = self._means, NEVER, 0
        attack, left = means.attacks[UPRIGHT], max(1, health - self._gift)
        if means.spells:
            spell = means.spells[0][0]
            turns = _turns(left, spell, self._dexterity, max(0, attack + self._strength.most))
            floor = max(0, spell + self._dexterity.most)
        turns = min(turns, _turns(left, attack, self._strength, floor))
        loss = NEVER if turns >= NEVER else 0
        for hit, screen, by_spell in self._hits:
            # A boost of dexterity may be among those turns already.
            both = by_spell and screen.amount and means.spells
            loss = max(loss, (_ramp if both else _loss)(turns - 1, hit, screen))
        self._known[health] = loss, turns
        return loss, turns

    def to_hold(self) -> int:
        """The least health that it costs to become proof against the foe for good."""
        loss, posture = 0, min(self._foe.attacks[kind] for kind in POSTURES)
        for hit, screen, by_spell in self._hits:
            if by_spell or posture > 0:
                loss = max(loss, _ramp(NEVER, hit, screen) if screen.worth >= hit else NEVER)
        return loss

    def walled(self, health: int) -> bool:
        """Whether a foe with that health can stand for ever, by doing one thing at every turn."""
        means, foe = self._means, self._foe
        spell = means.spells[0][0] + self._dexterity.most if means.spells else 0
        attack = means.attacks[UPRIGHT] + self._strength.most
        if max(spell, attack) <= min(foe.heal, health - self._gift - 1):
            return True
        posture = min(means.attacks[kind] for kind in POSTURES) + self._strength.most
        return spell <= 0 and min(posture, attack - foe.amounts[ENDURANCE]) <= 0
