"""The adviser's rankings, for its own page and for the table."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from sarkad import d100
from sarkad.core.catalogue import N_, _, number
from sarkad.core.frozen import evolve
from sarkad.core.house import NO_HOUSE, House
from sarkad.core.house_rows import HouseKey
from sarkad.core.work import Stages, Work
from sarkad.odds import Advice, Adviser, Expert, Outlook
from sarkad.odds.repertoire import is_helpful
from sarkad.text import advice as told_advice
from sarkad.text.chances import percent
from sarkad.text.wording import attack_name, defence_name
from sarkad_widgets.kit import charts
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import house_rule, note

CRITERIA = {
    "wound": N_("Expected wound"),
    "effect": N_("Chance of an effect"),
    "cost": N_("Energy cost"),
}
# A page is drawn again and again while the expert thinks, and a keystroke would wait behind it.
rank_attacks, rank_defences = lru_cache(4)(Adviser.attacks), lru_cache(4)(Adviser.defences)


def ask_criterion(form: Form, name: str) -> str:
    return form.choice(name, _("Rank by"), [Option(key, _(text)) for key, text in CRITERIA.items()])


def _ranking(
    first: str, ranking: Sequence[Advice], name: Callable[[Advice], Content], cost: str
) -> Content:
    rows = [
        (name(each), number(each.wound, 1), percent(each.effect), number(getattr(each, cost), 1))
        for each in ranking
    ]
    return charts.table([first, _("Wound"), _("Effect"), _("Cost")], rows)


def marked(action: d100.Action, name: str) -> Content:
    is_house = isinstance(action.kind, HouseKey)
    return tag("span.sk-house", name, title=_("House rule")) if is_house else name


def attacks(ranking: Sequence[Advice], by: str) -> Content:
    def name(advice: Advice) -> Content:
        against = _("against: {defence}", defence=defence_name(advice.action).lower())
        return marked(advice.action, attack_name(advice.action)), " ", tag("small", against)

    how = _(
        "Attacks, ranked by {criterion}. Each meets the defence that lets the least through.",
        criterion=_(CRITERIA[by]).lower(),
    )
    return note(how), _ranking(_("Attack"), ranking, name, "attacker_cost")


def defences(ranking: Sequence[Advice], by: str) -> Content:
    how = _(
        "Defences against “{attack}”, ranked by {criterion}, lowest first.",
        attack=attack_name(ranking[0].action),
        criterion=_(CRITERIA[by]).lower(),
    )
    return note(how), _ranking(
        _("Defence"), ranking, lambda a: defence_name(a.action), "target_cost"
    )


def legend(house: House = NO_HOUSE) -> Content:
    text = _(
        "Wound: the average, counting only what the target has left to lose. Effect: the "
        "chance that they end up disarmed, grounded or down. Cost: average energy spent."
    )
    if house.conditions:
        text += " " + _(
            "A house condition counts as an effect, and what it takes later is no wound."
        )
    if any(face.suffers for face in house.faces):
        text += " " + _("No column counts what a face of the die makes the attacker suffer.")
    return note(text)


def _outlook(name: str, outlook: Outlook, expert: Expert, defending: bool = False) -> Content:
    house = expert.rulings.house
    if defending:
        head: Content = name
        chance, reason = 1 - outlook.chance, told_advice.defence_reason(outlook)
    else:
        head, chance = marked(outlook.action, name), outlook.chance
        reason = told_advice.attack_reason(outlook, house)
    figure = told_advice.roughly(chance, expert.margin)
    told = tag("span", head), " ", tag("b", figure), " ", tag("small", reason)
    if not outlook.blow:
        # One spell may be weighed on both fighters.
        return tag("li", tag("div", told), data_key=name + "/" * outlook.on_oneself)
    facts = [(_("Defence"), defence_name(outlook.action)), *told_advice.facts(outlook.blow)]
    listed = [
        (tag("dt", house_rule(key, house) if isinstance(key, HouseKey) else key), tag("dd", body))
        for key, body in facts
    ]
    details = tag("details", tag("summary", told), tag("dl", listed), data_key=name)
    return tag("li", details, data_key=name)


def ask_expert(
    form: Form, adviser: Adviser, like: d100.Action, ids: tuple[int, ...] = ()
) -> Work[Expert]:
    """The exchange's ranking is drawn without waiting for it."""
    like = evolve(like, kind="natural", location="body", defence="none", block_with=None)
    inputs = (*adviser[:4], like, ids)

    def think() -> Stages[Expert]:
        yield from (expert := Expert(*inputs)).planning
        return expert

    return form.background.ask(inputs, think)


def to_win(form: Form, work: Work[Expert], against: d100.Action) -> Content:
    """Each attack's chance of winning the duel, then each defence's against one of them."""
    title = tag("h4.sk-part", _("To win the duel"))
    if not work.done:
        return title, form.background.progress(work, _("The expert is thinking…"))
    expert = work.result()
    house = expert.rulings.house
    measuring = form.background.ask((expert, against), partial(expert.defending, against), 1)
    if not measuring.done:
        name, why = (
            told_advice.choice_name(expert.choice.action),
            told_advice.attack_reason(expert.choice, house),
        )
        first = note(_("The expert would play “{choice}”. {reason}", choice=name, reason=why))
        return title, first, form.background.progress(measuring, _("Measuring the chances…"))
    attacks = [_outlook(told_advice.choice_name(o.action), o, expert) for o in expert.attacks()]
    guards = [_outlook(defence_name(o.action), o, expert, True) for o in measuring.result()]
    own = _("{who}'s chance of winning, after each choice.", who=expert.attacker.name)
    theirs = _(
        "{who}'s chance of winning, with each defence against “{attack}”.",
        who=expert.target.name,
        attack=attack_name(evolve(against, kind=house.named(against.kind))),
    )
    return (
        (title, note(own), tag("ul.sk-outlooks", attacks, data_key="attacks")),
        (note(theirs), tag("ul.sk-outlooks", guards, data_key="defences")) if guards else None,
        note(told_advice.sureness(expert.margin)),
        note(told_advice.ignoring(expert.ignored)) if expert.ignored else None,
    )


SETTINGS = ("keep_advice", "keep_rank_by")


def at_table(form: Form, fight: d100.Fight, action: d100.Action) -> None:
    """The rankings for the attack being chosen, worked out only if the arbiter wants them."""
    if action.target is None or action.target == fight.active:
        return
    if is_helpful(fight.actor, action, fight.rulings):
        return
    if not form.toggle("keep_advice", _("Show the adviser")):
        return
    adviser, by = Adviser.at(fight, action.target), ask_criterion(form, "keep_rank_by")
    form.add(attacks(rank_attacks(adviser, by, action), by))
    form.add(defences(rank_defences(adviser, action, by), by), legend(fight.rulings.house))
    if adviser.target.in_play:
        work = ask_expert(form, adviser, action, (fight.active, action.target))
        form.add(to_win(form, work, action))
