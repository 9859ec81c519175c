"""One turn of Sarkad: the choices, then any question that the dice raise."""

from collections.abc import Mapping
from dataclasses import replace

from sarkad import AnswerNeeded, Check, Dice, Refusal, Rulings, d100, log
from sarkad.core.catalogue import N_, _
from sarkad.core.dice import SIDES
from sarkad.core.frozen import evolve
from sarkad.creatures import creatures_of, guarded, is_ready, tactic_of
from sarkad.d100.actions import DEFENCE_TYPES
from sarkad.d100.legality import aim_refusal
from sarkad.d100.outcome import FORCED_WOUND
from sarkad.log import Entry
from sarkad.record import Record
from sarkad.text import words
from sarkad_widgets.forms import advice
from sarkad_widgets.forms.choices import ask_aim, ask_defence
from sarkad_widgets.kit import results
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import tag
from sarkad_widgets.table.turn import habits, spells
from sarkad_widgets.table.turn.belongings import ask_action
from sarkad_widgets.table.turn.dice import ask_dice, ask_modifier, tray
from sarkad_widgets.table.turn.form import TurnForm, ask_target, submit, submit_turn

# The table stops for these dice; the others are typed beforehand, or rolled.
ASKED = {
    "adrenaline": N_("{who} takes the adrenaline test."),
    "own_adrenaline": N_("{who} takes the adrenaline test."),
}
_ONLY_WHEN_DUE = ("pick-up", "survive")


class _TableDice(Dice):
    """A die is read from its field if it was typed there. `typed` keeps those that were.

    While the tactic plays, a test is asked for only in a turn whose dice are being typed.
    """

    def __init__(self, form: Form, record: Record, answers: Mapping[str, str]) -> None:
        self.form, self.rolled, self.answers = form, record.dice, answers
        self.quick = record.crowd.playing
        self.typed: dict[str, tuple[int, ...]] = {}

    def roll(self, name: str, index: int = 0) -> int:
        if face := self.form.draft().die(name, None):
            self.typed[name] = (face,)
        return face or self.rolled.roll(name, index)

    def test(self, name: str, check: Check) -> int:
        if name in ASKED and name not in self.answers and (self.typed or not self.quick):
            raise AnswerNeeded(name, check=check)
        return self.roll(name)


def _kind_refusal(fight: d100.Fight, kind: str) -> Refusal | None:
    """Why the active fighter cannot do this to anyone."""
    rulings, action = fight.rulings, d100.Action(kind)
    if (refusal := d100.action_refusal(fight.actor, kind, rulings)) or not action.is_attack:
        return refusal
    others = (fight.fighters[n] for n in fight.present if n != fight.active)
    aims = (aim_refusal(each, action, rulings) for each in others)
    return first if (first := next(aims, None)) and all(aims) else None


def _ask_kind(form: Form, record: Record, fight: d100.Fight) -> d100.Action:
    rulings = fight.rulings
    refusals = {kind: _kind_refusal(fight, kind) for kind in rulings.actions if kind != "courage"}
    options = [
        Option(kind, words.action(kind), refusal)
        for kind, refusal in refusals.items()
        if not (refusal and kind in _ONLY_WHEN_DUE)
    ]
    last = habits.last_action(record, [*rulings.attacks, "stance"])
    liked = [*_ONLY_WHEN_DUE, *([last.what] if last else []), "shot", "armed", "natural", "pass"]
    usual = next(kind for kind in liked if not refusals[kind])
    kind, spell = ask_action(form, record, options, last, usual, refusal=refusals["spell"])
    if spell:
        return d100.Action("spell", spell=spell.name).cast_by(fight.actor)
    return d100.Action(rulings.house.named(kind))


def _likeliest_defence(
    target: d100.Fighter, action: d100.Action, surprised: bool, rulings: Rulings
) -> str:
    # Enduring stops nothing, so it comes last whatever its odds.
    ranks = {
        key: (row.passing != "endures", d100.defence_roll(target, key, rulings=rulings).bonus)
        for key, row in DEFENCE_TYPES.items()
        if row.roll
        and not d100.defence_refusal(target, evolve(action, defence=key), surprised, rulings)
    }
    return max(ranks, key=ranks.__getitem__, default="none")


def _ask_attack(form: Form, record: Record, fight: d100.Fight, action: d100.Action) -> d100.Action:
    attack, same = fight.rulings.attack(action.kind), habits.last_choices(record, action)
    guard = form
    if attack.is_spell and not action.spell:
        # No defence meets a spell, so its figures can have that line.
        guard = form.draft() if spells.takes_two_lines(form, fight, same) else form
        action = spells.ask_typed(form, fight, action, same)
    last = habits.last_aimed(record, action)
    if (number := ask_target(form, fight, action, last)) is None:
        return action
    aimed = replace(action, target=number)
    if last and last.location in d100.LOCATIONS and attack.aimed:
        aimed = replace(aimed, location=last.location)
    if not attack.is_spell:
        with form.box("div.sk-line", data_key="aim"):
            aimed = ask_aim(form, aimed, same.distance, rulings=fight.rulings)
            if fight.actor.ambushing:
                aimed = replace(aimed, from_behind=form.toggle("from_behind", _("From behind")))
    return ask_guard(guard, record, fight, aimed)


