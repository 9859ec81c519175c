"""What calculators share: sheets to load, dice to type, and one way to show a result."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, Self

from sarkad import Check, Dice, Rulings, SarkadError, Step, d100
from sarkad.campaign import rested
from sarkad.campaign.accounts import anonymous
from sarkad.core.catalogue import Message, _
from sarkad.core.errors import MisuseError, at
from sarkad.d100.reads import Reads
from sarkad.files.links import read_link
from sarkad.games import Game, game_of
from sarkad.log import Fighter
from sarkad.text.rulings import departs
from sarkad.text.working import line
from sarkad.world import Kind
from sarkad_widgets import settings
from sarkad_widgets.calculators.arguments import ignored
from sarkad_widgets.calculators.sharing import Shareable
from sarkad_widgets.forms.offers import Cast, Edition, edition, on_offer
from sarkad_widgets.forms.picker import WORLD
from sarkad_widgets.forms.sheet_form import (
    GEAR,
    SLOT_OF,
    SheetForm,
    drawn_fields,
    house_fields,
    on_trial,
    replaced_by,
    sheet_fields,
    with_items_ticked,
)
from sarkad_widgets.kit import results
from sarkad_widgets.kit.controls import button
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.presets import Words, check_choices
from sarkad_widgets.storage import stored

# The dice that calculators open with, picked so that the opening example has something to show.
OPENING_DICE = {
    "defence": 20,
    "attack": 62,
    "effort": 3,
    "force": 3,
    "stance": 12,
    "adrenaline": 45,
    "own_adrenaline": 45,
    "survival": 31,
}

MOST_CITES = 3  # more are folded away
# What a field picks from the world, by the end of its name.
_PICKS: dict[str, Kind] = {
    "_sheet": "creature",
    "spell": "spell",
    **{f"_draw_{k}": k for k in GEAR},
}


def sheets(system: str, *prefixes: str) -> dict[str, Words]:
    """The fields of a character to load and change, under each of `prefixes`."""
    fields: dict[str, Words] = {}
    for prefix in prefixes:
        fields |= {f"{prefix}_sheet": None, **drawn_fields(prefix), **sheet_fields(prefix, system)}
        fields |= house_fields(prefix, system)
    return fields


def dice(*names: str) -> dict[str, Words]:
    return {f"die_{name}": None for name in names}


def with_wear(keys: Sequence[str]) -> list[str]:
    """`keys`, and the durability of the items that they are about."""
    return [*keys, *(f"{SLOT_OF[key]}_durability" for key in keys if key in SLOT_OF)]


@lru_cache(maxsize=8)
def _cast(game: Game, roster: str, link: str, _edition: Edition) -> Cast:
    """The link's, then the stored `roster`'s. One who is down is as they would be once healed."""
    linked = [each for each in read_link(link).fighters if game_of(each) is game] if link else []
    own = stored.ROSTER.get({stored.ROSTER.key(game.key): roster}, game.key)
    fit = (each if each.health else rested(each, revive=True) for each in own)
    return on_offer(game, [*linked, *(on_trial(anonymous(each)) for each in fit)])


class Result(NamedTuple):
    """`switches` are those that can change it. They are cited even if no step does."""

    headline: str
    steps: Sequence[Step]
    fighters: Sequence[Fighter] = ()
    more: Content = None
    switches: Collection[str] = ()


class FormDice(Dice):
    """Draws a field for each die at the moment the engine asks for it."""

    def __init__(self, form: Form) -> None:
        self.form = form

    def roll(self, name: str, index: int = 0) -> int:
        return self.form.die(name, OPENING_DICE[name]) or OPENING_DICE[name]

    def test(self, name: str, check: Check) -> int:
        return self.form.die(name, OPENING_DICE[name], check) or OPENING_DICE[name]


class Calculator(Shareable):
    """Subclasses write `calculate`, which draws the fields and returns the result."""

    _example: Mapping[str, str] = {}

    def __init__(self, **presets: object) -> None:
        super().__init__(**presets)
        self._refuse_ignored(presets)

    def on(self, **example: object) -> Self:
        """Open on a worked example. Unlike presets, its numbers give way to a loaded character."""
        self._example = self._as_fields(example)
        self.preview = self.handle({"type": "draw"})["html"]
        self._refuse_ignored(example)
        return self

    def _refuse_ignored(self, given: Mapping[str, object]) -> None:
        """Any die may be needed, and an empty number only leaves its item out."""
        keyed = {name: self._key(name, str(value)) for name, value in given.items()}
        check_choices(self._class, keyed, self._form)
        names = [n for n, value in given.items() if value != "" and not n.startswith("die_")]
        if "FIELDS" not in vars(self._class) or self._form.asked.keys() >= {*names}:
            return
        own, sheets = self.default_rulings, tuple(n.removesuffix("sheet") for n in self._sheets)

        def draw(typed: Mapping[str, str], rulings: Rulings) -> Form:
            self.default_rulings = rulings
            form = Form(self.uid, {**self._example, **typed}, self.presets).draft()
            with suppress(SarkadError):
                self.calculate(form)
            return form

        unread = ignored(names, draw, own, sheets)
        self.default_rulings = own
        self.handle({"type": "draw"})
        for name in unread:
            with at(self._class.__name__), at(name):
                raise MisuseError(Message("this example would ignore it. Leave it out."))

    def _left_of_example(self) -> dict[str, str]:
        # A link's numbers, and those typed in release 505e075, never had an example under them.
        if "link" in self.values or "no_example" in self.values:
            return {}
        replaced = {field for each in self.values.items() for field in replaced_by(*each)}
        return {name: text for name, text in self._example.items() if name not in replaced}

    def calculate(self, form: Form) -> Result:
        raise NotImplementedError

    def view(self, form: Form) -> None:
        self._form = form
        if self._example:
            form.values = {**form.values, **self._left_of_example(), **self.values}
        result, problems = None, []
        self._sheets: dict[str, SheetForm] = {}
        with form.box("div.sk-fields"):
            self.ask_link(form)
            try:
                result = self.calculate(form)
            except SarkadError as error:
                problems = [str(error)]
        problems = form.errors or problems
        self._result = None if problems else result
        if problems or result is None:
            form.add(tag("p.sk-headline.sk-refused", " ".join(problems), aria_live="polite"))
            form.add(self.no_link_box())
            return
        form.add(tag("p.sk-headline", result.headline, aria_live="polite"))
        form.add(tag("div.sk-result", self._explained(result)))
        form.add(self.link_box(form, {name: each.loaded for name, each in self._sheets.items()}))

    def _explained(self, result: Result) -> Content:
        linked, rulings = self.linked_rulings(), self.rulings
        # A last step that only says the headline again is left out, and its rulings are kept.
        echoes = [s for s in result.steps[-1:] if line(s)[:3] == (result.headline, (), "")]
        steps = [step for step in result.steps if step not in echoes]
        shown = {cited for step in steps for cited in step.rulings}
        wanted = (*(c for s in echoes for c in s.rulings), *map(rulings.cite, result.switches))
        cited = [each for each in dict.fromkeys(wanted) if each not in shown]
        usual = [each for each in cited if not departs(each) and each not in linked]
        folded = usual if len(usual) > MOST_CITES else []
        summary = tag("summary", _("Rulings that can change this result"))
        return (
            results.working(steps, linked, rulings.house) if steps else None,
            results.standing(*result.fighters) if result.fighters else None,
            result.more,
            results.cites([each for each in cited if each not in folded], linked),
            tag("details.sk-fold", summary, results.cites(folded)) if folded else None,
        )

    def tools(self) -> Content:
        reset = button(_("Reset"), "reset", style="sk-quiet", disabled=not self.values)
        return tag("span", self.share_button(), reset)

    def _as_fields(self, values: dict[str, object]) -> dict[str, str]:
        typed = with_items_ticked(super()._as_fields(values))
        return {name: self._key(name, text) for name, text in typed.items()}

    def _key(self, name: str, text: str) -> str:
        """An author names a row of the world plainly. A sample's name is always the sample's."""
        kind = next((kind for end, kind in _PICKS.items() if name.endswith(end)), None)
        if not kind or (kind == "creature" and text in {each.name for each in self.GAME.samples}):
            return text
        listing = settings.current().world.find(self.GAME.key, kind, text)
        return WORLD + listing.name if listing else text

    def changed(self, name: str) -> None:
        """Loading a character or an item replaces its own numbers, and no other field."""
        own = replaced_by(name, self.values[name])
        if any("_draw_" not in field for field in own.intersection(self.values)):
            source = (
                _("The numbers of {who} replace those that were typed on this sheet.")
                if name.endswith("_sheet")
                else _("This item's numbers replace those that were typed.")
            )
            sheet = self._sheets.get(name)
            picked = sheet.cast.fighters.get(self.values[name]) if sheet else None
            self.notice = results.note(
                source.format(who=picked.name if picked else self.values[name])
            )
        self.values = {key: text for key, text in self.values.items() if key not in own}

    def cast(self, game: Game) -> Cast:
        roster, link = self.store.get(stored.ROSTER.key(game.key), ""), self.values.get("link", "")
        return _cast(game, roster, link, edition())

    def sheet(self, form: Form, prefix: str, default: Fighter) -> SheetForm:
        name, cast = f"{prefix}_sheet", self.cast(game_of(default))
        kept = [given[name] for given in (self.presets, self._example) if name in given]
        sheet = SheetForm(form, prefix, cast, default, self.rulings, kept)
        self._sheets[name] = sheet
        return sheet

    def settled(
        self, form: Form, default: d100.Fighter, reads_of: Callable[[d100.Fighter], Reads]
    ) -> Reads:
        """What the result reads. That depends in turn on the attacker's weapon and conditions."""
        unseen = self.sheet(form.draft(), "attacker", default)
        reads = reads_of(unseen.sarkad("weapon_kind"))
        if self.rulings.house or any(name.endswith("_inflicts") for name in form.values):
            return reads_of(unseen.sarkad("weapon_kind", *reads.attacker))
        return reads

    def loaded(self, form: Form, prefix: str, default: Fighter) -> Fighter:
        """The character of a sheet that is drawn further down."""
        return self.sheet(form.draft(), prefix, default).armed(())
