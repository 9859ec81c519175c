"""Two sides from the roster, set against each other."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, islice
from typing import Any, ClassVar, TypeVar

from sarkad import Rulings, arena, d100, odds, samples
from sarkad.core.bounds import MAX_OWNED
from sarkad.core.catalogue import N_, _
from sarkad.core.fight import free_names
from sarkad.core.frozen import evolve
from sarkad.core.work import Stages
from sarkad.d100.actions import SPELL_FIGURES
from sarkad.games import ARENA, Fighter
from sarkad.odds.arena_means import best_armed
from sarkad.odds.duels import DUEL_TACTICS, duelling
from sarkad.odds.means import OWN_MEANS
from sarkad.odds.omissions import Omissions, omissions
from sarkad.odds.solver.best_play import solving
from sarkad.odds.tactics import GUARDS, STYLES, plans
from sarkad.text import wording, words
from sarkad.text.best_play import solution_verdict
from sarkad.text.rulings import switches_of
from sarkad.text.things import effects
from sarkad_widgets.calculators.base import Calculator, Result
from sarkad_widgets.forms import best_play, offers
from sarkad_widgets.forms.choices import BookWords
from sarkad_widgets.forms.sheet_form import GEAR, SheetForm
from sarkad_widgets.forms.spells import ask_cast
from sarkad_widgets.kit import charts
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form, K, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.presets import Words
from sarkad_widgets.kit.results import note, standing

F = TypeVar("F", d100.Fighter, arena.Fighter)

MOST_ROWS = 6
MOST_CLONES = 15
MOST_FIGHTS = 100_000
# An Arena fight of up to so many stages shows at once.
HEAD_START = 16
# Tallies that are kept, so that a slip in a field or a look at a shared link costs no run.
MOST_TALLIES = 4
SIDES = ("a", "b")
_ROWS = [f"{side}{place}" for side in SIDES for place in range(MOST_ROWS)]
_ROW_PARTS = (
    "sheet",
    "count",
    "shown",
    "spell",
    *SPELL_FIGURES,
    "gear",
    *(f"draw_{kind}" for kind in GEAR),
)
_ROW_FIELDS: dict[str, Words] = {f"{row}_{part}": None for row in _ROWS for part in _ROW_PARTS}


def _cloned(fighter: F, count: int, taken: set[str]) -> Iterator[F]:
    """Unchecked, as 180 are made at each drawing."""
    for name in islice(free_names(fighter.name, taken), count):
        yield evolve(fighter, name=name)


def _firsts(fighters: Sequence[F]) -> list[F]:
    """Clones stand in a row, and differ in name alone."""
    return [next(alike) for _sheet, alike in groupby(fighters, lambda f: {**vars(f), "name": ""})]


def _ask_spell(form: Form, prefix: str, caster: Any, rulings: Rulings) -> list[Any]:
    """The one spell that `caster` is to cast, if any, and their others that do no damage."""
    name, figures = ask_cast(form, caster, rulings, f"{prefix}_", other=False)
    spells = {
        each.name: each
        for each in caster.spells
        if each.name == name or (effects(each) and not each.damage)
    }
    if any(figures.values()):
        spell = arena.Spell if isinstance(caster, arena.Fighter) else d100.Spell
        spells[name] = spell(name, **figures)
    return [*spells.values()][-MAX_OWNED:]


def _as_handed(form: Form, prefix: str, fighter: F) -> F:
    """With no spare for what the reader has put in their hand, or they would change back."""
    handed = [slot for slot in fighter.DRAWN if form.values.get(f"{prefix}_draw_{slot}")]
    no_spares: dict[str, Any] = {f"spare_{slot}s": () for slot in handed}
    return evolve(fighter, **no_spares)


class _TwoSides(Calculator):
    def side_names(self) -> dict[str, str]:
        return {"a": _("Side A"), "b": _("Side B")}

    def ask_members(self, form: Form, side: str, default: F, others: list[F]) -> list[F]:
        members: list[F] = []
        default = self.cast(self.GAME).instead_of(default, SIDES.index(side))
        count = 1 + sum(form.flag(f"{side}{n}_shown") for n in range(1, MOST_ROWS))
        for place in range(count):
            with form.box("div.sk-grid", data_key=place):
                sheet = self.sheet(form, f"{side}{place}", default)
                sheet.pick()
                clones = form.number(f"{side}{place}_count", _("How many"), 1, 1, MOST_CLONES)
                chosen: Any = self._armed(form, sheet)
                if form.values.get(f"{side}_tactic", OWN_MEANS) in STYLES:
                    chosen = _as_handed(form, sheet.prefix, chosen)
                    if isinstance(sheet.loaded, arena.Fighter) and best_play.is_ilse(sheet.loaded):
                        chosen = replace(chosen, spells=samples.ILSE_SPELLS)
                if form.values.get(f"{side}_tactic") == "spell":
                    spells = _ask_spell(form, sheet.prefix, chosen, self.rulings)
                    chosen = replace(chosen, spells=spells)
                assert isinstance(chosen, type(default))
                chosen = replace(chosen, side=self.side_names()[side])
                members += _cloned(chosen, clones, {each.name for each in [*others, *members]})
        more = button(
            _("+ Character"), "more", f"{side}{count}", "sk-quiet", disabled=count == MOST_ROWS
        )
        fewer = (
            button(_("− Character"), "fewer", f"{side}{count - 1}", "sk-quiet")
            if count > 1
            else None
        )
        form.add(row(more, fewer))
        return members

    def _armed(self, form: Form, sheet: SheetForm) -> Fighter:
        """Every piece of gear counts in a fight, so the world's wait until they are asked for."""
        prefix, fighter = sheet.prefix, sheet.loaded
        taken = any(form.values.get(f"{prefix}_draw_{kind}") for kind in GEAR)
        asked = form.flag(f"{prefix}_gear") or taken
        if asked or not any(offers.things(self.GAME, kind) for kind in GEAR):
            for kind in GEAR:
                sheet.offer(kind)
            return sheet.armed(fighter.DRAWN)
        fighter = sheet.armed(slot for slot in fighter.DRAWN if fighter.spares(slot))
        label = f"{_('Equipment…')} — {fighter.name}"
        form.add(button(_("Equipment…"), "gear", prefix, aria_label=label))
        return fighter

    def on_gear(self, prefix: str) -> None:
        self.values[f"{prefix}_gear"] = "yes"
        self.focus(f"select[name^={prefix}_draw_]")

    def offered(self, form: Form, side: str, tactics: Iterable[K], everyone: list[F]) -> list[K]:
        """Casting is offered once someone on that side knows a spell, or the world has one."""
        casts = (
            form.values.get(f"{side}_tactic") == "spell"
            or offers.things(self.GAME, "spell", "damage")
            or any(each.spells for each in everyone if each.side == self.side_names()[side])
        )
        return [each for each in tactics if casts or each != "spell"]

    def _show_rows(self, side: str, count: int) -> None:
        for place in range(1, MOST_ROWS):
            self.values[f"{side}{place}_shown"] = "yes" if place < count else ""

    def on_more(self, place: str) -> None:
        self._show_rows(place[0], int(place[1:]) + 1)

    def on_fewer(self, place: str) -> None:
        for part in _ROW_PARTS:
            self.values.pop(f"{place}_{part}", None)
        self._show_rows(place[0], int(place[1:]))


class MatchUp(_TwoSides):
    """Seeded Sarkad fights, played a slice at a time."""

    TITLE = N_("Sarkad match-up")
    FIELDS: ClassVar = {
        **_ROW_FIELDS,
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
        cast = [evolve(each, side=str(each.side == names["a"])) for each in _firsts(fighters)]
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


class ArenaMatchUp(_TwoSides):
    """The exact result of an Arena fight."""

    TITLE = N_("Arena match-up")
    GAME = ARENA
    FIELDS: ClassVar = {**_ROW_FIELDS, **{f"{side}_tactic": DUEL_TACTICS for side in SIDES}}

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
        firsts = {evolve(each, name="?"): each.name for each in reversed(_firsts(fighters))}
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
