"""The changes that can still be undone. Each is stored in the same write as its undo."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from sarkad import MalformedError
from sarkad.campaign.changes import Change, Copy, Edit, Key
from sarkad.core.catalogue import _
from sarkad.data.snapshots import require
from sarkad.files.backups import MAX_BYTES
from sarkad.files.packing import DAMAGE, pack, unpack
from sarkad.record import new_id
from sarkad_widgets.storage import stored
from sarkad_widgets.storage.copies import Write, read_copy, write_copies

VERSION = 1
MOST = 20
# In characters. The latest change is kept whatever its size.
ROOM = 100_000


class Done(NamedTuple):
    """`touched` has a `kind/system` for each kind of thing that it changed.

    `packed` holds each thing's key, its copy as it was, and the stamp of what it became.
    """

    id: str
    told: str
    restored: bool
    touched: list[str]
    packed: str


@lru_cache(maxsize=4)
def _read(text: str) -> tuple[Done, ...]:
    try:
        document = json.loads(text)
        require(document["version"] == VERSION)
        done = tuple(Done(**each) for each in document["changes"])
        require(all([*map(type, each)] == [str, str, bool, list, str] for each in done))
    except DAMAGE:
        return ()
    return done


def read(store: Mapping[str, str]) -> tuple[Done, ...]:
    """The latest last. None, if they cannot be read."""
    return _read(store.get(stored.UNDO, ""))


def _after(store: Mapping[str, str], change: Change) -> str | None:
    done = [each for each in read(store) if each.id != change.undoes]
    if not change.undoes and any(each.listed for each in change.made):
        touched = sorted({f"{each.key.kind}/{each.key.system}" for each in change.made})
        packed = pack([(e.key, e.before, e.result.stamp, e.listed) for e in change.made])
        done = [*done, Done(new_id(), change.told, change.restored, touched, packed)][-MOST:]
    while len(done) > 1 and sum(len(each.packed) for each in done) > ROOM:
        del done[0]
    changes = [each._asdict() for each in done]
    return json.dumps({"version": VERSION, "changes": changes}) if done else None


def write(store: Mapping[str, str], change: Change) -> Write:
    """The one write that makes `change`, as it is ticked."""
    made = write_copies(store, change.results, put_away=change.restored)
    made.changes[stored.UNDO] = _after(store, change)
    made.expect[stored.UNDO] = store.get(stored.UNDO)
    return made


def undoing(store: Mapping[str, str], done: Done) -> Change:
    """What has changed again since then is not ticked.

    An undo is a change like any other, so a backup made in between does not do it again. That of
    a restore leaves no trace, so the same backup can be restored once more.
    """
    try:
        packed = json.loads(unpack(done.packed, MAX_BYTES))
        was = [(Key(*key), Copy(*copy), stamp, listed) for key, copy, stamp, listed in packed]
    except DAMAGE:
        raise MalformedError(_("This change can no longer be undone.")) from None
    edits = []
    for key, before, stamp, listed in was:
        now = read_copy(store, key)
        same = now.stamp == stamp
        after = before if done.restored and same else before.following(now)
        remark = "" if same else _("Changed since. Tick it to go back all the same.")
        edits.append(Edit(key, now, after, same, remark, listed=listed))
    told = _("Undone: {change}", change=done.told)
    return Change(told, tuple(edits), done.restored, undoes=done.id)
