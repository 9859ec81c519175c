"""A fight as data: for a program, a spreadsheet or pandas."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from sarkad.core.frames import frame
from sarkad.data.sheets import plain
from sarkad.games import game_of
from sarkad.log import Entry
from sarkad.text.sentences import told
from sarkad.text.things import used_in
from sarkad.text.working import line

if TYPE_CHECKING:
    import pandas as pd

LOG_COLUMNS = (
    *("entry", "round", "actor", "action", "target", "summary"),
    *("rule", "step", "who", "value", "rulings", "working", "narration"),
)


def results(entries: Sequence[Entry]) -> dict[str, Any]:
    """The final state and every step, as `sarkad play --format json` prints them."""
    fight = entries[-1].fight
    rewards = fight.rewards
    fighters: dict[str, Any] = {}
    for fighter in fight.fighters:
        if fighter.gone:
            continue
        state: dict[str, Any] = {"health": fighter.health, "conditions": sorted(fighter.conditions)}
        state |= {gauge: value for gauge, (value, _maximum) in fighter.gauges.items()}
        if game_of(fight).equipment:
            state["durability"] = fighter.durability
        for slot in fighter.DRAWN:
            owned = {f"{slot}_name": fighter.name_of(slot), f"spare_{slot}s": fighter.spares(slot)}
            state |= {key: plain(value) for key, value in owned.items() if value}
        if reward := rewards.get(fighter.name):
            band, experience, copper, _steps = reward
            state["reward"] = {"band": band, "experience": experience, "copper": copper}
        fighters[fighter.name] = state
    return {
        "fighters": fighters,
        "next": None if fight.over else fight.actor.name,
        "winner": fight.winner,
        "log": [_logged(entry) for entry in entries],
    }


def _logged(entry: Entry) -> dict[str, Any]:
    steps = [
        {**step._asdict(), "terms": [term._asdict() for term in step.terms]} for step in entry.steps
    ]
    who = {"actor": entry.actor or None, "target": entry.target or None}
    using = {"using": names} if (names := used_in(entry)) else {}
    story = {"narration": entry.narration} if entry.narration else {}
    return {"round": entry.round, "action": entry.what, **who, **using, **story, "steps": steps}


def _table(entries: Sequence[Entry]) -> tuple[Sequence[str], list[Sequence[object]]]:
    """Its columns and rows. Narration has a column only in a fight that has some."""
    columns = LOG_COLUMNS if any(entry.narration for entry in entries) else LOG_COLUMNS[:-1]
    rows: list[Sequence[object]] = []
    for number, entry in enumerate(entries):
        turn = number, entry.round, entry.actor, entry.what, entry.target, told(entry)
        for index, step in enumerate(entry.steps):
            rulings, story = " ".join(step.rulings), "" if index else entry.narration
            row = *turn, step.rule, step.kind, step.who, step.value, rulings, str(line(step)), story
            rows.append(row[: len(columns)])
    return columns, rows


def log_frame(entries: Sequence[Entry]) -> "pd.DataFrame":
    """One row for each step."""
    return frame(*_table(entries))


def log_csv(entries: Sequence[Entry]) -> bytes:
    from sarkad.data.spreadsheet import write_csv

    columns, rows = _table(entries)
    return write_csv([columns, *rows])
