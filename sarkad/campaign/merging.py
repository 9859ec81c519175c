"""What another device's copy of a thing changes here. Their trails decide, whatever the thing."""

from collections.abc import Iterator
from datetime import date

from sarkad.campaign import trails
from sarkad.campaign.accounts import Campaign
from sarkad.campaign.changes import Change, Copy, Edit, Key, character_copy, with_copies
from sarkad.core.catalogue import Message, _
from sarkad.core.errors import MisuseError


def is_outdated(copy: Copy, other: Copy) -> bool:
    """Whether `other` has been through all that `copy` has, and more."""
    if trails.beyond(copy.trail, other.trail):
        return False
    # Earlier releases left no stamp for a deletion.
    return bool(trails.beyond(other.trail, copy.trail)) or (copy.exists and not other.exists)


def compared(key: Key, ours: Copy, theirs: Copy) -> Edit:
    """An outdated copy gives an edit that changes nothing."""
    both = trails.joined(ours.trail, theirs.trail)
    if ours.stamp == theirs.stamp:
        kept = theirs if is_outdated(ours, theirs) and not ours.exists else ours
        return Edit(key, ours, kept._replace(trail=both), listed=False)
    if is_outdated(ours, theirs):
        return Edit(key, ours, theirs, remark="" if theirs.exists else _("Deleted elsewhere."))
    taken = theirs.following(ours, theirs)
    if not is_outdated(theirs, ours):
        remark = _("Changed both here and elsewhere. Which one do you keep?")
        return Edit(key, ours, taken, False, remark, otherwise=ours.following(ours, theirs))
    if ours.exists:
        return Edit(key, ours, ours, listed=False)
    return Edit(key, ours, taken, False, _("You deleted it. Tick it to bring it back."))


def character_edits(ours: Campaign, theirs: Campaign) -> Iterator[Edit]:
    """Each character comes whole, with their account, so no fight counts twice."""
    names = {each.name for id_, each in ours.by_id.items() if not theirs.trail(id_)}
    for id_ in dict.fromkeys((*theirs.by_id, *theirs.accounts)):
        copy = character_copy(theirs, id_)
        copy = copy._replace(place=len(ours.characters) + copy.place)
        edit = compared(Key("character", ours.system, id_), character_copy(ours, id_), copy)
        if copy.exists and copy.name in names and not edit.before.trail:
            remark = _("Someone else has this name here. Tick it to have both.")
            edit = edit._replace(ticked=False, remark=remark)
        yield edit


def merged(ours: Campaign, theirs: Campaign, today: date) -> Campaign:
    """With all that `theirs` has added or carried further. Where both have changed, ours stays."""
    if ours.system != theirs.system:
        raise MisuseError(Message("Sarkad and the Arena cannot be mixed in one fight."))
    edits = (
        e._replace(ticked=e.ticked or not e.before.trail) for e in character_edits(ours, theirs)
    )
    copies = {key.id: copy for key, copy in Change("", tuple(edits)).results.items()}
    return with_copies(ours, copies).changing([], today)
