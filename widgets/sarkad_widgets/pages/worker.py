"""The panels of the page that a static site's worker is serving."""

import gc
import json

from sarkad import LANGUAGES
from sarkad_widgets.pages.cells import run_calculator
from sarkad_widgets.panel import Panel

_panels: dict[int, Panel] = {}


def handle(id_: int, source: str, lang: str, event: str) -> str:
    """Answer an event, in JSON. A panel's first event runs its cell."""
    if id_ not in _panels:
        _panels[id_] = run_calculator(source, lang)
    return json.dumps(_panels[id_].handle(json.loads(event)))


def rehearse(source: str, lang: str) -> None:
    """Draw a panel that nobody sees, to warm the interpreter up."""
    json.dumps(run_calculator(source, lang).html)


def prepare() -> None:
    """Do, ahead of a snapshot, the work that every visit would repeat. No book's cell is run."""
    exec("from sarkad_widgets import calculators, learning, roster", {})
    for lang in LANGUAGES:
        for name in ("SarkadTable", "ArenaTable"):
            rehearse(f"from sarkad_widgets import table\ntable.{name}()", lang)
    # Later collections need not look at any of it.
    gc.collect()
    gc.freeze()


def close_all() -> None:
    _panels.clear()
