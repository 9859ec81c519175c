"""Correcting an earlier turn: the later entries are played again, with their own dice."""

from typing import NamedTuple

from sarkad.core import bounds
from sarkad.core.arguments import check_public
from sarkad.core.catalogue import Message
from sarkad.core.dice import AnswerNeeded
from sarkad.core.errors import MalformedError, SarkadError
from sarkad.core.frozen import evolve
from sarkad.log import Entry, Fight
from sarkad.record import Record
from sarkad.replay.entries import override_again, turn_again

__all__ = ["Correction", "Stop", "correct"]


class Stop(NamedTuple):
    """The entry at `place` in the old log can no longer be played."""

    place: int
    reason: SarkadError


class Correction(NamedTuple):
    """`record.undo()` takes it back. From the `stop` on, the old entries are left out."""

    record: Record
    stop: Stop | None = None


def correctable(entry: Entry) -> bool:
    return entry.action is not None


def again(entry: Entry, before: Fight, record: Record) -> Entry | None:
    """`entry`, which was played from `before`, as the next one of `record`."""
    if entry.action is None:
        made = override_again(entry, before, record.fight)
    else:
        made = turn_again(entry, entry.action, before, record)
    return made and evolve(
        made, follows=entry.follows, by_tactic=entry.by_tactic, narration=entry.narration
    )


def _reason(error: SarkadError) -> SarkadError:
    if not isinstance(error, AnswerNeeded):
        return error
    if error.name == "force_wound":
        return SarkadError(Message("The armour now holds, and nobody was asked to force a wound."))
    if error.check:
        text = Message("{who} now has an adrenaline test to take.", who=error.check.who)
        return SarkadError(text)
    return SarkadError(Message("It now needs a die that was never rolled."))


def _in_place_of(old: Entry, new: Entry) -> Entry:
    """A form shows the rolled dice too: one left as it was has not been typed."""
    rolled, typed = old.faces, {}
    for die, faces in new.typed.items():
        was, by_hand = rolled.get(die, ()), old.typed.get(die, (0,) * len(faces))
        if len(was) == len(by_hand) == len(faces):
            faces = tuple(
                0 if f == w and not h else f for f, w, h in zip(faces, was, by_hand, strict=True)
            )
        if any(faces):
            typed[die] = faces
    return evolve(new, typed=typed, follows=old.follows, narration=old.narration)


def correct(record: Record, place: int, entry: Entry) -> Correction:
    """Put `entry`, a turn played on `record.before(place)`, instead of the one at `place`."""
    old = record.history
    was = old[bounds.whole(place, 1, len(old) - 1)]
    if not correctable(was) or not correctable(entry):
        raise MalformedError(Message("Only a turn or a courage test can be corrected."))
    if (entry.what, entry.steps, entry.fight) == (was.what, was.steps, was.fight):
        return Correction(record)
    new, stop = record.before(place).then(_in_place_of(was, entry)), None
    for later in range(place + 1, len(old)):
        before = old[later - 1].fight
        try:
            # Where nothing has changed, the result stands, whatever rule was corrected since.
            played = old[later] if before == new.fight else again(old[later], before, new)
            new = new.then(played) if played else new
        except SarkadError as error:
            stop = Stop(later, _reason(error))
            break
    return Correction(record.corrected(place, new), stop)


check_public(globals())
