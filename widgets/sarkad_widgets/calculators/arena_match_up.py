"""Two sides of the Arena, set against each other."""

from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from sarkad import arena, samples
from sarkad.core.bounds import MAX_OWNED
from sarkad.core.catalogue import N_, _
from sarkad.core.frozen import evolve
from sarkad.games import ARENA
from sarkad.odds.arena_means import best_armed
from sarkad.odds.duels import DUEL_TACTICS, duelling
from sarkad.odds.omissions import omissions
from sarkad.odds.solver.best_play import solving
from sarkad.text import wording
from sarkad.text.best_play import solution_verdict
from sarkad_widgets.calculators.base import Result
from sarkad_widgets.calculators.two_sides import ROW_FIELDS, SIDES, TwoSides, first_clones
from sarkad_widgets.forms import best_play
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import note, standing

# An Arena fight of up to so many stages shows at once.
HEAD_START = 16


class ArenaMatchUp(TwoSides):
    """The exact result of an Arena fight."""

    TITLE = N_("Arena match-up")
    GAME = ARENA
    FIELDS: ClassVar = {**ROW_FIELDS, **{f"{side}_tactic": DUEL_TACTICS for side in SIDES}}

    def calculate(self, form: Form) -> Result:
        fighters, tactics, names = list[arena.Fighter](), {}, self.side_names()
        with form.box("div.sk-pair"):
            for side, default in (("a", samples.ILSE), ("b", samples.OGRE)):
                with form.box("fieldset.sk-stack", tag("legend", names[side]), data_key=side):
                    fighters += self.ask_members(form, side, default, fighters)
                    offered = self.offered(form, side, DUEL_TACTICS, fighters)
                    kinds = [Option(key, wording.arena_tactic_name(key)) for key in offered]
                    tactics[names[side]] = form.choice(f"{side}_tactic", _("Every turn"), kinds)
        inputs = tuple(fighters), tuple(tactics.items()), self.rulings
        begin = partial(duelling, fighters, tactics, self.rulings)
        if not (work := form.background.ask(inputs, begin, HEAD_START)).done:
            return Result(
                _("Working it out…"), (), more=form.background.progress(work, _("Playing…"))
            )
        duel = work.result()
        # Clones fare alike, so only the first of each is listed.
        firsts = {evolve(each, name="?"): each.name for each in reversed(first_clones(fighters))}
        named = set(firsts.values())
        bouts = [
            tag("li" if bout.posture == "none" else "li.sk-variant", wording.bout_line(bout))
            for bout in duel.bouts
            if bout.attacker in named and bout.target in named
        ]
        omitted = wording.omission_lines(omissions(fighters, tactics, self.rulings))
        notes = *wording.choice_lines(duel, (e.name for e in fighters if e.name in named)), *omitted
        shown = [*map(note, notes)], standing(*duel.fight.fighters), tag("ul.sk-bouts", bouts)
        best = self._best_play(form, fighters) if len(fighters) == len(SIDES) else None
        return Result(wording.verdict(duel), (), more=(shown, best), switches=["dodge_backlash"])

    def _best_play(self, form: Form, fighters: list[arena.Fighter]) -> Content:
        loaded: list[Any] = [self._sheets[f"{side}0_sheet"].loaded for side in SIDES]
        pair = []
        for each, sheet in zip(fighters, loaded, strict=True):
            own = samples.ILSE_SPELLS if best_play.is_ilse(sheet) else sheet.spells
            spells = {spell.name: spell for spell in (*own, *each.spells)}
            pair.append(replace(best_armed(each), spells=tuple(spells.values())[-MAX_OWNED:]))
        fight = arena.start(pair, rulings=self.rulings)[0]
        title = tag("h4.sk-part", _("If both play their best"))
        if not (work := form.background.ask(fight, partial(solving, fight))).done:
            return title, form.background.progress(work, _("Trying every line of play…"))
        solution = work.result()
        verdict = tag("p.sk-verdict", tag("b", solution_verdict(solution)))
        return title, best_play.spells(*pair), verdict, best_play.line(solution)
