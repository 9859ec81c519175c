"""Running notebooks, to refresh the outputs that the pages are drawn from."""

import os
import re
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from sarkad import Numbers, SarkadError
from sarkad.core.catalogue import Message
from sarkad.core.errors import at
from sarkad.files.numbers import book_numbers
from sarkad_book.book import Chapter
from sarkad_book.live import keep_results
from sarkad_widgets import house

CELL_SECONDS = 300
# Private socket files: a TCP port that was free can be taken before its kernel binds it.
# Outside Linux their paths are too long, or unsupported.
TRANSPORT = "ipc" if sys.platform == "linux" else "tcp"
LONGEST_SOCKET_FOLDER = 90


class OwnKernel(KernelSpecManager):
    """Knows this interpreter alone: a `python3` kernel installed elsewhere may lack `sarkad`."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


class _Client(NotebookClient):
    """Notes the cells whose output an `Output` widget catches."""

    capturing: frozenset[int] = frozenset()

    def output(self, outs: Any, msg: Any, display_id: str | None, cell_index: int) -> Any:
        if self.output_hook_stack[msg["parent_header"].get("msg_id")]:
            self.capturing |= {cell_index}
        return super().output(outs, msg, display_id, cell_index)


@contextmanager
def _kernel(client: NotebookClient, numbers: Numbers) -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        manager = client.create_kernel_manager()
        manager.kernel_spec_manager = OwnKernel()
        if TRANSPORT == "ipc" and len(folder.encode()) <= LONGEST_SOCKET_FOLDER:
            manager.transport, manager.ip = "ipc", f"{folder}/kernel"
        with client.setup_kernel(cleanup_kc=True, env=os.environ | house.environment(numbers)):
            yield


def execute(chapter: Chapter, numbers: Numbers | None = None) -> nbformat.NotebookNode:
    """The notebook with fresh outputs, under `numbers` or its book's. An error names its cell."""
    chapter.cells  # noqa: B018 (refuses a file that is not a notebook)
    notebook: nbformat.NotebookNode = nbformat.read(chapter.path, as_version=4)
    client = _Client(
        notebook,
        timeout=CELL_SECONDS,
        kernel_name="python3",
        record_timing=False,
        resources={"metadata": {"path": str(chapter.path.parent)}},
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
    )
    with _kernel(client, numbers or book_numbers(chapter.path.parent.parent)):
        count = 0
        for index, cell in enumerate(notebook.cells):
            count += cell.cell_type == "code"
            try:
                client.execute_cell(cell, index, execution_count=count)
            except (CellTimeoutError, DeadKernelError):
                with at(chapter.place(index + 1)):
                    raise SarkadError(Message("this cell never finished.")) from None
            except CellExecutionError as error:
                with at(chapter.place(index + 1)):
                    raise SarkadError(_failure(error)) from None
    keep_results(notebook.cells, client.widget_state, client.capturing)
    return notebook


def _failure(error: CellExecutionError) -> str:
    traceback = re.sub(r"\x1b\[[\d;]*m", "", error.traceback)
    line = re.search(r"^-+> *\d+ (.*)", traceback, re.MULTILINE)
    cause = f"{error.ename}: {error.evalue}" if error.evalue else error.ename
    return f"{cause}\n    {line[1].strip()}" if line else cause


def refresh(paths: Iterable[Path]) -> None:
    """Where release 1.0 had it."""
    import_module("sarkad_book.refresh").refresh(paths)
