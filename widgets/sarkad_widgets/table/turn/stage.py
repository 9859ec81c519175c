"""The form of a turn on the table's one screen, which has no room for asides."""

from collections.abc import Mapping
from typing import NamedTuple

from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content


class Aim(NamedTuple):
    """The targets that the board offers, by fighter, and the one chosen."""

    legend: str
    options: Mapping[int, Option[str]]
    target: int


class Stage(Form):
    """The board draws its `aim`. `reasons` for greyed choices, and `below`, go under the screen.

    `asking` is the button that asks a player for the defence, which goes beside Play.
    """

    def __init__(self, form: Form, asking: Content = None) -> None:
        super().__init__(form.uid, form.values, {}, form.background)
        self.asking = asking
        self.aim: Aim | None = None
        self.below = Form(form.uid, form.values, {}, form.background)
        self.reasons: list[Content] = []
        self._footnotes = self.reasons
