"""How a function beside a view answers that view's button, or follows its field."""

from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import Any, TypeVar

from sarkad_widgets.table.context import Context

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
