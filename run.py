"""Run Sarkad from a clone, with nothing installed but Python 3.11 or later.

    python3 run.py serve [OPTION...]    serve the book
    python3 run.py test [OPTION...]     run the tests; the options are pytest's
    python3 run.py lab [FOLDER]         edit the book in JupyterLab
    python3 run.py COMMAND [OPTION...]  any other `sarkad` command

It fetches uv into the user's cache, and has it install the versions in uv.lock into .venv.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 (the system's Python can be any)
    sys.exit("Sarkad needs Python 3.11 or later. This is Python " + sys.version.split()[0] + ".")

import configparser
import hashlib
import html
import io
import os
import platform
import re
import shutil
import signal
import ssl
import subprocess
import sysconfig
import tempfile
import tomllib
import urllib.request
import zipfile
from http.client import HTTPException
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

ROOT = Path(__file__).resolve().parent
WINDOWS, MAC = sys.platform == "win32", sys.platform == "darwin"
UV = "uv.exe" if WINDOWS else "uv"
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if WINDOWS else "bin/python")
OLDEST_UV = (0, 11)
TIMEOUT_SECONDS = 180


def folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or default).expanduser()


def cache() -> Path:
    if WINDOWS:
        return folder("LOCALAPPDATA", "~/AppData/Local") / "sarkad" / "Cache"
    return folder("XDG_CACHE_HOME", "~/Library/Caches" if MAC else "~/.cache") / "sarkad"


def config_folders() -> list[Path]:
    """The machine's, then the user's: a later one wins."""
    if WINDOWS:
        return [folder("PROGRAMDATA", "C:/ProgramData"), folder("APPDATA", "~/AppData/Roaming")]
    shared = (os.environ.get("XDG_CONFIG_DIRS") or "/etc/xdg").split(":")
    return [Path("/etc"), *map(Path, shared), folder("XDG_CONFIG_HOME", "~/.config")]


def pip_settings() -> dict[str, str]:
    """What `pip install` would use, read without pip."""
    name = "pip.ini" if WINDOWS else "pip.conf"
    *shared, own = (each / "pip" for each in config_folders())
    old = Path.home() / ("pip" if WINDOWS else ".pip")
    if MAC:
        shared.append(Path("/Library/Application Support/pip"))
    mac = [Path.home() / "Library/Application Support/pip"] if MAC else []
    chosen = os.environ.get("PIP_CONFIG_FILE", "")
    # A chosen file stands for the user's own, and the null device for every file.
    users = [] if Path(chosen).is_file() else [old, own, *mac]
    files = [each / name for each in [*shared, Path("/etc"), *users, Path(sys.prefix)]]
    files = [] if chosen == os.devnull else [*files, Path(chosen)]
    parser = configparser.RawConfigParser(strict=False)
    parser.read(files, encoding="utf-8-sig")
    found = [
        item for part in ("global", "install") if part in parser for item in parser.items(part)
    ]
    found += [(key[4:], value) for key, value in os.environ.items() if key.startswith("PIP_")]
    return {key.lower().replace("_", "-"): value for key, value in found if value}


def uv_indexes() -> tuple[list[str], str | None]:
    """The indexes that uv is set to try first, and the one that it has in place of PyPI."""
    env = os.environ.get
    files = [each / "uv" / "uv.toml" for each in reversed(config_folders())] + [ROOT / "uv.toml"]
    files = [Path(chosen)] if (chosen := env("UV_CONFIG_FILE")) else [files.pop(), *files]
    first = f"{env('UV_INDEX', '')} {env('UV_EXTRA_INDEX_URL', '')}".split()
    defaults = [env("UV_DEFAULT_INDEX"), env("UV_INDEX_URL")]
    for file in files:
        if file.is_file() and not env("UV_NO_CONFIG"):
            settings = tomllib.loads(file.read_text("utf-8-sig"))
            for index in settings.get("index", []):
                (defaults if index.get("default") else first).append(index["url"])
            for table in (settings.get("pip", {}), settings):
                first += table.get("extra-index-url", [])
                defaults.append(table.get("index-url"))
    unnamed = [re.sub(r"^[\w.-]+=", "", url) for url in [*first, *filter(None, defaults)]]
    return unnamed[: len(first)], next(iter(unnamed[len(first) :]), None)


def follow_pip() -> None:
    """uv does not read pip's settings, so they are given to it where it has none of its own."""
    pip = pip_settings()
    if "index-url" in pip and not uv_indexes()[1]:
        os.environ["UV_DEFAULT_INDEX"] = pip["index-url"]
    if proxy := pip.get("proxy"):
        for name in ("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"):
            os.environ[name] = proxy if "://" in proxy else f"http://{proxy}"
    if certificates := pip.get("cert") or os.environ.get("REQUESTS_CA_BUNDLE"):
        os.environ.setdefault("SSL_CERT_FILE", str(Path(certificates).expanduser()))
    if "trusted-host" in pip:
        os.environ.setdefault("UV_INSECURE_HOST", " ".join(pip["trusted-host"].split()))
    os.environ.setdefault("UV_SYSTEM_CERTS", "true")


