"""Whose turn it is, and effects that end with someone's turn."""

from typing import NamedTuple

_new = tuple.__new__  # twice as fast as a named tuple's own, for what every turn makes


class TurnOrder(NamedTuple):
    """`waiting` holds those who have yet to act this round, the active fighter first.

    Keeping that list, not a position, is what lets the order change with no turn lost or doubled.
    """

    order: tuple[int, ...]
    waiting: tuple[int, ...]
    round: int = 1

    def advanced(self) -> "TurnOrder":
        if len(self.waiting) > 1:
            return _new(TurnOrder, (self.order, self.waiting[1:], self.round))
        return _new(TurnOrder, (self.order, self.order, self.round + 1))

    def reordered(self, order: tuple[int, ...]) -> "TurnOrder":
        waiting = tuple(number for number in order if number in self.waiting)
        return TurnOrder(order, waiting, self.round)

    def joined(self, newcomer: int, before: int | None) -> "TurnOrder":
        place = len(self.order) if before is None else self.order.index(before)
        order = (*self.order[:place], newcomer, *self.order[place:])
        to_come = place > self.order.index(self.waiting[0])
        waiting = (*self.waiting, newcomer) if to_come else self.waiting
        return TurnOrder(self.order, waiting, self.round).reordered(order)


class Timer(NamedTuple):
    """Runs out when `owner` has ended `turns` more turns, skipped ones included."""

    owner: int
    turns: int

    @classmethod
    def following(cls, owner: int, turns: int) -> "Timer":
        """Set during `owner`'s turn, to end with their Nth following turn."""
        return cls(owner, turns + 1)

    def ticked(self) -> "Timer | None":
        return Timer(self.owner, self.turns - 1) if self.turns > 1 else None
