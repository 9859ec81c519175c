"""As much of IPython's shell as `display` and ipywidgets ask for.

It takes the place of `IPython.core.interactiveshell`, which would bring megabytes of terminal,
completion and history with it. IPython's display functions and formatters are the real ones.
"""

import io
import sys
from collections.abc import Callable
from functools import cached_property
from types import SimpleNamespace
from typing import Any, ClassVar

Json = dict[str, Any]


class Stream(io.TextIOBase):
    def __init__(self, name: str, shell: "InteractiveShell") -> None:
        self.name, self.shell = name, shell

    def write(self, text: str) -> int:
        if text:
            self.shell.send("stream", {"name": self.name, "text": text})
        return len(text)


class InteractiveShell:
    """It is also its own kernel and display publisher."""

    _instance: ClassVar["InteractiveShell"]
    events = SimpleNamespace(trigger=lambda *_event: None)

    def __init__(self, send: Callable[..., None]) -> None:
        InteractiveShell._instance = self.kernel = self.display_pub = self
        self.send = send
        self.request: Json = {"header": {}}
        self.shown_errors: list[object] = []

    @classmethod
    def instance(cls) -> "InteractiveShell":
        return cls._instance

    @classmethod
    def initialized(cls) -> bool:
        return True

    @cached_property
    def display_formatter(self) -> Any:
        from IPython.core.formatters import DisplayFormatter  # it imports this module

        return DisplayFormatter()

    def get_parent(self) -> Json:
        return self.request

    def publish(
        self, data: Json, metadata: Json | None = None, *, update: bool = False, **more: Any
    ) -> None:
        content = {"data": data, "metadata": metadata or {}, "transient": more.get("transient")}
        self.send("update_display_data" if update else "display_data", content)

    def clear_output(self, wait: bool = False) -> None:
        self.send("clear_output", {"wait": wait})

    def showtraceback(self, details: Any = None, **_options: object) -> None:
        error = (details or sys.exc_info())[1]
        self.shown_errors.append(error)
        self.send("error", {"ename": type(error).__name__, "evalue": str(error), "traceback": []})

    def run_line_magic(self, *_magic: str) -> None:
        """`%matplotlib` and its like set up a notebook, and a page has nothing to set up."""
