"""One turn of Sarkad: the choices, then any question that the dice raise."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from sarkad import AnswerNeeded, Check, Dice, Refusal, Rulings, d100, log
from sarkad.core.catalogue import N_, _
from sarkad.core.dice import SIDES
from sarkad.d100.actions import BLOCKING_ITEMS, DEFENCE_TYPES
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
from sarkad_widgets.table import memory
from sarkad_widgets.table.turn import ask_target, submit_turn

# The table stops for these dice; the others are typed beforehand, or rolled.
ASKED = {
    "adrenaline": N_("{who} takes the adrenaline test."),
    "own_adrenaline": N_("{who} takes the adrenaline test."),
}
_ONLY_WHEN_DUE = ("pick-up", "survive")


class _TableDice(Dice):
    """A die is read from its field if it was typed there. `typed` keeps those that were."""

    def __init__(self, form: Form, rolled: Dice, answers: Mapping[str, str]) -> None:
        self.form, self.rolled, self.answers = form, rolled, answers
        self.typed: dict[str, tuple[int, ...]] = {}

    def roll(self, name: str, index: int = 0) -> int:
        if face := self.form.draft().die(name, None):
            self.typed[name] = (face,)
        return face or self.rolled.roll(name, index)

    def test(self, name: str, check: Check) -> int:
        if name in ASKED and name not in self.answers:
            raise AnswerNeeded(name, check=check)
        return self.roll(name)


def _kind_refusal(fight: d100.Fight, kind: d100.ActionKind) -> Refusal | None:
    """Why the active fighter cannot do this to anyone."""
    if (refusal := d100.action_refusal(fight.actor, kind)) or kind not in d100.ATTACKS:
        return refusal
    action = d100.Action(kind)
    aims = [aim_refusal(fight.fighters[n], action) for n in fight.present if n != fight.active]
    return aims[0] if aims and all(aims) else None


def _ask_kind(form: Form, record: Record, fight: d100.Fight) -> d100.ActionKind:
    refusals: dict[str, Refusal | None] = {
        kind: _kind_refusal(fight, kind) for kind in d100.ACTIONS if kind != "courage"
    }
    options = [
        Option(kind, words.action(kind), refusals[kind])
        for kind in d100.ACTIONS
        if kind in refusals and not (refusals[kind] and kind in _ONLY_WHEN_DUE)
    ]
    last = memory.last_action(record, [*d100.ATTACKS, "stance"])
    liked = [*_ONLY_WHEN_DUE, *([last.what] if last else []), "shot", "armed", "natural", "pass"]
    return form.choice("kind", _("Action"), options, next(k for k in liked if not refusals[k]))


def _likeliest_defence(
    target: d100.Fighter, action: d100.Action, surprised: bool, rulings: Rulings
) -> str:
    # Enduring stops nothing, so it comes last whatever its odds.
    ranks = {
        key: (row.passing != "endures", d100.defence_roll(target, key, rulings=rulings).bonus)
        for key, row in DEFENCE_TYPES.items()
        if row.roll and not d100.defence_refusal(target, replace(action, defence=key), surprised)
    }
    return max(ranks, key=ranks.__getitem__, default="none")


def _ask_attack(
    form: Form, record: Record, fight: d100.Fight, kind: d100.ActionKind
) -> d100.Action:
    action, surprised = d100.Action(kind), fight.actor.ambushing
    last, same = memory.last_action(record, d100.ATTACKS), memory.last_action(record, [kind])
    number = ask_target(form, fight, last, lambda n: aim_refusal(fight.fighters[n], action))
    if number is None:
        return action
    target = fight.fighters[number]
    aimed = replace(action, target=number)
    if last and last.location in d100.LOCATIONS and d100.ATTACKS[kind].aimed:
        aimed = replace(aimed, location=last.location)
    aimed = ask_aim(form, aimed, memory.number(same, "distance"), memory.number(same, "damage"))
    if surprised and kind != "spell":
        aimed = replace(aimed, from_behind=form.toggle("from_behind", _("From behind")))
    habit = memory.last_defence(record, target.name)
    defaults = (
        memory.word(habit, "defence"),
        _likeliest_defence(target, aimed, surprised, fight.rulings),
    )
    if (item := memory.word(habit, "block_with")) in BLOCKING_ITEMS:
        aimed = replace(aimed, block_with=item if target.unbroken(item) else None)
    return ask_defence(form, target, aimed, surprised, defaults)


def ask_modifier(form: Form, die: str) -> int:
    """A sign to pick and a number to type, since a phone's keypad may have no minus."""
    signs = [Option("1", _("Bonus")), Option("-1", _("Penalty"))]
    sign = form.select(f"sign_{die}", _("Modifier"), signs)
    return int(sign) * form.number(f"modifier_{die}", _("Amount"), None)


