"""Free fights against an opponent who plays by themselves."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, ClassVar, NamedTuple, cast

from sarkad import FixedDice, Rulings, SarkadError, arena, d100, log, odds, samples
from sarkad.core.catalogue import N_, _
from sarkad.core.fight import unique_name
from sarkad.core.work import Work
from sarkad.creatures import MOMENT
from sarkad.d100.actions import DEFENCE_TYPES
from sarkad.d100.defences import DEFENCE_RULES
from sarkad.data.sheets import read_fighter, write_fighter
from sarkad.games import game_of
from sarkad.log import Action, Entry, Fight, Fighter
from sarkad.odds.captain import Captain
from sarkad.odds.expert.spells import aims
from sarkad.odds.regrets import costliest, ignored_in
from sarkad.odds.solver.best_play import UnsolvedError, best_action
from sarkad.odds.tactics import forced_turn
from sarkad.text import effects, things, words
from sarkad.text.advice import choice_name, ignoring, regret_line
from sarkad.text.rulings import switches_of
from sarkad.text.wording import attack_name
from sarkad_widgets import settings
from sarkad_widgets.forms import offers, picker
from sarkad_widgets.forms.advice import marked
from sarkad_widgets.forms.sheet_form import on_trial
from sarkad_widgets.kit import results
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.learning.guide import outcome, standing
from sarkad_widgets.learning.lessons import OPPONENT, PLAYER
from sarkad_widgets.learning.progress import Remembering

Moves = dict[str, tuple[Content, Action]]
SPELL_DAMAGE = max(spell.damage for spell in samples.ILSE_SPELLS)
BOOSTS = {spell.stat: spell.amount for spell in samples.ILSE_SPELLS if spell.stat}
TWIN = "Alter ego"  # the last opponent, who has the player's own sheet and is the expert


class _Bout(NamedTuple):
    """`turns` holds each move's action, and the fight that it was played in."""

    entry: Entry
    played: list[str]
    turns: list[tuple[Fight, Action]]
    thinking: Work[Any] | None  # what the expert must finish before the bout can go on


def _is_expert(fight: Fight) -> bool:
    return fight.fighters[OPPONENT].name == TWIN


@lru_cache(maxsize=4)
def _expert(fight: d100.Fight) -> odds.Expert:
    return odds.Expert.at(fight, 1 - fight.active)


def _as_known(fight: Fight) -> Fight:
    """For the expert. Ilse spars with spells that are not on her sheet."""
    if not isinstance(fight, arena.Fight):
        return fight
    return fight.with_fighter(PLAYER, replace(fight.fighters[PLAYER], spells=samples.ILSE_SPELLS))


@lru_cache(maxsize=4)
def _best_action(fight: arena.Fight) -> Work[arena.Action]:
    return Work(partial(best_action, cast(arena.Fight, _as_known(fight)), PLAYER))


def _hardest_blow(fight: arena.Fight) -> arena.Action:
    """An attack or a spell, or a guard if neither would hurt."""
    pair, rulings = (fight.actor, fight.fighters[PLAYER]), fight.rulings
    blows = {arena.Action("guard"): 0}
    blows[arena.Action("attack", PLAYER)] = arena.attack(*pair, rulings).result
    for spell in (each for each in fight.actor.spells if not (each.stat or each.heal)):
        action = arena.Action("spell", PLAYER, damage=spell.damage, spell=spell.name)
        blows[action] = arena.spell(*pair, spell.damage, rulings).result
    return max(blows, key=blows.__getitem__)


def _running(fight: Fight) -> Content:
    """The turns left on each house condition."""
    keys = [row.key for row in fight.rulings.house.conditions]
    return [
        results.note(_("{head}: {body}", head=each.name, body=", ".join(told)))
        for each in fight.fighters
        if (told := [effects.condition(fight, each, k) for k in keys if k in each.conditions])
    ]


