import os
import re
import select
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from socketserver import StreamRequestHandler, ThreadingTCPServer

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


def sarkad(*arguments):
    """Run the command line, which must succeed. Gives its warnings."""
    command = [sys.executable, "-m", "sarkad_book", *map(str, arguments)]
    run = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    return run.stderr


def build(out, *arguments):
    require_node()
    sarkad("build", out, *arguments)
    return out


class Static:
    """A built site, from a sub-path of a plain `http.server`.

    `requests` lists the paths asked for. `instead` maps a file's name to a function that answers
    in its place. While it is `away`, it answers nothing.
    """

    PATH = "/books/sarkad"

    def __init__(self, folder):
        self.folder, self.requests, self.instead, self.away = folder, [], {}, False

    def __enter__(self):
        site = self

        class Handler(SimpleHTTPRequestHandler):
            def handle(self):
                if not site.away:
                    super().handle()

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


class Gate:
    """Holds requests back until it is opened. For `Static.instead`, or a `Proxy`'s `gate`."""

    def __init__(self):
        self.reached, self.opened = threading.Event(), threading.Event()
        self.open, self.close = self.opened.set, self.opened.clear

    def wait(self):
        self.reached.set()
        self.opened.wait(300)

    def __call__(self, request):
        self.wait()
        SimpleHTTPRequestHandler.do_GET(request)


def hang_up(request):
    """For `Static.instead`: what a browser meets with no network."""
    request.close_connection = True


class Proxy:
    """A reverse proxy to the port `target`. Like nginx by default, it rewrites `Host`.

    `strip` is a path that it takes off each request. `requests` lists the paths asked for.
    One with a `gate` holds back the requests for a kernel, and leaves `Host` alone.
    """

    def __init__(self, strip="", websockets=True, gate=None):
        self.gate = gate
        self.strip, self.websockets, self.requests, self.target = strip, websockets, [], None

    def __enter__(self):
        proxy = self

        class Handler(StreamRequestHandler):
            rbufsize = 0

            def handle(self):
                head = b""
                while (line := self.rfile.readline()).strip():
                    head += line
                if head:
                    with suppress(OSError):
                        proxy.relay(head.decode(), self.connection)

        self.server = ThreadingTCPServer(("127.0.0.1", 0), Handler)
        self.server.daemon_threads = True
        self.origin = f"http://127.0.0.1:{self.server.server_address[1]}"
        threading.Thread(target=self.server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def relay(self, head, reader):
        self.requests.append(head.split()[1])
        if self.gate and "/voila/live/" in head.split()[1]:
            self.gate.wait()
        head = head.replace(f" {self.strip}/", " /", 1)
        if not self.gate:
            head = re.sub(r"Host: \S+", f"Host: 127.0.0.1:{self.target}", head)
        if not (self.websockets and "Upgrade: websocket" in head):
            head = re.sub(r"(Connection|Upgrade): .*\n", "", head) + "Connection: close\r\n"
        with socket.create_connection(("127.0.0.1", self.target)) as server:
            server.sendall(f"{head}\r\n".encode())
            while True:
                for end in select.select([reader, server], [], [])[0]:
                    if not (data := end.recv(65536)):
                        return
                    (server if end is reader else reader).sendall(data)

    def __exit__(self, *_error):
        self.server.shutdown()
        self.server.server_close()


class Voila:
    """`sarkad serve`, on a free port."""

    def __init__(self, *arguments, cull_after=None, patch="", **process):
        """`patch` is Python that the server runs first; `process` goes to `Popen`."""
        self.arguments, self.port, self.options = arguments, 0, process
        self.program = ["-m", "sarkad_book"]
        if cull_after is not None:
            patch += f"\nserver.CULL_AFTER_SECONDS = {cull_after}"
        if patch:
            modules = "from sarkad_book.commands import cli\n"
            modules += "from sarkad_book.serve import kernels, render_pool, routes, server"
            self.program = ["-c", f"{modules}\n{patch}\nraise SystemExit(cli.main())"]

    def __enter__(self):
        command = [sys.executable, *self.program, "serve", "--no-browser"]
        command += ["--port", str(self.port), *map(str, self.arguments)]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, encoding="utf-8", **self.options
        )
        said = self.process.stdout.readline()
        self.url, port = re.search(r"(http://\S+:(\d+)\S*)/", said).groups()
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

    def kill_kernels(self):
        for kernel in self.kernels():
            with suppress(psutil.NoSuchProcess):
                kernel.kill()
