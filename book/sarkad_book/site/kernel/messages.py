"""Jupyter's messages, between the page's widget manager and ipywidgets."""

import base64
import json
import math
import sys
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import ExitStack
from datetime import date
from numbers import Number
from typing import TYPE_CHECKING, Any

import comm
from comm.base_comm import BaseComm

from sarkad_book.run import markdown_outputs
from sarkad_book.site.kernel.running import Notebook

if TYPE_CHECKING:
    from sarkad_book.site.kernel.shell import InteractiveShell, Json, Stream
else:
    from IPython.core.interactiveshell import InteractiveShell, Json, Stream


def _plain(value: Any) -> object:
    """For JSON, which has no infinity: like Jupyter's kernel, this one sends `"inf"`."""
    if isinstance(value, float):
        return value if math.isfinite(value) else repr(value)
    if isinstance(value, str | int | None):
        return value
    if isinstance(value, Number):
        return _plain(float(value))  # type: ignore[arg-type]
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date) else list(map(_plain, value))


class Kernel:
    """`post` takes a message in JSON, and its buffers."""

    def __init__(self, post: Callable[[str, list[bytes]], None]) -> None:
        self.post = post
        self.page = ExitStack()
        shell = self.shell = InteractiveShell(self.send)

        class Comm(BaseComm):
            def publish_msg(
                self,
                msg_type: str,
                data: Any = None,
                metadata: Any = None,
                buffers: Any = None,
                **keys: Any,
            ) -> None:
                content = {"comm_id": self.comm_id, "data": data or {}, **keys}
                shell.send(msg_type, content, metadata, buffers or ())

        comm.create_comm = Comm
        # Before the panels, which are widgets only where ipywidgets is loaded.
        import ipywidgets

        self.widget = ipywidgets.Widget
        markdown_outputs.install(shell)

    def send(
        self, kind: str, content: Json, metadata: Json | None = None, buffers: Sequence[Any] = ()
    ) -> None:
        message = {
            "header": {"msg_type": kind},
            "parent_header": self.shell.request["header"],
            "metadata": metadata or {},
            "content": content,
        }
        self.post(json.dumps(_plain(message)), [bytes(each) for each in buffers])

    def handle(self, text: str, buffers: Sequence[Any] = ()) -> None:
        request = json.loads(text) | {"buffers": [each.to_memoryview() for each in buffers]}
        self.shell.request, self.shell.shown_errors = request, []
        kind = request["header"]["msg_type"]
        self.send("status", {"execution_state": "busy"})
        if kind == "run_request":
            self.run(**request["content"])
            self.shell.request = request
            self.send("run_reply", {})
        else:
            getattr(comm.get_comm_manager(), kind)(None, None, request)
        self.send("status", {"execution_state": "idle"})

    def run(
        self,
        cells: list[tuple[int, str]],
        lang: str,
        hidden: Iterable[tuple[int, int]] = (),
        catching: Collection[int] | None = None,
    ) -> dict[int, str]:
        """Run a page's cells in place of the last page's. Gives those that cannot be live.

        The build's trial also gives the rank and the number of each `hidden` cell, and the ranks
        of those `catching` an error under Jupyter too.
        """
        from IPython.display import display

        from sarkad_widgets.kit import edition

        self.widget.close_all()
        self.page.close()
        self.page.enter_context(edition.running(lang))
        sys.stdout, sys.stderr = Stream("stdout", self.shell), Stream("stderr", self.shell)
        names = {"__name__": "__main__", "display": display, "get_ipython": lambda: self.shell}
        notebook = Notebook(names, display, self.widget, self.shell.shown_errors)
        request, numbers = self.shell.request["header"].get("msg_id"), dict(hidden)
        for rank, source in cells:
            self.shell.request = {"header": {"msg_id": f"{request}-{rank}", "code": rank}}
            if rank in numbers:
                notebook.leave_out(rank, source, cause=str(numbers[rank]))
            else:
                notebook.run(rank, source, catches=catching is None or rank in catching)
        return notebook.frozen()
