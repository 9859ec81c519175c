"""`sarkad serve` without a browser: who is answered, how many kernels, and notebooks that hang."""

import http.client
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from pathlib import PurePath
from typing import NamedTuple
from urllib.parse import urljoin

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from browser.reading import eventually
from browser.servers import Voila
from sarkad_book.render import pages, search
from sarkad_book.serve import routes
from sarkad_book.source.book import PICTURES
from sarkad_book.source.cells import WIDGET

LIVE = "/voila/live/en/arena-rewards.ipynb"
BROWSER = {"User-Agent": "Mozilla/5.0", "Accept-Language": "fr"}
REWARDS = "from sarkad_widgets import calculators\ncalculators.Rewards()"


class Answer(NamedTuple):
    status: int
    headers: dict
    text: str


def ask(server, path, headers=None, method="GET"):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
    connection.request(method, path, headers=headers or {})
    return connection


def get(server, path, headers=None, method="GET"):
    with ask(server, path, headers, method).getresponse() as answer:
        return Answer(answer.status, dict(answer.headers), unescape(answer.read().decode()))


def book(folder, **chapters):
    (folder / "en").mkdir()
    for slug, cell in {"index": new_markdown_cell("Welcome"), **chapters}.items():
        notebook = new_notebook(cells=[new_markdown_cell(f"# {slug}"), cell])
        nbformat.write(notebook, folder / "en" / f"{slug}.ipynb")
    return folder


def calculator_cell(code):
    shown = new_output("execute_result", {WIDGET: {"model_id": ""}}, execution_count=1)
    return new_code_cell(f"{code}\n{REWARDS}", execution_count=1, outputs=[shown])


@pytest.fixture(scope="module")
def server():
    # As on a Windows whose registry a program has spoilt.
    patch = "import mimetypes; mimetypes.add_type('text/plain', '.css')"
    with Voila("--allow-origin", "https://Jeu.example/x/", patch=patch) as own:
        yield own


@pytest.mark.parametrize(
    "path", ["/en/index.html", "/assets/book.js", LIVE, "/api/kernels/a-b-c-d-e"]
)
def test_a_name_that_is_not_the_servers_is_refused(server, path):
    answer = get(server, path, {"Host": f"other.example:{server.port}"})
    assert answer.status == 403
    assert "other.example" in answer.text and "--allow-origin" in answer.text
    assert not server.kernels()


@pytest.mark.parametrize(
    "host",
    ["localhost:1", "192.168.1.20:8866", "[fe80::1]:80", "laptop", "Mac.local", "jeu.example"],
)
def test_a_page_opens_at_a_local_name_and_from_a_forum(server, host):
    headers = {"Host": host, "Referer": "https://forum.example/", "Sec-Fetch-Site": "cross-site"}
    assert get(server, "/en/index.html", headers).status == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://jeu.example"},
        {"Origin": "https://jeu.example.other.example"},
        {"Referer": "http://127.0.0.1:1/"},
        {"Sec-Fetch-Site": "cross-site"},
        BROWSER,
    ],
)
def test_another_site_starts_no_kernel(server, headers):
    answer = get(server, LIVE, headers)
    assert answer.status == 403
    assert "Only the book" in answer.text
    assert get(server, "/voila/api/shutdown/a", headers, "POST").status == 403
    assert not server.kernels()


def test_an_edition_opens_without_its_slash_and_errors_are_in_its_language(server):
    assert urljoin("/en", get(server, "/en").headers["Location"]) == "/en/index.html"
    english, french = get(server, "/en/nope.html"), get(server, "/nope")
    assert english.status == french.status == 404
    assert "There is no such page." in english.text and 'href="../en/index.html"' in english.text
    assert '<html lang="fr">' in french.text


def test_types_do_not_come_from_the_system(server):
    assert get(server, "/assets/book.css").headers["Content-Type"] == "text/css"
    served = {PurePath(name).suffix for name in [*pages.assets(), search.INDEX]} | {*PICTURES}
    assert served <= set(routes.TYPES)


def test_everything_is_under_the_base_url():
    with Voila("--base-url", "jeux/sarkad") as server:
        assert server.url.endswith("/jeux/sarkad")
        for path, page in {
            "/jeux/sarkad": "fr/index",
            "/jeux/sarkad/": "fr/index",
            "/jeux/sarkad/en": "en/index",
            "/jeux/sarkad/voila/render/en/death.ipynb": "en/death",
        }.items():
            assert (
                urljoin(path, get(server, path).headers["Location"]) == f"/jeux/sarkad/{page}.html"
            )
        outside = get(server, "/fr/index.html")
        assert outside.status == 404 and 'href="/jeux/sarkad/fr/index.html"' in outside.text
        assert get(server, f"/jeux/sarkad{LIVE}", BROWSER).status == 403


