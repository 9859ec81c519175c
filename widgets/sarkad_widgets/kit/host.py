"""The ipywidgets side of a panel: one widget, whose view is `static/panel.js`."""

import re
from pathlib import Path

import anywidget
import traitlets

from sarkad_widgets.kit.events import Event, Reply

STATIC = Path(__file__).parents[1] / "static"


def stylesheet() -> str:
    """The shared parts, then each family of panels' own."""
    paths = sorted(STATIC.glob("*.css"), key=lambda path: (path.name != "panel.css", path.name))
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def script() -> str:
    """`panel.js` and the files that it imports, as one module."""

    def read(name: str) -> str:
        return (STATIC / name).read_text(encoding="utf-8")

    imports = re.compile(r'^import .*"\./(.+)";$', re.MULTILINE)
    return imports.sub(lambda found: read(found[1]), read("panel.js"))


class Host(anywidget.AnyWidget):
    _esm = script()
    _css = stylesheet()
    preview = traitlets.Unicode().tag(sync=True)
    watches = traitlets.List(traitlets.Unicode()).tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.on_msg(self._received)

    def _received(self, _widget: object, event: Event, _buffers: object) -> None:
        self.send({**self.handle(event), "view": event.get("view")})

    def handle(self, event: Event) -> Reply:
        raise NotImplementedError
