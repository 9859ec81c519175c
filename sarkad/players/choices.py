"""What each fighter may choose now, asked of the engine's refusals."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from sarkad import arena, d100
from sarkad.arena.sheet import BOOSTABLE
from sarkad.core.bounds import MAX_NUMBER
from sarkad.core.frozen import evolve
from sarkad.games import game_of
from sarkad.log import Fight, Fighter
from sarkad.players.shapes import Field, Option, Thing
from sarkad.players.tags import tags
from sarkad.text.things import quoted

# For each slot of `DRAWN`, the place of the spare that is drawn, if one is.
Hand = tuple[int | None, ...]


class Offer(NamedTuple):
    kind: str
    spell: Thing | None
    fields: list[Field]


def _untracked(item: Any) -> Any:
    return item and evolve(item, durability=None, max_durability=None)


def as_seen(fight: Fight, hidden: Collection[str]) -> Any:
    """The fight to ask for refusals, which then tell nothing of those who are `hidden`.

    Durability is the only number that forbids anything.
    """

    def seen(fighter: Fighter) -> Fighter:
        if not isinstance(fighter, d100.Fighter):
            return fighter
        return evolve(
            fighter,
            weapon=_untracked(fighter.weapon),
            shield=_untracked(fighter.shield),
            spare_weapons=tuple(map(_untracked, fighter.spare_weapons)),
        )

    fighters = tuple(seen(each) if each.name in hidden else each for each in fight.fighters)
    changes: dict[str, Any] = {"fighters": fighters}
    return evolve(fight, **changes)


def things(owned: Sequence[Any], secret: bool) -> list[Thing]:
    names = [each.name if quoted(each.name, secret=secret) else "" for each in owned]
    return [{"name": name, "tag": tag} for name, tag in zip(names, tags(names), strict=True)]


def holding(fighter: Fighter, hand: Hand) -> Any:
    for slot, place in zip(fighter.DRAWN, hand, strict=True):
        fighter = fighter if place is None else fighter.drawing(slot, place)
    return fighter


def numbers(kind: Any) -> tuple[str, ...]:
    """Those that are typed for this action, unless a named spell gives them."""
    attack = d100.ATTACKS.get(kind)
    ranged = ("distance",) if attack and attack.ranged else ()
    return {"spell": ("damage",), "boost": ("amount",)}.get(kind, ranged)


def kinds(fight: Fight) -> list[str]:
    """A courage test is the arbiter's to call."""
    known = d100.ACTIONS if isinstance(fight, d100.Fight) else arena.ACTIONS
    return [kind for kind in known if kind != "courage"]


def _pick(key: str, options: Sequence[Option]) -> Field:
    return {"key": key, "options": list(options)}


def _aiming(fight: Any, kind: Any) -> list[Field] | None:
    """Who and where this action may be aimed at. None if it is refused whatever the answer."""
    game, actor = game_of(fight), fight.actor
    action = game.action(kind)
    if kind not in game.targeted:
        return None if fight.refusal(action) else []

    def rank(number: int) -> tuple[bool, bool]:
        return fight.fighters[number].side == actor.side, is_out(fight.fighters[number])

    def legal(key: str, options: Sequence[Any]) -> list[Any]:
        return [each for each in options if not fight.refusal(evolve(action, **{key: each}))]

    if not (targets := legal("target", sorted(fight.present, key=rank))):
        return None
    action = evolve(action, target=targets[0])
    if kind == "boost":
        friends = sorted(fight.present, key=lambda n: (n != fight.active, not rank(n)[0]))
        return [_pick("opponent", targets), _pick("recipient", legal("recipient", friends))]
    fields = [_pick("target", targets)]
    if isinstance(action, d100.Action):
        if action.aim:
            fields.append(_pick("location", legal("location", d100.LOCATIONS)))
        if actor.ambushing and kind != "spell":
            fields.append(_pick("from_behind", [None, "from-behind"]))
    return fields


def is_out(fighter: Fighter) -> bool:
    return fighter.is_down if isinstance(fighter, d100.Fighter) else not fighter.in_play


def actions(fight: Any, secret: bool) -> Iterator[Offer]:
    """The active fighter's, each with the spares that they may take in hand for it."""
    actor = fight.actor
    spares = [things(actor.spares(slot), secret) for slot in actor.DRAWN]
    places = ([None, *range(len(each))] for each in spares)
    hands = {hand: holding(actor, hand) for hand in product(*places)}
    for kind in kinds(fight):
        able = [hand for hand, holder in hands.items() if _can(holder, kind)]
        ready = fight.with_fighter(fight.active, hands[able[0]]) if able else None
        if not ready or (aiming := _aiming(ready, kind)) is None:
            continue
        draws = []
        for slot, owned, column in zip(actor.DRAWN, spares, zip(*able, strict=True), strict=True):
            options = [None if place is None else owned[place] for place in dict.fromkeys(column)]
            draws += [_pick(slot, options)] if any(options) else []
        typed: list[Field] = [{"key": key, "most": MAX_NUMBER} for key in numbers(kind)]
        stat = [_pick("stat", BOOSTABLE)] if kind == "boost" else []
        yield Offer(kind, None, [*aiming, *stat, *typed, *draws])
        for spell, thing in zip(actor.spells, things(actor.spells, secret), strict=True):
            if getattr(spell, "kind", "spell") == kind:
                yield Offer(kind, thing, [*aiming, *draws])


def _can(fighter: Fighter, kind: Any) -> bool:
    return not (isinstance(fighter, d100.Fighter) and d100.action_refusal(fighter, kind))


def attacks(offers: Iterable[Offer]) -> list[d100.Action]:
    offered = {offer.kind for offer in offers}
    return [d100.Action(kind) for kind in d100.ATTACKS if kind in offered]


def defences(fight: d100.Fight, number: int, options: Sequence[d100.Action]) -> list[Offer]:
    """Those of `options` that are open to this fighter, whichever attack they meet."""
    fighter, surprised = fight.fighters[number], fight.actor.ambushing
    open_: dict[str, list[Option]] = {}
    for option in options:
        if option.block_with in open_.get(option.defence, ()):
            continue
        if not d100.defence_refusal(fighter, option, surprised):
            open_.setdefault(option.defence, []).append(option.block_with)
    return [
        Offer(defence, None, [_pick("block_with", items)] if any(items) else [])
        for defence, items in open_.items()
    ]
