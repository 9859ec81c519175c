"""What every part of the roster page needs: the game on show, and the notices."""

from sarkad_widgets import settings
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.roster.store import RosterStore


class RosterBase(RosterStore):
    @property
    def system(self) -> str:
        chosen = {**self.presets, **self.values}.get("system", "")
        games = settings.current().games
        return chosen if chosen in games else games[0]

    def _tell(self, *content: Content) -> None:
        """The notices are at the top, which may be far from the button that was pressed."""
        self.notice = tag("div.sk-roster-notice", content, tabindex=-1)
        self.focus(".sk-roster-notice")

    def _explain(self, error: Exception) -> Content:
        self.focus(".sk-roster-notice")
        return tag("div.sk-roster-notice", super()._explain(error), tabindex=-1)
