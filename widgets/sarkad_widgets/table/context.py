"""What a feature is given of the table, and how its functions get their buttons and fields."""

from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from typing import Any, TypeVar, cast

from sarkad import SarkadError
from sarkad.campaign import Campaign
from sarkad.games import Game
from sarkad.log import Fight, Fighter
from sarkad.record import Record
from sarkad_widgets.forms.backup import Backups
from sarkad_widgets.kit.form import Form
from sarkad_widgets.storage import stored
from sarkad_widgets.table.open_fight import OpenFight
from sarkad_widgets.table.state import Screen, State

T = TypeVar("T")


class Context:
    """`panel` does what any panel can: notices, downloads, and changes to stored data."""

    def __init__(self, panel: Backups, game: Game, state: State) -> None:
        self.panel, self.game, self.state = panel, game, state
        self.open_fight = OpenFight(panel, game.key)
        # Set by a button that commits a change, and given the reason if the browser refuses it.
        self.if_refused: Callable[[str], None] | None = None
        self._own: dict[object, Any] = {}

    def own(self, kind: Callable[["Context"], T]) -> T:
        """This table's one instance of a feature's class, for state that is not a field."""
        if kind not in self._own:
            self._own[kind] = kind(self)
        return cast(T, self._own[kind])

    @property
    def values(self) -> dict[str, str]:
        """The fields of the page on show."""
        return self.state.fields(self.state.page)

    @values.setter
    def values(self, values: dict[str, str]) -> None:
        self.state.typed[self.state.page] = values

    @property
    def record(self) -> Record:
        """With no fight open, it refuses the button that asked."""
        return self.open_fight.required()

    @property
    def fight(self) -> Fight:
        return self.record.fight

    @property
    def roster(self) -> Sequence[Fighter]:
        return stored.ROSTER.get(self.panel.store, self.game.key)

    @property
    def campaign(self) -> Campaign:
        return stored.read_campaign(self.panel.store, self.game.key)

    def form(self) -> Form:
        """For a button to read the page's fields as their view does."""
        return Form(self.panel.uid, self.values, self.panel.presets)

    def read(self, ask: Callable[[Form], T]) -> T:
        """What a part of the form holds now. A wrong field refuses the button that asked."""
        answer = ask(form := self.form())
        if form.errors:
            raise SarkadError(" ".join(form.errors))
        return answer

    def ask(self, screen: Screen) -> None:
        if screen != self.state.screen:
            self.state.switch(screen)
        self.panel.focus(".sk-question")


Handler = Callable[[Context, Any], None]
H = TypeVar("H", bound=Handler)

_buttons: dict[str, tuple[Handler, tuple[str, ...]]] = {}
_fields: dict[str, Handler] = {}


def pressed(*pages: str) -> Callable[[H], H]:
    """`on_<name>(table, value)` answers the button or the upload `name`.

    Given `pages`, a press that arrives once they have gone does nothing.
    """

    def register(handler: H) -> H:
        known, _pages = _buttons.get(handler.__name__, (handler, ()))
        if known.__module__ != handler.__module__:
            raise TypeError(f"{known.__module__} has {handler.__name__} already")
        _buttons[handler.__name__] = handler, pages
        return handler

    return register


def changed(*patterns: str) -> Callable[[H], H]:
    """The function is given the table and the name of a field that changed, such as `new_*`."""

    def register(handler: H) -> H:
        _fields.update(dict.fromkeys(patterns, handler))
        return handler

    return register


def press(table: Context, name: str, value: str | bytes) -> bool:
    """Whether the button is a feature's."""
    if not (found := _buttons.get("on_" + name.replace("-", "_"))):
        return False
    handler, pages = found
    if not pages or table.state.page in pages:
        handler(table, value)
    return True


def change(table: Context, name: str) -> None:
    for pattern, handler in _fields.items():
        if fnmatchcase(name, pattern):
            handler(table, name)
