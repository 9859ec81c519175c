"""Which requests `sarkad serve` answers. It has no login, so no other site may borrow it."""

import ipaddress
import re
import socket
from collections.abc import Iterable
from typing import Any
from urllib.parse import urlsplit

from tornado.httputil import HTTPServerRequest
from tornado.routing import Matcher

from sarkad.core.catalogue import Message
from sarkad.core.errors import excerpt

# Nobody can register a name under these, so none can be pointed at this server from outside.
PRIVATE_SUFFIXES = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal")
USUAL_PORTS = {"http": 80, "https": 443}


def origin(url: str) -> str:
    """As a browser writes it in `Origin`, or empty if `url` is not a web address."""
    try:
        parts = urlsplit(url)
        usual, name = USUAL_PORTS[parts.scheme], (parts.hostname or "").encode("idna").decode()
        port = "" if parts.port in (None, usual) else f":{parts.port}"
    except (ValueError, KeyError):
        return ""
    return f"{parts.scheme}://{f'[{name}]' if ':' in name else name}{port}" if name else ""


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


class Access(Matcher):
    """Ahead of every route, Voila's included, it matches the requests that are refused.

    The server listens on `host`, under the path `root`. `origins` are its proxies' addresses.
    """

    def __init__(self, host: str, root: str, origins: Iterable[str]) -> None:
        self.kernels = re.compile(rf"{re.escape(root)}(voila/(live|api)|api|relay)/")
        self.origins = {origin(each) for each in origins}
        self.names = {host.lower(), socket.gethostname().lower()}
        self.names |= {urlsplit(each).hostname or "" for each in self.origins}

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        return {} if self.refusal(request) else None

    def refusal(self, request: HTTPServerRequest) -> Message | None:
        """A link from anywhere may open a page, but only the book's pages may use a kernel.

        The phones' relay counts as one.
        """
        name = request.host_name.strip("[]").removesuffix(".")
        private = "." not in name or name.endswith(PRIVATE_SUFFIXES)
        if not (private or name in self.names or _is_address(name)):
            return Message(
                "This server does not answer to the name “{name}”. "
                "If that name is yours, start it with --allow-origin and the book's address.",
                name=excerpt(name, 80),
            )
        if self.kernels.match(request.path) and not self._from_the_book(request):
            return Message(
                "Only the book's own pages can start its calculators. "
                "Behind a proxy, start the server with --allow-origin and the book's address."
            )
        return None

    def _from_the_book(self, request: HTTPServerRequest) -> bool:
        headers = request.headers
        if sender := headers.get("Origin") or headers.get("Referer"):
            own = {origin(f"{scheme}://{request.host}") for scheme in USUAL_PORTS}
            return origin(sender) in (own | self.origins) - {""}
        if site := headers.get("Sec-Fetch-Site"):
            return site in ("same-origin", "none")
        # A script names no sender. Nor does a page that hides it, over plain http.
        return not ("Accept-Language" in headers and "Mozilla" in headers.get("User-Agent", ""))
