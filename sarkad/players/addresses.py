"""The address of a published book, which a link for players must start with."""

import ipaddress
import re
from urllib.parse import urlsplit

from sarkad.core.catalogue import LANGUAGES, Message
from sarkad.core.errors import MalformedError

LONGEST = 300
_HOST = re.compile(r"[\w.:-]+")
_LOCAL_ENDINGS = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal")
# An edition's folder and a page, either of which may have been copied with the address.
_INSIDE = re.compile(rf"(/({'|'.join(LANGUAGES)}))?(/[^/]*\.html|/)?$")


def _is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        # A browser takes a name of digits alone, such as 127.1, for a number.
        return "." not in host or host.endswith(_LOCAL_ENDINGS) or host.replace(".", "").isdigit()


def book_address(typed: str) -> str:
    """The book's root, with a final slash, from the address of any of its pages."""
    text = re.split("[?#]", typed.strip(), maxsplit=1)[0]
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        host, _port = parts.hostname or "", parts.port
        plain = text.isprintable() and " " not in text and "@" not in parts.netloc
        valid = parts.scheme in ("http", "https") and _HOST.fullmatch(host) and plain
    except ValueError:
        valid = False
    if not valid or len(text) > LONGEST:
        raise MalformedError(Message("This is not a web address. Copy it from the published book."))
    if _is_local(host.rstrip(".")):
        raise MalformedError(Message("This address is local: your players could not open it."))
    return f"{parts.scheme}://{parts.netloc}{_INSIDE.sub('', parts.path, count=1)}/"
