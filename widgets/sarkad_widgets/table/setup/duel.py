"""A duel that a link brings from the calculator of opponents."""

from dataclasses import replace

from sarkad import MalformedError
from sarkad.campaign.encounters import joined
from sarkad.core.catalogue import _
from sarkad.files.links import as_character, read_link
from sarkad.games import game_of
from sarkad_widgets.kit.results import note
from sarkad_widgets.table.context import Context, pressed
from sarkad_widgets.table.setup.plan import Plan, begin


@pressed()
def on_link(table: Context, link: str) -> None:
    """The link has the player, then the creature. A fight that was open stays among the saved."""
    shared = read_link(link)
    if [game_of(each) for each in shared.fighters] != [table.game] * 2:
        raise MalformedError(_("This link holds no duel for this table."))
    player, creature = shared.fighters
    if character := table.campaign.by_id.get(shared.values.get("character", "")):
        # Numbers typed in a calculator do not get anyone back on their feet.
        player = as_character(player, character) if character.health else character
    fighters = [replace(each, side=each.name) for each in joined((), (player, creature))]
    title = " / ".join(each.name for each in fighters)[:80]
    before, table.state.tab = table.open_fight.record, "fight"
    if before and len(before.history) == 1 and list(before.fight.fighters) == fighters:
        return  # the same link again
    table.open_fight.leave()
    begin(table, Plan(fighters, title, party=(fighters[0].side,)))
    if before and table.panel.storage_works:
        table.panel.notice = note(_("“{title}” is kept in the Saved tab.", title=before.title))
