"""The campaign, as the table reads it and changes it."""

from collections.abc import Sequence

from sarkad import MalformedError
from sarkad.campaign import Campaign, Encounter, formats
from sarkad.campaign.aftermath import is_written
from sarkad.campaign.changes import Change, Copy, Key, edited
from sarkad.record import Record
from sarkad_widgets.forms.changing import Changing
from sarkad_widgets.kit.html import Content
from sarkad_widgets.storage import stored
from sarkad_widgets.storage.copies import plain_copy, read_copy
from sarkad_widgets.table.open_fight import Keeper


class Bookkeeper:
    def __init__(self, panel: Changing, keeper: Keeper) -> None:
        self.panel, self.keeper, self.system = panel, keeper, keeper.system

    @property
    def campaign(self) -> Campaign:
        return stored.read_campaign(self.panel.store, self.system)

    @property
    def encounters(self) -> Sequence[Encounter]:
        return stored.ENCOUNTERS.read(self.panel.store, self.system)

    def has_written(self, record: Record) -> bool:
        try:
            return is_written(self.campaign, record)
        except MalformedError:
            return False

    def filing(self, title: str, encounter: Encounter | None, told: str) -> Change:
        """The change that keeps an encounter under this title, or with None deletes it."""
        key, after = Key("encounter", self.system, title), Copy(title)
        if encounter:
            after = plain_copy(title, formats.encounter_data(encounter), place=len(self.encounters))
        return Change(told, (edited(key, read_copy(self.panel.store, key), after),))

    def undo_line(self) -> Content:
        return self.panel.own_undo_line()