class _Sparring(Remembering):
    """A bout is kept as its seed, its rulings and its moves, and replayed."""

    TITLE = N_("Free sparring")
    HERO: ClassVar[Fighter]
    # A bout is kept with its opponent's place here, so the order on the page is `LADDER`'s.
    OPPONENTS: ClassVar[Sequence[Fighter]]
    LADDER: ClassVar[Sequence[Fighter]]
    # The opponent weighs each defence, so a replay goes on from the last one where it can.
    _last: tuple[object, _Bout] | None = None

    def moves(self, fight: Fight) -> tuple[str, Moves]:
        """The question that the player is asked, and each answer with its label and action."""
        raise NotImplementedError

    def answered(self, fight: Fight, action: Action) -> Action:
        """`action`, with the opponent's part in it."""
        return action

    def thinking(self, fight: Fight) -> Work[Any] | None:
        """What the expert must work out before `moves` and `answered` are quick."""
        raise NotImplementedError

    def _waits_for(self, fight: Fight) -> Work[Any] | None:
        work = self.thinking(fight) if _is_expert(fight) and not fight.over else None
        return None if not work or work.advance(MOMENT) else work

    def limits(self, fight: Fight) -> list[str]:
        """Why some of the usual answers are not offered."""
        return []

    def opened(self, unsaved: dict[str, str | None]) -> None:
        super().opened(unsaved)
        # A bout kept with no rulings takes today's switches and the original rules, for good.
        if not self.kept_rulings() and (bout := self.replay()):
            self._keep(bout.entry.fight.rulings, self.words("moves"))

    def _keep(self, rulings: Rulings, moves: list[str]) -> None:
        rival = {key: kept for key in ("opponent", "creature") if (kept := self._kept(key))}
        self.remember(**rival, seed=self.count("seed"), rulings=rulings.as_table(), moves=moves)

    def _opponent(self) -> Fighter | None:
        """One of `OPPONENTS`, or the bout's own copy of a creature of the world."""
        if 0 < (number := self.count("opponent")) <= len(self.OPPONENTS):
            return self.OPPONENTS[number - 1]
        try:
            creature = read_fighter(self._kept("creature"), game_of(self.HERO).key)
        except SarkadError:
            return None
        name = unique_name(creature.name, (self.HERO.name, TWIN))
        return replace(creature, name=name, side=name)

    def replay(self) -> _Bout | None:
        """As far as it goes without waiting for the expert."""
        if not (opponent := self._opponent()):
            return None
        seed, played, turns = self.count("seed"), list[str](), list[tuple[Fight, Action]]()
        rulings = self.kept_rulings() or self.rulings.under(Rulings())
        try:
            entry = log.begin([self.HERO, opponent], rulings, FixedDice(seed))
        except SarkadError:  # a creature that inflicts what these rules lack
            return None
        bout, kept = (opponent, seed, rulings), self.words("moves")
        if self._last and self._last[0] == bout:
            last = self._last[1]
            if last.played == kept[: len(last.played)]:
                entry, played, turns = last.entry, list(last.played), list(last.turns)
        ahead = iter(kept[len(played) :])
        # Asked once for each turn: a second asking might finish the work, and nothing would wait.
        while not (thinking := self._waits_for(fight := entry.fight)):
            move = next(ahead, None)
            if fight.over or move is None or move not in (moves := self.moves(fight)[1]):
                break
            action = self.answered(fight, moves[move][1])
            entry = log.play(fight, action, FixedDice(f"{seed}/{len(played)}"))
            played.append(move)
            turns.append((_as_known(fight), action))
        self._last = bout, _Bout(entry, played, turns, thinking)
        return self._last[1]

    def view(self, form: Form) -> None:
        bout = self.replay()
        with form.box("div.sk-fields"):
            if bout:
                entry, played, turns, thinking = bout
                form.add(outcome(entry))
                with form.fold(_("The working"), "working"):
                    form.add(results.working(entry.steps, house=entry.fight.rulings.house))
                form.add(
                    standing(entry.fight), _running(entry.fight), self._older_rulings(entry.fight)
                )
                form.add(results.other_numbers(entry.fight, self.rulings))
                if thinking:
                    work = form.background.ask(thinking, lambda: thinking)
                    form.add(form.background.progress(work, _("The expert is thinking…")))
                    return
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
                form.add(self._review(form, tuple(turns)))
            self._invite(form)

    def _start(self, key: str, rival: Fighter) -> Content:
        """One of `OPPONENTS` goes by its number."""
        value = self.OPPONENTS.index(rival) + 1 if rival in self.OPPONENTS else key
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
            form.add(row((self._start(*each) for each in rivals if each[1] != self.HERO), expert))
            return
        key = picker.pick(form, "rival", _("Opponent"), offer.choices)
        if rival := offer.fighters.get(key):
            form.add(
                row(button(_("Fight {who}", who=rival.name), "start", key, "sk-primary"), expert)
            )

    def _review(self, form: Form, turns: tuple[tuple[Fight, Action], ...]) -> Content:
        if ignored := ignored_in(turns, PLAYER):
            return tag("p.sk-prose.sk-regret", ignoring(ignored))
        work = form.background.ask(turns, partial(costliest, turns, PLAYER))
        if not work.done:
            return form.background.progress(work, _("The expert is going over your bout…"))
        try:
            return tag("p.sk-prose.sk-regret", regret_line(work.result(), PLAYER))
        except UnsolvedError as why:
            return tag("p.sk-prose.sk-regret", str(why))

    def _older_rulings(self, fight: Fight) -> Content:
        keys = switches_of(fight.SYSTEM)
        if all(getattr(fight.rulings, key) == getattr(self.rulings, key) for key in keys):
            return None
        return results.note(
            _("This bout keeps the rulings that it began with. The next one takes your table's.")
        )

    def tools(self) -> Content:
        begun = self.count("opponent") or self._kept("creature")
        return button(_("Start again"), "reset", style="sk-quiet", disabled=not begun)

    def on_start(self, key: str) -> None:
        rival: dict[str, object]
        if key.isdecimal():
            rival = {"opponent": int(key)}
        elif creature := offers.on_offer(game_of(self.HERO)).fighters.get(key):
            rival = {"creature": write_fighter(on_trial(creature))}
        else:
            return
        seed, rulings = secrets.randbits(32), self.rulings.as_table()
        self.remember(**rival, seed=seed, rulings=rulings, moves=[])
        self.focus(".sk-told")

    def on_move(self, value: str) -> None:
        turn, _colon, move = value.partition(":")
        if (bout := self.replay()) and int(turn) == len(bout.played):
            self._keep(bout.entry.fight.rulings, [*bout.played, move])
            self.focus(".sk-told")


