"""Reading a panel's HTML without a browser."""

import json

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


def soup(panel):
    return BeautifulSoup(panel.html, "html.parser")


def text(panel, selector):
    return " | ".join(" ".join(each.get_text().split()) for each in soup(panel).select(selector))


def headline(panel):
    return text(panel, ".sk-headline")


def fields(panel):
    return {each["name"] for each in soup(panel).select("[name]")}


def greyed(panel, name):
    return {each["value"] for each in soup(panel).select(f"[name={name}][disabled]")}
