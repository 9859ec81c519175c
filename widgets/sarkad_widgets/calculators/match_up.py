"""Two Sarkad sides, set against each other many times."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any, ClassVar

from sarkad import d100, odds, samples
from sarkad.core.catalogue import N_, _
from sarkad.core.frozen import evolve
from sarkad.core.work import Stages
from sarkad.odds.omissions import Omissions, omissions
from sarkad.odds.tactics import GUARDS, plans
from sarkad.text import wording, words
from sarkad.text.rulings import switches_of
from sarkad_widgets.calculators.base import Result
from sarkad_widgets.calculators.two_sides import ROW_FIELDS, SIDES, TwoSides, first_clones
from sarkad_widgets.forms.choices import BookWords
from sarkad_widgets.kit import charts
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import note

MOST_FIGHTS = 100_000
# Tallies that are kept, so that a slip in a field or a look at a shared link costs no run.
MOST_TALLIES = 4


class MatchUp(TwoSides):
    """Seeded Sarkad fights, played a slice at a time."""

    TITLE = N_("Sarkad match-up")
    FIELDS: ClassVar = {
        **ROW_FIELDS,
        **{f"{side}_tactic": BookWords(plans) for side in SIDES},
        **{f"{side}_guard": GUARDS for side in SIDES},
        **dict.fromkeys(("fights", "seed")),
        "ambush": ("", *SIDES),
    }

    _asked = ""
    _tallies: Mapping[str, dict[str, Any]] = {}
    _match: odds.MatchUp | None = None
    _wanted = 0
    _runs = 0
    _running = False

    def _ask(self, form: Form) -> odds.MatchUp:
        fighters, tactics, names = list[d100.Fighter](), {}, self.side_names()
        guards = [Option(g, _("The best one") if g == "best" else words.action(g)) for g in GUARDS]
        with form.box("div.sk-pair"):
            for side, default in (("a", samples.AUDE), ("b", samples.BRAN)):
                with form.box("fieldset.sk-stack", tag("legend", names[side]), data_key=side):
                    fighters += self.ask_members(form, side, default, fighters)
                    offered = self.offered(form, side, plans(self.rulings), fighters)
                    attacks = [Option(key, wording.tactic_name(key)) for key in offered]
                    attack = form.select(f"{side}_tactic", _("Tactic"), attacks)
                    guard = form.select(f"{side}_guard", _("Defence"), guards)
                    tactics[names[side]] = odds.Tactic(attack, guard)
        options = [Option("", _("None")), *(Option(*each) for each in names.items())]
        ambush = form.choice("ambush", _("Ambush"), options)
        with form.grid():
            self._wanted = form.number("fights", _("Fights"), 1_000, 1, MOST_FIGHTS)
            seed = form.number("seed", _("Seed"), 1)
        # A tally counts only for the very inputs that it was played with, in either language.
        cast = [evolve(each, side=str(each.side == names["a"])) for each in first_clones(fighters)]
        inputs = (
            cast,
            [each.name for each in fighters],
            [*tactics.values()],
            ambush,
            seed,
            self.rulings,
            bool(form.errors),
        )
        asked = hashlib.sha256(repr(inputs).encode()).hexdigest()
        if asked != self._asked or not self._match or self._match.tally.fights > self._wanted:
            self._asked, self._running = asked, False
            self._match = None  # or a refusal would leave the last one in its place
            self._match = odds.MatchUp(
                fighters, tactics, rulings=self.rulings, ambush=names.get(ambush), seed=seed
            )
            self._omitted = omissions(fighters, tactics, self.rulings)
        kept, tally = self._tallies.get(asked), self._match.tally
        if kept and tally.fights < kept["fights"] <= self._wanted:
            self._match.tally = _unpacked(kept, tally.sides)
        return self._match

    def memo(self) -> dict[str, Any]:
        return {**super().memo(), "tallies": self._tallies}

    def recall(self, memo: Any) -> None:
        super().recall(memo)
        self._tallies = memo.get("tallies", {})

    def _keep_tally(self) -> None:
        """Before each drawing, whose inputs may be others."""
        if self._match and self._match.tally.fights:
            others = [each for each in self._tallies.items() if each[0] != self._asked]
            kept = self._asked, _packed(self._match.tally)
            self._tallies = dict([*others, kept][-MOST_TALLIES:])

    def _playing(self, match: odds.MatchUp) -> Stages[None]:
        while match.tally.fights < self._wanted:
            yield from match.playing(1)

    def calculate(self, form: Form) -> Result:
        self._keep_tally()
        match, switches = self._ask(form), switches_of(d100.Fight.SYSTEM)
        tally = match.tally
        if self._running:
            work = form.background.ask(self._runs, partial(self._playing, match))
            self._running = not work.done
            if work.done:
                work.result()  # or its refusal
        label = _("Carry on") if 0 < tally.fights < self._wanted else _("Play the fights")
        label = _("Stop") if self._running else label
        idle = bool(form.errors) or (tally.fights == self._wanted and not self._running)
        progress = tag(
            "progress", value=tally.fights, max=self._wanted, aria_label=_("Fights played")
        )
        counter = tag("span", f"{tally.fights} / {self._wanted}")
        form.add(row(button(label, "run", style="sk-primary", disabled=idle)))
        form.add(tag("div.sk-progress", progress, counter))
        if not (tally.fights or self._running):
            return Result(_("Choose two sides and their tactics, then play the fights."), ())
        omitted = self._omitted._replace(unweighed=match.unweighed)
        if self._running:
            # One steady sentence, or a screen reader would read out every slice.
            shown = _tally(tally, omitted) if tally.fights else None
            return Result(_("Playing…"), (), more=shown, switches=switches)
        rates = [f"{side} ({wording.wins(tally, side)})" for side in tally.sides]
        headline = _("Wins: {rates}.", rates=_("; ").join(rates))
        if tally.stalemates == tally.fights:
            headline = _("Stalemate: with these tactics, the fight cannot end.")
        return Result(headline, (), more=_tally(tally, omitted), switches=switches)

    def on_run(self, _value: str) -> None:
        self._running, self._runs = not self._running, self._runs + 1


def _packed(tally: odds.Tally) -> dict[str, Any]:
    """As JSON, with each side's counts by its place."""
    return {
        key: [value[side] for side in tally.sides] if isinstance(value, Counter) else value
        for key, value in vars(tally).items()
        if key != "sides"
    }


def _unpacked(kept: Mapping[str, Any], sides: tuple[str, ...]) -> odds.Tally:
    def count(value: Any) -> Any:
        return Counter(dict(zip(sides, value, strict=True))) if isinstance(value, list) else value

    return odds.Tally(sides, **{key: count(value) for key, value in kept.items()})


def _tally(tally: odds.Tally, omitted: Omissions) -> Content:
    sides = [
        tag(
            "li",
            tag("span", side),
            " ",
            tag("b", wording.wins(tally, side)),
            charts.meter(tally.win_rate(side).value),
            tag("small", wording.side_line(tally, side)),
        )
        for side in tally.sides
    ]
    notes = *wording.omission_lines(omitted), " ".join(wording.length_lines(tally))
    return tag("ul.sk-chances", sides), [*map(note, notes)]
