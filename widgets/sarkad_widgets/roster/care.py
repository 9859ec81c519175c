"""Rest and repair, on the roster page."""

from sarkad_widgets.forms import care
from sarkad_widgets.roster.listing import Listing


class Caring(Listing):
    def _give(self, kind: care.Care, id_: str) -> None:
        campaign = self.campaign(self.system)
        ids = campaign.by_id if id_ == care.EVERYONE else [id_]
        after, told = care.give(campaign, kind, ids, self.today)
        if told:
            self.enter(after, told)
            self._tell(care.ruling())

    def on_rest(self, id_: str) -> None:
        self._give("rest", id_)

    def on_repair(self, id_: str) -> None:
        self._give("repair", id_)

    def on_revive(self, id_: str) -> None:
        self._give("revive", id_)