def test_requests_at_once_stop_at_the_cap_and_are_told_in_their_language():
    with Voila("--max-kernels", 2, cull_after=0) as server, ThreadPoolExecutor(12) as pool:
        answers = list(pool.map(lambda _: get(server, LIVE), range(12)))
        assert sorted(answer.status for answer in answers) == [200] * 2 + [503] * 10
        assert len(server.kernels()) == 2
        assert "its limit is 2" in get(server, LIVE).text
        assert "pages ouvertes" in get(server, LIVE.replace("/en/", "/fr/")).text
        assert get(server, "/en/index.html").status == 200


def test_a_kernel_that_is_slow_to_start_is_not_culled(tmp_path):
    slow = book(tmp_path, slow=calculator_cell("import time; time.sleep(4)"))
    with Voila("--book", slow, cull_after=1, patch="server.CULL_EVERY_SECONDS = 1") as server:
        text = get(server, "/voila/live/en/slow.ipynb").text
        assert 'class="widget"' in text and 'value=""' not in text
        eventually(lambda: not server.kernels())


def test_a_start_ends_when_its_kernel_dies_or_its_reader_leaves(tmp_path):
    hung = book(tmp_path, hung=calculator_cell("import time; time.sleep(999)"))
    with Voila("--book", hung, cull_after=0, stderr=subprocess.PIPE) as server:
        connection = ask(server, "/voila/live/en/hung.ipynb")
        eventually(server.kernels)
        server.kernels()[0].kill()
        with pytest.raises((http.client.HTTPException, ConnectionError)):
            connection.getresponse().read()

        with ask(server, "/voila/live/en/hung.ipynb").getresponse() as answer:
            while b'id="kernel"' not in answer.readline():
                assert server.kernels()
        eventually(lambda: not server.kernels())
        server.process.terminate()
        assert server.process.stderr.read() == ""


@pytest.mark.parametrize(
    ("cell", "stop"), [(calculator_cell, signal.SIGTERM), (new_code_cell, signal.SIGINT)]
)
def test_a_notebook_that_hangs_blocks_neither_the_others_nor_the_exit(tmp_path, cell, stop):
    begun = tmp_path / "begun"
    hung = book(tmp_path, hung=cell(f"open({str(begun)!r}, 'w').close()\nwhile True: pass"))
    patch = "from sarkad_book.serve import served_book; served_book.SEARCH_WAITS_SECONDS = 2"
    with Voila("--book", hung, patch=patch) as server:
        waiting = [ask(server, "/en/hung.html") for _ in range(6)]
        eventually(begun.exists)
        assert "Welcome" in get(server, "/en/index.html").text
        assert "Welcome" in get(server, f"/en/{search.INDEX}").text
        children = psutil.Process(server.process.pid).children(recursive=True)
        server.process.send_signal(stop)
        assert server.process.wait(60) == 0
        eventually(lambda: not any(map(running, children)))
        for connection in waiting:
            connection.close()


def running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("code", "seconds"), [("import time; time.sleep(999)", 2), ("import os; os._exit(1)", 999)]
)
def test_a_notebook_that_never_finishes_is_named(tmp_path, code, seconds):
    hung = book(tmp_path, hung=calculator_cell(code))
    with Voila("--book", hung, patch=f"render_pool.DRAW_SECONDS = {seconds}") as server:
        answer = get(server, "/en/hung.html")
        assert answer.status == 500
        assert "en/hung.ipynb: this notebook never finished." in answer.text


def test_an_edit_of_the_numbers_shows_on_the_next_page_under_those_that_were_given(tmp_path):
    folder = book(tmp_path, index=new_markdown_cell("{eval}`a_copper` and {eval}`guard`."))
    (tmp_path / "given.toml").write_text("guard = 12")
    with Voila("--book", folder, "--numbers", tmp_path / "given.toml") as server:
        assert "500 and 12." in get(server, "/en/index.html").text
        (folder / "numbers.toml").write_text("a_coper = 600")
        assert "a_coper" in get(server, "/en/index.html").text
        (folder / "numbers.toml").write_text("a_copper = 600\nguard = 3")
        assert "600 and 12." in get(server, "/en/index.html").text
