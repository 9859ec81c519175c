"""What every part of the roster page needs: the game on show, its characters, and the notices."""

from sarkad.campaign.trails import digest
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
        """By a key made from the sheet, so that no button acts on what another tab has changed."""
        return {digest(write_character(each)): each for each in self.characters(self.system)}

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
