"""What a choice is worth: an exchange's odds, the adviser, and two charts."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from typing import ClassVar

from sarkad import IllegalError, Rulings, Step, d100, odds, samples
from sarkad.core.bounds import MAX_NUMBER
from sarkad.core.catalogue import N_, _, number
from sarkad.core.fight import unique_name
from sarkad.core.frozen import evolve
from sarkad.core.house import House
from sarkad.core.house_rows import HouseKey
from sarkad.core.steps import D100
from sarkad.d100.actions import SPELL_FIGURES
from sarkad.d100.attacks import roll_reads
from sarkad.d100.defences import DEFENCE_RULES, defence_reads, screen_reads
from sarkad.d100.exchanges import exchange_reads
from sarkad.d100.legality import equipment_reads
from sarkad.d100.reads import ARMOUR, IS, Reads
from sarkad.d100.sheet import PIECES
from sarkad.data.columns import INFLICTS
from sarkad.games import SARKAD
from sarkad.odds.repeats import may_fumble, repeat_reads, repeating
from sarkad.odds.repertoire import is_helpful
from sarkad.text import words
from sarkad.text.advice import choice_name, roughly
from sarkad.text.chances import percent
from sarkad.text.rulings import switches_of
from sarkad.text.wording import attack_name, defence_name, repeat_notes, within
from sarkad_widgets.calculators.base import Calculator, Result, dice, sheets, with_wear
from sarkad_widgets.calculators.defences import (
    DAMAGE,
    SITUATIONS,
    ask_situation,
    in_situation,
    is_surprise,
)
from sarkad_widgets.calculators.exchange import Exchange
from sarkad_widgets.forms import advice
from sarkad_widgets.forms.choices import BookWords, action_options
from sarkad_widgets.forms.spells import ask_cast
from sarkad_widgets.kit import charts
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.presets import TICKS
from sarkad_widgets.kit.results import house_rule, note

POINTS = 20
# Repeats that take up to so many stages show at once.
HEAD_START = 1000
_SURE_HIT = {"attack": 100, "adrenaline": 100}


def _ranged(rulings: Rulings) -> list[str]:
    return [kind for kind, attack in rulings.attacks.items() if attack.ranged]


def _in_sentence(action: d100.Action) -> str:
    """A house attack's name is the author's, capitals and all."""
    name = choice_name(action)
    return name if isinstance(action.kind, HouseKey) else name[:1].lower() + name[1:]


def _counted(rulings: Rulings, steps: Iterable[Step]) -> Content:
    """The house rules that bear on any of these steps."""
    cited = {key for step in steps for key in step.rulings}
    rules = [house_rule(row.key, rulings.house) for row in rulings.house if row.key.cited in cited]
    listed = [(", " if place else " ", each) for place, each in enumerate(rules)]
    return tag("p.sk-note", _("House rules that count here:"), listed) if rules else None


def _repeats(form: Form, fight: d100.Fight, action: d100.Action) -> Content:
    work = form.background.ask((fight, action), partial(repeating, fight, action), HEAD_START)
    if not work.done:
        return form.background.progress(work, _("Working it out…"))
    who, turns = fight.fighters[1].name, may_fumble(action, fight.rulings)
    caption = _("The chance that {who} is down, if they do not strike back", who=who)
    return charts.bars(caption, ((within(n, turns), p) for n, p in enumerate(work.result(), 1)))


class ExchangeOdds(Exchange):
    """Every way that an exchange can end."""

    TITLE = N_("The odds of an exchange")
    FIELDS: ClassVar = {**Exchange.FIELDS, "repeated": TICKS}

    def _ask_more(
        self, form: Form, attacker: d100.Fighter, target: d100.Fighter, action: d100.Action
    ) -> tuple[d100.Action, bool]:
        if is_helpful(attacker, action, self.rulings):
            return action, False
        label = _("Repeat the attack, up to ten times")
        repeated = form.draft().toggle("repeated", label)
        # Once a blocking item breaks, it is armour that screens.
        if action.struck and (repeated or d100.screen(target, action, self.rulings).is_armour):
            forced = form.toggle("force_wound", _("Force a wound when the armour holds"))
            action = replace(action, force_wound=forced)
        return replace(action, target=1), form.toggle("repeated", label)

    def reads(
        self, form: Form, attacker: d100.Fighter, target: d100.Fighter, action: d100.Action
    ) -> Reads:
        action, repeated = self._ask_more(form, attacker, target, action)
        reads = exchange_reads(attacker, target, action, self.rulings)
        return reads | repeat_reads(attacker, target, action, self.rulings) if repeated else reads

    def calculate(self, form: Form) -> Result:
        attacker, target, action = self.ask(form)
        target = replace(target, name=unique_name(target.name, [attacker.name]))
        action, repeated = self._ask_more(form, attacker, target, action)
        outcomes = odds.exchange_odds(attacker, target, action, self.rulings)
        after = odds.prospects(outcomes)
        shown: list[Content] = [charts.fate(each, after[each.name]) for each in (target, attacker)]
        if repeated:
            shown.append(_repeats(form, odds.face_off(attacker, target, self.rulings), action))
            shown += map(note, repeat_notes(action, self.rulings))
        headline = _(
            "Chance to wound {who}: {chance}. Average health lost: {mean}.",
            who=target.name,
            chance=percent(outcomes.chance(lambda each: each.wound)),
            mean=number(outcomes.mean(lambda each: target.health - each.target.health)),
        )
        if action.kind == "knock-down":
            falls = percent(outcomes.chance(lambda each: each.effect))
            headline = _("Chance to knock {who} down: {chance}.", who=target.name, chance=falls)
        elif action.heal:
            regained = target.healing(action.heal).value - target.health
            headline = _("{who} regains {amount} health.", who=target.name, amount=regained)
        elif not action.attack_type(self.rulings).is_blow:
            headline = _("The spell does no damage.")
        counted = _counted(self.rulings, (s for each, _n in outcomes.outcomes for s in each.steps))
        return Result(headline, (), more=(shown, counted), switches=self._switches)


@lru_cache(maxsize=16)
def _adviser_reads(situation: str, spell: bool, target: d100.Fighter, rulings: Rulings) -> Reads:
    attacker = d100.Fighter("?", 1, ambushing=is_surprise(situation))
    reads = odds.Adviser(attacker, target, rulings).reads(situation == "behind", spell)
    return Reads(*(tuple(dict.fromkeys(part)) for part in reads))


class Adviser(Calculator):
    """Every attack ranked, then every defence against one of them."""

    TITLE = N_("The adviser")
    FIELDS: ClassVar = {
        **sheets("sarkad", "attacker", "target"),
        **dict.fromkeys(("distance", "spell", *SPELL_FIGURES)),
        **dice("stance"),
        "situation": SITUATIONS,
        "whole": ("", "yes"),
        "by": advice.CRITERIA,
        "against": BookWords(
            lambda rulings: [f"{kind}/{aim}" for kind in rulings.attacks for aim in d100.LOCATIONS]
        ),
    }

    def _ask_sheet(
        self, form: Form, legend: str, prefix: str, default: d100.Fighter, keys: tuple[str, ...]
    ) -> d100.Fighter:
        with form.box("fieldset.sk-stack", tag("legend", legend), data_key=prefix):
            sheet = self.sheet(form, prefix, default)
            if form.flag("whole"):
                borne = (IS + each.key for each in self.rulings.house.conditions)
                keys = (*SARKAD.numbers, *INFLICTS, *borne)
            sheet.armed(keys)
            with form.fold(_("The numbers that count"), "sheet"), form.grid():
                return sheet.sarkad(*with_wear(keys))

    def calculate(self, form: Form) -> Result:
        situation = ask_situation(draft := form.draft())
        caster = self.loaded(form, "attacker", samples.AUDE)
        known, figures = ask_cast(draft, caster, self.rulings)
        spell = bool(known) or any(figures.values())
        anyone = in_situation(draft, samples.BRAN, situation)
        reads = _adviser_reads(situation, spell, anyone, self.rulings)
        with form.box("div.sk-pair"):
            attacker = self._ask_sheet(
                form, _("Attacker"), "attacker", samples.AUDE, reads.attacker
            )
            target = self._ask_sheet(form, _("Target"), "target", samples.BRAN, reads.target)
        target = in_situation(form, target, ask_situation(form))
        attacker = replace(attacker, ambushing=is_surprise(situation))
        with form.grid():
            ranged = attacker.projectile and "distance" in reads.action
            distance = form.number("distance", _("Distance (m)"), 10) if ranged else 0
            known, figures = ask_cast(form, attacker, self.rulings)
        # A spell of the world takes the place of a namesake, which would lend it its own figures.
        own = (d100.Spell(known, **figures) if s.name == known else s for s in attacker.spells)
        attacker = evolve(attacker, spells=tuple(own))
        like = d100.Action("spell", spell=known, from_behind=situation == "behind", **figures)
        like = evolve(like, distance=distance)
        by = advice.ask_criterion(form, "by")
        adviser = odds.Adviser(attacker, target, self.rulings)
        ranking = advice.rank_attacks(adviser, by, like)
        options = {f"{a.action.kind}/{a.action.location}": a.action for a in ranking}
        listed = [
            Option(key, attack_name(a), detail=_("house rule") * isinstance(a.kind, HouseKey))
            for key, a in options.items()
        ]
        against = options[form.select("against", _("Rank the defences against"), listed)]
        best = advice.rank_defences(adviser, ranking[0].action, by)
        guards = advice.rank_defences(adviser, against, by)
        headline = _(
            "Best attack: {attack}. Best defence against it: {defence}.",
            attack=_in_sentence(ranking[0].action),
            defence=defence_name(best[0].action).lower(),
        )
        shown = [advice.attacks(ranking, by), advice.defences(guards, by)]
        shown.append(advice.legend(self.rulings.house))
        if is_helpful(attacker, like, self.rulings):
            shown.append(note(_("A spell that heals or protects is not ranked among the attacks.")))
        if form.errors:
            return Result(headline, ())
        shown.append(advice.to_win(form, work := advice.ask_expert(form, adviser, like), against))
        if not (work.done and work.result().work.done):
            return Result(headline, (), more=shown, switches=reads.switches)
        if not form.flag("whole"):
            shown.append(row(button(_("Change the rest of both sheets"), "whole")))
        winning = work.result().best()
        headline += " " + _(
            "To win the duel: {attack} ({chance}).",
            attack=_in_sentence(winning.action),
            chance=roughly(winning.chance, work.result().margin),
        )
        return Result(headline, (), more=shown, switches=switches_of(SARKAD.key))

    def on_whole(self, _value: str) -> None:
        """A duel depends on every number, and one exchange on only a few."""
        self.values["whole"] = "yes"
        self.focus("[data-key=attacker] summary")


class RangeChart(Calculator):
    """The chance to hit as the target gets further away."""

    TITLE = N_("Hitting at a distance")
    FIELDS: ClassVar = {"kind": BookWords(_ranged), **sheets("sarkad", "attacker")}

    def calculate(self, form: Form) -> Result:
        kind = form.choice("kind", _("Attack"), action_options(_ranged(self.rulings)))
        reads = roll_reads(samples.CELIA, samples.BRAN, d100.Action(kind), self.rulings)
        with form.grid():
            keys = (reads | equipment_reads(kind, self.rulings)).attacker
            attacker = self.sheet(form, "attacker", samples.CELIA).sarkad(*keys)
        if refusal := d100.action_refusal(attacker, kind, self.rulings):
            raise IllegalError(refusal)

        def chance(distance: int, location: d100.Location = "body") -> Fraction:
            action = d100.Action(kind, location=location, distance=distance)
            return d100.attack_roll(attacker, samples.BRAN, action, self.rulings).chance

        # The chance only falls with distance, so the first hopeless one can be bisected.
        # It goes no lower than the faces that always hit.
        sure = (each for each in self.rulings.house.faces if each.result == "hit")
        least = Fraction(sum(each.last - each.first + 1 for each in sure), D100)
        limit = bisect_left(range(MAX_NUMBER), True, key=lambda distance: chance(distance) == least)
        step = -(-limit // POINTS) or 1
        distances = range(0, min(MAX_NUMBER + 1, limit + step), step)
        series = {
            words.label("body"): [chance(distance) for distance in distances],
            words.label("limb"): [chance(distance, "legs") for distance in distances],
        }
        headline = _(
            "Within range, {chance} to hit the body. From {limit} m, no chance at all.",
            chance=percent(chance(0)),
            limit=limit,
        )
        if chance(limit):
            headline = _("Within range, {chance} to hit the body.", chance=percent(chance(0)))
        if least and chance(limit) == least:
            headline += " " + _(
                "From {limit} m, only the faces that always hit are left: {chance}.",
                limit=limit,
                chance=percent(least),
            )
        return Result(
            headline,
            (),
            more=charts.lines(_("Chance to hit"), _("Distance (m)"), distances, series),
        )


class DefenceChart(Calculator):
    """What each defence lets through as armour grows."""

    TITLE = N_("Which defence, for which armour?")
    FIELDS: ClassVar = {"damage": None, **sheets("sarkad", "target")}

    def calculate(self, form: Form) -> Result:
        carrying = self.sheet(form.draft(), "target", samples.BRAN).sarkad("has_shield")
        # The damage is given, so no face of the die comes into it.
        rulings = replace(
            self.rulings, house=House(**self.rulings.house.as_table() | {"faces": []})
        )
        reads = Reads(target=("has_shield",))
        for action in (d100.Action("armed", defence=each) for each in DEFENCE_RULES):
            reads |= defence_reads(carrying, action, False, rulings)
            reads |= screen_reads(carrying, action, rulings)
        keys = [key for key in reads.target if key not in ARMOUR]
        with form.grid():
            defender = self.sheet(form, "target", samples.BRAN).sarkad(*keys)
            damage = form.number("damage", _("The attack's damage"), DAMAGE, 1, MAX_NUMBER // 2)
        totals = range(0, 41, 4)
        legal = [
            d
            for d in DEFENCE_RULES
            if not d100.defence_refusal(defender, d100.Action("armed", defence=d))
        ]
        passes: dict[str, list[Fraction]] = {words.action(defence): [] for defence in legal}
        shares: dict[str, list[Fraction]] = {words.action(defence): [] for defence in legal}
        # A blow that always succeeds, and whose damage is its weapon's alone.
        attacker = d100.Fighter("?", 1, weapon=d100.Weapon(attack=damage))
        for total in totals:
            piece = d100.Item(defence=total // len(PIECES))
            armoured = replace(defender, armour=d100.Armour(**dict.fromkeys(PIECES, piece)))
            for defence in legal:
                action = d100.Action("armed", defence=defence, modifiers={"attack": MAX_NUMBER})
                blows = odds.exchange_odds(attacker, armoured, action, rulings, dice=_SURE_HIT)
                shares[words.action(defence)].append(blows.mean(lambda each: each.wound) / damage)
                check = d100.defence_roll(armoured, defence, rulings=rulings)
                passes[words.action(defence)].append(check.chance)
        first, last = (min(shares, key=lambda name: shares[name][at]).lower() for at in (0, -1))
        headline = _(
            "Best with no armour: {first}. Best with a total armour of {total}: {last}.",
            first=first,
            last=last,
            total=totals[-1],
        )
        axis = words.label("total-armour")
        through = _("Share of the damage that gets through, with armour spread over four pieces")
        shown = (
            charts.lines(through, axis, totals, shares),
            charts.lines(_("Chance of passing the roll"), axis, totals, passes),
            note(_("This is for a blow that hits with that damage, whatever the face of its die."))
            if self.rulings.house.faces
            else None,
        )
        return Result(headline, (), more=shown, switches=reads.switches)
