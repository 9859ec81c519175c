"""Where the arbiter is at the table, and how each move changes that. The fight is the keeper's."""

import zlib
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from sarkad.record import Record, Reporting, with_narration
from sarkad_widgets.forms import advice
from sarkad_widgets.table.setup import tab as setup
from sarkad_widgets.table.turn import habits as memory
from sarkad_widgets.table.turn.sarkad_turn import courage_due

Tab = Literal["fight", "log", "report", "players", "saved"]
ScreenKind = Literal["turn", "courage", "edit", "join", "correct"]
Page = Literal[ScreenKind, "setup", "log", "report", "players", "saved"]
Fields = Mapping[str, str]
OF_A_FIGHT: tuple[Tab, ...] = ("log", "report", "players")


class Screen(NamedTuple):
    """What the Fight tab asks: `edit` has a `fighter`, `courage` a `side`, `correct` a `place`."""

    kind: ScreenKind = "turn"
    fighter: int = 0
    side: str = ""
    place: int = 0


class State(NamedTuple):
    tab: Tab = "fight"
    screen: Screen = Screen()
    # Each page has its own fields, so that leaving one erases nothing in another.
    typed: Mapping[Page, Fields] = MappingProxyType({})
    # To the questions that this turn's dice raised. None until Play is pressed.
    answers: Fields | None = None
    # The fight's id, its last entry and its turn, for which all of the above was typed.
    fight: str = ""
    entry: str = ""
    turn: str = ""
    apart: tuple[str, ...] = ()  # sides whose courage test was put off
    deleting: str = ""
    log_page: int = 0
    entrants: tuple[str, ...] = ()
    ambushers: tuple[str, ...] = ()
    reporting: Reporting = Reporting()  # the last fight's, which the next one starts with

    @property
    def page(self) -> Page:
        if self.tab != "fight":
            return self.tab
        return self.screen.kind if self.fight else "setup"

    def to_json(self) -> dict[str, Any]:
        return {**self._asdict(), "typed": dict(self.typed)}

    @classmethod
    def from_json(cls, data: Any) -> "State":
        """What another version of the book left behind may not fit, and is then dropped."""
        try:
            state = cls(**data)
            lists = {key: tuple(data[key]) for key in ("apart", "entrants", "ambushers")}
            parts = {"screen": Screen(*state.screen), "reporting": Reporting(*state.reporting)}
            return cls(**{**data, **lists, **parts})
        except (TypeError, LookupError):
            return cls()


class Type(NamedTuple):
    """The fields of the page on show hold this."""

    fields: Fields


class Fill(NamedTuple):
    """The turn's fields hold this, whichever page is on show."""

    fields: Fields


class Show(NamedTuple):
    tab: Tab


class Answer(NamedTuple):
    answers: Fields


class Back(NamedTuple):
    """To the turn. `apart` is a side whose courage test can wait."""

    apart: str = ""


class Follow(NamedTuple):
    """The fight or the draft may have changed, here or in another tab."""

    entrants: tuple[str, ...]
    stay: bool = False


class Ambush(NamedTuple):
    names: tuple[str, ...]


class AskToDelete(NamedTuple):
    fight: str


class Leaf(NamedTuple):
    """To a page of the log."""

    page: int


Move = Leaf | Type | Fill | Show | Screen | Answer | Back | Follow | Ambush | AskToDelete


def reduce(state: State, move: Move, record: Record | None) -> State:
    match move:
        case Type(fields):
            return state._replace(typed={**state.typed, state.page: fields})
        case Fill(fields):
            return state._replace(typed={**state.typed, "turn": fields})
        case Show(tab):
            return state._replace(tab="fight" if tab in OF_A_FIGHT and not record else tab)
        case Screen():
            return state if move == state.screen else _switch(state, move)
        case Answer(answers):
            return state._replace(answers={**(state.answers or {}), **answers})
        case Back() if state.screen.kind == "correct" and state.answers is not None:
            return state._replace(answers=None)
        case Back(apart):
            state = state._replace(apart=(*state.apart, apart)) if apart else state
            return _switch(state, _at_rest(state, record))
        case Follow(entrants, stay):
            return _follow(_redraft(state, entrants), record, stay)
        case Ambush(names):
            return state._replace(ambushers=names)
        case Leaf(page):
            return state._replace(log_page=page)
        case AskToDelete(fight):
            return state._replace(deleting=fight)


def _switch(state: State, screen: Screen) -> State:
    """The turn's own fields wait for the arbiter to come back."""
    left = () if state.screen.kind == "turn" else (state.screen.kind,)
    typed = {page: fields for page, fields in state.typed.items() if page not in left}
    return state._replace(screen=screen, typed=typed, answers=None)


def _at_rest(state: State, record: Record | None) -> Screen:
    due = record and courage_due(record)
    return Screen("courage", side=due) if due and due not in state.apart else Screen()


def _redraft(state: State, entrants: tuple[str, ...]) -> State:
    if entrants == state.entrants:
        return state
    fields = setup.moved(state.typed.get("setup", {}), state.entrants, entrants)
    ambushers = tuple(name for name in state.ambushers if name in entrants)
    typed: Mapping[Page, Fields] = {**state.typed, "setup": fields}
    return state._replace(typed=typed, entrants=entrants, ambushers=ambushers)


def _follow(state: State, record: Record | None, stay: bool) -> State:
    """Fields filled in for one turn must not answer for another."""
    settings = {k: v for k, v in state.typed.get("turn", {}).items() if k in advice.SETTINGS}
    if (id_ := record.id if record else "") != state.fight:
        state = State(
            typed={"setup": state.typed.get("setup", {}), "turn": settings},
            fight=id_,
            entrants=state.entrants,
            ambushers=state.ambushers,
            reporting=state.reporting,
        )
    if record is None:
        return state
    state = state._replace(reporting=record.reporting)
    line = with_narration(record.lines[record.played - 1], "")
    entry = f"{record.played}/{zlib.crc32(line.encode())}"
    entry += f"/{len(record.corrections)}"
    if entry == state.entry:
        return state
    turn = f"{record.turns}/{record.fight.active}/{record.fight.over}"
    if turn != state.turn:
        state = state._replace(typed={**state.typed, "turn": settings | memory.undone_turn(record)})
    state = state._replace(entry=entry, turn=turn, answers=None, log_page=0)
    if stay:
        return state
    if (undone := record.undone) and undone.what == "courage":
        state = _switch(state, Screen("courage", side=undone.actor))
        return state._replace(typed={**state.typed, "courage": memory.dice_fields(undone)})
    return _switch(state, _at_rest(state, record))
