"""The panels of the page that a static site's worker is serving."""

import json
import os
from typing import Any

from sarkad import Rulings
from sarkad_widgets import house
from sarkad_widgets.pages.cells import run_calculator
from sarkad_widgets.panel import Panel

_panels: dict[int, Panel] = {}


def adopt(defaults: dict[str, Any]) -> None:
    """Run cells under the numbers in the default rulings that the page sent."""
    os.environ.update(house.environment(Rulings(**defaults).numbers))


def handle(id_: int, source: str, lang: str, event: str) -> str:
    """Answer an event, in JSON. A panel's first event runs its cell."""
    if id_ not in _panels:
        adopt(json.loads(event).get("defaults") or {})
        _panels[id_] = run_calculator(source, lang)
    return json.dumps(_panels[id_].handle(json.loads(event)))


def rehearse(source: str, lang: str) -> None:
    """Draw a panel that nobody sees, to warm the interpreter up."""
    json.dumps(run_calculator(source, lang).html)


def close_all() -> None:
    _panels.clear()
