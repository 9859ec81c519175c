"""A player's proposal as fields of the turn's form, and the form as an attack to tell them of."""

from dataclasses import replace
from typing import NamedTuple

from sarkad import Refusal, arena, d100, players
from sarkad.core import bounds
from sarkad.d100.actions import BLOCKING_ITEMS, SPELL_FIGURES
from sarkad.log import Action, refusal
from sarkad.players.tags import attack_seal
from sarkad.record import Record
from sarkad_widgets.kit.form import Form
from sarkad_widgets.table.players.audience import Fields, Offer, Said
from sarkad_widgets.table.turn import arena_turn, belongings, sarkad_turn, tactic
from sarkad_widgets.table.turn.form import TAPPED_TO_HELP

# What an action brings with it, so that none of it may stay from the one before.
_BROUGHT = (*SPELL_FIGURES, *belongings.IN_HAND, TAPPED_TO_HELP)
GUARD = ("defence", "block_with")
ATTACK = ("kind", "target", "location", "distance", "from_behind", *_BROUGHT)
# Unseen fields of the turn: the numbers of the offers that its form has had, or has been spared.
_HEARD_ACTION, _HEARD_DEFENCE = "heard_action", "heard_defence"
_HEARD_DECLARED = "heard_declared"


class Reading(NamedTuple):
    """The turn's form: the fight with its spares in hand, the action, and the fields on show."""

    record: Record
    action: Action
    shown: Fields

    @property
    def attack(self) -> d100.Action | None:
        """What a defender is asked about: not the defence, nor the arbiter's modifiers."""
        action = self.action
        if not isinstance(action, d100.Action) or action.target is None:
            return None
        attack = replace(action, defence="none", block_with=None, modifiers={})
        fight = self.record.fight
        if refusal(fight, attack):
            return None
        # A spell that deals no damage is nothing to brace for.
        row = attack.attack_type(fight.rulings)
        return attack if row.is_blow or not row.is_spell else None

    @property
    def action_fields(self) -> Fields:
        return {name: value for name, value in self.shown.items() if name in ATTACK}

    @property
    def attack_fields(self) -> Fields:
        return self.action_fields if self.attack else {}

    def defence_in(self, said: Said) -> Offer | None:
        """The target's, if they offered it ahead or against this very attack."""
        attack = self.attack
        for offer in said.defences:
            if attack and offer.fighter == attack.target:
                return offer if offer.answers in ("", attack_seal(self.record, attack)) else None
        return None

    def holds(self, fields: Fields) -> bool:
        return all(self.shown.get(name) == value for name, value in fields.items())


def read(record: Record, fields: Fields) -> Reading:
    form = Form("", fields, {}).draft()
    spares = belongings.to_draw(record.fight.actor, fields)
    in_hand = {name: text for spare in spares for name, text in spare.fields.items()}
    record = belongings.drawn(record, fields)
    if isinstance(fight := record.fight, arena.Fight):
        return Reading(record, arena_turn.ask_choices(form, record, fight), form.drawn | in_hand)
    if turn := tactic.awaited(record):
        action = sarkad_turn.ask_guard(form, record, fight, turn.defences[0])
    else:
        action = sarkad_turn.ask_choices(form, record, fight)
    return Reading(record, action, form.drawn | in_hand)


def declared(record: Record, said: Said) -> tuple[Record, d100.Action | None]:
    """The attack that waits for a defence, and the fight with what it needs in hand."""
    if record.fight.over:
        return record, None
    if turn := tactic.awaited(record):
        return record, turn.defences[0]
    # An override may have forbidden it since.
    if said.declared and (reading := read(record, said.declared)).holds(said.declared):
        return reading.record, reading.attack
    return record, None


def view(record: Record, said: Said) -> players.View:
    """A spare that has yet to be drawn shows in the declared attack, and nowhere else.

    The attacker may then change their mind with a line that reads as it did before.
    """
    ready, attack = declared(record, said)
    announced = players.view(ready, attack)
    if ready is record:
        return announced
    real = players.view(record)
    for fighter, other in zip(real["fighters"], announced["fighters"], strict=True):
        if fighter["id"] != real["active"]:
            fighter["choices"] = other["choices"]
            for choice in fighter["choices"]:
                choice["asks"] = [len(real["fields"]) + place for place in choice["asks"]]
    real["fields"] += announced["fields"]
    real["declared"] = announced["declared"]
    return real


def defence_refusal(record: Record, attack: d100.Action, offer: Offer) -> Refusal | None:
    fight = record.fight
    assert isinstance(fight, d100.Fight)
    defence = bounds.one_of(offer.fields.get("defence", "none"), d100.DEFENCES)
    item = next((each for each in BLOCKING_ITEMS if each == offer.fields.get("block_with")), None)
    tried = replace(attack, defence=defence, block_with=item)
    target = fight.fighters[offer.fighter]
    return d100.defence_refusal(target, tried, fight.actor.ambushing, fight.rulings)


def has_dice(fields: Fields) -> bool:
    return any(text for name, text in fields.items() if name.startswith(("die_", "modifier_")))


def unheard(fields: Fields) -> Fields:
    """So that the offers fill these fields again."""
    return {k: v for k, v in fields.items() if k not in (_HEARD_ACTION, _HEARD_DEFENCE)}


def filled(record: Record, said: Said, fields: Fields, hold: bool) -> tuple[Fields, Said]:
    """The turn's fields once they have heard each offer, which is once: the arbiter may differ.

    With `hold`, the offers are heard and fill nothing.
    """
    typed = dict(fields)
    if said.declared and _HEARD_DECLARED not in typed and not hold:
        # The defence may come days later, to a new tab: the form is as players were told.
        typed |= said.declared
        typed |= {_HEARD_ACTION: str(said.action.number)} if said.action else {}
    if (offer := said.action) and typed.get(_HEARD_ACTION) != str(offer.number):
        typed[_HEARD_ACTION] = str(offer.number)
        if not hold and not tactic.awaited(record):
            typed = {k: v for k, v in typed.items() if k not in _BROUGHT}
            typed |= offer.fields
            if read(record, typed).defence_in(said):
                typed.pop(_HEARD_DEFENCE, None)
            said = said._replace(declared=read(record, typed).attack_fields)
    if said.declared:
        typed[_HEARD_DECLARED] = "True"
    offer = read(record, typed).defence_in(said)
    if typed.get(_HEARD_DEFENCE) != (heard := offer and f"{offer.number}/{offer.fighter}"):
        typed.pop(_HEARD_DEFENCE, None)
        if not hold or not offer:
            # A defence must not stay for the next target, nor for another attack.
            typed = {k: v for k, v in typed.items() if k not in GUARD}
            typed |= offer.fields if offer else {}
        if heard:
            typed[_HEARD_DEFENCE] = heard
    return typed, said
