"""Between the table and its players: it shows them the fight, and takes in what they propose."""

from dataclasses import replace
from typing import TYPE_CHECKING

from sarkad import IllegalError, SarkadError, d100, log, players
from sarkad.core.catalogue import LANGUAGES, Message
from sarkad.players.tags import attack_seal
from sarkad.record import Record
from sarkad_widgets.kit.events import Event, Proposed
from sarkad_widgets.table import state as moves
from sarkad_widgets.table.players import proposals
from sarkad_widgets.table.players.audience import Audience, Fields, Offer, Said
from sarkad_widgets.table.turn import belongings

if TYPE_CHECKING:
    from sarkad_widgets.table.panel import Table


def _changes_attack(event: Event, page: moves.Page) -> bool:
    if event["type"] == "set":
        return page == "turn" and event["name"] in proposals.ATTACK
    return event["type"] == "press" and event["name"] == "draw"


class Liaison:
    def __init__(self, table: "Table") -> None:
        self.table = table
        self.audience = Audience()
        # What players were last sent, and what it was made from.
        self._view: players.View | None = None
        self._source: tuple[Record | None, Fields] = None, {}
        self._changed_at = 0  # the `seq` of the last reply in which a proposal changed the form
        self.hasty = False  # whether Play has just been refused for that
        self.refusal = ""  # of the pasted reply
        self.wrong_address = ""  # why the published book's was not kept

    @property
    def sharing(self) -> bool:
        record = self.table.record
        return bool(record and record.id == self.audience.watching)

    @property
    def said(self) -> Said:
        state, record = self.table.state, self.table.record
        said = self.audience.during(state.fight, state.turn)
        return said.among(len(record.fight.fighters)) if record else said

    @property
    def fields(self) -> Fields:
        """The turn's, whichever page is on show."""
        state = self.table.state
        return self.table.values if state.page == "turn" else state.typed.get("turn", {})

    def _keep(self, audience: Audience) -> None:
        self.audience = audience
        self.table.effects.append(audience.saved(self.table.SYSTEM))

    def _note(self, said: Said) -> None:
        if said != self.said:
            self._keep(self.audience.hearing(self.table.state.fight, said))

    def forget(self, fight: str) -> None:
        if fight in self.audience.said:
            self._keep(self.audience.hearing(fight, None))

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
            self.refusal = self.wrong_address = ""
            return not self.hasty
        return True

    def follow(self, event: Event) -> None:
        table, own = self.table, event["type"] in ("set", "press", "file")
        if not own:
            self.audience = self.audience.latest(table.store, table.SYSTEM)
        elif (kept := self.audience.said.get(table.state.fight)) and kept.turn != table.state.turn:
            self.forget(table.state.fight)
        if self.said.declared and table.record and _changes_attack(event, table.state.page):
            # Players were told of an attack, and must not go on answering one that is given up.
            self.declare(proposals.read(table.record, self.fields).action_fields)
        # Picking a target brings their defence, whatever has been typed.
        changed = self.fill(hold=event["type"] != "set" and self.is_busy())
        if changed and event["type"] in ("proposal", "store") and table.state.page == "turn":
            self._changed_at = event.get("seq", 0)
            table.effects.append({"surprise": True})
        self._publish(again=event["type"] == "open")

    # ---- To the players

    def share(self, fight: str) -> None:
        self._keep(self.audience.showing(fight))

    def declare(self, attack: Fields) -> None:
        self._note(self.said._replace(declared=attack))

    def view(self) -> players.View:
        return proposals.view(self.table.keeper.open_record, self.said)

    def _publish(self, again: bool) -> None:
        """Send the view if it has changed, or `again` for a page that has just connected."""
        record, declared = self.table.record if self.sharing else None, self.said.declared
        if record is self._source[0] and declared == self._source[1] and not again:
            return
        view = self.view() if record else None
        # A tab that was sharing nothing must not blank what another one shows.
        if view != self._view or (view and again):
            self.table.effects.append({"share": {"system": self.table.SYSTEM, "view": view}})
        self._view, self._source = view, (record, declared)

    # ---- From the players

    def _answer(self, event: Proposed) -> None:
        refusal = None
        try:
            if not self.sharing:
                raise IllegalError(Message("The arbiter is not showing this fight just now."))
            self.hear(event["line"], discreet=True)
        except SarkadError as error:
            refusal = {lang: error.explain(lang) for lang in LANGUAGES}
        line, ticket = event["line"], event.get("ticket")
        self.table.effects.append({"verdict": {"line": line, "ticket": ticket, "refusal": refusal}})

    def hear(self, text: str, discreet: bool = False) -> None:
        """Take in a reply, whole or not at all. A `discreet` refusal can go to the player."""
        record, said = self.table.keeper.open_record, self.said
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
            fields = proposals.action_fields(record.fight, action)
            for slot, place in proposal.draws:
                fields |= belongings.in_hand(record.fight.actor, slot, place)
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
        table, record = self.table, self.table.record
        if record is None or record.fight.over or not (self.said.has_offers or self.said.declared):
            return False
        before = self.fields
        fields, said = proposals.filled(record, self.said, before, hold)
        self._note(said)
        if fields == before:
            return False
        table.move(moves.Fill(fields))
        return proposals.read(record, fields).shown != proposals.read(record, before).shown
