"""Whose turn it is, and effects that end with someone's turn."""

from typing import NamedTuple


class TurnOrder(NamedTuple):
    """`waiting` holds those who have yet to act this round, the active fighter first.

    Keeping that list, not a position, is what lets the order change with no turn lost or doubled.
    """

    order: tuple[int, ...]
    waiting: tuple[int, ...]
    round: int = 1

    def advanced(self) -> "TurnOrder":
        if len(self.waiting) > 1:
            return TurnOrder(self.order, self.waiting[1:], self.round)
        return TurnOrder(self.order, self.order, self.round + 1)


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