def without_login(url: str) -> str:
    return re.sub(r"//[^/]*@", "//", url, count=1)


def download(url: str, index: str = "") -> tuple[str, bytes]:
    """The address that answered, and its content. An index's login goes to its host alone."""
    logins = urllib.request.HTTPPasswordMgrWithPriorAuth()
    if (home := urlsplit(index)).username:
        login = unquote(home.username), unquote(home.password or "")
        logins.add_password(None, without_login(f"{home.scheme}://{home.netloc}/"), *login, True)
    tls, address = ssl.create_default_context(), urlsplit(without_login(url))
    if {address.netloc, address.hostname} & set(os.environ.get("UV_INSECURE_HOST", "").split()):
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE  # the file's hash is checked
    opener = urllib.request.build_opener(
        urllib.request.HTTPBasicAuthHandler(logins), urllib.request.HTTPSHandler(context=tls)
    )
    opener.addheaders = [("Accept", "text/html, */*;q=0.1"), ("User-Agent", "sarkad")]
    with opener.open(address.geturl(), timeout=TIMEOUT_SECONDS) as answer:
        return answer.url, answer.read()


def from_index(index: str, name: str) -> bytes:
    index = index if "://" in index else Path(index).resolve().as_uri()
    listing = f"{index.rstrip('/')}/uv/" + ("index.html" if index.startswith("file:") else "")
    base, page = download(listing, index)
    for link in re.findall(r"""href=["']?([^"'#\s>]+)""", page.decode(errors="replace")):
        if unquote(urlsplit(link).path).endswith(name):
            return download(urljoin(base, html.unescape(link)), index)[1]
    raise OSError(f"it has no {name}")


def wheel_pattern(system: str, machine: str, libc: str) -> str:
    """Matches the end of the name of uv's wheel for such a computer."""
    machine = machine.lower()
    if system == "win32":
        return r"win32\.whl" if machine == "x86" else rf"win_{machine}\.whl"
    if system == "darwin":
        return rf"macosx_\d+_\d+_{machine}\.whl"
    return rf"{'many' if libc == 'glibc' else 'musl'}{system}_[\d_]+_{machine}\b"


