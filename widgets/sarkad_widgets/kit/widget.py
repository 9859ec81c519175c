"""A panel as an ordinary widget: it goes in a box, and its result can be observed."""

import html
import re

import ipywidgets
import traitlets

from sarkad_widgets.kit.events import Event, Reply

_HEADLINE = re.compile(r'<p class="sk-headline"[^>]*>(.*?)</p>', re.DOTALL)


class PanelWidget(ipywidgets.DOMWidget):  # type: ignore[misc]
    _view_name = traitlets.Unicode("PanelView").tag(sync=True)
    _kind = traitlets.Unicode().tag(sync=True)
    preview = traitlets.Unicode().tag(sync=True)
    watches = traitlets.List(traitlets.Unicode()).tag(sync=True)
    result = traitlets.Any(None, help="A calculator's `Result`, or None while a field is wrong.")
    headline_text = traitlets.Unicode(help="The bold sentence on show, if there is one.")

    def __init__(self, **options: object) -> None:
        super().__init__(_kind=type(self).__name__, **options)
        self.on_msg(self._received)

    def _received(self, _widget: object, event: Event, _buffers: object) -> None:
        # The reader is answered first, whatever an observer then does.
        with self.hold_trait_notifications():
            self.send({**self.handle(event), "view": event.get("view")})

    def _answered(self, event: Event, reply: Reply) -> None:
        if "seq" not in event and event["type"] in ("set", "press", "file"):
            self.send({"changed": True})  # by Python: each view will ask to be drawn again
        found = _HEADLINE.search(reply["html"])
        with self.hold_trait_notifications():
            self.headline_text = html.unescape(re.sub("<[^>]*>", "", found[1])) if found else ""
            if "_result" in vars(self):
                self.result = self._result

    def handle(self, event: Event) -> Reply:
        raise NotImplementedError
