"""`sarkad serve`: standalone Voila, with the book's pages in front of its kernels.

A page is sent at once, from the notebook's saved outputs. Its script then asks Voila to render
the notebook's calculator cells, and talks to that kernel (`theme/assets/voila.js`).
"""

import errno
import ipaddress
import logging
import mimetypes
import os
import signal
import sys
import webbrowser
from typing import Any

from nbformat import NotebookNode
from tornado import ioloop, netutil, web
from tornado.httpserver import HTTPServer
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration

from sarkad import SarkadError, speaking
from sarkad.bounds import MAX_SAVE_BYTES
from sarkad.catalogue import Message, _
from sarkad_book import pages
from sarkad_book.book import HOME, Book, is_calculator
from sarkad_book.execution import OwnKernel

# A tab that closes says so. These catch the ones that cannot: a crash, a phone out of reach.
CULL_AFTER_SECONDS = 20
CULL_EVERY_SECONDS = 5
# The largest saved fight, in base64.
MOST_MESSAGE_BYTES = 2 * MAX_SAVE_BYTES


class _BookHandler(web.RequestHandler):
    def initialize(self, app: "BookServer") -> None:
        self.app = app

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        error = kwargs.get("exc_info", (None, None))[1]
        with speaking(self.app.lang):
            message = _("There is no such page.")
            if status_code != 404:
                message = str(error) if isinstance(error, SarkadError) else _("This page failed.")
        self.finish(pages.render_error(self.app.lang, message, home="/"))


class _Page(_BookHandler):
    def get(self, lang: str, slug: str | None) -> None:
        self.xsrf_token  # noqa: B018 (sets the cookie that the shutdown beacon needs)
        self.set_header("Cache-Control", "no-cache")
        self.finish(self.app.page(lang, slug or HOME))


class _Asset(_BookHandler):
    def get(self, name: str) -> None:
        if not (content := pages.assets().get(name)):
            raise web.HTTPError(404)
        kind = "text/javascript" if name.endswith(".js") else mimetypes.guess_type(name)[0]
        self.set_header("Content-Type", kind or "application/octet-stream")
        self.set_header("Cache-Control", "no-cache")
        self.finish(content)


class _Missing(_BookHandler):
    def prepare(self) -> None:
        raise web.HTTPError(404)


def _calculators_only(
    request: web.RequestHandler, notebook: NotebookNode, cwd: str
) -> NotebookNode:
    """The other cells are on the page already, and would cost each reader an import of pandas."""
    notebook.cells = [cell for cell in notebook.cells if is_calculator(cell)]
    return notebook


class BookServer(Voila):  # type: ignore[misc]
    book: Book
    lang: str

    def page(self, lang: str, slug: str) -> str:
        if not (chapter := self.book.chapter(lang, slug)):
            raise web.HTTPError(404)
        files = [*(self.book.root / lang).glob("*.ipynb"), *self.book.root.glob("*.toml")]
        stamp = [path.stat().st_mtime_ns for path in files]
        if self._pages.get((lang, slug), ([], ""))[0] != stamp:
            self._pages[lang, slug] = stamp, pages.render(self.book, chapter, "voila")
        return self._pages[lang, slug][1]

    def init_settings(self) -> dict[str, Any]:
        self._pages: dict[tuple[str, str], tuple[list[int], str]] = {}
        return {
            **super().init_settings(),
            "compress_response": True,
            "websocket_max_message_size": MOST_MESSAGE_BYTES,
            "default_handler_class": _Missing,
            "default_handler_args": {"app": self},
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
        notebook = rf"(?:{'|'.join(self.book.editions)})/[^/.][^/]*\.ipynb"
        return [
            ("/", web.RedirectHandler, {"url": f"/{self.lang}/{HOME}.html", "permanent": False}),
            (r"/(\w\w)/(?:([^/]+)\.html)?", _Page, {"app": self}),
            (r"/assets/([^/]+)", _Asset, {"app": self}),
            (r"/voila/render/(\w\w/[^/]+)\.ipynb", web.RedirectHandler, {"url": "/{0}.html"}),
            (rf"/voila/live/({notebook})", renderer, options),
            *kernels,
        ]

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
    config.VoilaConfiguration.prelaunch_hook = _calculators_only
    config.VoilaConfiguration.kernel_spec_manager_class = OwnKernel
    config.MappingKernelManager.cull_idle_timeout = CULL_AFTER_SECONDS
    config.MappingKernelManager.cull_interval = CULL_EVERY_SECONDS
    config.MappingKernelManager.cull_busy = True
    config.KernelManager.autorestart = False
    if sys.platform == "linux":
        # Private socket files, not TCP ports. Elsewhere their paths are too long, or unsupported.
        config.KernelManager.transport = "ipc"
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    app = BookServer(config=config, ip=host, port=port, open_browser=open_browser)
    app.book, app.lang = book, lang if lang in book.editions else book.editions[0]
    app.root_dir = str(book.root)
    app.log_level = logging.ERROR
    # Not `initialize()`, which would read a `voila.py` in whatever folder this is run from.
    app._init_asyncio_patch()
    app.voila_configuration = VoilaConfiguration(parent=app)
    app.setup_template_dirs()
    app.start()
