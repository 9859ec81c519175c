import os
import re
import shutil
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest

from sarkad import SarkadError
from sarkad_book.site.runtime import find_node

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


def _go_without(message):
    """Skip, but never in CI."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(message)


def require(program, how):
    return shutil.which(program) or _go_without(f"{program} is not on PATH: {how}")


def require_node():
    try:
        find_node()
    except SarkadError as error:
        _go_without(error.explain("en"))


def build(out, *arguments):
    require_node()
    command = [sys.executable, "-m", "sarkad_book", "build", out, *arguments]
    run = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    return out


class Static:
    """A built site, from a sub-path of a plain `http.server`.

    `requests` lists the paths asked for. `instead` maps a file's name to a function that answers
    in its place.
    """

    PATH = "/books/sarkad"

    def __init__(self, folder):
        self.folder, self.requests, self.instead = folder, [], {}

    def __enter__(self):
        site = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self):
                site.requests.append(self.path.removeprefix(site.PATH + "/"))
                if not self.path.startswith(site.PATH + "/"):
                    return self.send_error(404)
                self.directory, self.path = str(site.folder), self.path.removeprefix(site.PATH)
                name = self.path.rpartition("/")[2]
                return site.instead.get(name, SimpleHTTPRequestHandler.do_GET)(self)

            def log_message(self, *_details):
                pass

        class Server(ThreadingHTTPServer):
            def handle_error(self, *details):
                if not isinstance(sys.exception(), ConnectionError):  # a tab that closed
                    super().handle_error(*details)

        self.server = Server(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}{self.PATH}"
        threading.Thread(target=self.server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def stop(self):
        self.server.shutdown()
        self.server.server_close()

    def __exit__(self, *_error):
        self.stop()


def answer(content, kind="text/html"):
    """For `Static.instead`."""

    def send(request):
        request.send_response(200)
        request.send_header("Content-Type", kind)
        request.end_headers()
        request.wfile.write(content)

    return send


class Voila:
    """`sarkad serve`, on a free port."""

    def __init__(self, *arguments, cull_after=None):
        self.arguments, self.port = arguments, 0
        self.program = ["-m", "sarkad_book"]
        if cull_after is not None:
            patch = f"from sarkad_book import cli, server; server.CULL_AFTER_SECONDS = {cull_after}"
            self.program = ["-c", f"{patch}; cli.main()"]

    def __enter__(self):
        command = [sys.executable, *self.program, "serve", "--no-browser"]
        command += ["--port", str(self.port), *map(str, self.arguments)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
        self.url, port = re.search(r"(http://\S+:(\d+))/", self.process.stdout.readline()).groups()
        self.port = int(port)
        return self

    def __exit__(self, *_error):
        self.process.terminate()
        self.process.communicate(timeout=60)

    def kernels(self):
        found = []
        for child in psutil.Process(self.process.pid).children():
            try:
                if "ipykernel_launcher" in child.cmdline():
                    found.append(child)
            except psutil.Error:
                continue
        return found
