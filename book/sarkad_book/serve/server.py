"""`sarkad serve`: standalone Voila, with the book's pages in front of its kernels.

A page is sent at once, from the notebook's saved outputs. Its script then asks Voila to render
the notebook's calculator cells, and talks to that kernel (`theme/assets/voila.js`).
"""

import asyncio
import errno
import json
import logging
import os
import re
import shutil
import signal
import threading
import webbrowser
from collections.abc import Sequence
from typing import Any

from jupyter_core.utils import run_sync
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from tornado import ioloop, netutil, web
from tornado.httpserver import HTTPServer
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.utils import get_page_config

from sarkad import SarkadError
from sarkad.core.bounds import MAX_SAVE_BYTES
from sarkad.core.catalogue import Message, _
from sarkad_book.render import pages
from sarkad_book.run.execution import TRANSPORT, OwnKernel, imported
from sarkad_book.run.kernel_client import Client
from sarkad_book.serve import kernels, network, relay
from sarkad_book.serve.access import Access
from sarkad_book.serve.routes import Missing, routes
from sarkad_book.serve.served_book import ServedBook
from sarkad_book.source.book import Book
from sarkad_book.source.cells import Cell, is_calculator, is_code, source
from sarkad_book.source.conditions import applied
from sarkad_book.source.hiding import hides_code, hides_result, published

# A tab that closes says so. These catch the ones that cannot: a crash, a phone out of reach.
CULL_AFTER_SECONDS = 20
CULL_EVERY_SECONDS = 5
# Voila writes this often while a kernel starts, which shows whether its reader is still there.
KEEP_ALIVE_SECONDS = 1
WAKE_EVERY_MS = 500
# The largest saved fight, in base64.
MOST_MESSAGE_BYTES = 2 * MAX_SAVE_BYTES
SET_UP = f"{imported('sarkad_book.run.markdown_outputs')}.install(get_ipython())"
# Of Voila's routes, those for kernels and for its widget front end: no file tree, no sources.
VOILA_ROUTES = ("api/kernels/", "voila/api/shutdown/", "voila/static/", "voila/labextensions/")


class _Extensions(web.RequestHandler):
    """The front-end packages that Voila would load: its widget manager, and any other widget's."""

    def initialize(self, app: Voila) -> None:
        self.app = app

    def get(self) -> None:
        page = get_page_config("/", self.settings, self.app.log, self.app.voila_configuration)
        keys = ("name", "load", "extension")
        self.set_header("Content-Type", "application/json")
        self.finish(json.dumps([{k: e.get(k) for k in keys} for e in page["federated_extensions"]]))


def _for_phones(urls: Sequence[str]) -> list[str]:
    if not urls:
        return [_("This machine is on no network yet, so phones cannot reach it.")]
    lines = [_("On the local network: {url}", url=urls[0])]
    lines += [_("Or else: {url}", url=url) for url in urls[1:]]
    lines += [_("For the players' phones, the table's Players tab has a QR code.")]
    return lines


def _whole(cells: Sequence[Cell]) -> list[str]:
    """What a kernel runs for these code cells: exactly one cell comes ahead of them."""
    code = [source(cell) for cell in cells]
    if not any(map(hides_code, cells)):
        return [SET_UP, *code]
    shown = [not hides_result(cell) for cell in cells if source(cell).strip()]
    curtain = f"{imported('sarkad_book.serve.hidden_widgets')}.Curtain(get_ipython(), {shown})"
    return [f"{SET_UP}; {curtain};", *code, "get_ipython().curtain.drop()"]