class Sparring(_Sparring):
    """Sarkad, with rolled dice."""

    FIELDS: ClassVar = {}
    HERO = samples.AUDE
    _TWIN = replace(HERO, name=TWIN, side=TWIN)
    OPPONENTS = samples.LOUP, samples.BRIGAND, samples.CELIA, samples.BRAN, _TWIN
    LADDER = samples.LOUP, samples.BRIGAND, samples.BRAN, samples.CELIA, _TWIN

    def thinking(self, fight: Fight) -> Work[Any] | None:
        assert isinstance(fight, d100.Fight)
        return None if forced_turn(fight.actor) else _expert(fight).work

    def moves(self, fight: Fight) -> tuple[str, Moves]:
        assert isinstance(fight, d100.Fight)
        if fight.active == PLAYER:
            return _("Your turn."), self._attacks(fight)
        action = self._plan(fight)
        if action.target != PLAYER:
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
        if _is_expert(fight):
            action = forced_turn(fight.actor) or _expert(fight).best().action
            target = OPPONENT if action.is_attack and action.target is None else action.target
            return replace(action, target=target, defence="none", block_with=None)
        tactic = odds.Tactic("spell" if fight.actor.spells else "shot", "none")
        return Captain(dict.fromkeys(fight.sides, tactic)).choose(fight)

    def limits(self, fight: Fight) -> list[str]:
        assert isinstance(fight, d100.Fight)
        if fight.active == PLAYER or (action := self._plan(fight)).target != PLAYER:
            return []
        # Asking for the shield too is what tells the player that they lack one.
        defences = [replace(action, defence=defence) for defence in DEFENCE_RULES]
        if fight.rulings.attack(action.kind).ranged:
            rows = ((key, row.at_range) for key, row in DEFENCE_TYPES.items() if row.at_range)
            defences += [replace(action, defence=key, block_with=slot) for key, slot in rows]
        return list(dict.fromkeys(str(why) for why in map(fight.refusal, defences) if why))

    def _attacks(self, fight: d100.Fight) -> Moves:
        rulings, moves = fight.rulings, Moves()
        for kind in (each for each in rulings.actions if each not in ("spell", "courage")):
            for location in d100.LOCATIONS if kind in rulings.attacks else ["body"]:
                action = d100.Action.lenient(kind, OPPONENT, location=location)
                if not fight.refusal(action):
                    moves[f"{kind}/{location}"] = marked(action, choice_name(action)), action
        for spell in fight.actor.spells:
            for on_oneself in aims(spell, rulings):
                action = d100.Action("spell", PLAYER if on_oneself else OPPONENT, spell=spell.name)
                name = choice_name(action)
                name = _("{spell}, on yourself", spell=name) if on_oneself else name
                if not fight.refusal(action):
                    label = f"{name} ({things.does(spell, rulings.house)})"
                    moves[f"spell/{action.target}/{spell.name}"] = label, action
        return moves

    def answered(self, fight: Fight, action: Action) -> Action:
        assert isinstance(fight, d100.Fight) and isinstance(action, d100.Action)
        if action.target in (None, fight.active):
            return action
        if fight.active == OPPONENT:
            return _expert(fight).completed(action) if _is_expert(fight) else action
        if _is_expert(fight) and (answers := _expert(fight).defences(action)):
            return replace(answers[0].action, force_wound=False)
        return odds.Adviser.at(fight, OPPONENT).defences(action)[0].action


