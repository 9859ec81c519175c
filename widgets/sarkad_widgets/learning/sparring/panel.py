"""The page of a bout."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import ClassVar

from sarkad import FixedDice, Rulings, d100, log, samples
from sarkad.core.catalogue import N_, _
from sarkad.core.work import Stages, Work
from sarkad.creatures import MOMENT
from sarkad.data.codec import DAMAGE
from sarkad.games import game_of
from sarkad.log import Fight, Fighter
from sarkad.text import effects
from sarkad.text.rulings import switches_of
from sarkad_widgets import settings
from sarkad_widgets.forms import offers, picker
from sarkad_widgets.forms.advice import marked
from sarkad_widgets.forms.sheet_form import on_trial
from sarkad_widgets.kit import results
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.events import Failure
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.learning.guide import outcome, standing
from sarkad_widgets.learning.progress import Remembering
from sarkad_widgets.learning.sparring import coach, moves, partners
from sarkad_widgets.learning.sparring.bout import Bout, read_bout, write_bout
from sarkad_widgets.learning.sparring.partners import TWIN
from sarkad_widgets.storage import stored


def _running(fight: Fight) -> Content:
    """The turns left on each house condition."""
    keys = [row.key for row in fight.rulings.house.conditions]
    return [
        results.note(_("{head}: {body}", head=each.name, body=", ".join(told)))
        for each in fight.fighters
        if (told := [effects.condition(fight, each, k) for k in keys if k in each.conditions])
    ]


def _moment(bout: Bout) -> str:
    """It tells one question to the player from any other."""
    return f"{bout.record.seed}/{bout.record.played}/{len(bout.announced)}"


def _buttons(bout: Bout, offered: dict[str, moves.Move], best: str) -> Iterator[Content]:
    """Each names its turn, so that a second tap plays nothing."""
    for key, move in offered.items():
        label: Content = move.name
        if isinstance(move.action, d100.Action) and not bout.announced:
            label = marked(move.action, move.name)
        style, title = ("sk-primary", _("Best move")) if key == best else ("", None)
        yield button(label, "move", f"{bout.record.played - 1}:{key}", style, title=title)


class _Sparring(Remembering):
    """Whatever the opponent decides is kept at once, so showing a bout consults nobody."""

    TITLE = N_("Free sparring")
    HERO: ClassVar[Fighter]
    LADDER: ClassVar[Sequence[Fighter]]  # from the weakest up, to the twin
    _read: tuple[str | None, Bout | None] = (None, None)
    _hinted = ""  # the moment for which a hint was asked

    @property
    def _key(self) -> str:
        return stored.PROGRESS.key(self.progress_name)

    @property
    def bout(self) -> Bout | None:
        if (text := self.store.get(self._key)) != self._read[0]:
            self._read = text, None
            with suppress(*DAMAGE):
                kept = stored.PROGRESS.read(self.store, self.progress_name)
                self._read = text, read_bout(kept, game_of(self.HERO))
        return self._read[1]

    def _keep(self, bout: Bout) -> None:
        """Unless another tab has played on: work that ends late must not undo that."""
        changes = stored.PROGRESS.write(write_bout(bout), self.progress_name)
        self.save(changes, (self._key,) if self.storage_works else ())
        self._read = changes[self._key], bout

    def save_failed(self, reason: Failure, store: dict[str, str]) -> None:
        if reason == "conflict" and self.storage_works:
            self.store = dict(store)
        else:
            super().save_failed(reason, store)

    def _play_on(self, bout: Bout) -> None:
        """What takes the opponent more than a moment is left to `view`."""
        work = Work(partial(partners.carried_on, bout))
        self._keep(work.result() if work.advance(MOMENT) else bout)
        self.focus(".sk-told")

    def _wait(self, form: Form, label: str, stages: Callable[[], Stages[Bout]]) -> None:
        work = form.background.ask(self.store[self._key], stages, then=self._keep)
        form.add(form.background.progress(work, label))

    def _migration(self) -> Callable[[], Stages[Bout]] | None:
        if self._kept("moves") is None:
            return None
        from sarkad_widgets.learning.sparring import old_bouts

        # One that was kept with no rulings takes today's switches and the original rules.
        rulings = self.kept_rulings() or self.rulings.under(Rulings())
        rival = self.count("opponent"), self._kept("creature")
        bout = old_bouts.opening(self.HERO, *rival, self.count("seed"), rulings)
        return partial(old_bouts.replayed, bout, self.words("moves")) if bout else None

    def view(self, form: Form) -> None:
        with form.box("div.sk-fields"):
            if bout := self.bout:
                self._tell(form, bout)
                self._ask(form, bout)
            elif migration := self._migration():
                self._wait(form, _("Playing your last bout over, this once…"), migration)
            else:
                self._invite(form)

    def _tell(self, form: Form, bout: Bout) -> None:
        # The opponent may have drawn a spare since the last turn.
        (entry, *since), fight = bout.record.last_tap, bout.fight
        form.add(outcome(entry), *map(outcome, since))
        with form.fold(_("The working"), "working"):
            form.add(results.working(entry.steps, house=fight.rulings.house))
        form.add(standing(fight), _running(fight), self._older_rulings(fight))
        form.add(results.other_numbers(fight, self.rulings))

    def _ask(self, form: Form, bout: Bout) -> None:
        if bout.fight.over:
            won = bout.fight.winner == self.HERO.side
            end = _("You win!") if won else _("You have lost this one.")
            form.add(tag("p.sk-question.sk-end", end))
            if bout.reviewed:
                form.add(coach.review(bout))
            else:
                label = _("The expert is going over your bout…")
                self._wait(form, label, partial(coach.reviewed, bout))
            self._invite(form)
        elif bout.is_opponents_move:
            self._wait(form, _("The expert is thinking…"), partial(partners.carried_on, bout))
        else:
            offered = moves.on_offer(bout)
            best, hint = self._hint(form, bout) if len(offered) > 1 else ("", None)
            form.add(tag("p.sk-question", moves.question(bout)))
            form.add(row(_buttons(bout, offered, best)), hint)
            form.add(*map(results.note, moves.limits(bout)))

    def _hint(self, form: Form, bout: Bout) -> coach.Tip:
        """It goes under the moves, so that none shifts under a finger."""
        if self._hinted != (moment := _moment(bout)):
            return coach.Tip("", row(button(_("Give me a hint"), "hint", moment, "sk-ask")))
        work = form.background.ask(("hint", bout.fight, bout.announced), partial(coach.tip, bout))
        if work.done:
            key, told = work.result()
        else:
            key, told = "", form.background.progress(work, _("The expert is thinking…"))
        return coach.Tip(key, tag("div.sk-hint", told, tabindex=-1, aria_live="polite"))

    def _start(self, key: str, rival: Fighter) -> Content:
        """One of the `LADDER` goes by its number."""
        value = self.LADDER.index(rival) + 1 if rival in self.LADDER else key
        label = _("{who}, the expert", who=TWIN) if rival is self.LADDER[-1] else rival.name
        return button(label, "start", value, "sk-primary")

    def _invite(self, form: Form) -> None:
        game, who = game_of(self.HERO), self.HERO.name
        if not settings.current().world.of(game.key, "creature"):
            invitation = _("You are {who}. Pick an opponent, from the weakest up.", who=who)
            form.add(tag("p.sk-prose", invitation), row(self._start("", e) for e in self.LADDER))
            return
        form.add(tag("p.sk-prose", _("You are {who}. Pick an opponent.", who=who)))
        offer, expert = offers.on_offer(game), self._start("", self.LADDER[-1])
        if len(offer.creatures) <= picker.MOST_LISTED:
            rivals = sorted(offer.creatures.items(), key=lambda each: each[1].max_health)
            others = (each for each in rivals if each[1] not in (samples.AUDE, samples.ILSE))
            form.add(row((self._start(*each) for each in others), expert))
            return
        key = picker.pick(form, "rival", _("Opponent"), offer.choices)
        if rival := offer.fighters.get(key):
            form.add(
                row(button(_("Fight {who}", who=rival.name), "start", key, "sk-primary"), expert)
            )

    def _older_rulings(self, fight: Fight) -> Content:
        keys = switches_of(fight.SYSTEM)
        if all(getattr(fight.rulings, key) == getattr(self.rulings, key) for key in keys):
            return None
        return results.note(
            _("This bout keeps the rulings that it began with. The next one takes your table's.")
        )

    def tools(self) -> Content:
        begun = self._key in self.store
        return button(_("Start again"), "reset", style="sk-quiet", disabled=not begun)

    def on_start(self, key: str) -> None:
        if key.isdecimal() and 0 < int(key) <= len(self.LADDER):
            rival = self.LADDER[int(key) - 1]
        elif creature := offers.on_offer(game_of(self.HERO)).fighters.get(key):
            rival = partners.facing(self.HERO, on_trial(creature))
        else:
            return
        seed = secrets.randbits(32)
        start = log.begin([self.HERO, rival], self.rulings, FixedDice(seed))
        self._play_on(Bout.begun(start, seed))

    def memo(self) -> object:
        return self._hinted

    def recall(self, memo: object) -> None:
        self._hinted = str(memo)

    def on_hint(self, moment: str) -> None:
        self._hinted = moment
        self.focus(".sk-hint")

    def on_move(self, value: str) -> None:
        turn, _colon, key = value.partition(":")
        if not (bout := self.bout) or turn != str(bout.record.played - 1):
            return
        if move := moves.on_offer(bout).get(key):
            self._play_on(bout.chosen(move.action))


class Sparring(_Sparring):
    """Sarkad, with rolled dice."""

    FIELDS: ClassVar = {}
    HERO = samples.AUDE
    LADDER = samples.LOUP, samples.BRIGAND, samples.BRAN, samples.CELIA, partners.twin_of(HERO)


class ArenaSparring(_Sparring):
    """The Arena, where Ilse has her spells."""

    FIELDS: ClassVar = {}
    HERO = replace(samples.ILSE, spells=samples.ILSE_SPELLS)
    LADDER = samples.KOBOLD, samples.OGRE, samples.GOLEM, partners.twin_of(HERO)
