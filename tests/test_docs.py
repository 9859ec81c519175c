"""Every link in the manual, and every mention of one of its pages, leads somewhere."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
# The plugin names headings as GitHub does.
MARKDOWN = MarkdownIt("js-default").use(anchors_plugin, max_level=6)


def drawn(page):
    return BeautifulSoup(MARKDOWN.render(page.read_text("utf-8")), "html.parser")


def links(page):
    return [each.get("href") or each["src"] for each in drawn(page).select("a, img")]


def broken(page):
    def leads_somewhere(url):
        target = page.parent / unquote(url.path) if url.path else page
        return target.exists() and (
            not url.fragment or bool(drawn(target).find(id=unquote(url.fragment)))
        )

    local = (link for link in links(page) if not urlsplit(link).scheme)
    return [link for link in local if not leads_somewhere(urlsplit(link))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_reaches_its_file_and_its_heading(page):
    assert broken(page) == []


def test_a_missing_file_heading_or_picture_is_found(tmp_path):
    page = tmp_path / "page.md"
    good = "[a](#sarkad-odds) [b](page.md#the-players-page) [c](https://example.org/#x)"
    bad = "| [d](gone.md) | [e](page.md#gone) | ![f](gone.png) |\n|-|-|-|"
    page.write_text(f"# `sarkad odds`\n\n### The players' page\n\n{good}\n\n{bad}", "utf-8")
    assert broken(page) == ["gone.md", "page.md#gone", "gone.png"]


def test_the_readme_lists_every_page():
    assert {page.relative_to(ROOT).as_posix() for page in PAGES[1:]} <= {*links(PAGES[0])}


def test_the_pages_that_code_and_chapters_name_exist():
    named = {
        (path.relative_to(ROOT).as_posix(), page)
        for folder in ("benchmarks", "book", "sarkad", "tests", "tools", "widgets")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in {".py", ".js", ".toml", ".ipynb"}
        for page in re.findall(r"\bdocs/[\w-]+\.md", path.read_text("utf-8", "replace"))
    }
    assert named
    assert [(path, page) for path, page in named if not (ROOT / page).exists()] == []
