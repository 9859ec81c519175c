"""Changed copies of frozen dataclasses."""

from typing import TYPE_CHECKING, Any

__all__ = ["evolve"]

if TYPE_CHECKING:
    # mypy checks the fields given to this one, by name and by type.
    from dataclasses import replace as evolve
else:

    def evolve(value: Any, /, **changes: Any) -> Any:
        """`dataclasses.replace` without its checks: five times faster, for the engine's use."""
        copy = object.__new__(type(value))
        fields = copy.__dict__
        fields.update(value.__dict__)
        fields.update(changes)
        return copy
