"""The change that a backup, or one fight's file, would make to what the browser keeps."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from sarkad import MalformedError
from sarkad.campaign import trails
from sarkad.campaign.changes import Change, Copy, Edit, Key
from sarkad.campaign.merging import character_edits, compared, is_outdated
from sarkad.core.catalogue import _
from sarkad.core.fight import unique_name
from sarkad.data.codec import Document
from sarkad.files.backups import Backup, Holdings
from sarkad.files.saves import read_record
from sarkad.record import Record, with_narration
from sarkad_widgets.kit.dates import day
from sarkad_widgets.storage import stored
from sarkad_widgets.storage.copies import encounter_copies, plain_copy, read_copy
from sarkad_widgets.storage.fights import SavedFights, fight_copy
from sarkad_widgets.storage.stored import Store


def _agree(one: Record, other: Record) -> bool:
    """Whether one log is the start of the other. Either may have narration that the other lacks."""
    return all(
        ours in (theirs, with_narration(theirs, "")) or theirs == with_narration(ours, "")
        for ours, theirs in zip(one.lines, other.lines, strict=False)
    )


def _pooled(record: Record, other: Record) -> Record:
    """With the narration of a copy that agrees with it."""
    for place, (ours, theirs) in enumerate(zip(record.entries, other.entries, strict=False)):
        if theirs.narration and not ours.narration:
            record = record.narrated(place, theirs.narration)
    return record


def fight_edit(
    store: Store, theirs: Record, source: Mapping[str, object], chosen: bool = False
) -> Edit:
    """Whichever copy is kept, it hides all that either of them hid.

    Of two with the same log, ours keeps its title and undo position, unless theirs was `chosen`.
    """
    key = Key("fight", theirs.fight.SYSTEM, theirs.id)
    before, offered = read_copy(store, key), fight_copy(theirs, source)
    if not before.exists:
        return compared(key, before, offered)
    try:
        ours = SavedFights(store, key.system).take(key.id)
    except MalformedError:
        return Edit(key, before, offered, remark=_("This browser's copy is damaged."))
    # An earlier release may have stored the same entries in other words.
    held = fight_copy(ours, before.notes)
    before = before._replace(value=held.value)
    theirs, agree = replace(theirs, reporting=ours.reporting), _agree(ours, theirs)

    def kept(record: Record, other: Record, trail: str) -> Copy:
        record = replace(record, disclosure=record.disclosure.stricter(other.disclosure))
        if agree:
            record = replace(record, posts=max(record.posts, other.posts, key=lambda at: at[-1:]))
        if record == ours and trail == held.trail:
            return before
        return fight_copy(record, {})._replace(trail=trail)

    both = trails.joined(held.trail, offered.trail)
    if held.stamp == offered.stamp:
        after = kept(theirs, ours, both) if chosen else kept(ours, theirs, both)
    elif is_outdated(offered, held):
        after = kept(ours, theirs, both)
    elif is_outdated(held, offered):
        after = kept(theirs, ours, both)
    elif agree:
        longer, other = (theirs, ours) if len(theirs.lines) > len(ours.lines) else (ours, theirs)
        after = kept(_pooled(longer, other), other, both)
    else:
        asked = compared(key, held, offered)
        taken, refused = asked.after.trail, held.following(held, offered).trail
        otherwise = kept(ours, theirs, refused)
        return asked._replace(before=before, after=kept(theirs, ours, taken), otherwise=otherwise)
    return Edit(key, before, after, listed=after != before and after[:4] != held[:4])


class Restoration:
    """`left_out` names the fights that cannot be read, and `outdated` what is newer here."""

    def __init__(self, store: Store, backup: Backup) -> None:
        self.store, self.backup = store, backup
        self.edits: list[Edit] = []
        self.left_out: list[str] = []
        self.outdated: list[str] = []
        for system, held in backup.games.items():
            self._campaign(system, held)
        self._settings()

    @property
    def change(self) -> Change:
        told = _("The backup of {day} is restored.", day=day(self.backup.date))
        return Change(told, tuple(self.edits), restored=True)

    def _add(self, edit: Edit, differs: bool) -> None:
        self.edits.append(edit)
        if differs and not edit.listed:
            self.outdated.append(edit.name)

    def _compare(self, key: Key, theirs: Copy) -> None:
        ours = read_copy(self.store, key)
        self._add(compared(key, ours, theirs), ours.stamp != theirs.stamp)

    def _campaign(self, system: str, held: Holdings) -> None:
        ours = stored.read_campaign(self.store, system)
        for edit in character_edits(ours, held.campaign):
            self._add(edit, ours.by_id.get(edit.id) != held.campaign.by_id.get(edit.id))
        count = len(stored.ENCOUNTERS.read(self.store, system))
        for title, copy in encounter_copies(held.encounters, held.trails).items():
            self._compare(Key("encounter", system, title), copy._replace(place=count + copy.place))
        alive = {each["id"] for each in held.fights}
        for id_, trail in held.trails.get("fight", {}).items():
            if id_ not in alive:
                self._compare(Key("fight", system, id_), Copy(trail=trail))

    def _settings(self) -> None:
        """They have no trail: what this browser has chosen or learnt stays, unless it is ticked."""
        for switch, value in self.backup.rulings.items():
            ours = read_copy(self.store, key := Key("ruling", id=switch))
            if ours.value != value:
                self.edits.append(Edit(key, ours, plain_copy(switch, value), not ours.exists))
        ours = read_copy(self.store, key := Key("lessons"))
        if (both := {**self.backup.progress, **(ours.value or {})}) != (ours.value or {}):
            self.edits.append(Edit(key, ours, plain_copy("", both)))

    def fights(self) -> Iterator[int]:
        """The slow part, a fight at a time. Yields the size of each."""
        for system, held in self.backup.games.items():
            titles = {each.title: each.id for each in SavedFights(self.store, system).summaries()}
            for document in held.fights:
                try:
                    self._fight(document, titles)
                except MalformedError:  # it was so before the backup, whose checksum holds
                    self.left_out.append(str(document.get("title")))
                yield len(str(document.get("entries")))

    def _fight(self, document: Document, titles: dict[str, str]) -> None:
        theirs = read_record(document)
        if titles.setdefault(theirs.title, theirs.id) != theirs.id:
            theirs = replace(theirs, title=unique_name(theirs.title, titles))
            titles[theirs.title] = theirs.id
        edit = fight_edit(self.store, theirs, document)
        self._add(edit, edit.before.value != list(theirs.lines))
