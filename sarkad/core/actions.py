"""What both games' actions share: each takes only the choices that its kind reads."""

from typing import Any, Self

from sarkad.core.catalogue import Message
from sarkad.core.errors import MisuseError, at
from sarkad.core.frozen import evolve

_evolve: Any = evolve  # mypy takes it only for a dataclass, which each subclass is


class BaseAction:
    kind: Any

    def _check(self) -> None:
        """Each field on its own."""
        raise NotImplementedError

    def _unread(self) -> dict[str, Any]:
        """The fields that it has no use for, each as it is when not given."""
        raise NotImplementedError

    def __post_init__(self) -> None:
        self._check()
        for name, unset in self._unread().items():
            if getattr(self, name) != unset:
                why = Message(
                    "the action “{kind}” would ignore this. Leave it out.", kind=self.kind
                )
                with at(name):
                    raise MisuseError(why)

    def trimmed(self) -> Self:
        """Without what it would ignore, after an `evolve` to another kind or defence."""
        trimmed: Self = _evolve(self, **self._unread())
        return trimmed

    @classmethod
    def lenient(cls, kind: str, target: int | None = None, **choices: Any) -> Self:
        """From choices that may hold more than this kind reads, as stored turns do."""
        make: Any = cls
        given = _evolve(make(kind), target=target, **choices)
        given._check()
        action: Self = make(**vars(given.trimmed()))
        return action
