"""The choices of a Sarkad attack, greyed out by the engine's own refusals."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from sarkad import Refusal, Rulings, d100
from sarkad.core.catalogue import _
from sarkad.core.frozen import evolve
from sarkad.core.house_rows import HouseKey
from sarkad.core.rulings import DEFAULT_RULINGS
from sarkad.d100.actions import BLOCKING_ITEMS, BlockingItem
from sarkad.d100.defences import blocking_slot
from sarkad.text import words
from sarkad_widgets import house
from sarkad_widgets.kit.form import Form, K, Option


@dataclass(frozen=True)
class BookWords(Collection[str]):
    """For a panel's `FIELDS`: words that depend on the rules of the book that is being run."""

    under: Callable[[Rulings], Collection[str]]

    def __iter__(self) -> Iterator[str]:
        return iter(self.under(house.rulings()))

    def __len__(self) -> int:
        return len(self.under(house.rulings()))

    def __contains__(self, word: object) -> bool:
        return word in self.under(house.rulings())


def action_options(kinds: Iterable[K]) -> list[Option[K]]:
    return [
        Option(kind, words.action(kind), detail=_("house rule") * isinstance(kind, HouseKey))
        for kind in kinds
    ]


def ask_aim(
    form: Form,
    action: d100.Action,
    distance: int | None = 0,
    rulings: Rulings = DEFAULT_RULINGS,
) -> d100.Action:
    """The location and the distance, if this attack has them.

    A `distance` of None is not asked for: it bears only on a roll.
    """
    attack = rulings.attack(action.kind)
    if attack.aimed:
        options = [Option(location, words.label(location)) for location in d100.LOCATIONS]
        location = form.choice("location", _("Location"), options, action.location)
        action = replace(action, location=location)
    with form.grid():
        if attack.ranged and distance is not None:
            action = replace(action, distance=form.number("distance", _("Distance (m)"), distance))
    return action


def ask_defence(
    form: Form,
    target: d100.Fighter,
    action: d100.Action,
    surprised: bool,
    defaults: Iterable[str] = ("dodge",),
    defences: Iterable[d100.Defence] = d100.DEFENCES,
    rulings: Rulings = DEFAULT_RULINGS,
) -> d100.Action:
    """`action.block_with`, if set, is the item offered first."""

    def refusal(defence: d100.Defence, block_with: BlockingItem | None = None) -> Refusal | None:
        tried = evolve(action, defence=defence, block_with=block_with)
        return d100.defence_refusal(target, tried, surprised, rulings)

    options = [Option(each, words.action(each), refusal(each)) for each in defences]
    defence = form.choice("defence", _("Defence"), options, *defaults) or "none"
    slot = None
    if evolve(action, defence=defence).defence_type.with_item:
        items = [Option(s, words.label(s), refusal(defence, s)) for s in BLOCKING_ITEMS]
        usual = blocking_slot(target, action.block_with), blocking_slot(target)
        slot = form.choice("block_with", _("Block with"), items, *usual)
    return replace(action, defence=defence, block_with=slot)
