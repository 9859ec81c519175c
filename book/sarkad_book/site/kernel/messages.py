"""Jupyter's messages, between the page's widget manager and ipywidgets."""

import base64
import json
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from datetime import date
from typing import TYPE_CHECKING, Any

import comm
from comm.base_comm import BaseComm

from sarkad_book import rich
from sarkad_book.site.kernel.running import Notebook, reason

if TYPE_CHECKING:
    from sarkad_book.site.kernel.shell import InteractiveShell, Json, Stream
else:
    from IPython.core.interactiveshell import InteractiveShell, Json, Stream


def _plain(value: Any) -> object:
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date) else list(value)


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
        rich.install(shell)

    def send(
        self, kind: str, content: Json, metadata: Json | None = None, buffers: Sequence[Any] = ()
    ) -> None:
        message = {
            "header": {"msg_type": kind},
            "parent_header": self.shell.request["header"],
            "metadata": metadata or {},
            "content": content,
        }
        self.post(json.dumps(message, default=_plain), [bytes(each) for each in buffers])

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

    def run(self, cells: list[tuple[int, str]], lang: str, environment: Json) -> dict[int, str]:
        """Run a page's cells in place of the last page's. Gives those that cannot be live."""
        from IPython.display import display

        from sarkad_widgets.kit import edition

        os.environ.update(environment)
        self.widget.close_all()
        self.page.close()
        self.page.enter_context(edition.running(lang))
        sys.stdout, sys.stderr = Stream("stdout", self.shell), Stream("stderr", self.shell)
        names = {"__name__": "__main__", "display": display, "get_ipython": lambda: self.shell}
        notebook, request = Notebook(names, display), self.shell.request["header"].get("msg_id")
        for rank, source in cells:
            self.shell.request = {"header": {"msg_id": f"{request}-{rank}", "code": rank}}
            notebook.run(rank, source)
            # An `Output` keeps its errors from the cell.
            for error in self.shell.shown_errors:
                if isinstance(error, ImportError):
                    notebook.failures.setdefault(rank, reason(error))
            self.shell.shown_errors.clear()
        return notebook.frozen(lambda value: isinstance(value, self.widget))
