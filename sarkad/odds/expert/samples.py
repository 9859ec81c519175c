"""What some duels say of a chance of winning, and how surely."""

from math import sqrt

from sarkad.odds.expert.lookahead import EVEN

# A few duels may all miss a rare turn of events. So they are taken to be out by this much more, as
# a sum of squares: with their luck left in, and with it taken out.
_UNSEEN = 2.0, 0.15
_Z_95 = 1.96


class Sample:
    """`chance` is within `margin` of the truth 95 times in 100. None is needed if it is `exact`.

    `rolls` counts the turns in which a die had a say.
    """

    def __init__(self) -> None:
        self.duels = self.turns = self.rolls = 0
        self.exact: float | None = None
        self._sums, self._squares = [0.0, 0.0], [0.0, 0.0]

    def add(self, result: float, luck: float) -> None:
        self.duels += 1
        for place, value in enumerate((result, result - luck)):
            self._sums[place] += value
            self._squares[place] += value * value

    def _surest(self) -> tuple[float, float]:
        """The spread and the sum of the results, with their luck or without."""
        return min(
            (squares - total * total / self.duels + unseen, total)
            for total, squares, unseen in zip(self._sums, self._squares, _UNSEEN, strict=True)
        )

    @property
    def chance(self) -> float:
        if self.exact is not None:
            return self.exact
        return min(1, max(0, self._surest()[1] / self.duels))

    @property
    def margin(self) -> float:
        if self.duels < 2:
            return EVEN if self.exact is None else 0
        return min(EVEN, _Z_95 * sqrt(self._surest()[0]) / (self.duels - 1))
