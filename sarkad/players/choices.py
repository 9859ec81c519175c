"""What each fighter may choose now, asked of the engine's refusals."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from sarkad import arena, d100
from sarkad.arena.sheet import BOOSTABLE, TARGETED
from sarkad.core.bounds import MAX_NUMBER
from sarkad.core.frozen import evolve
from sarkad.core.rows import AttackType
from sarkad.core.steps import Refusal
from sarkad.games import game_of
from sarkad.log import Action, Fight, Fighter
from sarkad.odds.repertoire import is_helpful
from sarkad.players.shapes import Field, Option, Thing
from sarkad.players.tags import tags
from sarkad.text.things import quoted

# For each slot of `DRAWN`, the place of the spare that is drawn, if one is.
Hand = tuple[int | None, ...]


class Offer(NamedTuple):
    kind: str
    spell: Thing | None
    fields: list[Field]
    cast: object = None  # the spell on the sheet, unless its figures are hidden


def _untracked(item: Any) -> Any:
    return item and evolve(item, durability=None, max_durability=None)


def as_seen(fight: Fight, hidden: Collection[str]) -> Any:
    """The fight to ask for refusals, which then tell nothing of those who are `hidden`.

    Durability forbids things, and so do a spell's figures, for which see `refusal`.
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


def refusal(fight: Any, action: Action, secret: bool) -> Refusal | None:
    """A `secret` caster's spell is refused only if it would be whether it harms or heals."""
    if not (secret and action.spell and action.kind == "spell"):
        why: Refusal | None = fight.refusal(action)
        return why
    cast = partial(game_of(fight).action, "spell", action.target)
    return (fight.refusal(cast(damage=1)) and fight.refusal(cast(heal=1))) or None


def things(owned: Sequence[Any], secret: bool) -> list[Thing]:
    names = [each.name if quoted(each.name, secret=secret) else "" for each in owned]
    return [{"name": name, "tag": tag} for name, tag in zip(names, tags(names), strict=True)]


def holding(fighter: Fighter, hand: Hand) -> Any:
    for slot, place in zip(fighter.DRAWN, hand, strict=True):
        fighter = fighter if place is None else fighter.drawing(slot, place)
    return fighter


def row(fight: Fight, kind: str) -> AttackType | None:
    """Its line in this fight's attack table, if it is one of Sarkad's attacks."""
    return fight.rulings.attacks.get(kind) if isinstance(fight, d100.Fight) else None


def is_targeted(fight: Fight, kind: str) -> bool:
    return kind in (fight.rulings.attacks if isinstance(fight, d100.Fight) else TARGETED)


def numbers(fight: Fight, kind: str) -> tuple[str, ...]:
    """Those that are typed for this action, unless a named spell gives them."""
    attack = row(fight, kind)
    ranged = ("distance",) if attack and attack.ranged else ()
    return {"spell": ("damage",), "boost": ("amount",)}.get(kind, ranged)


def kinds(fight: Fight) -> list[Any]:
    """A courage test is the arbiter's to call."""
    known = fight.rulings.actions if isinstance(fight, d100.Fight) else arena.ACTIONS
    return [kind for kind in known if kind != "courage"]


def guards(fight: Fight) -> tuple[str, ...]:
    return d100.DEFENCES if isinstance(fight, d100.Fight) else ()


def _pick(key: str, options: Sequence[Option]) -> Field:
    return {"key": key, "options": list(options)}


def _aiming(fight: Any, action: Any, secret: bool = False) -> list[Field] | None:
    """Who and where this action may be aimed at. None if it is refused whatever the answer."""
    actor, kind = fight.actor, action.kind
    if not is_targeted(fight, kind):
        return None if fight.refusal(action) else []

    def foes_first(number: int) -> tuple[bool, bool]:
        return fight.fighters[number].side == actor.side, is_out(fight.fighters[number])

    def friends_first(number: int) -> tuple[bool, bool]:
        return number != fight.active, fight.fighters[number].side != actor.side

    def legal(key: str, options: Sequence[Any]) -> list[Any]:
        tried = ((each, evolve(action, **{key: each})) for each in options)
        return [each for each, aimed in tried if not refusal(fight, aimed, secret)]

    rank = friends_first if not secret and is_helpful(actor, action, fight.rulings) else foes_first
    if not (targets := legal("target", sorted(fight.present, key=rank))):
        return None
    action = evolve(action, target=targets[0])
    if kind == "boost":
        friends = sorted(fight.present, key=friends_first)
        return [_pick("opponent", targets), _pick("recipient", legal("recipient", friends))]
    fields = [_pick("target", targets)]
    if attack := row(fight, kind):
        if attack.aimed:
            fields.append(_pick("location", legal("location", d100.LOCATIONS)))
        if actor.ambushing and not attack.is_spell:
            fields.append(_pick("from_behind", [None, "from-behind"]))
    return fields


