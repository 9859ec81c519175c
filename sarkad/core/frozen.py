"""Changed copies of frozen dataclasses."""

from typing import TYPE_CHECKING, Any

__all__ = ["evolve"]

if TYPE_CHECKING:
    # mypy checks the fields given to this one, by name and by type.
    from dataclasses import replace as evolve
else:
    _new, _set = object.__new__, object.__setattr__

    def evolve(value: Any, /, **changes: Any) -> Any:
        """`dataclasses.replace` without its checks: five times faster, for the engine's use."""
        copy = _new(type(value))
        _set(copy, "__dict__", value.__dict__ | changes)
        return copy