class ArenaSparring(_Sparring):
    """The Arena, against a creature that strikes unless that would backfire, or the expert."""

    FIELDS: ClassVar = {}
    HERO = samples.ILSE
    _TWIN = replace(HERO, name=TWIN, side=TWIN, spells=samples.ILSE_SPELLS)
    OPPONENTS = LADDER = samples.KOBOLD, samples.OGRE, samples.GOLEM, _TWIN

    def thinking(self, fight: Fight) -> Work[Any] | None:
        return _best_action(fight) if fight.active == OPPONENT else None

    def moves(self, fight: Fight) -> tuple[str, Moves]:
        assert isinstance(fight, arena.Fight)
        if fight.active == OPPONENT:
            action = _best_action(fight).result() if _is_expert(fight) else _hardest_blow(fight)
            return _("It is {who}'s turn.", who=fight.actor.name), {"on": (_("Go on"), action)}
        moves: Moves = {
            k: (words.action(k), arena.Action.lenient(k, OPPONENT))
            for k in ("attack", "dodge", "guard")
        }
        spell = arena.Action("spell", OPPONENT, damage=SPELL_DAMAGE)
        moves["spell"] = _("Spell of {damage} damage", damage=SPELL_DAMAGE), spell
        for stat, amount in BOOSTS.items():
            boost = arena.Action("boost", OPPONENT, stat=stat, amount=amount)
            moves[stat] = choice_name(boost), boost
        return _("Your turn."), moves
