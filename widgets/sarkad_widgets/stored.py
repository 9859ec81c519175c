"""The table's rulings, as the browser keeps them."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from sarkad import SWITCHES, Rulings

RULINGS = "rulings"


def chosen_rulings(store: Mapping[str, str]) -> dict[str, Any]:
    """The switches that the table has set. Anything unreadable counts as not set."""
    try:
        chosen = json.loads(store[RULINGS])["rulings"]
        return {key: value for key, value in chosen.items() if value in SWITCHES.get(key, ())}
    except (LookupError, ValueError, TypeError, AttributeError, RecursionError):
        return {}


def read_rulings(store: Mapping[str, str], defaults: Rulings) -> Rulings:
    chosen = chosen_rulings(store)
    return replace(defaults, **chosen) if chosen else defaults


def write_rulings(chosen: Mapping[str, str]) -> dict[str, str | None]:
    return {RULINGS: json.dumps({"version": 1, "rulings": chosen}) if chosen else None}