def fetch_uv(wheels: list[dict[str, str]], program: Path) -> None:
    pattern = wheel_pattern(sys.platform, platform.machine(), platform.libc_ver()[0])
    wheel = next((each for each in wheels if re.search(pattern, each["url"])), None)
    if not wheel:
        sys.exit(
            f"uv has no wheel for {sysconfig.get_platform()}. Install uv, then run this again."
        )
    name = wheel["url"].rpartition("/")[2]
    print(f"Fetching uv into {program.parent}", file=sys.stderr)
    first, default = uv_indexes()
    failures = []
    for index in [*first, default]:
        try:
            data = from_index(index, name) if index else download(wheel["url"])[1]
            if f"sha256:{hashlib.sha256(data).hexdigest()}" != wheel["hash"]:
                raise OSError("the file is not the one that uv.lock names")
            break
        except (OSError, ValueError, HTTPException) as error:
            failures.append(f"Cannot fetch uv from {without_login(index or 'PyPI')}: {error}")
    else:
        sys.exit("\n".join([*failures, "Check the connection, and pip's or uv's index and proxy."]))
    program.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        member = next(each for each in archive.namelist() if each.endswith(f"/scripts/{UV}"))
        # Moved into place whole, so that an interrupted run leaves no half of a program.
        with tempfile.TemporaryDirectory(dir=program.parent) as scratch:
            unpacked = Path(archive.extract(member, scratch))
            unpacked.chmod(0o755)
            unpacked.replace(program)


def find_uv() -> str:
    if installed := shutil.which("uv"):
        said = subprocess.run([installed, "--version"], capture_output=True, text=True).stdout
        if tuple(map(int, re.findall(r"\d+", said)[:2])) >= OLDEST_UV:
            return installed
    packages = tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]
    locked = next(package for package in packages if package["name"] == "uv")
    program = cache() / f"uv-{locked['version']}" / UV
    if not program.is_file():
        fetch_uv(locked["wheels"], program)
    return str(program)


def install(uv: str, command: str) -> None:
    """Not `uv sync`, which either ignores a mirror or writes its address into uv.lock."""

    def run(*arguments: str | Path, given: bytes = b"") -> bytes:
        done = subprocess.run([uv, *arguments], cwd=ROOT, input=given, stdout=subprocess.PIPE)
        if done.returncode:
            sys.exit("Sarkad's packages could not be installed: see uv's message above.")
        return done.stdout

    quiet = ["--quiet"]
    if not PYTHON.exists():
        print(f"Installing Sarkad's packages into {PYTHON.parents[1]}", file=sys.stderr)
        run("venv", "--quiet", "--clear", "--python", sys.executable, PYTHON.parents[1])
        quiet = []
    # Any chapter may hold a plot, so matplotlib always comes; JupyterLab only when it is wanted.
    groups = [] if command == "test" else ["--no-dev", "--extra", "lab"]
    groups += [] if command in ("test", "lab") else ["--prune", "jupyterlab"]
    locked = run("export", "--frozen", "--python", PYTHON, "--no-progress", *groups)
    run("pip", "install", *quiet, "--python", PYTHON, "--requirements", "-", given=locked)


def main(arguments: list[str]) -> int:
    if not arguments:
        print(__doc__, file=sys.stderr)
        return 2
    testing = arguments[0] == "test"
    follow_pip()
    install(find_uv(), arguments[0])
    # These programs would otherwise leave folders in the user's home.
    for name in ("IPYTHONDIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "npm_config_cache"):
        os.environ.setdefault(name, str(cache() / name.lower()))
    # Containers often forbid bytecode beside the source. Each kernel would compile all it imports.
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        os.environ.setdefault("PYTHONPYCACHEPREFIX", str(cache() / "bytecode"))
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), *os.get_exec_path()])
    if testing:
        os.chdir(ROOT)
    pytest = ["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", *arguments[1:]]
    module = pytest if testing else ["-P", "-m", "sarkad_book", *arguments]
    if arguments[0] == "lab":
        module = ["-P", "-m", "jupyterlab", *(arguments[1:] or [str(ROOT / "book")])]
    if not WINDOWS:
        os.execv(PYTHON, [str(PYTHON), *module])
    # Windows has no exec. Ctrl+C reaches the child too, which is left the time to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([PYTHON, *module])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except (OSError, configparser.Error, tomllib.TOMLDecodeError) as error:
        sys.exit(f"Sarkad could not be set up: {error}")
