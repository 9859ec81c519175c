"""How another computer can install this package. It is not on PyPI: its name there is anyone's."""

import json
import re
import subprocess
from contextlib import suppress
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname


def _public(url: str) -> str:
    """Over https and with no credentials. Empty for a path, or for a name that is only local."""
    parts = urlsplit(re.sub(r"^([\w.-]+@[\w.-]+):/?", r"ssh://\1/", url))
    if parts.scheme not in ("https", "ssh") or "." not in (parts.hostname or ""):
        return ""
    host = parts.hostname if parts.scheme == "ssh" else parts.netloc.rpartition("@")[2]
    return f"https://{host}{parts.path}"


def _cloned_from(checkout: Path) -> str:
    with suppress(OSError):  # git may be missing
        command = ["git", "config", "--file", f"{checkout}/.git/config", "remote.origin.url"]
        return subprocess.run(command, capture_output=True, encoding="utf-8").stdout.strip()
    return ""


def source() -> str | Path:
    """A requirement for pip, or the wheel that was installed, or else nothing."""
    origin = json.loads(distribution("sarkad").read_text("direct_url.json") or "{}")
    url, is_git = origin.get("url", ""), "vcs_info" in origin
    if url.startswith("file:"):
        path = Path(url2pathname(urlsplit(url).path))
        if path.suffix == ".whl" and path.is_file():
            return path
        url, is_git = _cloned_from(path), True
    if not (url := _public(url)):
        return ""
    revision = origin.get("vcs_info", {}).get("requested_revision")
    return f"sarkad @ {'git+' if is_git else ''}{url}{f'@{revision}' if revision else ''}"
