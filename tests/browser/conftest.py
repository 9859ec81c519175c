import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from browser.servers import CHROMIUM_FLAGS, Static, Voila, require

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    path = require("chromium", "install it, on Debian with `apt-get install chromium`")
    # Even with a profile of its own, Chromium writes to these folders of the user's.
    folder = str(tmp_path_factory.mktemp("chromium"))
    env = {**os.environ, "XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS, env=env)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def voila():
    with Voila() as server:
        yield server


@pytest.fixture(scope="session")
def static(built):
    with Static(built) as server:
        yield server


@pytest.fixture(scope="session", params=["voila", "static"])
def site(request):
    """The book, once for each way of publishing it."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def new_reader(chromium):
    """Opens a tab in a new browser profile. A script error or a request to another host fails."""
    contexts, problems = [], []

    def check(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            problems.append(request.url)

    def open_tab(width=360, **options):
        context = chromium.new_context(viewport={"width": width, "height": 740}, **options)
        context.on("request", check)
        context.on("weberror", lambda error: problems.append(str(error.error)))
        contexts.append(context)
        return context.new_page()

    yield open_tab
    for context in contexts:
        for tab in context.pages:
            tab.goto("about:blank")
        context.close()
    assert problems == []


@pytest.fixture
def page(chromium, new_reader):
    return new_reader()
