"""Finding an Arena player a creature: easy to deadly, and scaled for a close fight."""

from bisect import bisect_left
from functools import lru_cache, partial
from typing import Any, ClassVar

from sarkad import arena, samples
from sarkad.core.catalogue import N_, _
from sarkad.core.frozen import evolve
from sarkad.games import ARENA
from sarkad.odds.solver import opponents
from sarkad.odds.solver.opponents import SCALED, Rating
from sarkad.odds.solver.situations import healing_spell
from sarkad.text.best_play import DIFFICULTIES, rating_line, solution_verdict
from sarkad_widgets.calculators.base import Calculator, Result, sheets
from sarkad_widgets.calculators.keeping import Keeping, figures
from sarkad_widgets.forms import best_play
from sarkad_widgets.forms.offers import Cast
from sarkad_widgets.forms.sheet_form import SheetForm, on_trial
from sarkad_widgets.kit import results
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.presets import TICKS
from sarkad_widgets.kit.results import note
from sarkad_widgets.storage import stored

MOST_RANKED = 8  # each is a duel to solve


def _might(fighter: Any) -> float:
    """Rough: it only chooses which duels are worth solving."""
    return float(fighter.strength + fighter.weapon + fighter.endurance + fighter.health / 5)


@lru_cache(maxsize=4)
def _by_might(cast: Cast) -> list[tuple[float, str]]:
    rivals = ((key, each) for key, each in cast.creatures.items() if each != samples.ILSE)
    return sorted((_might(each), key) for key, each in rivals)


def _nearest(cast: Cast, player: arena.Fighter, but: str) -> list[str]:
    """The keys of the creatures that are most like `player`, without the one named `but`."""
    ladder, might = _by_might(cast), _might(player)
    at = bisect_left(ladder, (might, ""))
    near = ladder[max(0, at - MOST_RANKED - 1) : at + MOST_RANKED + 1]
    near.sort(key=lambda each: abs(each[0] - might))
    # In a steady order, so that a change in the player's figures does not reorder ties.
    return sorted([key for _might, key in near if cast.fighters[key].name != but][:MOST_RANKED])


