"""Drawing chapters in processes of their own: a notebook's code can hang, and must be killable."""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
from contextlib import suppress

from sarkad import SarkadError, speaking
from sarkad.core.catalogue import Message
from sarkad.core.errors import at
from sarkad_book.render import pages
from sarkad_book.run.mistakes import show_in
from sarkad_book.source.book import Book
from sarkad_book.source.cells import Cell
from sarkad_book.source.chapter import Chapter
from sarkad_book.source.freshness import is_stale
from sarkad_book.source.hiding import hides_code, published

DRAW_SECONDS = 120
MOST_RENDERERS = 4

Drawing = tuple[list[Cell], str]


class _Renderer:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def draw(self, *order: object) -> Drawing | str:
        assert self.process.stdin and self.process.stdout
        pickle.dump((sys.path, *order), self.process.stdin)
        self.process.stdin.flush()
        answer: Drawing | str = pickle.load(self.process.stdout)
        return answer

    def dismiss(self) -> None:
        self.process.kill()
        self.process.wait()


class RenderPool:
    """Keeps one process ready, and starts more while that one is busy."""

    def __init__(self) -> None:
        self.idle = [_Renderer()]
        self.busy: set[_Renderer] = set()
        self.places = asyncio.Semaphore(MOST_RENDERERS)

    async def draw(self, book: Book, chapter: Chapter, cells: list[Cell] | None) -> Drawing:
        """`cells` are those of an earlier drawing, if their results still hold."""
        async with self.places:
            self.idle = [each for each in self.idle if each.process.poll() is None]
            worker = self.idle.pop() if self.idle else _Renderer()
            self.busy.add(worker)
            try:
                async with asyncio.timeout(DRAW_SECONDS):
                    answer = await asyncio.to_thread(worker.draw, book, chapter, cells)
                if not self.idle:
                    self.idle.append(worker)
            except (OSError, EOFError, pickle.UnpicklingError):  # out of time, or it crashed
                with at(f"{chapter.lang}/{chapter.path.name}"):
                    raise SarkadError(Message("this notebook never finished.")) from None
            finally:
                self.busy.remove(worker)
                if worker not in self.idle:
                    worker.dismiss()
        if isinstance(answer, str):
            raise SarkadError(answer)
        return answer

    def close(self) -> None:
        for worker in (*self.idle, *self.busy):
            worker.dismiss()


def _unsaid(error: SarkadError) -> SarkadError:
    """For the page of a hidden cell, which the error would quote."""
    told = SarkadError(Message("this hidden cell failed. The server's terminal says why."))
    told.places = error.places
    return told


def _draw(book: Book, chapter: Chapter, cells: list[Cell] | None = None) -> Drawing | str:
    """The chapter's cells and its article, or why there are none. A cell's mistake is its own."""
    with speaking(chapter.lang):
        try:
            if cells or not is_stale(chapter, book.settings):
                cells = cells or chapter.cells
                with suppress(SarkadError):  # a run will say which cell is at fault
                    return cells, pages.article(book, chapter, cells).decode()
            from sarkad_book.run.execution import run  # slow to import, and seldom needed

            notebook, mistakes = run(chapter, book.settings)
            cells = published(notebook.cells, chapter.features)
            for index, error in mistakes:
                print(error, file=sys.stderr, flush=True)
                show_in(cells[index], _unsaid(error) if hides_code(cells[index]) else error)
            return cells, pages.article(book, chapter, cells).decode()
        except SarkadError as error:
            return str(error)


def _work() -> None:
    # Ctrl+C is for the server, which ends this process. A cell must not touch the two pipes.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    with suppress(EOFError, BrokenPipeError):
        while True:
            sys.path[:], *order = pickle.load(orders)
            pickle.dump(_draw(*order), answers)
            answers.flush()


if __name__ == "__main__":
    _work()
