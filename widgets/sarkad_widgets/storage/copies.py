"""Between a change and the browser's keys: each thing as it is stored, and the one write."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sarkad.campaign import Encounter, formats, trails
from sarkad.campaign.changes import Copy, Key, Kind, character_copy, placed, with_copies
from sarkad_widgets.kit.events import Changes
from sarkad_widgets.storage import stored
from sarkad_widgets.storage.fights import SavedFights, bookmark, stored_header
from sarkad_widgets.storage.stored import Store


class Write(NamedTuple):
    """It fails if a key of `expect` has changed. `fights` has the lines of some of its headers."""

    changes: Changes
    expect: Changes
    fights: dict[str, Sequence[str]]


def plain_copy(name: str, value: object, trail: str = "", place: int = 0) -> Copy:
    """What has no trail yet starts one from its content."""
    stamp = trails.stamp(json.dumps(value, sort_keys=True))
    return Copy(name, value, None, stamp, trail or stamp, place)


def encounter_copies(encounters: Iterable[Encounter], known: formats.Trails) -> dict[str, Copy]:
    """By title, with those that were deleted."""
    kept = known.get("encounter", {})
    copies = {title: Copy(title, trail=trail) for title, trail in kept.items()}
    for place, each in enumerate(encounters):
        data = formats.encounter_data(each)
        copies[each.title] = plain_copy(each.title, data, kept.get(each.title, ""), place)
    return copies


def read_copy(store: Store, key: Key) -> Copy:
    kind, system, id_ = key
    match kind:
        case "character":
            return character_copy(stored.read_campaign(store, system), id_)
        case "encounter":
            held = stored.ENCOUNTERS.read(store, system), stored.TRAILS.get(store, system)
            return encounter_copies(*held).get(id_, Copy())
        case "fight":
            if (saved := SavedFights(store, system)).key(id_) in store:
                return saved.copy(id_)
            return Copy(trail=stored.TRAILS.get(store, system).get(kind, {}).get(id_, ""))
        case "ruling":
            value = stored.RULINGS.get(store).get(id_)
            return plain_copy(id_, value) if value else Copy()
        case "lessons":
            progress = stored.read_progress(store)
            return plain_copy("", progress) if progress else Copy()


def _encounters(store: Store, system: str, copies: dict[str, Copy]) -> Changes:
    held = {each.title: each for each in stored.ENCOUNTERS.read(store, system)}
    order = placed(held, copies)
    held |= {k: formats.read_encounter(c.value, system) for k, c in copies.items() if c.exists}
    return stored.ENCOUNTERS.write(tuple(held[title] for title in order), system)


def _trails(store: Store, system: str, copies: Mapping[Key, Copy]) -> Changes:
    """Those of encounters and of deleted fights, which have no other place to keep one."""
    known = {kind: dict(each) for kind, each in stored.TRAILS.get(store, system).items()}
    for (kind, game, id_), copy in copies.items():
        if game == system and kind in ("encounter", "fight"):
            known.setdefault(kind, {}).pop(id_, None)
            if copy.trail and not (kind == "fight" and copy.exists):
                known[kind][id_] = copy.trail
    return stored.TRAILS.write(known, system)


def write_copies(store: Store, copies: Mapping[Key, Copy], put_away: bool = False) -> Write:
    """With `put_away`, new fights' entries go straight to the archive, which has more room."""
    groups: dict[tuple[Kind, str], dict[str, Copy]] = {}
    for key, copy in copies.items():
        groups.setdefault(key[:2], {})[key.id] = copy
    changes, entries, fights = Changes(), Changes(), dict[str, Sequence[str]]()
    for (kind, system), group in groups.items():
        if kind == "character":
            changes |= stored.write_campaign(
                with_copies(stored.read_campaign(store, system), group)
            )
        elif kind == "encounter":
            changes |= _encounters(store, system, group) | _trails(store, system, copies)
        elif kind == "ruling":
            chosen = stored.RULINGS.get(store) | {k: c.value for k, c in group.items()}
            changes |= stored.RULINGS.write({k: value for k, value in chosen.items() if value})
        elif kind == "lessons":
            changes |= stored.write_progress(store, group[""].value or {})
        else:
            saved = SavedFights(store, system)
            for id_, copy in group.items():
                header = saved.key(id_)
                if not copy.exists and store.get(bookmark(system)) == id_:
                    changes[bookmark(system)] = None
                # Lines go to the archive ahead of the write, so never over a fight that is there.
                if put_away and copy.exists and header not in store:
                    changes[header], fights[header] = stored_header(copy), copy.value
                elif put_away and not copy.exists:
                    changes[header] = None
                else:
                    entries |= saved.put_copy(id_, copy)
                    changes[header] = entries.pop(header)
            changes |= _trails(store, system, copies)
    return Write(entries | changes, {key: store.get(key) for key in changes}, fights)
