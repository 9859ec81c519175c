"""Where the arbiter is at the table. The browser gives it back after a reload."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from sarkad.record import Reporting


class Screen(NamedTuple):
    """What the Fight tab asks: `edit` has a `fighter`, `courage` a `side`, `correct` a `place`."""

    kind: Literal["turn", "courage", "edit", "join", "correct"] = "turn"
    fighter: int = 0
    side: str = ""
    place: int = 0


@dataclass
class State:
    """A feature keeps what only it needs as a field of its page, which it need not draw."""

    tab: str = "fight"
    screen: Screen = field(default_factory=Screen)
    # Each page has its own fields, so that leaving one erases nothing in another.
    typed: dict[str, dict[str, str]] = field(default_factory=dict)
    # To the questions that this turn's dice raised. None until Play is pressed.
    answers: dict[str, str] | None = None
    # The fight's id, its last entry and its turn, for which all of the above was typed.
    fight: str = ""
    entry: str = ""
    turn: str = ""
    apart: list[str] = field(default_factory=list)  # sides whose courage test was put off
    log_page: int = 0
    reporting: Reporting = field(default_factory=Reporting)  # what the next fight starts with

    @property
    def page(self) -> str:
        """The tab on show. On the Fight tab, it is the screen's kind, or `setup` with no fight."""
        if self.tab != "fight":
            return self.tab
        return self.screen.kind if self.fight else "setup"

    def fields(self, page: str) -> dict[str, str]:
        return self.typed.setdefault(page, {})

    def switch(self, screen: Screen) -> None:
        """Only the turn's own fields wait for the arbiter to come back."""
        if self.screen.kind != "turn":
            self.typed.pop(self.screen.kind, None)
        self.screen, self.answers = screen, None

    @classmethod
    def from_json(cls, data: Any) -> "State":
        """What another version of the book left behind may not fit, and is then dropped."""
        try:
            state = cls(**{key: data[key] for key in vars(cls())})
            state.screen, state.reporting = Screen(*state.screen), Reporting(*state.reporting)
        except (TypeError, LookupError):
            return cls()
        return state
