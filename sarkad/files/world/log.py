"""What is wrong with a world, or in doubt, and where."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError
from sarkad.files.roster.notes import Later


@dataclass(frozen=True)
class Log:
    """`places` start whatever is added: a file, then a sheet."""

    problems: list[MalformedError] = field(default_factory=list)
    remarks: list[MalformedError] = field(default_factory=list)
    places: tuple[object, ...] = ()

    def within(self, *places: object) -> "Log":
        return replace(self, places=(*self.places, *places))

    def apart(self) -> "Log":
        """An empty one, for the same place."""
        return Log(places=self.places)

    def take(self, other: "Log") -> None:
        self.problems.extend(other.problems)
        self.remarks.extend(other.remarks)

    def problem(self, cause: object, *places: object) -> None:
        self.problems.append(self._placed(cause, places))

    def remark(self, cause: object, *places: object) -> None:
        self.remarks.append(self._placed(cause, places))

    @contextmanager
    def catching(self) -> Iterator[None]:
        try:
            yield
        except MalformedError as error:
            self.problem(error)

    def where(self, *places: object) -> list[object]:
        file, *within = *self.places, *places
        return [file, *(Later(_continued, place) for place in within)]

    def _placed(self, cause: object, places: tuple[object, ...]) -> MalformedError:
        if isinstance(cause, MalformedError):
            places = *places, *cause.places
            cause = cause.cause
        elif isinstance(cause, Message) and cause.values.keys() == {"place", "cause"}:
            places = *places, cause.values["place"]
            cause = cause.values["cause"]
        error = MalformedError(cause)
        error.places += self.where(*places)
        return error


def _continued(place: object) -> str:
    return (text := str(place))[:1].lower() + text[1:]