def _spells(fight: Any, kind: Any, secret: bool) -> Iterator[Offer]:
    """Those of one sort are aimed alike, and a sheet may have a hundred."""
    actor, by_sort = fight.actor, {}
    for spell, thing in zip(actor.spells, things(actor.spells, secret), strict=True):
        if getattr(spell, "kind", "spell") != kind:
            continue
        action = game_of(fight).action(kind, spell=spell.name).cast_by(actor)
        sort = is_helpful(actor, action, fight.rulings), _is_blow(fight, action)
        if sort not in by_sort:
            by_sort[sort] = _aiming(fight, action, secret)
        if aiming := by_sort[sort]:
            yield Offer(kind, thing, aiming, None if secret else spell)


def _is_blow(fight: Fight, action: Action) -> bool:
    """A spell's figures must have been filled in."""
    if isinstance(action, d100.Action):
        return action.attack_type(fight.rulings).is_blow
    return not action.heal


def is_out(fighter: Fighter) -> bool:
    return fighter.is_down if isinstance(fighter, d100.Fighter) else not fighter.in_play


def actions(fight: Any, secret: bool) -> Iterator[Offer]:
    """The active fighter's, each with the spares that they may take in hand for it."""
    actor = fight.actor
    spares = [things(actor.spares(slot), secret) for slot in actor.DRAWN]
    places = ([None, *range(len(each))] for each in spares)
    hands = {hand: holding(actor, hand) for hand in product(*places)}
    for kind in kinds(fight):
        able = [hand for hand, holder in hands.items() if _can(fight, holder, kind)]
        if not able:
            continue
        ready = fight.with_fighter(fight.active, hands[able[0]])
        draws = []
        for slot, owned, column in zip(actor.DRAWN, spares, zip(*able, strict=True), strict=True):
            options = [None if place is None else owned[place] for place in dict.fromkeys(column)]
            draws += [_pick(slot, options)] if any(options) else []
        typed: list[Field] = [{"key": key, "most": MAX_NUMBER} for key in numbers(fight, kind)]
        stat = [_pick("stat", BOOSTABLE)] if kind == "boost" else []
        if (aiming := _aiming(ready, game_of(fight).action(kind))) is not None:
            yield Offer(kind, None, [*aiming, *stat, *typed, *draws])
        for offer in _spells(ready, kind, secret):
            yield offer._replace(fields=[*offer.fields, *draws])


def _can(fight: Fight, holder: Fighter, kind: str) -> bool:
    if isinstance(holder, d100.Fighter):
        return not d100.action_refusal(holder, kind, fight.rulings)
    return True


def attacks(fight: Fight, offers: Iterable[Offer]) -> list[d100.Action]:
    offered = {offer.kind for offer in offers}
    return [d100.Action(kind) for kind in fight.rulings.attacks if kind in offered]


def defences(fight: d100.Fight, number: int, options: Sequence[d100.Action]) -> list[Offer]:
    """Those of `options` that are open to this fighter, whichever attack they meet."""
    fighter, surprised = fight.fighters[number], fight.actor.ambushing
    open_: dict[str, list[Option]] = {}
    for option in options:
        if option.block_with in open_.get(option.defence, ()):
            continue
        if not d100.defence_refusal(fighter, option, surprised, fight.rulings):
            open_.setdefault(option.defence, []).append(option.block_with)
    return [
        Offer(defence, None, [_pick("block_with", items)] if any(items) else [])
        for defence, items in open_.items()
    ]
