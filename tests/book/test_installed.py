"""The wheel, installed in a new environment and run from outside the checkout."""

import json
import shutil
import subprocess
import urllib.request

import pytest

from installed import ROOT, install, run


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("elsewhere")


@pytest.fixture(scope="module")
def sarkad(home):
    return install(home)


def test_play(sarkad, home):
    shutil.copy(ROOT / "tests" / "scenarios" / "arena-attack.toml", home)
    played = json.loads(run(sarkad, "play", "arena-attack.toml", "--format", "json", cwd=home))
    assert played["fighters"]["J2"]["health"] == 95
    assert "J2, qui perd 5" in run(sarkad, "play", "arena-attack.toml", cwd=home)
    assert len(list(home.glob("env/**/sarkad*/py.typed"))) == 3


def test_serve(sarkad, home):
    command = [sarkad, "serve", "--no-browser", "--port", "0", "--lang", "en"]
    with subprocess.Popen(command, cwd=home, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            url = next(word for word in server.stdout.readline().split() if word.startswith("http"))
            local = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b'<html lang="en">' in local.open(url).read()
            assert b"Palier B" in local.open(f"{url}fr/arena-rewards.html").read()
            live = local.open(f"{url}voila/live/fr/arena-rewards.ipynb").read()
            assert b'class="widget"' in live and b'value=""' not in live
        finally:
            server.terminate()


def test_the_wheel_carries_the_whole_book(sarkad, home):
    (carried,) = home.glob("env/**/sarkad_book/notebooks")
    files = [*ROOT.glob("book/??/*.ipynb"), *ROOT.glob("book/*.toml")]
    assert len(files) > 60
    for path in files:
        assert (carried / path.relative_to(ROOT / "book")).read_bytes() == path.read_bytes()
