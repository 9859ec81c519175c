"""A fight as its players may see it. All that is hidden is decided in `sarkad.disclosure`."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from sarkad import d100
from sarkad.core.catalogue import LANGUAGES, speaking
from sarkad.core.errors import IllegalError
from sarkad.core.frozen import evolve
from sarkad.core.house import House
from sarkad.d100.legality import defence_options
from sarkad.disclosure import Secrets
from sarkad.log import Entry, Fight, refusal, rewards
from sarkad.players import choices, lines, tags
from sarkad.players.choices import Offer
from sarkad.players.shapes import (
    VERSION,
    Choice,
    Declared,
    Field,
    HouseRule,
    Seen,
    Text,
    Told,
    View,
)
from sarkad.players.spellings import Spellings
from sarkad.record import Record
from sarkad.text import effects, things
from sarkad.text.house import meaning
from sarkad.text.working import head

LAST_TURNS = 6


def _in_each_language(write: Callable[[], Any]) -> dict[str, Any]:
    written = {}
    for lang in LANGUAGES:
        with speaking(lang):
            written[lang] = write()
    return written


def awaited(fight: Fight, declared: d100.Action) -> int:
    """Who is to defend against this attack."""
    why = refusal(fight, evolve(declared, defence="none", block_with=None))
    if why or declared.target is None or declared.target == fight.active:
        raise IllegalError(why or fight.target_refusal(declared.target))
    return declared.target


def _offers(fight: Any, secrets: Secrets, declared: d100.Action | None) -> dict[int, list[Offer]]:
    if fight.over:
        return {}
    offers = {fight.active: list(choices.actions(fight, fight.actor.name in secrets.hidden))}
    if declared:
        target = awaited(fight, declared)
        offers[target] = choices.defences(fight, target, defence_options(declared))
    elif isinstance(fight, d100.Fight):
        attacks = choices.attacks(fight, offers[fight.active])
        guards = [option for attack in attacks for option in defence_options(attack)]
        for number in set(fight.present) - {fight.active}:
            # Taking the blow is no choice when it is the only one.
            defences = choices.defences(fight, number, guards)
            offers[number] = defences if len(defences) > 1 else []
    return offers


def _own_words(fight: Fight) -> dict[str, Text]:
    """For the kinds that a line cannot call by the word in the page's vocabulary."""
    written = Spellings((*choices.kinds(fight), *choices.guards(fight))).written
    return {
        kind: said
        for kind, said in written.items()
        if kind in fight.rulings.house.rows or said != _in_each_language(partial(lines.said, kind))
    }


def _choice(house: House, said: dict[str, Text], fields: list[Field], offer: Offer) -> Choice:
    """Its fields are added to those that the choices share."""
    fields += [field for field in offer.fields if field not in fields]
    asks = [*map(fields.index, offer.fields)]
    choice: Choice = {"kind": offer.kind, "spell": offer.spell, "asks": asks}
    if offer.kind in said:
        choice["said"] = said[offer.kind]
    if things.effects(offer.cast):
        choice["does"] = _in_each_language(partial(things.does, offer.cast, house))
    return choice


def _house_rules(house: House) -> list[HouseRule]:
    """All of them, so that the list tells nothing of what a hidden fighter can do."""
    return [
        {
            "key": row.key,
            "name": row.key.name._asdict(),
            "meaning": _in_each_language(partial(meaning, row, house)),
        }
        for row in house
    ]


def _rewards(record: Record) -> dict[str, Text]:
    steps = rewards(record.history) if record.fight.over else {}
    return {name: _in_each_language(partial(head, step)) for name, step in steps.items()}


def _fighters(
    record: Record, secrets: Secrets, offers: dict[int, list[Offer]], fields: list[Field]
) -> Iterator[Seen]:
    fight, earned = record.fight, _rewards(record)
    house = fight.rulings.house
    choice = partial(_choice, house, _own_words(fight), fields)
    called = tags.tags(each.name for each in fight.fighters)
    boosts = _in_each_language(lambda: [secrets.bonuses(fight, each) for each in fight.fighters])
    for number in fight.present:
        fighter = fight.fighters[number]
        exact = secrets.level(fighter) == "exact"
        gauges = fighter.gauges if exact else {}
        playable = record.is_playable(fighter)
        worded = zip(*(boosts[lang][number] for lang in LANGUAGES), strict=True)
        seen: Seen = {
            "id": number,
            "name": fighter.name,
            "tag": called[number],
            "side": fighter.side,
            "out": choices.is_out(fighter),
            "gauges": [{"key": k, "value": now, "most": most} for k, (now, most) in gauges.items()],
            "state": secrets.state(fighter),
            "conditions": sorted(fighter.conditions),
            "boosts": [dict(zip(LANGUAGES, each, strict=True)) for each in worded],
            "reward": earned.get(fighter.name) if exact else None,
            "playable": playable,
            "choices": [choice(offer) for offer in offers.get(number, ()) if playable],
        }
        if timed := [key for key in seen["conditions"] if key in house.rows]:
            left = partial(effects.turns_left, fight, fighter)
            seen["left"] = {key: _in_each_language(partial(left, key)) for key in timed}
        yield seen


def _told(entry: Entry, secrets: Secrets) -> Told:
    text = _in_each_language(partial(secrets.sentence, entry))
    return {"round": entry.round, "text": text, "narration": entry.narration}


def announced(fight: Fight, action: d100.Action) -> Entry:
    """An attack that waits for its defence, as a turn of which nothing has come yet."""
    kind = fight.rulings.house.named(action.kind)
    return Entry(kind, fight, (), fight.turns.round, fight.actor.name, action)


def _declared(record: Record, fight: Fight, action: d100.Action, secrets: Secrets) -> Declared:
    return {
        "seal": tags.attack_seal(record, action),
        "actor": fight.active,
        "target": awaited(fight, action),
        "text": _told(announced(fight, action), secrets)["text"],
    }


def view(record: Record, declared: d100.Action | None = None) -> View:
    """All that the players are shown. `declared` is an attack that waits for its defence."""
    fight, secrets, fields = record.fight, record.secrets, list[Field]()
    seen = choices.as_seen(fight, secrets.hidden)
    fighters = list(_fighters(record, secrets, _offers(seen, secrets, declared), fields))
    last = record.entries[max(0, record.played - LAST_TURNS) : record.played]
    shown: View = {
        "version": VERSION,
        "code": tags.code(record),
        "seal": tags.seal(record),
        "title": record.title,
        "game": fight.SYSTEM,
        "round": record.last.round if fight.over else fight.turns.round,
        "turn": record.turns,
        "over": fight.over,
        "winner": fight.winner,
        "active": None if fight.over else fight.active,
        "fighters": fighters,
        "fields": fields,
        "turns": [_told(entry, secrets) for entry in last],
        "declared": _declared(record, seen, declared, secrets) if declared else None,
    }
    if fight.rulings.house and isinstance(fight, d100.Fight):
        shown["house"] = _house_rules(fight.rulings.house)
    return shown
