"""Rest and repair, as the roster page and the table both offer them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import date
from functools import lru_cache, partial
from typing import Literal

from sarkad.campaign import Campaign, repaired, rested
from sarkad.campaign.carryover import WEAR, state_of, tracked
from sarkad.core.catalogue import N_, _, sentence_case
from sarkad.games import Fighter
from sarkad.text import words
from sarkad_widgets.kit import results
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.html import Content, tag

Care = Literal["rest", "repair", "revive"]
EVERYONE = "all"
_CARES: dict[Care, Callable[[Fighter], Fighter]] = {
    "rest": rested,
    "repair": repaired,
    "revive": partial(rested, revive=True),
}
_FOR_ONE: dict[Care, str] = {
    "rest": N_("Rest"),
    "repair": N_("Repair"),
    "revive": N_("Bring back to life"),
}
_FOR_ALL: dict[Care, str] = {"rest": N_("Rest everyone"), "repair": N_("Repair everything")}
_DONE: dict[Care, str] = {
    "rest": N_("Rested: {names}."),
    "repair": N_("Equipment repaired: {names}."),
    "revive": N_("Back to life: {names}."),
}


def ruling() -> Content:
    return results.cites(["rest"])


@lru_cache(maxsize=256)
def _needs(character: Fighter) -> tuple[Care, ...]:
    body: Care = "revive" if state_of(character) == "dead" else "rest"
    cares: tuple[Care, ...] = (body, "repair")
    return tuple(care for care in cares if _CARES[care](character) != character)


def _buttons(character: Fighter) -> list[Content]:
    """Only for what they need."""
    labels = {care: _(_FOR_ONE[care]) for care in _needs(character)}
    return [
        button(label, care, character.character, aria_label=f"{label} — {character.name}")
        for care, label in labels.items()
    ]


def for_everyone(characters: Sequence[Fighter]) -> Content:
    needed = {care for each in characters for care in _needs(each)}
    offered = [button(_(text), care, EVERYONE) for care, text in _FOR_ALL.items() if care in needed]
    return tag("div.sk-care", row(offered), ruling(), data_key="care") if offered else None


def thing_name(key: str) -> str:
    """A weapon's or an item's, from its key in `sarkad.campaign.carryover`."""
    rank, _slash, name = key.removeprefix(WEAR).partition("/")
    if not name:
        return sentence_case(words.item(rank))
    name = words.label(name) if name in ("weapon", "sword", "object", "projectile") else name
    return name if rank == "1" else f"{name} ({rank})"


def _wear(character: Fighter) -> Content:
    """The items that a repair would mend."""
    worn = [
        f"{thing_name(key)}\u00a0{item.durability}/{item.max_durability}"
        for key, item in tracked(character).items()
        if item.max_durability
    ]
    return results.note(" · ".join(worn)) if worn else None


def fitness(character: Fighter, entering: Fighter) -> Content:
    """How a roster character would enter a fight, and what could be done for them first."""
    offered = _buttons(character)
    parts = results.gauges(entering), _wear(entering)
    actions = row(results.badges(character), offered) if offered else None
    return tag("div.sk-fitness", parts, actions)


def offer(character: Fighter) -> Content:
    """Nothing, for one who needs nothing."""
    return fitness(character, character) if _needs(character) else None


def _names(characters: Iterable[Fighter]) -> str:
    return ", ".join(each.name for each in characters)


def give(campaign: Campaign, care: Care, ids: Collection[str], today: date) -> tuple[Campaign, str]:
    """The campaign afterwards, and what to tell the arbiter: nothing, if nobody needed it."""
    characters = [campaign.character(id_) for id_ in ids]
    helped = [_CARES[care](each) for each in characters if care in _needs(each)]
    if not helped:
        return campaign, ""
    told = _(_DONE[care], names=_names(helped))
    if care == "rest" and (dead := [each for each in characters if "revive" in _needs(each)]):
        told += " " + _("Rest does not raise the dead: {names}.", names=_names(dead))
    return campaign.changing(helped, today), told
