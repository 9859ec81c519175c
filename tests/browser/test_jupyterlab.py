"""The calculators are ordinary widgets: they answer in JupyterLab too."""

import json
import os
import re
import secrets
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from browser.arbiter import BACKUP, bring, health
from browser.chapters import NESTED
from browser.reading import eventually, fill, headline, press

NOTEBOOK = Path(__file__).parents[2] / "book/fr/arena-rewards.ipynb"
TABLE = 'from sarkad_widgets.table import ArenaTable\nArenaTable(tab="saved")'

SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # Every cell stays in the page, even out of sight.
    "notebook-extension/tracker": {"windowingMode": "none"},
}


@pytest.fixture
def notebook_url(tmp_path):
    """The chapter and a few cells more, in a JupyterLab of its own, which fetches no news."""
    (tmp_path / "book/fr").mkdir(parents=True)
    notebook = nbformat.read(NOTEBOOK, 4)
    notebook.cells += [new_code_cell(text) for text in (*NESTED, TABLE)]
    nbformat.write(notebook, tmp_path / "book/fr" / NOTEBOOK.name)
    for plugin, settings in SETTINGS.items():
        path = tmp_path / f"settings/@jupyterlab/{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(settings))
    folders = {
        "IPYTHONDIR": "ipython",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
    }
    token = secrets.token_hex()
    environment = {name: str(tmp_path / folder) for name, folder in folders.items()}
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", "--port=0", "--log-level=WARN"),
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    lab = subprocess.Popen(
        command, cwd=tmp_path / "book", env={**os.environ, **environment, "JUPYTER_TOKEN": token}
    )
    try:
        # Written just after the file that gives the port.
        eventually(lambda: lab.poll() is not None or any(tmp_path.glob("runtime/*-open.html")))
        assert lab.poll() is None
        (info,) = tmp_path.glob("runtime/jpserver-*.json")
        port = json.loads(info.read_text())["port"]
        yield f"http://127.0.0.1:{port}/lab/tree/fr/{NOTEBOOK.name}?token={token}"
    finally:
        lab.terminate()
        lab.wait(timeout=60)


def run_all(page, url):
    page.goto(url)
    expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle", timeout=60_000)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
    return page


def test_panels_answer_nest_in_a_box_and_take_a_file_too_long_for_one_message(
    notebook_url, new_reader
):
    page = run_all(new_reader(1280), notebook_url)
    table = page.locator(".jp-CodeCell", has_text="ArenaTable(").locator("[data-state=live]")
    expect(table).to_be_visible(timeout=60_000)

    rewards = page.locator(".sk-panel[data-state=live]:has([name=grade])").first
    expect(headline(rewards)).to_contain_text(re.compile(r"Palier\sB"))
    fill(rewards, grade="6,5")
    expect(headline(rewards)).to_contain_text(re.compile(r"Palier\sD.*\s3\spoints.*\s100\spièces"))

    page.get_by_role("tab", name="Prizes").click()
    nested = page.locator(".widget-tab .sk-panel[data-state=live]")
    fill(nested, grade=12)
    expect(page.locator(".widget-label", has_text="heard")).to_contain_text("350")
    page.get_by_label("Set", exact=True).fill("8")
    page.get_by_label("Set", exact=True).press("Tab")
    expect(headline(nested)).to_contain_text("200")

    bring(table, BACKUP.read_bytes() + b" " * 11_000_000, "est restaurée", "The pit")
    press(table, "open")
    expect(health(table, "Ogre")).to_have_text("40/60")