@contextmanager
def _dice_fold(form: Form, key: str, fields: list[str]) -> Iterator[None]:
    """Closed, it still shows that it holds something."""
    typed = [text for name in fields if (text := form.values.get(name, "").strip())]
    summary = _("Type dice, or add a modifier"), f" ({', '.join(typed)})" if typed else None
    with form.fold(summary, key, opened=bool(typed)):
        yield


def _ask_choices(form: Form, record: Record, fight: d100.Fight) -> d100.Action:
    kind = _ask_kind(form, record, fight)
    action = _ask_attack(form, record, fight, kind) if kind in d100.ATTACKS else d100.Action(kind)
    rolls, modifiers = fight.rolls(action), {}
    with _dice_fold(form, "dice", [f"{part}_{d}" for d in rolls for part in ("die", "modifier")]):
        for die, check in rolls.items():
            with form.box("div.sk-grid", data_key=die):
                modifier = ask_modifier(form.draft(), die) if check else 0
                form.die(die, None, check and check.plus(modifier))
                if check:
                    modifiers[die] = ask_modifier(form, die)
    return replace(action, modifiers=modifiers)


def _resolve(
    form: Form, record: Record, fight: d100.Fight, action: d100.Action, answers: Mapping[str, str]
) -> Entry:
    """Play the turn with the answers so far. Its dice are fixed, so asking re-rolls nothing."""
    unseen = form.draft()
    forced = {"yes": True, "no": False}.get(answers.get("force_wound", ""))
    modifiers = {die: ask_modifier(unseen, die) for die in ASKED}
    action = replace(action, force_wound=forced, modifiers={**modifiers, **action.modifiers})
    dice = _TableDice(form, record.dice, answers)
    return replace(log.play(fight, action, dice), typed=dice.typed)


def _ask_question(form: Form, question: AnswerNeeded) -> None:
    form.add(results.working(question.steps))
    back = button(_("Back"), "back", style="sk-quiet")
    if question.check is None:
        text = _(
            "The armour holds. Force a wound of {wound}, for a d{sides} of energy?",
            wound=FORCED_WOUND,
            sides=SIDES["force"],
        )
        form.add(tag("p.sk-question", text, tabindex=-1))
        with form.grid():
            form.die("force", None)
        yes = button(_("Force it"), "answer", "force_wound=yes", disabled=bool(form.errors))
        form.add(
            row(button(_("Do not force"), "answer", "force_wound=no", "sk-primary"), yes, back)
        )
        return
    form.add(tag("p.sk-question", _(ASKED[question.name], who=question.check.who), tabindex=-1))
    with form.grid():
        check = question.check._replace(
            terms=tuple(term for term in question.check.terms if term.key != "modifier")
        )
        form.die(question.name, None, check.plus(ask_modifier(form.draft(), question.name)))
        ask_modifier(form, question.name)
    wrong = bool(form.errors)
    take = button(
        _("Take the test"), "answer", f"{question.name}=yes", "sk-primary", disabled=wrong
    )
    form.add(row(take, back))


def ask_turn(
    form: Form, record: Record, fight: d100.Fight, answers: Mapping[str, str] | None
) -> Entry | None:
    """Draw the turn's fields or its question, and return the entry once nothing is left to ask."""
    choices = form if answers is None else form.draft()
    action = _ask_choices(choices, record, fight)
    if answers is None or choices.errors:
        submit_turn(form, record)
        advice.at_table(form, fight, action)
        return None
    try:
        entry = _resolve(form, record, fight, action, answers)
    except AnswerNeeded as question:
        _ask_question(form, question)
        return None
    # Seen only if the entry could not be logged: the screen still needs a way out.
    form.add(row(button(_("Back"), "back")))
    return entry


def courage_due(record: Record) -> str | None:
    """A side that the active fighter's outnumbers, and that has not taken the test yet."""
    if not isinstance(fight := record.fight, d100.Fight) or fight.over:
        return None
    sizes = Counter(each.side for each in fight.fighters if each.is_standing)
    smaller = [side for side, size in sizes.items() if size < sizes[fight.actor.side]]
    tested = {e.actor for e in record.history if e.what == "courage"} if smaller else set()
    return next((side for side in smaller if side not in tested), None)


def ask_courage(form: Form, record: Record, fight: d100.Fight, side: str) -> Entry | None:
    faces, typed, dice, members = [], [], record.courage_dice(side), fight.standing(side)
    fields = [*(f"die_courage-{index}" for index in range(len(members))), "modifier_courage"]
    with _dice_fold(form, "courage-dice", fields), form.grid():
        for index, member in enumerate(members):
            typed.append(form.die("courage", None, index=index, label=member.name) or 0)
            faces.append(typed[-1] or dice.roll("courage", fight.id_of(member.name)))
        action = d100.Action(
            "courage", side=side, modifiers={"courage": ask_modifier(form, "courage")}
        )
    if form.errors:
        return None
    entry = log.play(fight, action, {"courage": faces})
    return replace(entry, typed={"courage": tuple(typed)}) if any(typed) else entry
