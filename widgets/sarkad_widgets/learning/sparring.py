"""Free fights against an opponent who plays by themselves."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from sarkad import FixedDice, Rulings, arena, d100, log, odds, samples
from sarkad.core.catalogue import N_, _
from sarkad.core.numbers import ORIGINAL_NUMBERS
from sarkad.d100.actions import DEFENCE_TYPES
from sarkad.d100.defences import DEFENCE_RULES
from sarkad.log import Action, Entry, Fight, Fighter
from sarkad.odds.tactics import Captain
from sarkad.text import words
from sarkad.text.rulings import switches_of
from sarkad.text.wording import attack_name
from sarkad_widgets.kit import results
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.learning.guide import outcome, standing
from sarkad_widgets.learning.lessons import OPPONENT, PLAYER
from sarkad_widgets.learning.progress import Remembering

Moves = dict[str, tuple[str, Action]]
SPELL_DAMAGE = 10
BOOST = 10


class _Sparring(Remembering):
    """A bout is kept as its seed, its rulings and its moves, and replayed."""

    TITLE = N_("Free sparring")
    HERO: ClassVar[Fighter]
    # A bout is kept with its opponent's place here, so the order on the page is `LADDER`'s.
    OPPONENTS: ClassVar[Sequence[Fighter]]
    LADDER: ClassVar[Sequence[Fighter]]
    # The opponent weighs each defence, so a replay goes on from the last one where it can.
    _last: tuple[object, Entry, list[str]] | None = None

    def moves(self, fight: Fight) -> tuple[str, Moves]:
        """The question that the player is asked, and each answer with its label and action."""
        raise NotImplementedError

    def answered(self, fight: Fight, action: Action) -> Action:
        """`action`, with the opponent's part in it."""
        return action

    def limits(self, fight: Fight) -> list[str]:
        """Why some of the usual answers are not offered."""
        return []

    def opened(self, unsaved: dict[str, str | None]) -> None:
        super().opened(unsaved)
        # A bout kept with no rulings takes today's switches and the original numbers, for good.
        if not self.kept_rulings() and (bout := self.replay()):
            self._keep(bout[0].fight.rulings, self.words("moves"))

    def _keep(self, rulings: Rulings, moves: list[str]) -> None:
        kept = {name: self.count(name) for name in ("opponent", "seed")}
        self.remember(**kept, rulings=rulings.as_table(), moves=moves)

    def replay(self) -> tuple[Entry, list[str]] | None:
        if not 0 < (number := self.count("opponent")) <= len(self.OPPONENTS):
            return None
        seed, played = self.count("seed"), list[str]()
        rulings = self.kept_rulings() or self.rulings.under(ORIGINAL_NUMBERS)
        entry = log.begin([self.HERO, self.OPPONENTS[number - 1]], rulings, FixedDice(seed))
        bout, kept = (number, seed, rulings), self.words("moves")
        if self._last and self._last[0] == bout and self._last[2] == kept[: len(self._last[2])]:
            entry, played = self._last[1], list(self._last[2])
        for move in kept[len(played) :]:
            if entry.fight.over or move not in (moves := self.moves(entry.fight)[1]):
                break
            action = self.answered(entry.fight, moves[move][1])
            entry = log.play(entry.fight, action, FixedDice(f"{seed}/{len(played)}"))
            played.append(move)
        self._last = bout, entry, played
        return entry, played

    def view(self, form: Form) -> None:
        bout = self.replay()
        with form.box("div.sk-fields"):
            if bout:
                entry, played = bout
                form.add(outcome(entry))
                with form.fold(_("The working"), "working"):
                    form.add(results.working(entry.steps))
                form.add(standing(entry.fight), self._older_rulings(entry.fight))
                form.add(results.other_numbers(entry.fight, self.rulings.numbers))
                if not entry.fight.over:
                    question, moves = self.moves(entry.fight)
                    buttons = [
                        button(m[0], "move", f"{len(played)}:{key}") for key, m in moves.items()
                    ]
                    form.add(tag("p.sk-question", question), row(buttons))
                    form.add(*map(results.note, self.limits(entry.fight)))
                    return
                won = entry.fight.winner == self.HERO.side
                form.add(
                    tag(
                        "p.sk-question.sk-end",
                        _("You win!") if won else _("You have lost this one."),
                    )
                )
            rivals = [
                button(each.name, "start", self.OPPONENTS.index(each) + 1, "sk-primary")
                for each in self.LADDER
            ]
            invitation = _(
                "You are {who}. Pick an opponent, from the weakest up.", who=self.HERO.name
            )
            form.add(tag("p.sk-prose", invitation), row(rivals))

    def _older_rulings(self, fight: Fight) -> Content:
        keys = [ruling.id for ruling in switches_of(fight.SYSTEM)]
        if all(getattr(fight.rulings, key) == getattr(self.rulings, key) for key in keys):
            return None
        return results.note(
            _("This bout keeps the rulings that it began with. The next one takes your table's.")
        )

    def tools(self) -> Content:
        return button(
            _("Start again"), "reset", style="sk-quiet", disabled=not self.count("opponent")
        )

    def on_start(self, number: str) -> None:
        seed, rulings = secrets.randbits(32), self.rulings.as_table()
        self.remember(opponent=int(number), seed=seed, rulings=rulings, moves=[])
        self.focus(".sk-told")

    def on_move(self, value: str) -> None:
        turn, _colon, move = value.partition(":")
        if (bout := self.replay()) and int(turn) == len(bout[1]):
            self._keep(bout[0].fight.rulings, [*bout[1], move])
            self.focus(".sk-told")


