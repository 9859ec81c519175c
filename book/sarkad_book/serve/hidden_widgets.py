"""In a served page's kernel: hidden cells run, and nothing that only they show is sent.

A page asks its kernel for the state of every open widget. So once the notebook has run, the widgets
that no published cell shows are closed. Each opens again if a callback puts it on the page.
"""

import re
from collections.abc import Iterable
from typing import Any

from ipywidgets.widgets import widget as widgets

_ID = re.compile(r"[0-9a-f]{32}")


def _ids(content: object) -> list[str]:
    return _ID.findall(repr(content))


class Curtain:
    """`shown` says, of each cell that is about to run, whether its result is published."""

    def __init__(self, shell: Any, shown: Iterable[bool]) -> None:
        self.coming, self.showing = iter(shown), False
        self.displayed: list[str] = []
        self.closed: dict[str, Any] = {}
        self.opening = 0
        self.pass_on, shell.kernel.session.send = shell.kernel.session.send, self._send
        shell.curtain = self

    def _send(self, stream: Any, message: Any, content: Any = None, *rest: Any, **more: Any) -> Any:
        is_whole = isinstance(message, dict)
        kind = message["header"]["msg_type"] if is_whole else message
        said = message["content"] if is_whole else content
        if kind == "execute_input":
            self.showing = next(self.coming, False)
        elif kind in ("display_data", "execute_result", "update_display_data") and self.showing:
            self.displayed += _ids(said)
        # A traceback and a warning quote the code, and a page shows neither.
        elif kind == "error":
            said["traceback"] = []
        elif kind == "stream" and said["name"] == "stderr":
            said["text"] = ""
        elif kind == "comm_msg" and said["comm_id"] in self.closed:
            return None
        if self.closed:
            self._open(_ids(said))
        return self.pass_on(stream, message, content, *rest, **more)

    def _open(self, ids: Iterable[str]) -> None:
        """Opening a widget sends its state, which opens in turn those that it names."""
        for id_ in ids:
            if widget := self.closed.pop(id_, None):
                self.opening += 1
                widget.comm = None
                widget.open()
                self.opening -= 1
                if not self.opening:  # a widget has no id while it opens
                    self._open_links()

    def _open_links(self) -> None:
        """A `jslink` is a widget that nothing shows."""
        for id_, link in list(self.closed.items()):
            is_link = link._model_name in ("LinkModel", "DirectionalLinkModel")
            if is_link and not {link.source[0].model_id, link.target[0].model_id} & {*self.closed}:
                self._open([id_])

    def drop(self) -> None:
        """After the last cell."""
        closed = dict(widgets._instances)
        widgets._instances.clear()
        for widget in closed.values():
            widget.comm.close()  # `widget.close()` would lose the id by which others name it
        self.closed = closed
        self._open(self.displayed)
