"""The life of a page's kernel: how many there are, when one is ready, and when it is dead."""

import asyncio
import json
import logging
from contextlib import aclosing, suppress
from typing import Any, cast

import nbformat
from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from tornado import web
from tornado.iostream import StreamClosedError
from tornado.websocket import WebSocketClosedError
from traitlets import Integer
from voila.tornado.handler import TornadoVoilaHandler

from sarkad import speaking
from sarkad.core.catalogue import _

START_SECONDS = 300
HEARTBEAT = "alive?"
ALIVE = json.dumps({"header": {"msg_type": "alive"}, "content": {}})


class Full(web.HTTPError):
    pass


class Notebooks:
    """In place of Voila's file manager, which knows one folder: a chapter may be inherited."""

    def get(self, path: str) -> dict[str, object]:
        return {"type": "notebook", "content": nbformat.read(path, as_version=4)}


class Kernels(AsyncMappingKernelManager):
    most = Integer(config=True)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self.awaited: dict[asyncio.Task[Any] | None, str] = {}

    def cwd_for_path(self, path: str, **_options: Any) -> str:
        return path

    def check_room(self) -> None:
        if len({*self.list_kernel_ids(), *self._pending_kernels}) >= self.most:
            raise Full(503)

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        self.check_room()
        kernel_id = self.awaited[asyncio.current_task()] = self.new_kernel_id()
        return await super().start_kernel(kernel_id=kernel_id, **options)

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        """A kernel that is starting is silent, but a page is waiting for it."""
        if kernel_id in self and kernel_id not in self.awaited.values():
            await super().cull_kernel_if_idle(kernel_id)  # type: ignore[no-untyped-call]

    async def is_running(self, kernel_id: str) -> bool:
        return kernel_id in self and await ensure_async(self.get_kernel(kernel_id).is_alive())


class Start(TornadoVoilaHandler):  # type: ignore[misc]
    """Voila's renderer, which by itself waits for ever on a kernel that died while starting."""

    async def get(self, path: str) -> None:
        lang, _slash, slug = path.removesuffix(".ipynb").partition("/")
        if not (chapter := self.settings["served"].book.chapter(lang, slug)):
            raise web.HTTPError(404)
        kernels, task, ready = self.kernel_manager, asyncio.current_task(), False
        try:
            kernels.check_room()
            self.set_header("X-Accel-Buffering", "no")
            with suppress(StreamClosedError, TimeoutError):
                async with asyncio.timeout(START_SECONDS):
                    ready = await self._relay(str(chapter.path))
            if not ready:
                self.request.connection.close()
        except Full:
            self._refuse(lang)
        finally:
            kernel_id = kernels.awaited.pop(task, None)
            if kernel_id in kernels and not ready:
                await kernels.shutdown_kernel(kernel_id, now=True)

    async def _relay(self, path: str) -> bool:
        kernels = self.kernel_manager
        async with aclosing(self.get_generator(path=path)) as pieces:
            async for html in pieces:
                if not await kernels.is_running(kernels.awaited[asyncio.current_task()]):
                    return False
                self.write(html)
                await self.flush()
        return True

    def _refuse(self, lang: str) -> None:
        self.set_status(503)
        self.set_header("Retry-After", "5")
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        with speaking(lang):
            self.finish(
                _(
                    "This server has too many pages open: its limit is {most} (--max-kernels). "
                    "Close one, then try again.",
                    most=self.kernel_manager.most,
                )
            )


class Conversation(KernelWebsocketHandler):
    """A page's socket. Not Voila's, which never ends reading a frame that carries bytes."""

    def select_subprotocol(self, subprotocols: list[str]) -> None:
        """The pages speak JSON, and use a binary frame only for a widget's bytes."""

    def write_message(self, message: Any, binary: bool = False) -> Any:
        # The kernel echoes each cell's source, which its author may have hidden.
        if binary or json.loads(message)["header"]["msg_type"] != "execute_input":
            return super().write_message(message, binary)
        return None

    async def on_message(self, message: str | bytes) -> None:
        """Answers the page's heartbeat for the kernel, which cannot while it is busy."""
        if message != HEARTBEAT:
            super().on_message(message)  # type: ignore[no-untyped-call]
        elif await cast(Kernels, self.kernel_manager).is_running(self.kernel_id):
            with suppress(WebSocketClosedError):
                self.write_message(ALIVE)
        else:
            self.close()


def worth_logging(record: logging.LogRecord) -> bool:
    """Not Voila's complaints about a kernel that was shut down because its reader left."""
    error = record.exc_info[1] if record.exc_info else None
    return "Kernel died" not in f"{record.getMessage()} {error}"
