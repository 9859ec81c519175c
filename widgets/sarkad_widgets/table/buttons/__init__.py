"""The table's buttons, one module to a job: `on_<name>(table, value)` answers the press `name`."""

from collections.abc import Callable
from functools import wraps
from types import ModuleType
from typing import TYPE_CHECKING, TypeVar

from sarkad_widgets.table.state import Page

if TYPE_CHECKING:
    from sarkad_widgets.table.panel import Table

T = TypeVar("T", bound=type)
Press = Callable[["Table", str], None]


def pressed_in(*modules: ModuleType) -> Callable[[T], T]:
    """Make the buttons of these modules methods of a panel."""

    def equip(panel: T) -> T:
        for module in modules:
            for name, press in vars(module).items():
                if name.startswith("on_"):
                    if name in vars(panel):
                        raise TypeError(f"{module.__name__}.{name} is another button's name")
                    setattr(panel, name, press)
        return panel

    return equip


def only_on(*pages: Page) -> Callable[[Press], Press]:
    """A press that arrives after its page has gone does nothing."""

    def guard(press: Press) -> Press:
        @wraps(press)
        def guarded(table: "Table", value: str) -> None:
            if table.state.page in pages:
                press(table, value)

        return guarded

    return guard
