"""Running notebooks, to refresh the outputs that the pages are drawn from."""

import ast
import json
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count, pairwise
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from sarkad import SarkadError
from sarkad.core.catalogue import Message
from sarkad.core.mistakes import refuse
from sarkad_book.run.kernel_client import Client
from sarkad_book.run.mistakes import Worded
from sarkad_book.source import freshness, values
from sarkad_book.source.cells import Cell, is_code, tags
from sarkad_book.source.chapter import Chapter
from sarkad_book.source.conditions import holds
from sarkad_book.source.widget_cells import CATCHES, add_tag, keep_results
from sarkad_widgets.settings import Settings

CELL_SECONDS = 300
# Private socket files: a TCP port that was free can be taken before its kernel binds it.
# Outside Linux their paths are too long, or unsupported.
TRANSPORT = "ipc" if sys.platform == "linux" else "tcp"
LONGEST_SOCKET_FOLDER = 90


def imported(module: str) -> str:
    """An expression for that module, which leaves no name in the kernel that runs it."""
    return f"__import__('importlib').import_module({module!r})"


class OwnKernel(KernelSpecManager):
    """Knows this interpreter alone: a `python3` kernel installed elsewhere may lack `sarkad`."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


class _Client(NotebookClient):
    """Notes the cells whose output an `Output` widget catches."""

    capturing: frozenset[int] = frozenset()
    on_cell_error: Any

    def output(self, outs: Any, msg: Any, display_id: str | None, cell_index: int) -> Any:
        if catchers := self.output_hook_stack[msg["parent_header"].get("msg_id")]:
            self.capturing |= {cell_index}
            if msg["msg_type"] == "error":
                self._caught(self.nb.cells[cell_index], catchers[-1].comm_id, msg["content"])
        return super().output(outs, msg, display_id, cell_index)

    def _caught(self, cell: Cell, output_id: str, error: dict[str, str]) -> None:
        """The author chose to catch it, unless `interact` did or an example no longer holds."""
        by_interact = any(
            "widget-interact" in model.get("_dom_classes", ())
            and f"IPY_MODEL_{output_id}" in model.get("children", ())
            for model in self.widget_state.values()
        )
        if by_interact or ("example" in tags(cell) and error["ename"] == "AssertionError"):
            self.on_cell_error(cell=cell)
        else:
            add_tag(cell, CATCHES)


@contextmanager
def _kernel(client: NotebookClient, settings: Settings) -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        manager = client.create_kernel_manager()
        manager.kernel_spec_manager, manager.client_factory = OwnKernel(), Client
        if TRANSPORT == "ipc" and len(folder.encode()) <= LONGEST_SOCKET_FOLDER:
            manager.transport, manager.ip = "ipc", f"{folder}/kernel"
        with client.setup_kernel(cleanup_kc=True, env=os.environ | settings.environment(folder)):
            yield


def _groups(cells: Sequence[Cell]) -> list[list[int]]:
    """Each cell's index alone, but an example's prose with the code below that it tells of."""
    groups = [[0]] if cells else []
    for index, (above, cell) in enumerate(pairwise(cells), 1):
        in_example = "example" in tags(above) and "example" in tags(cell)
        if not (in_example and (is_code(cell) or not is_code(above))):
            groups.append([])
        groups[-1].append(index)
    return groups


class _Run:
    """One notebook from top to bottom, carrying on past its mistakes."""

    def __init__(self, chapter: Chapter, client: _Client) -> None:
        self.chapter, self.client, self.cells = chapter, client, client.nb.cells
        self.mistakes: list[tuple[int, SarkadError]] = []
        self.failed = False
        client.on_cell_error = self._fail

    def _fail(self, cell: Cell, **_details: object) -> None:
        self.failed = "raises-exception" not in tags(cell)

    def _note(self, index: int, cause: object) -> None:
        error = SarkadError(cause)
        error.places.append(self.chapter.place(index + 1))
        self.mistakes.append((index, error))

    def _ask(self, call: str, index: int) -> Any:
        """A function of `in_kernel`, in the kernel. It leaves no name and no output there."""
        assert self.client.kc
        asked = f"{imported('json')}.dumps({imported('sarkad_book.run.in_kernel')}.{call})"
        request = self.client.kc.execute("", silent=True, user_expressions={"answer": asked})
        reply = self.client.wait_for_reply(request, self.cells[index])
        assert reply
        answer = reply["content"]["user_expressions"]["answer"]
        if answer["status"] != "ok":
            raise DeadKernelError(answer["evalue"])
        return json.loads(ast.literal_eval(answer["data"]["text/plain"]))

    def _fill(self, index: int, known: bool) -> None:
        cell = self.cells[index]
        if asked := values.expressions(cell.source):
            answers = self._ask(f"evaluate({asked!r})", index) if known else ["?"] * len(asked)
            for answer in (answer for answer in answers if isinstance(answer, dict)):
                self._note(index, Worded(answer))
            texts = (answer if isinstance(answer, str) else "?" for answer in answers)
            cell.source = values.filled(cell.source, texts)

    def play(self) -> None:
        counts, alive = count(1), True
        for cell in self.cells:
            if cell.cell_type == "code":
                cell.outputs = []
        if self.cells:
            self._ask("prepare()", 0)
        for group in _groups(self.cells):
            sound = True
            for index in sorted(group, key=lambda index: self.cells[index].cell_type != "code"):
                cell, self.failed = self.cells[index], False
                try:
                    if cell.cell_type == "markdown":
                        self._fill(index, known=alive and sound)
                    elif cell.cell_type == "code" and alive:
                        self.client.execute_cell(cell, index, execution_count=next(counts))
                    if self.failed:
                        sound = False
                        self._note(index, Worded(self._ask("last_mistake()", index)))
                except (CellTimeoutError, DeadKernelError):
                    alive = False
                    self._note(index, Message("this cell never finished."))


def run(chapter: Chapter, settings: Settings) -> tuple[NotebookNode, list[tuple[int, SarkadError]]]:
    """The notebook with fresh outputs and values, and its mistakes with their cell's index."""
    chapter.cells  # noqa: B018 (refuses a file that is not a notebook)
    notebook: NotebookNode = nbformat.read(chapter.path, as_version=4)
    # A cell that this book leaves out is not run, and keeps what it has saved.
    written, blank = notebook.cells, nbformat.v4.new_raw_cell()
    notebook.cells = [cell if holds(cell, settings.features) else blank for cell in written]
    client = _Client(
        notebook,
        timeout=CELL_SECONDS,
        kernel_name="python3",
        record_timing=False,
        allow_errors=True,
        resources={"metadata": {"path": str(chapter.path.parent)}},
        extra_arguments=["--IPKernelApp.log_level=CRITICAL"],
    )
    played = _Run(chapter, client)
    # What is saved keeps all its links: a page drops those that its book cannot follow.
    with _kernel(client, replace(settings, left_out=())):
        played.play()
    keep_results(notebook.cells, client.widget_state, client.capturing)
    notebook.cells = written
    notebook.metadata.pop(freshness.STAMP, None)
    if stamp := freshness.stamp(notebook.cells, settings):
        notebook.metadata[freshness.STAMP] = stamp
    return notebook, sorted(played.mistakes, key=lambda mistake: mistake[0])


def execute(chapter: Chapter, settings: Settings) -> NotebookNode:
    """The notebook with fresh outputs and values. The error names every failed cell."""
    notebook, mistakes = run(chapter, settings)
    refuse([error for _index, error in mistakes])
    return notebook
