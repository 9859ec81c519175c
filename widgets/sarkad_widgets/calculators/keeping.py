"""Taking an Arena creature out of a calculator: to the roster, or to the table."""

from dataclasses import replace
from typing import ClassVar

from sarkad import MalformedError, arena
from sarkad.campaign.changes import between
from sarkad.core import bounds
from sarkad.core.catalogue import _
from sarkad.core.fight import unique_name
from sarkad.core.frozen import evolve
from sarkad.files.links import Shared, public, write_link
from sarkad.games import ARENA, Fighter
from sarkad_widgets import settings
from sarkad_widgets.forms.changing import Changing, refusal
from sarkad_widgets.kit.controls import button
from sarkad_widgets.kit.events import Changes
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import alert
from sarkad_widgets.storage import stored

TABLE = "table-arena"


def figures(fighter: Fighter) -> Fighter:
    """All that decides a duel."""
    return evolve(public(fighter), name="", side="")


class Keeping(Changing):
    """`duel` is the player and the creature on show, unless a field is wrong."""

    WATCHES: ClassVar = (*Changing.WATCHES, stored.ACCOUNTS.prefix, stored.UNDO)

    duel: tuple[arena.Fighter, arena.Fighter] | None = None

    def follows(self, touched: str) -> bool:
        return touched == f"character/{ARENA.key}"

    def opened(self, unsaved: Changes) -> None:
        """A change that the browser refused is not tried again."""

    def save_failed(self, reason: str, store: dict[str, str]) -> None:
        self.store = dict(store)
        self.announce(alert(str(refusal(reason))))

    def _twin(self, creature: arena.Fighter) -> Fighter | None:
        roster = stored.ROSTER.get(self.store, ARENA.key)
        return next((e for e in roster if not e.player and figures(e) == figures(creature)), None)

    def save_button(self, creature: arena.Fighter) -> Content:
        if twin := self._twin(creature):
            return button(_("Saved as “{who}”", who=twin.name), "keep", disabled=True)
        return button(_("Save it to the roster"), "keep")

    def on_keep(self, _value: str) -> None:
        """As a new character, so that nobody is overwritten."""
        if not self.duel or self._twin(self.duel[1]):
            return
        (player, creature), before = self.duel, stored.read_campaign(self.store, ARENA.key)
        name = _("{creature} for {player}", creature=creature.name, player=player.name)
        name = unique_name(name[: bounds.MAX_NAME], {each.name for each in before.characters})
        side = name if creature.side == creature.name else creature.side
        sheets = *before.characters, replace(public(creature), name=name, side=side)
        told = _("“{who}” is saved to the roster.", who=name)
        self.commit(between(before, before.with_characters(sheets, self.today), told))
        self.focus(".sk-done")

    def table_link(self, character: str) -> Content:
        """`character` is the player's id in the roster, if any. JupyterLab has no pages."""
        if not self.duel or self.page is None or TABLE in settings.current().left_out:
            return None
        try:
            link = write_link(Shared({"character": character}, self.rulings, self.duel))
        except MalformedError:  # too long
            return None
        href = f"{TABLE}.html#share=ArenaTable.1.{link}"
        return tag("a.sk-button", _("Fight it at the table"), href=href, data_key="to-table")
