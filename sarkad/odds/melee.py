"""A simulated fight, changed in place, so that a turn costs the same among any number."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from sarkad.core.dice import Dice
from sarkad.core.order import TurnOrder
from sarkad.d100 import Action, Fight, Fighter
from sarkad.d100.blows import Blow
from sarkad.d100.opening import outnumbers_by
from sarkad.d100.turns import acts_again
from sarkad.odds.forms import OWN, Event, Form, Forms


class Melee:
    """It keeps the order of turns and the count of each side. `forms` plays them."""

    def __init__(
        self, forms: Forms, fighters: Sequence[Form], turns: TurnOrder, shaken: Collection[str]
    ) -> None:
        self.forms, self.fighters, self.shaken = forms, list(fighters), shaken
        self.order, self.round, self.active = turns.order, turns.round, turns.waiting[0]
        self._waiting = iter(turns.waiting[1:])
        self.over = False
        self._size = len(fighters)
        # Each side's members in play, the weakest first, each as one number: rank, then id.
        self._ranks: dict[str, list[int]] = {each.side: [] for each in fighters}
        self._standing = dict.fromkeys(self._ranks, 0)
        self._in_need: dict[str, set[int]] = {side: set() for side in self._ranks}
        # By owner, those who may bear one of their timers.
        self._timed: dict[int, set[int]] = defaultdict(set)
        for number, each in enumerate(fighters):
            self._time(number, each)
            if each.needs_help:
                self._in_need[each.side].add(number)
            if each.rank is not None:
                insort(self._ranks[each.side], each.rank * self._size + number)
            self._standing[each.side] += each.standing
        self._all_standing = sum(self._standing.values())
        self._weakest = sorted([ranks[0] for ranks in self._ranks.values() if ranks])

    @property
    def winner(self) -> str | None:
        """Once it is over."""
        return self.fighters[self._weakest[0] % self._size].side if self._weakest else None

    def fight(self) -> Fight:
        """As it stands, but that nobody else is left to act this round."""
        fighters = tuple([each.at(number) for number, each in enumerate(self.fighters)])
        turns = TurnOrder(self.order, (self.active,), self.round)
        return Fight(fighters, turns, self.forms.rulings, shaken=frozenset(self.shaken))

    def weakest_enemy(self) -> int | None:
        """One who is standing if there is any, and the first of equals."""
        side = self.fighters[self.active].side
        for key in self._weakest:
            if self.fighters[number := key % self._size].side != side:
                return number
        return None

    def extra_members(self, target: Form) -> int:
        if target.side not in self.shaken:
            return 0
        standing = self._standing
        return outnumbers_by(standing[self.fighters[self.active].side], standing[target.side])

    def foes(self) -> int:
        """How many of the active fighter's enemies are standing."""
        return self._all_standing - self._standing[self.fighters[self.active].side]

    def friends_in_need(self) -> Iterator[tuple[int, Fighter]]:
        """Of the active fighter's side, each after their id."""
        for number in sorted(self._in_need[self.fighters[self.active].side]):
            yield number, self.fighters[number].fighter

    def _time(self, number: int, form: Form) -> None:
        for _condition, timer in form.fighter.timers:
            self._timed[number if timer.owner == OWN else timer.owner].add(number)

    def put(self, number: int, new: Form) -> None:
        old, self.fighters[number] = self.fighters[number], new
        if new.fighter.timers:
            self._time(number, new)
        if new.needs_help != old.needs_help:
            self._in_need[new.side] ^= {number}
        if risen := new.standing - old.standing:
            self._standing[new.side] += risen
            self._all_standing += risen
        if new.rank == old.rank:
            return
        ranks, weakest = self._ranks[new.side], self._weakest
        if ranks:
            del weakest[bisect_left(weakest, ranks[0])]
        if old.rank is not None:
            del ranks[bisect_left(ranks, old.rank * self._size + number)]
        if new.rank is not None:
            insort(ranks, new.rank * self._size + number)
        if ranks:
            insort(weakest, ranks[0])

    def _befall(self, number: int, event: Event, dice: Dice) -> None:
        form = self.fighters[number]
        if form.known.get(event) is not form:
            self.put(number, self.forms.after(form, event, dice))

    def play(self, number: int, action: Action, blow: Blow | None, dice: Dice) -> bool:
        """`Fight.play`, at the fighter `number`. Whether it changed any health or energy."""
        active, fighters = self.active, self.fighters
        actor, target = fighters[active], fighters[number]
        own, theirs = self.forms.turn(actor, target, (active, number), action, blow, dice)
        if theirs is not target:
            self.put(number, theirs)
        if own is not actor:
            self.put(active, own)
        if blow or not acts_again(action, own.fighter):
            self._end_turn(dice)
        return theirs.gauges != target.gauges or own.gauges != actor.gauges

    def _end_turn(self, dice: Dice) -> None:
        """Up to the next who can act. A skipped turn still ends what was timed on it."""
        forms, fighters, active = self.forms, self.fighters, self.active
        while True:
            if fighters[active].fighter.ambushing:
                self._befall(active, forms.closing, dice)
            if active in self._timed:
                for bearer in self._timed.pop(active):
                    self._befall(bearer, forms.ticking(OWN if bearer == active else active), dice)
            if len(self._weakest) < 2:
                self.fighters = [forms.after(each, forms.leaving, dice) for each in fighters]
                self.over = True
                return
            if (active := next(self._waiting, -1)) < 0:
                self._waiting, self.round = iter(self.order), self.round + 1
                active = next(self._waiting)
            if fighters[active].rank is not None:
                break
        self.active = active
        if fighters[active].fighter.conditions:
            self._befall(active, forms.opening, dice)
