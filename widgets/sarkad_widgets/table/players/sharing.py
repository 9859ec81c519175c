"""Between the table and its players: it shows them the fight, and takes in what they propose."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from sarkad import IllegalError, SarkadError, d100, log, players
from sarkad.core.catalogue import LANGUAGES, Message
from sarkad.players.tags import attack_seal
from sarkad.record import Record
from sarkad_widgets.kit.events import Event, Proposed
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import alert
from sarkad_widgets.table.context import Context
from sarkad_widgets.table.players import proposals
from sarkad_widgets.table.players.audience import AUDIENCE, Audience, Fields, Offer, Said
from sarkad_widgets.table.turn import belongings
from sarkad_widgets.table.turn.fields import action_fields


def _changes_attack(event: Event, page: str) -> bool:
    if event["type"] == "set":
        return page == "turn" and event["name"] in proposals.ATTACK
    return event["type"] == "press" and event["name"] == "draw"


class Sharing:
    def __init__(self, table: Context) -> None:
        self.table, self.panel, self.system = table, table.panel, table.game.key
        self.audience = Audience()
        # What players were last sent, and what it was made from.
        self._view: players.View | None = None
        self._source: tuple[Record | None, Fields] = None, {}
        self._changed_at = 0  # the `seq` of the last reply in which a proposal changed the form
        self.hasty = False  # whether Play has just been refused for that
        self._refusals: dict[str, str] = {}  # of the last press, by the box that they are about

    @property
    def is_on(self) -> bool:
        record = self.table.open_fight.record
        return bool(record and record.id == self.audience.watching)

    @property
    def said(self) -> Said:
        state, record = self.table.state, self.table.open_fight.record
        said = self.audience.said.get(state.fight)
        if not said or said.turn != state.turn:
            return Said(state.turn)
        return said.among(len(record.fight.fighters)) if record else said

    @property
    def fields(self) -> Fields:
        """The turn's, whichever page is on show."""
        return self.table.state.fields("turn")

    def _keep(self, **changes: Any) -> None:
        self.audience = self.audience._replace(revision=self.audience.revision + 1, **changes)
        # Storage that is full must not pass for a fight that was not saved.
        self.panel.merge(AUDIENCE.write(self.audience, self.system))

    def _note(self, said: Said) -> None:
        if said != self.said:
            self._keep(said={**self.audience.said, self.table.state.fight: said})

    def forget(self, fight: str) -> None:
        if fight in self.audience.said:
            self._keep(said={id_: each for id_, each in self.audience.said.items() if id_ != fight})

    @contextmanager
    def refusing_beside(self, box: str) -> Iterator[None]:
        """An error shows by the text, which is kept: the top of the panel is out of sight."""
        try:
            yield
        except SarkadError as error:
            self._refusals[box] = str(error)
            self.panel.focus(".sk-refusal")

    def refusal(self, box: str) -> Content:
        why = self._refusals.get(box)
        return tag("div.sk-refusal", alert(why), tabindex=-1, data_key=box) if why else None

    # ---- Around each of the table's events

    def admits(self, event: Event) -> bool:
        """False for a press of Play that was meant for the form as it was before a proposal."""
        if event["type"] == "open":
            self._changed_at = 0
        elif event["type"] == "proposal":
            self._answer(event)
        elif event["type"] == "press" or event["type"] == "set":
            late = event.get("seen", self._changed_at) < self._changed_at
            self.hasty = late and event["name"] == "play"
            self._refusals = {}
            return not self.hasty
        return True

    def follow(self, event: Event) -> None:
        table, own = self.table, event["type"] in ("set", "press", "file")
        if not own:
            kept_apart = AUDIENCE.get(self.panel.store, self.system)
            self.audience = max(self.audience, kept_apart, key=lambda each: each.revision)
        elif (kept := self.audience.said.get(table.state.fight)) and kept.turn != table.state.turn:
            self.forget(table.state.fight)
        record = table.open_fight.record
        if record and self.said.declared and _changes_attack(event, table.state.page):
            # Players were told of an attack, and must not go on answering one that is given up.
            self.declare(proposals.read(record, self.fields).action_fields)
        # Picking a target brings their defence, whatever has been typed.
        changed = self.fill(hold=event["type"] != "set" and self.is_busy())
        if changed and event["type"] in ("proposal", "store") and table.state.page == "turn":
            self._changed_at = event.get("seq", 0)
            self.panel.effects.append({"surprise": True})
        self._publish(again=event["type"] == "open")

    # ---- To the players

    def share(self, fight: str) -> None:
        self._keep(watching=fight)

    def declare(self, attack: Fields) -> None:
        self._note(self.said._replace(declared=attack))

    def view(self) -> players.View:
        return proposals.view(self.table.record, self.said)

    def _publish(self, again: bool) -> None:
        """Send the view if it has changed, or `again` for a page that has just connected."""
        record, declared = self.table.open_fight.record if self.is_on else None, self.said.declared
        if record is self._source[0] and declared == self._source[1] and not again:
            return
        view = self.view() if record else None
        # A tab that was sharing nothing must not blank what another one shows.
        if view != self._view or (view and again):
            self.panel.effects.append({"share": {"system": self.system, "view": view}})
        self._view, self._source = view, (record, declared)

    # ---- From the players

    def _answer(self, event: Proposed) -> None:
        refusal = None
        try:
            if not self.is_on:
                raise IllegalError(Message("The arbiter is not showing this fight just now."))
            self.hear(event["line"], discreet=True)
        except SarkadError as error:
            refusal = {lang: error.explain(lang) for lang in LANGUAGES}
        line, ticket = event["line"], event.get("ticket")
        self.panel.effects.append({"verdict": {"line": line, "ticket": ticket, "refusal": refusal}})

    def hear(self, text: str, discreet: bool = False) -> None:
        """Take in a reply, whole or not at all. A `discreet` refusal can go to the player."""
        record, said = self.table.record, self.said
        ready, attack = proposals.declared(record, said)
        seals = {attack.target: attack_seal(ready, attack)} if attack else {}
        proposal = players.read_reply(text, record, attack_seal="".join(seals.values()))
        number = self.audience.revision + 1

        def check(refusal: object, fighter: int) -> None:
            hidden = record.secrets.level(record.fight.fighters[fighter]) != "exact"
            if refusal and discreet and hidden:
                raise IllegalError(Message("The rules do not allow that just now."))
            if refusal:
                raise IllegalError(refusal)

        if action := proposal.action:
            actor = record.fight.active
            fields = action_fields(record.fight, action)
            for spare in belongings.spares(record.fight.actor):
                fields |= spare.fields if (spare.slot, spare.place) in proposal.draws else {}
            ready = belongings.drawn(record, fields)
            if isinstance(action, d100.Action):
                action = replace(action, defence="none", block_with=None)
            check(log.refusal(ready.fight, action), actor)
            # A defence that does not suit it must not cost the action: the table says why.
            attack = None
            said = said._replace(action=Offer(actor, fields, number))
        for fighter, defence, item in proposal.defences:
            guard = {"defence": defence} | ({"block_with": item} if item else {})
            offer = Offer(fighter, guard, number, seals.get(fighter, ""))
            if attack and attack.target == fighter:
                check(proposals.defence_refusal(ready, attack, offer), fighter)
            others = (each for each in said.defences if each.fighter != fighter)
            said = said._replace(defences=(*others, offer))
        self._note(said)

    def is_busy(self) -> bool:
        """Whether the arbiter is in the middle of something that a proposal must wait for."""
        state = self.table.state
        elsewhere = state.screen.kind not in ("turn", "courage")
        return elsewhere or state.answers is not None or proposals.has_dice(self.fields)

    def fill(self, hold: bool) -> bool:
        """Let the turn's form hear what is new. Returns whether it then shows something else."""
        table, record = self.table, self.table.open_fight.record
        if record is None or record.fight.over or not (self.said.has_offers or self.said.declared):
            return False
        before = self.fields
        fields, said = proposals.filled(record, self.said, before, hold)
        self._note(said)
        if fields == before:
            return False
        table.state.typed["turn"] = dict(fields)
        return proposals.read(record, fields).shown != proposals.read(record, before).shown
