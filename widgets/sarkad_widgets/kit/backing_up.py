"""From all that the browser keeps to a backup, and from a backup to the writes that restore it."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from typing import Literal

from sarkad import MalformedError
from sarkad.campaign import Campaign, merged
from sarkad.campaign.merging import merged_encounters
from sarkad.core.catalogue import _
from sarkad.files import copies
from sarkad.files.backups import LESSON, Backup, Document, Holdings
from sarkad.files.saves import read_record
from sarkad.games import GAMES
from sarkad_widgets.kit import stored
from sarkad_widgets.kit.away import AwayError
from sarkad_widgets.kit.events import Changes
from sarkad_widgets.kit.shelf import Shelf

PREFIXES = (
    stored.RULINGS,
    stored.BACKUP,
    stored.PROGRESS,
    *(key for system in GAMES for key in (*stored.campaign_keys(system), f"fight.{system}.")),
)
Thing = Literal["characters", "fights", "encounters", "rulings", "lessons"]
# "kept": this browser's differs, and stays. "copied": both are kept.
Fate = Literal["added", "updated", "copied", "kept"]


def with_gaps_marked(store: Mapping[str, str], mark: str) -> dict[str, str]:
    """For a store that has been fetched whole: what it lacks will not come."""
    marked = dict(store)
    for system in GAMES:
        for spine in (shelf := Shelf(marked, system)).spines():
            try:
                list(shelf.lines(spine.id))
            except AwayError as away:
                marked[away.keys[0]] = mark
    return marked


def _progress(store: Mapping[str, str]) -> dict[str, Document]:
    progress = {}
    for key, text in store.items():
        if (lesson := key.removeprefix(stored.PROGRESS)) != key and LESSON.fullmatch(lesson):
            with suppress(ValueError, TypeError, RecursionError):
                progress[lesson] = dict(json.loads(text))
    return progress


def collect(store: Mapping[str, str], now: str) -> tuple[Backup, list[str]]:
    """The backup, and the names of what is left out because it cannot be read."""
    games, left_out = {}, []
    for system, game in GAMES.items():
        held = Holdings(Campaign(system, stored.read_roster(store, system)))
        try:
            held = Holdings(stored.read_campaign(store, system))
        except MalformedError:
            left_out.append(_("the roster or the ledger ({game})", game=_(game.name)))
        try:
            held = held._replace(encounters=stored.read_encounters(store, system))
        except MalformedError:
            left_out.append(_("the encounters ({game})", game=_(game.name)))
        fights = []
        for spine in (shelf := Shelf(store, system)).spines():
            try:
                fights.append(shelf.document(spine.id))
            except MalformedError:
                left_out.append(spine.title)
        games[system] = held._replace(fights=tuple(fights))
    return Backup(now, games, stored.chosen_rulings(store), _progress(store)), left_out


class Restoration:
    """Works out one write, which only adds to `store` or carries it further."""

    def __init__(self, store: Mapping[str, str], backup: Backup, today: date) -> None:
        self._before, self._store, self.backup = store, dict(store), backup
        self.changes = Changes()
        self.expect = Changes()
        self.put_away: dict[str, Sequence[str]] = {}
        self.tally: Counter[tuple[Fate, Thing]] = Counter()
        self.left_out: list[str] = []
        for system, held in backup.games.items():
            self._campaign(system, held, today)
        self._settings()

    def _write(self, changes: Changes) -> None:
        self.expect |= {key: self._before.get(key) for key in changes}
        self.changes |= {key: text for key, text in changes.items() if text != self.expect[key]}

    def _campaign(self, system: str, held: Holdings, today: date) -> None:
        ours, theirs = stored.read_campaign(self._store, system), held.campaign
        both = merged(ours, theirs, today)
        for id_, character in both.by_id.items():
            if id_ not in ours.by_id:
                self.tally["added" if id_ in theirs.by_id else "copied", "characters"] += 1
            elif (character, both.account(id_)) != (ours.by_id[id_], ours.account(id_)):
                self.tally["updated", "characters"] += 1
            elif character != theirs.by_id.get(id_, character):
                self.tally["kept", "characters"] += 1
        prepared = stored.read_encounters(self._store, system)
        encounters = merged_encounters(prepared, held.encounters)
        self.tally["added", "encounters"] += len(encounters) - len(prepared)
        self._write(stored.write_campaign(both) | stored.write_encounters(encounters, system))

    def _settings(self) -> None:
        """What this browser has chosen or learnt stays."""
        ours, theirs = stored.chosen_rulings(self._store), self.backup.rulings
        self.tally["added", "rulings"] = len(theirs.keys() - ours)
        self.tally["kept", "rulings"] = sum(ours.get(k, v) != v for k, v in theirs.items())
        if self.tally["added", "rulings"]:
            self._write(stored.write_rulings({**theirs, **ours}))
        for lesson in self.backup.progress.keys() - _progress(self._store):
            self._write({stored.PROGRESS + lesson: json.dumps(self.backup.progress[lesson])})
            self.tally["added", "lessons"] += 1
        if stored.last_backup(self._store)[:10] < self.backup.date[:10]:
            self.changes[stored.BACKUP] = self.backup.date

    def fights(self) -> Iterator[int]:
        """The slow part, a fight at a time. Yields the size of each."""
        for system, held in self.backup.games.items():
            shelf = Shelf(self._store, system)
            seeds: dict[str, list[str]] = {}
            for spine in shelf.spines():
                seeds.setdefault(spine.seed, []).append(spine.id)
            for document in held.fights:
                try:
                    self._fight(shelf, document, seeds.get(str(document.get("seed")), []))
                except MalformedError:  # it was so before the backup, whose checksum holds
                    self.left_out.append(str(document.get("title")))
                yield len(str(document.get("entries")))

    def _fight(self, shelf: Shelf, document: Document, relatives: list[str]) -> None:
        with suppress(MalformedError):
            ours = shelf.document(document["id"])
            if all(ours.get(key) == document.get(key) for key in ("entries", "disclosure")):
                return
        theirs = read_record(document)
        if any(shelf.has_original(theirs, id_) for id_ in relatives):
            return
        record = shelf.merged(theirs)
        key = shelf.key(record.id)
        try:
            held = shelf.take(record.id)
        except MalformedError:
            held = None
        length = len(held.lines) if held else 0
        if held and length >= len(record.lines):
            record = copies.completed(held, record)
            if (record.lines, record.disclosure) == (held.lines, held.disclosure):
                self.tally["kept", "fights"] += length > len(theirs.lines)
                return
        writes = shelf.put(record)
        self._store |= {place: text for place, text in writes.items() if text is not None}
        self.expect[key] = self._before.get(key)
        if length and key not in self.put_away:
            self.changes |= writes
        else:
            self.changes[key], self.put_away[key] = writes[key], record.lines
        fate: Fate = "updated" if length else "added" if record.id == theirs.id else "copied"
        self.tally[fate, "fights"] += 1
