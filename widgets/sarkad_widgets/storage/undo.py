"""The changes that can still be undone. Each is stored in the same write as its undo."""

from typing import NamedTuple

from sarkad.campaign.changes import Change, Copy, Edit, Key
from sarkad.core.catalogue import Message, _
from sarkad.data import shapes
from sarkad.data.codec import Format, pack, unpack
from sarkad.files.backups import BACKUP
from sarkad.record import new_id
from sarkad_widgets.storage import stored
from sarkad_widgets.storage.copies import Write, read_copy, write_copies
from sarkad_widgets.storage.stored import Store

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
    touched: tuple[str, ...]
    packed: str


_changes = shapes.several(shapes.table(Done))
_FORMAT: Format[tuple[Done, ...]] = Format(
    stored.SETTING,
    1,
    lambda document: _changes(document["changes"]),
    lambda done: {"changes": [each._asdict() for each in done]},
    most_bytes=BACKUP.most_bytes,
    damaged=Message("This change can no longer be undone."),
)
# The latest last.
DONE = stored.Slot(stored.UNDO, _FORMAT, ())


def _after(store: Store, change: Change) -> tuple[Done, ...]:
    done = [each for each in DONE.get(store) if each.id != change.undoes]
    if not change.undoes and any(each.listed for each in change.made):
        touched = tuple(sorted({f"{each.key.kind}/{each.key.system}" for each in change.made}))
        packed = pack([(e.key, e.before, e.result.stamp, e.listed) for e in change.made])
        done = [*done, Done(new_id(), change.told, change.restored, touched, packed)][-MOST:]
    while len(done) > 1 and sum(len(each.packed) for each in done) > ROOM:
        del done[0]
    return tuple(done)


def write(store: Store, change: Change) -> Write:
    """The one write that makes `change`, as it is ticked."""
    made = write_copies(store, change.results, put_away=change.restored)
    made.changes.update(DONE.write(_after(store, change)))
    made.expect[stored.UNDO] = store.get(stored.UNDO)
    return made


def undoing(store: Store, done: Done) -> Change:
    """What has changed again since then is not ticked.

    An undo is a change like any other, so a backup made in between does not do it again. That of
    a restore leaves no trace, so the same backup can be restored once more.
    """
    with _FORMAT.checking():
        packed = unpack(done.packed, _FORMAT.most_bytes)
        was = [(Key(*key), Copy(*copy), stamp, listed) for key, copy, stamp, listed in packed]
    edits = []
    for key, before, stamp, listed in was:
        now = read_copy(store, key)
        same = now.stamp == stamp
        after = before if done.restored and same else before.following(now)
        remark = "" if same else _("Changed since. Tick it to go back all the same.")
        edits.append(Edit(key, now, after, same, remark, listed=listed))
    told = _("Undone: {change}", change=done.told)
    return Change(told, tuple(edits), done.restored, undoes=done.id)
