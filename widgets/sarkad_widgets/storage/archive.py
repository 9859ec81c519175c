"""A panel is given saved fights' headers, and their entries only once it needs them."""

import re

HEADER = re.compile(r"fight\.(sarkad|arena)\.[0-9a-z]+")
# In the place of an entry that the browser could not bring: it has none, or its archive is shut.
LOST, UNREACHED = "", "?"


class AwayError(Exception):
    """The browser has yet to bring these keys. It will, and then send the same event again."""

    def __init__(self, *keys: str) -> None:
        self.keys = keys
