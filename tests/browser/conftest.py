"""The book's two transports, and the browsers that read them.

A test takes `static` or `voila`; it takes `site` only if the two behave differently. It reads in
`page`, which is cheap. Another device, or a browser with options of its own, is a `new_reader`:
there the static site must start from nothing, so prefer `voila`.
"""

import os
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from browser import marionette, own_books
from browser.profile import PHONE, Profile, leave
from browser.servers import CHROMIUM_FLAGS, Static, Voila, build, require

HERE = Path(__file__).parent

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def launch(tmp_path_factory):
    # The whole browser will do, but it draws a toolbar for each tab, even when headless.
    how = "install it, on Debian with `apt-get install chromium-headless-shell`"
    path = shutil.which("chromium-headless-shell") or require("chromium", how)
    # Even with a profile of its own, Chromium writes to these folders of the user's.
    folder = str(tmp_path_factory.mktemp("chromium"))
    env = {**os.environ, "XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(
            executable_path=path, args=[*CHROMIUM_FLAGS, "--disable-gpu", *flags], env=env
        )


@pytest.fixture(scope="session")
def chromium(launch):
    with launch() as browser:
        yield browser


@pytest.fixture(scope="session")
def profile(launch):
    with launch(Profile.FLAG) as browser:
        yield Profile(browser)


@pytest.fixture(scope="session")
def voila():
    with Voila() as server:
        yield server


@pytest.fixture(scope="session")
def static(built, profile):
    with Static(built) as server:
        profile.keep(server)
        yield server


@pytest.fixture(params=["voila", "static"])
def site(request):
    """The book, once for each way of publishing it."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def watch_over():
    """A script error or a request to another host fails the test. Gives the origins asked."""
    watched, problems = [], []

    def watch(context):
        origins = set()

        def asked(request):
            url = urlsplit(request.url)
            if url.hostname == "127.0.0.1":
                origins.add(f"{url.scheme}://{url.netloc}")
            elif url.hostname:
                problems.append(request.url)

        def failed(error):
            problems.append(str(error.error))

        for event, listener in (("request", asked), ("weberror", failed)):
            context.on(event, listener)
            watched.append((context, event, listener))
        return origins

    yield watch
    for context, event, listener in watched:
        context.remove_listener(event, listener)
    assert problems == []


@pytest.fixture
def page(profile, watch_over):
    """A tab on a phone, whose reader has stored nothing. Any site but `static` is new to it."""
    origins = watch_over(profile.context)
    yield profile.context.new_page()
    profile.forget(origins)


@pytest.fixture
def new_reader(chromium, watch_over):
    """Opens a tab in a new browser profile."""
    contexts = []

    def open_tab(width=PHONE["width"], **options):
        contexts.append(chromium.new_context(viewport=PHONE | {"width": width}, **options))
        watch_over(contexts[-1])
        return contexts[-1].new_page()

    yield open_tab
    for context in contexts:
        for tab in context.pages:
            leave(tab)
        context.close()


@pytest.fixture
def clocked(new_reader):
    """A new reader's tab, whose `clock` the test may stop or put forward."""
    tab = new_reader()
    tab.clock.install()
    return tab


@pytest.fixture(scope="session")
def axe(tmp_path_factory):
    """The source of axe-core."""
    npm = require("npm", "install Node.js")
    folder = tmp_path_factory.mktemp("axe")
    for path in HERE.glob("package*.json"):
        shutil.copy(path, folder)
    command = [npm, "ci", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund"]
    run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    return (folder / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")


@pytest.fixture
def firefox(tmp_path):
    with marionette.firefox(tmp_path) as browser:
        yield browser


# A test of the author's book is marked `own_books.AUTHORS`, so that only one worker builds it.


@pytest.fixture(scope="session")
def authors_book(tmp_path_factory):
    return own_books.write_authors_book(tmp_path_factory.mktemp("author"))


@pytest.fixture(scope="session")
def served(authors_book):
    with Voila("--book", authors_book) as server:
        yield server


@pytest.fixture(scope="session")
def made(authors_book, tmp_path_factory):
    return own_books.publish(authors_book, tmp_path_factory.mktemp("made"))


@pytest.fixture(scope="session")
def hosted(made):
    with Static(made.folder) as server:
        yield server


@pytest.fixture(params=["served", "hosted"])
def own_site(request):
    """The author's book, once for each way of publishing it."""
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def panels_site(tmp_path_factory):
    """Its book is the folder `book` beside it. A test of it is marked `own_books.PANELS_ONLY`."""
    folder = tmp_path_factory.mktemp("panels")
    return build(folder / "site", "--book", own_books.write_panels_book(folder / "book"))
