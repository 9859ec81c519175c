"""The ipywidgets side of a panel: one widget, whose view is `static/panel.js`."""

import re
from pathlib import Path

import anywidget

from sarkad_widgets.kit.widget import PanelWidget

STATIC = Path(__file__).parents[1] / "static"


def stylesheet() -> str:
    """The shared parts, then each family of panels' own."""
    paths = sorted(STATIC.glob("*.css"), key=lambda path: (path.name != "panel.css", path.name))
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def script() -> str:
    """`panel.js` and the files that it imports, as one module."""

    imports = re.compile(r'^import .*"\./(.+)";$', re.MULTILINE)
    seen = set()

    def read(name: str) -> str:
        if name in seen:
            return ""
        seen.add(name)
        source = (STATIC / name).read_text(encoding="utf-8")
        return imports.sub(lambda found: read(found[1]), source)

    return read("panel.js")


class Host(anywidget.AnyWidget, PanelWidget):
    _esm = script()
    _css = stylesheet()
