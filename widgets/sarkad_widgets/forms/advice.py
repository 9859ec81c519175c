"""The adviser's rankings, for its own page and for the table."""

from collections.abc import Callable, Sequence

from sarkad import d100
from sarkad.core.catalogue import N_, _, number
from sarkad.odds import Advice, Adviser
from sarkad.text.chances import percent
from sarkad.text.wording import attack_name, defence_name
from sarkad_widgets.kit import charts
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import note

CRITERIA = {
    "wound": N_("Expected wound"),
    "effect": N_("Chance of an effect"),
    "cost": N_("Energy cost"),
}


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


def attacks(ranking: Sequence[Advice], by: str) -> Content:
    def name(advice: Advice) -> Content:
        against = _("against: {defence}", defence=defence_name(advice.action).lower())
        return attack_name(advice.action), " ", tag("small", against)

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


def legend() -> Content:
    return note(
        _(
            "Wound: the average, counting only what the target has left to lose. Effect: the "
            "chance that they end up disarmed, grounded or down. Cost: average energy spent."
        )
    )


SETTINGS = ("keep_advice", "keep_rank_by")


def at_table(form: Form, fight: d100.Fight, action: d100.Action) -> None:
    """Both rankings for the attack being chosen, worked out only if the arbiter wants them."""
    if action.target is None or not form.toggle("keep_advice", _("Show the adviser")):
        return
    adviser, by = Adviser.at(fight, action.target), ask_criterion(form, "keep_rank_by")
    form.add(attacks(adviser.attacks(by, action), by), defences(adviser.defences(action, by), by))
    form.add(legend())
