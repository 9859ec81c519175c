"""A view, packed to be sent or to go in a link."""

import base64
import json
import zlib
from collections.abc import Iterator

from sarkad.players.shapes import View

# With its address, a link then fits one Discord message.
SHORT = 1_500


def view_json(view: View) -> str:
    return json.dumps(view, ensure_ascii=False, separators=(",", ":"))


def _in_use(view: View) -> View:
    """With only the house rules that the page has to name."""
    keys = {key for each in view["fighters"] for key in each["conditions"]}
    keys |= {choice["kind"] for each in view["fighters"] for choice in each["choices"]}
    return {**view, "house": [rule for rule in view["house"] if rule["key"] in keys]}


def _lighter(view: View) -> Iterator[View]:
    yield view
    if "house" in view:
        yield (view := _in_use(view))
        view = {**view, "house": [{"key": r["key"], "name": r["name"]} for r in view["house"]]}
        yield view
    turns = view["turns"]
    for first in range(len(turns)):
        yield {**view, "turns": [{**each, "narration": ""} for each in turns[first:]]}


def link_fragment(view: View) -> str:
    """A long one sheds what the book and the post hold: house rules, narration and older turns."""
    for each in _lighter(view):
        packed = zlib.compress(view_json(each).encode(), level=9)
        # Markdown takes a final hyphen or underscore away from a link.
        fragment = base64.urlsafe_b64encode(packed).decode().rstrip("=") + "0"
        if len(fragment) <= SHORT:
            break
    return fragment