def ask_guard(form: Form, record: Record, fight: d100.Fight, aimed: d100.Action) -> d100.Action:
    """The defence offered is the tactic's for a creature that it plays, or else the last one."""
    target, surprised = fight.fighters[aimed.target or 0], fight.actor.ambushing
    habit = habits.last_defence(record, target.name)
    likeliest = _likeliest_defence(target, aimed, surprised, fight.rulings)
    defaults = habit.defence if habit else "", likeliest
    if habit and (item := habit.block_with):
        aimed = evolve(aimed, block_with=item if target.unbroken(item) else None)
    if record.crowd.playing and target.name in creatures_of(record) and is_ready(record):
        aimed = guarded(fight, aimed, tactic_of(record.crowd))
        defaults = aimed.defence, "none"
    with form.box("div.sk-line", data_key="guard"):
        return ask_defence(form, target, aimed, surprised, defaults, rulings=fight.rulings)


def ask_choices(form: Form, record: Record, fight: d100.Fight) -> d100.Action:
    action = _ask_kind(form, record, fight)
    if action.is_attack:
        action = _ask_attack(form, record, fight, action)
    is_blow = action.is_attack and action.attack_type(fight.rulings).is_blow
    return replace(action, modifiers=ask_dice(form, fight.rolls(action), record.turns, is_blow))


def _play(
    form: Form, record: Record, fight: d100.Fight, action: d100.Action, answers: Mapping[str, str]
) -> Entry:
    """Play the turn with the answers so far. Its dice are fixed, so asking re-rolls nothing."""
    unseen = form.draft()
    forced = {"yes": True, "no": False}.get(answers.get("force_wound", ""))
    modifiers = {die: ask_modifier(unseen, die) for die in ASKED}
    modifiers |= action.modifiers
    action = evolve(action, force_wound=forced, modifiers=modifiers).trimmed()
    dice = _TableDice(form, record, answers)
    return replace(log.play(fight, action, dice), typed=dice.typed)


def _ask_question(form: Form, question: AnswerNeeded, record: Record) -> None:
    moment = f"{record.turns}-{question.name}"
    so_far = results.working(question.steps, house=record.fight.rulings.house)
    form.add(tag("div.sk-so-far", so_far, role="group", aria_label=_("The working"), tabindex=0))
    back = button(_("Back"), "back", style="sk-quiet")
    if (check := question.check) is None:
        text = _(
            "The armour holds. Force a wound of {wound}, for a d{sides} of energy?",
            wound=FORCED_WOUND,
            sides=SIDES["force"],
        )
        form.add(tag("p.sk-question", text, tabindex=-1))
        with tray(form, [], moment):
            form.die("force", None, enterkeyhint="done")
        # Enter in this die's box forces the wound: nothing else has a use for the die.
        wrong = bool(form.errors)
        yes = button(_("Force it"), "answer", "force_wound=yes", disabled=wrong, data_default=True)
        no = button(_("Do not force"), "answer", "force_wound=no", "sk-primary")
        form.add(tag("div.sk-submit", back, yes, no, data_key="submit"))
        return
    form.add(tag("p.sk-question", _(ASKED[question.name], who=check.who), tabindex=-1))
    plain = check._replace(terms=tuple(term for term in check.terms if term.key != "modifier"))
    ask_dice(form, {question.name: plain}, moment)
    submit(form, _("Take the test"), "answer", f"{question.name}=yes", back, default=True)


def ask_turn(
    form: Form, record: Record, fight: d100.Fight, answers: Mapping[str, str] | None
) -> Entry | None:
    """Draw the turn's fields or its question, and return the entry once nothing is left to ask."""
    choices = form if answers is None else form.draft()
    action = ask_choices(choices, record, fight)
    if answers is None or choices.errors:
        submit_turn(form, record)
        advice.at_table(form.below if isinstance(form, TurnForm) else form, fight, action)
        return None
    return resolve(form, record, fight, action, answers)


def resolve(
    form: Form, record: Record, fight: d100.Fight, action: d100.Action, answers: Mapping[str, str]
) -> Entry | None:
    """The entry, or else the next question that its dice raise, drawn."""
    try:
        entry = _play(form, record, fight, action, answers)
    except AnswerNeeded as question:
        _ask_question(form, question, record)
        return None
    # Seen only if the entry could not be logged: the screen still needs a way out.
    form.add(row(button(_("Back"), "back")))
    return entry