class BookServer(Voila):  # type: ignore[misc]
    served: ServedBook
    access: Access
    network: network.Network
    everywhere = False

    def calculators_only(
        self, request: web.RequestHandler, notebook: NotebookNode, cwd: str
    ) -> NotebookNode:
        """The other cells are on the page already, and would cost each reader pandas.

        But stock widgets may use any cell: their page asks for the whole notebook.
        """
        os.environ.update(self.served.book.settings.environment(self.connection_dir))
        features = self.served.book.settings.features
        if request.get_query_argument("whole", None) is not None:
            code = _whole(list(filter(is_code, applied(notebook.cells, features))))
            carry_on = {"tags": ["raises-exception"]}
            notebook.cells = [new_code_cell(text, metadata=carry_on) for text in code]
            return notebook
        drawn = self.served.drawn.get(request.path_args[0].removesuffix(".ipynb") + ".html")
        cells = drawn.cells if drawn else published(notebook.cells, features)
        notebook.cells = [new_code_cell(source(cell)) for cell in cells if is_calculator(cell)]
        return notebook

    def init_settings(self) -> dict[str, Any]:
        return {
            **super().init_settings(),
            "compress_response": True,
            "websocket_max_message_size": MOST_MESSAGE_BYTES,
            "default_handler_class": Missing,
            "contents_manager": kernels.Notebooks(),
            "served": self.served,
            "access": self.access,
            "log_function": lambda handler: None,
            # `Access` has checked the host and the origin before Jupyter's own checks run.
            "allow_remote_access": True,
            "allow_origin_pat": f"(?:{'|'.join(map(re.escape, self.access.origins))})$",
        }

    def init_handlers(self) -> list[Any]:
        voila = {route[0].removeprefix(self.server_url): route for route in super().init_handlers()}
        handlers = {
            path: (kernels.Conversation,) if path.endswith("/channels") else route[1:]
            for path, route in voila.items()
            if path.startswith(VOILA_ROUTES)
        }
        options = next(route[2] for path, route in voila.items() if "voila/render/" in path)
        handlers[r"voila/live/(.+\.ipynb)"] = (kernels.Start, options)
        handlers[r"voila/extensions\.json"] = (_Extensions, {"app": self})
        return [
            *routes(self.server_url, self.access),
            *relay.routes(self.server_url, lambda seen: self.network.roots(seen)),
            *((re.escape(self.server_url) + path, *rest) for path, rest in handlers.items()),
        ]

    def listen(self) -> None:
        bind = network.EVERYWHERE if self.everywhere else self.ip
        try:
            sockets = netutil.bind_sockets(self.port, bind)
        except OSError as error:
            # Not the next free port: the browser keeps fights and rulings by address.
            busy = Message("Port {port} is taken. Choose another with --port.", port=self.port)
            other = Message("Cannot listen on {host}, port {port}.", host=bind, port=self.port)
            raise SarkadError(busy if error.errno == errno.EADDRINUSE else other) from None
        HTTPServer(self.app).add_sockets(sockets)
        host = "localhost" if self.ip in ("0.0.0.0", "::", "") else self.ip
        port = sockets[0].getsockname()[1]
        url = network.url(host, port, self.server_url)
        bound = (each.getsockname()[0] for each in sockets)
        self.network = network.Network(
            bound, port, self.base_url, self.server_url, sorted(self.access.origins)
        )
        self.ioloop = ioloop.IOLoop.current()
        loop = asyncio.get_event_loop()
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: loop.call_soon_threadsafe(loop.stop))
        # On Windows a signal does not wake a loop that is waiting.
        ioloop.PeriodicCallback(lambda: None, WAKE_EVERY_MS).start()
        phones = _for_phones(self.network.local()) if self.network.is_open else []
        print(_("The book is at {url} (Ctrl+C to stop).", url=url), *phones, sep="\n", flush=True)
        if self.open_browser:
            # A daemon, because a browser in the terminal does not return.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        try:
            self.ioloop.start()
        finally:
            self.stop()

    def stop(self) -> None:
        # What is cut short now would only complain. A kernel holds nothing worth waiting for.
        logging.disable()
        run_sync(self.kernel_manager.shutdown_all)(now=True)
        shutil.rmtree(self.connection_dir, ignore_errors=True)


def serve(
    book: Book,
    host: str,
    port: int,
    lang: str,
    open_browser: bool,
    *,
    most_kernels: int,
    base_url: str,
    server_url: str | None,
    origins: Sequence[str],
    everywhere: bool,
) -> None:
    """`base_url` and `server_url` are Voila's, with a slash at each end.

    With `everywhere`, it listens on every interface, and the book still opens at `host`: a
    browser keeps its fights by address.
    """
    jupyter_path = [str(pages.THEME), *filter(None, [os.environ.get("JUPYTER_PATH")])]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(jupyter_path)
    config = Config()
    config.VoilaConfiguration.template = "sarkad"
    config.VoilaConfiguration.allow_template_override = "NO"
    config.VoilaConfiguration.allow_theme_override = "NO"
    config.VoilaConfiguration.kernel_spec_manager_class = OwnKernel
    config.VoilaConfiguration.multi_kernel_manager_class = kernels.Kernels
    config.VoilaConfiguration.http_keep_alive_timeout = KEEP_ALIVE_SECONDS
    config.VoilaExecutor.startup_timeout = kernels.START_SECONDS
    config.Kernels.most = most_kernels
    config.MappingKernelManager.cull_idle_timeout = CULL_AFTER_SECONDS
    config.MappingKernelManager.cull_interval = CULL_EVERY_SECONDS
    config.MappingKernelManager.cull_busy = True
    config.KernelManager.autorestart = False
    config.KernelManager.client_factory = Client
    config.KernelManager.transport = TRANSPORT
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    app = BookServer(config=config, ip=host, port=port, open_browser=open_browser)
    app.base_url, app.server_url = base_url, server_url or base_url
    app.access, app.everywhere = Access(host, app.server_url, origins), everywhere
    for log in (app.log, logging.getLogger("asyncio"), logging.getLogger("traitlets")):
        log.addFilter(kernels.worth_logging)
    app.root_dir = str(book.root)
    app.log_level = logging.ERROR
    # Not `initialize()`, which would read a `voila.py` in whatever folder this is run from.
    app._init_asyncio_patch()
    app.voila_configuration = VoilaConfiguration(parent=app, prelaunch_hook=app.calculators_only)
    app.setup_template_dirs()
    app.served = ServedBook(book, lang)
    try:
        app.start()
    finally:
        app.served.pool.close()
