"""`sarkad serve`: standalone Voila, with the book's pages in front of its kernels.

A page is sent at once, from the notebook's saved outputs. Its script then asks Voila to render
the notebook's calculator cells, and talks to that kernel (`theme/assets/voila.js`).
"""

import errno
import ipaddress
import logging
import os
import signal
import webbrowser
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from tornado import ioloop, netutil, web
from tornado.httpserver import HTTPServer
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration

from sarkad import SarkadError
from sarkad.bounds import MAX_SAVE_BYTES
from sarkad.catalogue import Message, _
from sarkad_book import pages
from sarkad_book.book import Book, is_calculator, source
from sarkad_book.execution import TRANSPORT, OwnKernel
from sarkad_book.routes import Missing, Press, routes

# A tab that closes says so. These catch the ones that cannot: a crash, a phone out of reach.
CULL_AFTER_SECONDS = 20
CULL_EVERY_SECONDS = 5
# The largest saved fight, in base64.
MOST_MESSAGE_BYTES = 2 * MAX_SAVE_BYTES


class BookServer(Voila):  # type: ignore[misc]
    press: Press

    def calculators_only(
        self, request: web.RequestHandler, notebook: NotebookNode, cwd: str
    ) -> NotebookNode:
        """The other cells are on the page already, and would cost each reader pandas."""
        drawn = self.press.drawn.get(request.path_args[0].removesuffix(".ipynb") + ".html")
        cells = drawn.cells if drawn else notebook.cells
        notebook.cells = [new_code_cell(source(cell)) for cell in cells if is_calculator(cell)]
        return notebook

    def init_settings(self) -> dict[str, Any]:
        return {
            **super().init_settings(),
            "compress_response": True,
            "websocket_max_message_size": MOST_MESSAGE_BYTES,
            "default_handler_class": Missing,
            "default_handler_args": {"press": self.press},
            "log_function": lambda handler: None,
            # On loopback, answer to local names only, so that no other site can borrow the port.
            "allow_remote_access": not _is_loopback(self.ip),
            "local_hostnames": ["localhost"],
        }

    def init_handlers(self) -> list[Any]:
        """The book's routes, and of Voila's only those for kernels: no file tree, no sources."""
        voila = {route[0]: route for route in super().init_handlers()}
        kernels = [
            route for url, route in voila.items() if "/kernels/" in url or "/shutdown/" in url
        ]
        _url, renderer, options = next(route for url, route in voila.items() if "/render/" in url)
        notebook = rf"(?:{'|'.join(self.press.book.editions)})/[^/.][^/]*\.ipynb"
        return [*routes(self.press), (rf"/voila/live/({notebook})", renderer, options), *kernels]

    def listen(self) -> None:
        try:
            sockets = netutil.bind_sockets(self.port, self.ip)
        except OSError as error:
            # Not the next free port: the browser keeps fights and rulings by address.
            busy = Message("Port {port} is taken. Choose another with --port.", port=self.port)
            other = Message("Cannot listen on {host}, port {port}.", host=self.ip, port=self.port)
            raise SarkadError(busy if error.errno == errno.EADDRINUSE else other) from None
        HTTPServer(self.app).add_sockets(sockets)
        host = "localhost" if self.ip in ("0.0.0.0", "::", "") else self.ip
        url = f"http://{f'[{host}]' if ':' in host else host}:{sockets[0].getsockname()[1]}/"
        print(_("The book is at {url} (Ctrl+C to stop).", url=url), flush=True)
        self.ioloop = ioloop.IOLoop.current()
        if self.open_browser:
            self.ioloop.run_in_executor(None, webbrowser.open, url)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            self.ioloop.start()
        except KeyboardInterrupt:
            pass
        finally:
            self.stop()


def _is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def serve(book: Book, host: str, port: int, lang: str, open_browser: bool) -> None:
    jupyter_path = [str(pages.THEME), *filter(None, [os.environ.get("JUPYTER_PATH")])]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(jupyter_path)
    config = Config()
    config.VoilaConfiguration.template = "sarkad"
    config.VoilaConfiguration.allow_template_override = "NO"
    config.VoilaConfiguration.allow_theme_override = "NO"
    config.VoilaConfiguration.kernel_spec_manager_class = OwnKernel
    config.MappingKernelManager.cull_idle_timeout = CULL_AFTER_SECONDS
    config.MappingKernelManager.cull_interval = CULL_EVERY_SECONDS
    config.MappingKernelManager.cull_busy = True
    config.KernelManager.autorestart = False
    config.KernelManager.transport = TRANSPORT
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    app = BookServer(config=config, ip=host, port=port, open_browser=open_browser)
    app.press = Press(book, lang)
    app.root_dir = str(book.root)
    app.log_level = logging.ERROR
    # Not `initialize()`, which would read a `voila.py` in whatever folder this is run from.
    app._init_asyncio_patch()
    app.voila_configuration = VoilaConfiguration(parent=app, prelaunch_hook=app.calculators_only)
    app.setup_template_dirs()
    app.start()
