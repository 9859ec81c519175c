"""The buttons that gather fighters and start a fight."""

from typing import TYPE_CHECKING

from sarkad.campaign.encounters import joined
from sarkad.core.sides import followed, sides_of
from sarkad_widgets.table.buttons import only_on
from sarkad_widgets.table.setup import entrants, party
from sarkad_widgets.table.setup import tab as setup

if TYPE_CHECKING:
    from sarkad_widgets.table.panel import Table


def party_changed(table: "Table", name: str) -> None:
    value, keeper = table.values.pop(name), table.keeper
    if record := table.record:
        sides = sides_of(record.fight.fighters)
        former = (side for side in record.party if side not in sides)
        keeper.keep(record.with_party((*former, *party.answered(sides, record.party, name, value))))
    elif fighters := table.sided():
        shown = setup.party_among(fighters, followed(keeper.party, keeper.draft, fighters))
        keeper.redraft(fighters, party.answered(sides_of(fighters), shown or (), name, value))


@only_on("setup")
def on_enlist(table: "Table", _value: str) -> None:
    draft = table.sided()
    new = table.read(lambda f: entrants.ask_entrants(f, table.GAME, table.roster, draft))
    table.keeper.redraft([*draft, *new])
    table.values = {k: v for k, v in table.values.items() if k not in entrants.ONCE}
    table.focus(".sk-entered")


@only_on("setup")
def on_enlist_roster(table: "Table", _value: str) -> None:
    table.keeper.redraft(joined(table.sided(), table.roster))


@only_on("setup")
def on_drop(table: "Table", name: str) -> None:
    table.keeper.redraft([each for each in table.sided() if each.name != name])


@only_on("setup")
def on_start(table: "Table", _value: str) -> None:
    table.begin(table.plan())
    table.keeper.redraft([])
    table.values = {}


@only_on("setup")
def on_sample(table: "Table", _value: str) -> None:
    table.begin(table.sample())
