"""`run.py`, against a stand-in index and a stand-in uv. `.ci/serves` runs it with the real ones."""

import base64
import hashlib
import importlib.util
import io
import os
import re
import shutil
import subprocess
import sys
import threading
import tomllib
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
spec = importlib.util.spec_from_file_location("launcher", ROOT / "run.py")
launcher = importlib.util.module_from_spec(spec)
spec.loader.exec_module(launcher)

LOCK = tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))
WHEELS = next(each["wheels"] for each in LOCK["package"] if each["name"] == "uv")
NAMES = [wheel["url"].rpartition("/")[2] for wheel in WHEELS]
# It makes a "Python" that repeats its arguments, the index that uv was given, and its input.
UV = """#!/bin/sh
[ "$1" = venv ] || exit 0
mkdir -p .venv/bin
printf '#!/bin/sh\\necho "$@"; echo "%s"; cat; exit 7' "$UV_DEFAULT_INDEX" > .venv/bin/python
chmod +x .venv/bin/python
"""
shell = pytest.mark.skipif(os.name == "nt", reason="the stand-in for uv is a shell script")


@pytest.fixture
def index():
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("uv-1.data/scripts/uv", UV)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append((self.path, self.headers["Authorization"]))
            links = "".join(f'<a href="../../files/{name}#sha256=0">x</a>' for name in NAMES)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(links.encode() if self.path.endswith("/simple/uv/") else server.wheel)

        def log_message(self, *_details):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.wheel = [], wheel.getvalue()
        server.url = f"http://127.0.0.1:{server.server_port}/simple"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def run(tmp_path, index):
    for folder in ("a clone", "home", "bin"):
        (tmp_path / folder).mkdir()
    for program in ("mkdir", "chmod", "cat"):
        (tmp_path / "bin" / program).symlink_to(shutil.which(program, path=os.defpath))
    script = shutil.copy(ROOT / "run.py", tmp_path / "a clone")
    digest = hashlib.sha256(index.wheel).hexdigest()
    wheels = ",".join(f'{{url="{index.url}/locked/{n}",hash="sha256:{digest}"}}' for n in NAMES)
    lock = f'[[package]]\nname="uv"\nversion="1"\nwheels=[{wheels}]'
    (tmp_path / "a clone" / "uv.lock").write_text(lock)

    def run(*arguments, **variables):
        env = {"HOME": str(tmp_path / "home"), "PATH": str(tmp_path / "bin"), **variables}
        command = [sys.executable, "-S", script, *arguments]
        return subprocess.run(command, env=env, input="piped", capture_output=True, text=True)

    return run


@shell
def test_arguments_input_and_status_pass_through_and_uv_is_fetched_once(run, index):
    played = run("--lang", "en", "play", "-", PIP_INDEX_URL=index.url)
    assert played.stdout == f"-P -m sarkad_book --lang en play -\n{index.url}\npiped"
    assert played.returncode == 7
    assert run("test", "-k", "dodge").stdout.startswith(
        "-m pytest --numprocesses=auto --maxprocesses=4 -k dodge\n"
    )
    assert len(index.asked) == 2


@shell
@pytest.mark.parametrize(
    ("place", "setting"),
    [
        ("UV_DEFAULT_INDEX", "mirror={}"),
        ("UV_INDEX", "{}"),
        (".config/pip/pip.conf", "[global]\nindex-url = {}"),
        (".pip/pip.conf", "[install]\nindex_url = {}/"),
        (".config/uv/uv.toml", '[[index]]\nurl = "{}"\ndefault = true'),
        (".config/uv/uv.toml", 'index-url = "{}"'),
    ],
)
def test_a_mirror_is_used_with_its_login(run, index, tmp_path, place, setting):
    setting = setting.format(index.url.replace("//", "//me:a%40b@"))
    if "/" in place:
        (tmp_path / "home" / place).parent.mkdir(parents=True)
        (tmp_path / "home" / place).write_text(setting)
    assert run("serve", **({} if "/" in place else {place: setting})).returncode == 7
    (listing, login), (file, same_login) = index.asked
    assert listing == "/simple/uv/" and file.startswith("/files/uv-")
    assert login == same_login == f"Basic {base64.b64encode(b'me:a@b').decode()}"


@pytest.mark.parametrize(
    ("chosen", "expected"),
    [
        ("", {"colour": "user", "user": "read", "machine": "read"}),
        ("missing.conf", {"colour": "user", "user": "read", "machine": "read"}),
        ("chosen.conf", {"colour": "chosen", "machine": "read"}),
        (os.devnull, {}),
    ],
)
def test_a_chosen_pip_file_replaces_the_users(tmp_path, monkeypatch, chosen, expected):
    for owner in ("machine", "user"):
        (tmp_path / owner / "pip").mkdir(parents=True)
        file = tmp_path / owner / "pip" / ("pip.ini" if launcher.WINDOWS else "pip.conf")
        file.write_text(f"[global]\ncolour = {owner}\n{owner} = read")
    (tmp_path / "chosen.conf").write_text("[global]\ncolour = chosen")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PIP_CONFIG_FILE", chosen)
    monkeypatch.setattr(launcher, "config_folders", lambda: [Path("machine"), Path("user")])
    settings = launcher.pip_settings()
    assert {k: settings[k] for k in ("colour", "user", "machine") if k in settings} == expected


@shell
@pytest.mark.parametrize("variable", ["PIP_PROXY", "http_proxy"])
def test_a_proxy_is_used(run, index, variable):
    proxy = {variable: index.url.removesuffix("/simple")}
    assert run("serve", PIP_INDEX_URL=index.url, **proxy).returncode == 7
    assert index.asked[0][0] == f"{index.url}/uv/"  # only a proxy is given the whole address


@shell
def test_another_file_than_the_locked_one_is_refused(run, index, tmp_path):
    index.wheel += b"!"
    refused = run("serve", PIP_INDEX_URL=index.url.replace("//", "//me:secret@"))
    assert refused.returncode == 1 and "not the one that uv.lock names" in refused.stderr
    assert "secret" not in refused.stderr and "Traceback" not in refused.stderr
    assert not list((tmp_path / "home").iterdir())


@pytest.mark.parametrize(
    ("computer", "tag"),
    [
        (("linux", "x86_64", "glibc"), "manylinux2014_x86_64"),
        (("linux", "aarch64", "glibc"), "manylinux2014_aarch64"),
        (("linux", "armv7l", "glibc"), "manylinux2014_armv7l"),
        (("linux", "x86_64", ""), "musllinux_1_1_x86_64"),
        (("darwin", "arm64", ""), "macosx_11_0_arm64"),
        (("darwin", "x86_64", ""), "macosx_10_12_x86_64"),
        (("win32", "AMD64", ""), "win_amd64"),
        (("win32", "ARM64", ""), "win_arm64"),
    ],
)
def test_each_computer_gets_its_own_wheel(computer, tag):
    pattern = launcher.wheel_pattern(*computer)
    assert tag in next(name for name in NAMES if re.search(pattern, name))


def test_ci_runs_the_readmes_commands():
    commands = re.findall(r"^```\n(.+)\n```", (ROOT / "README.md").read_text("utf-8"), re.M)
    scripts = "".join(path.read_text("utf-8") for path in (ROOT / ".ci").iterdir())
    assert commands[:2] == ["python3 run.py serve", "python3 run.py test"]
    assert f"\n{commands[0]} " in scripts and f"\n{commands[1]}\n" in scripts