class Sparring(_Sparring):
    """Sarkad, with rolled dice."""

    FIELDS: ClassVar = {}
    HERO = samples.AUDE
    OPPONENTS = samples.LOUP, samples.BRIGAND, samples.CELIA, samples.BRAN
    LADDER = samples.LOUP, samples.BRIGAND, samples.BRAN, samples.CELIA

    def moves(self, fight: Fight) -> tuple[str, Moves]:
        assert isinstance(fight, d100.Fight)
        if fight.active == PLAYER:
            return _("Your turn."), self._attacks(fight)
        action = self._plan(fight)
        if action.kind not in d100.ATTACKS:
            return _("It is {who}'s turn.", who=fight.actor.name), {"on": (_("Go on"), action)}
        defences = (replace(action, defence=defence) for defence in (*DEFENCE_RULES, "none"))
        moves: Moves = {
            a.defence: (words.action(a.defence), a) for a in defences if not fight.refusal(a)
        }
        attack = attack_name(action).lower()
        return _(
            "{who} attacks ({attack}). Your defence?", who=fight.actor.name, attack=attack
        ), moves

    def _plan(self, fight: d100.Fight) -> d100.Action:
        return Captain(dict.fromkeys(fight.sides, odds.Tactic("shot", "none"))).choose(fight)

    def limits(self, fight: Fight) -> list[str]:
        assert isinstance(fight, d100.Fight)
        if fight.active == PLAYER or (action := self._plan(fight)).kind not in d100.ATTACKS:
            return []
        # Asking for the shield too is what tells the player that they lack one.
        defences = [replace(action, defence=defence) for defence in DEFENCE_RULES]
        if d100.ATTACKS[action.kind].ranged:
            rows = ((key, row.at_range) for key, row in DEFENCE_TYPES.items() if row.at_range)
            defences += [replace(action, defence=key, block_with=slot) for key, slot in rows]
        return list(dict.fromkeys(str(why) for why in map(fight.refusal, defences) if why))

    def _attacks(self, fight: d100.Fight) -> Moves:
        actions = (
            d100.Action(kind, OPPONENT, location=location)
            for kind in d100.ACTIONS
            for location in d100.LOCATIONS
            if kind in d100.ATTACKS or location == "body"
            if kind not in ("spell", "courage")
        )
        return {
            f"{a.kind}/{a.location}": (
                attack_name(a) if a.kind in d100.ATTACKS else words.action(a.kind),
                a,
            )
            for a in actions
            if not fight.refusal(a)
        }

    def answered(self, fight: Fight, action: Action) -> Action:
        assert isinstance(fight, d100.Fight) and isinstance(action, d100.Action)
        if fight.active == OPPONENT or action.kind not in d100.ATTACKS:
            return action
        return odds.Adviser.at(fight, OPPONENT).defences(action)[0].action


class ArenaSparring(_Sparring):
    """The Arena, against a creature that attacks unless that would backfire."""

    FIELDS: ClassVar = {}
    HERO = samples.ILSE
    OPPONENTS = LADDER = samples.KOBOLD, samples.OGRE, samples.GOLEM

    def moves(self, fight: Fight) -> tuple[str, Moves]:
        assert isinstance(fight, arena.Fight)
        if fight.active == OPPONENT:
            harmless = arena.attack(fight.actor, fight.fighters[PLAYER], fight.rulings).result <= 0
            action = arena.Action("guard" if harmless else "attack", PLAYER)
            return _("It is {who}'s turn.", who=fight.actor.name), {"on": (_("Go on"), action)}
        moves: Moves = {
            k: (words.action(k), arena.Action(k, OPPONENT)) for k in ("attack", "dodge", "guard")
        }
        spell = arena.Action("spell", OPPONENT, damage=SPELL_DAMAGE)
        moves["spell"] = _("Spell of {damage} damage", damage=SPELL_DAMAGE), spell
        for stat in ("strength", "endurance"):
            boost = arena.Action("boost", OPPONENT, stat=stat, amount=BOOST)
            moves[stat] = _("Spell: +{amount} {stat}", amount=BOOST, stat=words.word(stat)), boost
        return _("Your turn."), moves