class ArenaOpponents(Calculator, Keeping):
    """A player against one creature with best play, and against each of the roster's."""

    TITLE = N_("A creature to match")
    GAME = ARENA
    FIELDS: ClassVar = {**sheets("arena", "player", "creature"), "player_spells": TICKS}

    _scaling = False

    def _ask(self, form: Form, sheet: SheetForm, legend: str) -> arena.Fighter:
        with form.box("fieldset.sk-stack", tag("legend", legend), data_key=sheet.prefix):
            # Healing stops at the maximum.
            loaded: Any = sheet.armed(ARENA.stats)
            most = ["max_health"] if healing_spell(loaded) else []
            with form.box("div.sk-grid"):
                fighter = sheet.arena("health", *most, *ARENA.stats)
            if sheet.prefix == "player":
                fighter = best_play.lend_spells(form, "player_spells", fighter, sheet.loaded)
            elif not most and fighter.health != loaded.health:
                fighter = evolve(fighter, max_health=fighter.health)  # smaller, not wounded
            form.add(best_play.spells(fighter))
        return fighter

    def calculate(self, form: Form) -> Result:
        self.duel = None
        if self.show_proposal(form):
            return Result("", ())
        own = self.sheet(form, "player", samples.ILSE)
        with form.box("div.sk-pair"):
            player = self._ask(form, own, _("Player"))
            rival = self.sheet(form, "creature", own.cast.instead_of(samples.GOLEM, 0))
            creature = self._ask(form, rival, _("Creature"))
        if form.errors:
            return Result("", ())
        self.duel = player, creature
        pair, waiting = (player, creature, self.rulings), form.background
        altered = creature if figures(creature) != figures(rival.loaded) else None
        if self._scaling:
            search = partial(opponents.scaling, *pair)
            scaling = waiting.ask(("scale", pair), search, 0, self._scale)
            form.add(waiting.progress(scaling, _("Looking for a close fight…")))
        else:
            scale = button(_("Scale it for a close fight"), "scale")
            save = self.save_button(altered) if altered else None
            fight = self.table_link(self._character(form, own)) if self.values else None
            form.add(row(scale, save, fight))
        form.add(self.own_undo_line())
        duel = waiting.ask(pair, partial(opponents.rating, *pair))
        ranking = self._ranking(form, player, own, altered)
        if not duel.done:
            bar = waiting.progress(duel, _("Trying every line of play…"))
            return Result(_("Working it out…"), (), more=bar)
        solution = duel.result().solution
        end = results.standing(*solution.line[-1].fight.fighters) if solution.exact else None
        return Result(solution_verdict(solution), (), more=(end, best_play.line(solution), ranking))

    def _character(self, form: Form, sheet: SheetForm) -> str:
        """The id of the roster's character that is loaded, if one is."""
        key = form.values.get("player_sheet", sheet.cast.keys.get(sheet.loaded))
        roster = () if self.shared else stored.ROSTER.get(self.store, ARENA.key)
        return next((each.character for each in roster if each.name == key), "")

    def _ranking(
        self, form: Form, player: arena.Fighter, sheet: SheetForm, altered: arena.Fighter | None
    ) -> Content:
        """The roster's characters who have no player, or else the book's creatures.

        One that is `altered` above takes its own place, until it is saved.
        """
        roster, cast = stored.ROSTER.get(self.store, ARENA.key), sheet.cast
        names = {each.name for each in roster if not each.player} - {sheet.loaded.name}
        own = [key for key in cast.choices.own if key in names]
        keys = own or _nearest(cast, player, sheet.loaded.name)
        creatures: Any = {on_trial(cast.fighters[key]): key for key in keys}
        if altered and figures(altered) not in map(figures, creatures):
            creatures = {each: key for each, key in creatures.items() if each.name != altered.name}
            creatures[altered] = ""
        inputs = player, tuple(creatures), self.rulings
        work = form.background.ask(inputs, partial(opponents.ranking, *inputs))
        title = tag("h4.sk-part", _("Against {who}, from easy to deadly", who=player.name))
        if not work.done:
            return title, form.background.progress(work, _("Trying each creature…"))
        rated = [_rated(each, creatures[each.creature]) for each in work.result()]
        partly = _(
            "Of {count} creatures, these have the closest figures. Pick any other above.",
            count=len(cast.creatures),
        )
        has_more = not own and len(cast.creatures) > MOST_RANKED + 1
        return title, tag("ol.sk-ratings", rated), note(partly) if has_more else None

    def changed(self, name: str) -> None:
        super().changed(name)
        self._scaling = False

    def on_reset(self, value: str) -> None:
        super().on_reset(value)
        self._scaling = False

    def on_creature(self, key: str) -> None:
        self.values["creature_sheet"] = key
        self.changed("creature_sheet")
        self.focus("[name=creature_sheet]")

    def on_scale(self, _value: str) -> None:
        self._scaling = True
        self.background.stop(False)
        self.focus("[data-press=stop]")

    def _scale(self, found: Rating) -> None:
        self._scaling = False
        if found.lead <= 0:
            self.notice = note(_("No win was found for this player, however small the creature."))
            return
        keys = (*SCALED, "max_health") if healing_spell(found.creature) else SCALED
        self.values |= {f"creature_{key}": str(getattr(found.creature, key)) for key in keys}
        if found.difficulty != "close":
            self.notice = note(
                _("No close fight was found. This is the hardest that the player is sure to win.")
            )
        self.focus("[data-press=scale]")


def _rated(rating: Rating, key: str) -> Content:
    """With no `key`, it is the creature in the fields, which loading would put back as it was."""
    name = rating.creature.name
    pick = button(name, "creature", key) if key else tag("span", _("{who}, as above", who=name))
    verdict = tag("b", _(DIFFICULTIES[rating.difficulty]))
    return tag("li", pick, " ", verdict, " ", tag("small", rating_line(rating)), data_key=key)
