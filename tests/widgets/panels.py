"""Reading a panel's HTML without a browser."""

import json
from functools import lru_cache

from bs4 import BeautifulSoup

from sarkad_widgets.kit import edition


def english(panel_class, rulings=None, store=None, **presets):
    with edition.running("en"):
        panel = panel_class(**presets)
    store = dict(store or {})
    if rulings:
        store["rulings"] = json.dumps({"version": 1, "rulings": rulings})
    panel.handle({"type": "open", "store": store})
    return panel


@lru_cache(maxsize=64)
def _parsed(html):
    return BeautifulSoup(html, "html.parser")


def soup(panel):
    """To read, not to change: parsing takes longer than drawing, so a page is parsed once."""
    return _parsed(panel.html)


def text(panel, selector):
    return " | ".join(" ".join(each.get_text().split()) for each in soup(panel).select(selector))


def headline(panel):
    return text(panel, ".sk-headline")


def fields(panel):
    return {each["name"] for each in soup(panel).select("[name]")}


def greyed(panel, name):
    return {each["value"] for each in soup(panel).select(f"[name={name}][disabled]")}
