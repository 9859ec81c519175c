"""The one way that a panel changes what is stored: a preview, one write, and an undo."""

import json
from collections.abc import Callable, Mapping
from typing import NamedTuple

from sarkad import SarkadError
from sarkad.campaign.changes import Change
from sarkad.core.catalogue import _
from sarkad_widgets.forms import preview
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.events import Changes
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import note
from sarkad_widgets.panel import Panel
from sarkad_widgets.storage import backup, undo
from sarkad_widgets.storage.copies import Write, read_copy


class Proposal(NamedTuple):
    """`ask` draws the preview and returns the change as it is ticked. `then` follows the write.

    A restore has `gathered` all that the browser keeps, which no panel follows. What is `also`
    written is not undone with the change.
    """

    title: str
    action: str
    ask: Callable[[Form], Change]
    then: Callable[[], None] | None = None
    gathered: Mapping[str, str] | None = None
    also: Changes | None = None


def refusal(reason: str) -> SarkadError:
    if reason == "conflict":
        return SarkadError(
            _("Another tab wrote first, so this one changed nothing. Check the result.")
        )
    return SarkadError(_("This browser's storage is full or blocked, so nothing was changed."))


def just_changed() -> SarkadError:
    return SarkadError(_("The roster or the fight has just changed. Check, then tap again."))


def gathered_store(content: bytes) -> dict[str, str]:
    gathered = json.loads(content)
    return backup.with_gaps_marked(gathered["store"], gathered["reached"])


class Changing(Panel):
    """A panel that draws `show_proposal` and `undo_line`, and watches `stored.UNDO`."""

    proposal: Proposal | None = None
    _undoing = ""
    # What to say once a restore, or its undo, is written.
    _undone = ""
    _own: frozenset[str] = frozenset()

    @property
    def kept(self) -> Mapping[str, str]:
        """What a change is made on."""
        return self.store

    def follows(self, touched: str) -> bool:
        """Whether this panel has the things of a `kind/system`, and so can undo their changes."""
        raise NotImplementedError

    def write(self, made: Write) -> None:
        self.save(made.changes, tuple(made.expect))

    def announce(self, *content: Content) -> None:
        self.notice = tag("div.sk-backup-notice", content, tabindex=-1)
        self.focus(".sk-backup-notice")

    def gather(self, then: str) -> None:
        self.effects.append({"gather": backup.PREFIXES, "name": then})

    # ---- The write

    def merge(self, changes: Changes, made: Write | None = None, then: str = "") -> None:
        """Write without holding it back. Only the press `then` hears of a failure."""
        more, expect, fights = made or ({}, {}, {})
        self.effects.append(
            {"merge": more | changes, "expect": expect, "fights": fights, "name": then}
        )

    def commit(self, change: Change, also: Changes | None = None) -> None:
        """Make the change as it is ticked, unless what it starts from has changed."""
        if any(read_copy(self.kept, each.key).stamp != each.before.stamp for each in change.made):
            raise just_changed()
        if change.made or change.undoes or also:
            made = undo.write(self.kept, change)
            earlier = undo.DONE.get(self.kept)
            self.write(made._replace(changes=made.changes | (also or {})))
            self._own |= {each.id for each in undo.DONE.get(self.kept) if each not in earlier}

    def commit_restored(
        self, change: Change, gathered: Mapping[str, str], also: Changes | None = None
    ) -> None:
        """It may be too large to hold back, so the panel waits to hear that it is written."""
        made = undo.write(gathered, change)
        self._undone = change.told if change.undoes else ""
        self.merge(also or {}, made, "merged" if change.lines else "")

    def on_merged(self, failure: str) -> None:
        if failure:
            raise refusal(failure)
        if self._undone:
            self.announce(note(self._undone))
        else:
            self.focus(".sk-done")

    # ---- The preview

    def propose(self, proposal: Proposal) -> None:
        self.forget(preview.PREFIX)
        self.proposal = proposal
        self.focus(".sk-proposal-of")

    def show_proposal(self, form: Form) -> bool:
        """Whether there is one. It takes the place of the page."""
        if not (proposal := self.proposal):
            return False
        with form.box("section.sk-stack.sk-change", data_key="change"):
            form.add(tag("h3.sk-proposal-of", proposal.title, tabindex=-1))
            cancel = button(_("Cancel"), "cancel-change")
            try:
                change = proposal.ask(form)
            except SarkadError as error:
                form.add(self._explain(error), row(cancel))
                return True
            idle = not (change.made or change.undoes or proposal.then) or bool(form.errors)
            shown = preview.fingerprint(change)
            confirm = button(proposal.action, "confirm-change", shown, "sk-primary", disabled=idle)
            form.add(tag("div.sk-submit", confirm, cancel))
        return True

    def on_cancel_change(self, _value: str) -> None:
        self.proposal = None
        self.forget(preview.PREFIX)
        self.focus(".sk-done", ".sk-tabs", "[data-press=add]")

    def on_confirm_change(self, shown: str) -> None:
        if not (proposal := self.proposal):
            return  # a double tap
        change = proposal.ask(Form(self.uid, self.values, self.presets))
        if shown not in ("", preview.fingerprint(change)):
            raise just_changed()
        if proposal.gathered is None:
            self.commit(change, proposal.also)
        else:
            self.commit_restored(change, proposal.gathered, proposal.also)
        self.on_cancel_change("")
        if proposal.then:
            proposal.then()

    # ---- The undo

    @property
    def last_change(self) -> undo.Done | None:
        done = reversed(undo.DONE.get(self.kept))
        return next((e for e in done if e.restored or all(map(self.follows, e.touched))), None)

    def undo_line(self, press: str = "undo-change") -> Content:
        if not (last := self.last_change):
            return None
        back = button(_("Undo"), press, last.id)
        return tag("div.sk-row.sk-done", tag("span", last.told), back, tabindex=-1, data_key="done")

    def own_undo_line(self) -> Content:
        """For a page that is about something else: only a change that this panel has just made."""
        return self.undo_line() if self.last_change and self.last_change.id in self._own else None

    def on_undo_change(self, id_: str) -> None:
        last = self.last_change
        if not last or id_ not in ("", last.id):
            return  # a late press names a change that is already undone
        if last.restored:
            self._undoing = last.id
            self.gather("undo_gathered")
        else:
            self._undo(undo.undoing(self.kept, last))

    def on_undo_gathered(self, content: bytes) -> None:
        gathered = gathered_store(content)
        for done in (each for each in undo.DONE.get(gathered) if each.id == self._undoing):
            self._undoing = ""
            self._undo(undo.undoing(gathered, done), gathered)

    def _undo(self, change: Change, gathered: Mapping[str, str] | None = None) -> None:
        if not all(each.ticked for each in change.lines):
            title = _("Some of this has changed since")
            self.propose(
                Proposal(title, _("Undo"), lambda form: preview.ask(form, change), None, gathered)
            )
        elif gathered is None:
            self.commit(change)
            self.announce(note(change.told))
        else:
            self.commit_restored(change, gathered)
