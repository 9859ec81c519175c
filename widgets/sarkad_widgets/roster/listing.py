"""What every part of the roster page needs: the game on show, its characters, and the notices."""

import json
import zlib
from collections import Counter

from sarkad.core.catalogue import _
from sarkad.core.errors import MalformedError
from sarkad.data.sheets import write_character
from sarkad.games import GAMES
from sarkad.log import Fighter
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.roster.store import RosterStore


class Listing(RosterStore):
    @property
    def system(self) -> str:
        chosen = {**self.presets, **self.values}.get("system", "")
        return chosen if chosen in GAMES else "sarkad"

    def _listed(self) -> dict[str, Fighter]:
        """By a key made from the sheet: another tab may move its place in the list."""
        seen: Counter[int] = Counter()
        listed = {}
        for fighter in self.characters(self.system):
            mark = zlib.crc32(json.dumps(write_character(fighter)).encode())
            seen[mark] += 1
            listed[f"{mark:08x}-{seen[mark]}"] = fighter
        return listed

    def _one(self, key: str) -> Fighter:
        if fighter := self._listed().get(key):
            return fighter
        raise MalformedError(_("This character has just been changed or deleted."))

    def _put(self, key: str, *fighters: Fighter, told: str) -> None:
        """Put `fighters` in the place of `key`, or at the end."""
        places = {k: (each,) for k, each in self._listed().items()} | {key: fighters}
        self.change(self.system, [each for place in places.values() for each in place], told)
        self.focus(".sk-done")

    def _tell(self, *content: Content) -> None:
        """The notices are at the top, which may be far from the button that was pressed."""
        self.notice = tag("div.sk-roster-notice", content, tabindex=-1)
        self.focus(".sk-roster-notice")

    def _explain(self, error: Exception) -> Content:
        self.focus(".sk-roster-notice")
        return tag("div.sk-roster-notice", super()._explain(error), tabindex=-1)
