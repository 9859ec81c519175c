"""A static host behind one line, which all its connections share."""

import gzip
import mimetypes
import threading
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from math import inf

from benchmarks.harness import HOST

CHUNK = 8192
PACKED = (".zip", ".png")


class Host:
    """It gzips and allows caching, as GitHub Pages does, and notes what it sends."""

    def __init__(self, files: Mapping[str, bytes], bytes_per_second: float) -> None:
        self.files = {
            name: data if name.endswith(PACKED) else gzip.compress(data, 6)
            for name, data in files.items()
        }
        self.bytes_per_second = bytes_per_second
        self.requests: Counter[str] = Counter()
        # When each piece left, and its length.
        self.sent: list[tuple[float, int]] = []
        self.url = ""
        self._free = 0.0
        self._lock = threading.Lock()

    def forget(self) -> None:
        self.requests.clear()
        self.sent.clear()

    def kilobytes(self, until: float = inf) -> float:
        """What had left by that time of the wall clock."""
        return sum(length for when, length in list(self.sent) if when <= until) / 1e3

    def _carry(self, length: int) -> None:
        with self._lock:
            # A thread that wakes a little late must not slow the line down.
            self._free = max(self._free, time.monotonic() - 0.005) + length / self.bytes_per_second
            due = self._free
        time.sleep(max(0, due - time.monotonic()))
        self.sent.append((time.time(), length))

    def _answer(self, name: str) -> bytes:
        self.requests[name] += 1
        if (body := self.files.get(name)) is None:
            return b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n"
        head = [
            "HTTP/1.1 200 OK",
            f"Content-Type: {mimetypes.guess_type(name)[0] or 'application/octet-stream'}",
            f"Content-Length: {len(body)}",
            "Cache-Control: max-age=600",
            *([] if name.endswith(PACKED) else ["Content-Encoding: gzip"]),
        ]
        return "\r\n".join([*head, "", ""]).encode() + body

    @contextmanager
    def running(self) -> Iterator["Host"]:
        host = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def handle(self) -> None:
                with suppress(ConnectionError):  # a tab that closed
                    super().handle()

            def do_GET(self) -> None:
                answer = host._answer(self.path.lstrip("/"))
                for start in range(0, len(answer), CHUNK):
                    host._carry(len(piece := answer[start : start + CHUNK]))
                    self.wfile.write(piece)

        with ThreadingHTTPServer((HOST, 0), Handler) as server:
            self.url = f"http://{HOST}:{server.server_port}"
            threading.Thread(target=server.serve_forever, daemon=True).start()
            yield self
            server.shutdown()
