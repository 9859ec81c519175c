"""A book's title, colour and logo, wherever they show."""

import io
import json
import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import example, given
from hypothesis import strategies as st
from nbformat.v4 import new_markdown_cell
from PIL import Image

from notebooks import without_pyodide, write_book
from sarkad import MalformedError
from sarkad_book.commands.cli import main
from sarkad_book.render import colours, pages, players, search
from sarkad_book.render.booklets import Booklet
from sarkad_book.render.logos import read_logo
from sarkad_book.render.look import Look
from sarkad_book.render.printed.page import page as booklet_page
from sarkad_book.source.book import Book

ODD = '<b>{x} "S12" $a$ \\ </style>'
SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 1"><path d="M0 0h4v1z"/></svg>'
SITE = pages.Publication("static", "assets", "python")
THEMED = r"--sk-([\w-]+): var\(--sk-light, (#\w+)\) var\(--sk-dark, (#\w+)\)"
PALETTE = {name: both for name, *both in re.findall(THEMED, pages.assets()["panel.css"].decode())}


@pytest.fixture
def book(tmp_path):
    def opened(contents):
        (tmp_path / "contents.toml").write_text(contents, "utf-8")
        return Book.open(tmp_path)

    return opened


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def drawn(book, slug="index", lang="en"):
    chapter = book.chapter(lang, slug)
    return parsed(pages.page(book, chapter, pages.article(book, chapter, chapter.cells), SITE))


def booklet(book):
    sarkad = Booklet("sarkad", "en")
    return parsed(booklet_page(book, sarkad, {c: parsed("") for c in sarkad.sources(book)}, SITE))


def picture(kind="PNG", size=(300, 60), colour="blue"):
    data = io.BytesIO()
    Image.new("RGB", size, colour).save(data, kind)
    return data.getvalue()


@pytest.mark.parametrize(
    ("contents", "lang", "short", "full"),
    [
        ("", "en", "Sarkad", "Sarkad & the Arena"),
        ('games = ["sarkad"]', "fr", "Sarkad", "Sarkad"),
        ('games = ["arena"]', "fr", "L’Arène", "L’Arène"),
        ('title = { fr = "Le Nord", en = "The North" }', "fr", "Le Nord", "Le Nord"),
        (f"title = {json.dumps(ODD)}", "en", ODD, ODD),
    ],
)
def test_the_name_is_on_every_kind_of_page(book, contents, lang, short, full):
    book = book(contents)
    for page in (drawn(book, "saving", lang), parsed(players.page(book, lang, SITE))):
        assert page.select_one(".brand").text == full
        assert page.title.text.endswith(f" · {short}")
    assert parsed(pages.error_page(book, lang, "Gone", "")).h1.text == short
    assert parsed(pages.fill("door.html", book, lang, home="")).a.text == full
    manifest = json.loads(Look.of(book, lang).manifest(lang, "assets"))
    assert (manifest["short_name"], manifest["name"]) == (short, full)


def test_the_title_heads_the_home_page_and_the_booklet(book):
    book = book(f"title = {json.dumps(ODD)}")
    home, printed = drawn(book), booklet(book)
    assert [home.title.text, home.h1.text, home.select_one("#contents a").text] == [ODD] * 3
    entries = json.loads(search.index(book, {book.chapter("en", "index"): home.article}))["entries"]
    assert [each["title"] for each in entries if each["link"] == "index.html"] == [ODD]
    assert printed.h1.text == ODD
    foot = re.search(r'@bottom-left \{ content: "([^"]*)"; \}', printed.style.text)[1]
    assert re.sub(r"\\(\w+) ", lambda code: chr(int(code[1], 16)), foot) == f"{ODD} · Sarkad"


def test_a_copied_home_page_keeps_the_title_until_it_has_its_own(book, tmp_path):
    book('title = "The North"')
    assert main(["copy", "index", "--book", str(tmp_path)]) == 0
    assert drawn(Book.open(tmp_path)).h1.text == "The North"
    write_book(tmp_path, {"index": [new_markdown_cell("# Welcome")]}, "en")
    assert drawn(Book.open(tmp_path)).h1.text == "Welcome"


def ratio(one, other):
    """As WCAG 2 defines it."""

    def light(colour):
        total = 0.05
        for weight, byte in zip((0.2126, 0.7152, 0.0722), bytes.fromhex(colour[1:]), strict=True):
            total += weight * (byte / 3294.6 if byte < 11 else pow((byte + 14.025) / 269.025, 2.4))
        return total

    return max(light(one) / light(other), light(other) / light(one))


def test_the_ratio_is_wcags():
    assert ratio("#000000", "#ffffff") == pytest.approx(21)
    assert ratio("#777777", "#ffffff") == pytest.approx(4.478, abs=0.001)


@given(st.binary(min_size=3, max_size=3).map(lambda rgb: f"#{rgb.hex()}"))
@example("#ffff00")
@example("#000000")
@example("#ffffff")
@example("#777777")
@example("#7a1f1f")
def test_any_colour_is_readable_and_kept_where_it_can_be(colour):
    css = colours.stylesheet(colour)
    ((_name, *accents),) = re.findall(THEMED, css)
    for theme, accent in enumerate(accents):
        names = ("paper", "card", "sunk", "blue-wash", "bad-wash", "on-accent")
        grounds = [PALETTE[name][theme] for name in names]
        grounds += [] if theme else ["#ffffff", "#eeeeee"]  # in print
        assert min(ratio(accent, ground) for ground in grounds) >= 4.5
        assert (accent == colour) == all(ratio(colour, ground) >= 4.5 for ground in grounds)
    assert f"--sk-fill: {colour};" in css
    assert ratio(colour, re.search(r"--sk-on-fill: (#\w+)", css)[1]) >= 4.5
    assert ratio("#ffffff", re.search(r"\.lit a \{ color: (#\w+)", css)[1]) >= 4.5


def test_a_book_with_no_colour_or_logo_has_the_theme_as_it_is(book):
    book = book('title = "The North"')
    assert Look.of(book, "en").dress(pages.assets()) == pages.assets()
    assert not drawn(book).img


def test_the_icons_and_the_browser_take_the_colour(book):
    look = Look.of(book := book('colour = "#0a5"'), "en")
    files = look.dress(pages.assets())
    assert Image.open(io.BytesIO(files["icon-192.png"])).getpixel((0, 0)) == (0, 0xAA, 0x55)
    assert b'fill="#00aa55"' in files["icon.svg"]
    assert drawn(book).select_one("[name=theme-color]")["content"] == "#00aa55"
    assert json.loads(look.manifest("en", "assets"))["theme_color"] == "#00aa55"


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "SVG"])
def test_the_logo_is_in_the_bar_on_the_home_page_and_on_the_booklet(book, tmp_path, kind):
    data = SVG if kind == "SVG" else picture(kind)
    (tmp_path / "my art").mkdir()
    (tmp_path / "my art/Écu #1.png").write_bytes(data)
    book = book("logo = 'my art\\Écu #1.png'")
    look, home = Look.of(book, "en"), drawn(book)
    files = look.dress(pages.assets())
    shown = [*home.select(".brand img, .crest img"), *booklet(book).select(".title-page img")]
    assert [each["src"] for each in shown] == [f"../assets/logo.{kind.lower()}"] * 3
    assert files[f"logo.{kind.lower()}"] == data
    icons = [each["src"] for each in json.loads(look.manifest("en", "../assets"))["icons"]]
    for url in (*icons, home.select_one("[rel=icon]")["href"]):
        name = url.removeprefix("../assets/")
        assert files[name] != pages.assets().get(name)


def test_a_wide_logo_makes_a_square_icon_without_stretching(book, tmp_path):
    (tmp_path / "logo.png").write_bytes(picture())
    icon = Image.open(io.BytesIO(read_logo(book('logo = "logo.png"')).icons["icon-512.png"]))
    assert icon.size == (512, 512)
    assert [icon.getpixel((5, y)) for y in (150, 256)] == [(250, 246, 238), (0, 0, 255)]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("gone.png", b"", "no such file"),
        ("../logo.png", b"", "in the book's folder"),
        (".", b"", "not a file"),
        ("logo.png", b"", "not a PNG"),
        ("logo.png", b"<html></html>", "not a PNG"),
        ("logo.png", picture()[:80], "not a PNG"),
        ("logo.png", picture("BMP"), "not a PNG"),
        ("logo.png", picture(size=(5001, 1)), "5000 pixels"),
        ("logo.png", picture() + bytes(1_000_000), "1 MB"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_logo_is_named_and_the_pages_do_without(book, tmp_path, name, data, cause):
    (tmp_path / "logo.png").write_bytes(data)
    book = book(f'logo = "{name}"')
    with pytest.raises(MalformedError) as refusal:
        read_logo(book)
    assert re.match(rf"contents\.toml, logo, {name}: .*{cause}", refusal.value.explain("en"))
    assert not parsed(players.page(book, "en", SITE)).img


@pytest.mark.slow
def test_a_new_logo_or_colour_is_a_new_version(tmp_path, monkeypatch):
    without_pyodide(monkeypatch, tmp_path)
    folder, versions = write_book(tmp_path / "book", {}), []
    for colour, paint in (("123", "red"), ("123", "red"), ("123", "blue"), ("456", "blue")):
        (folder / "logo.png").write_bytes(picture(colour=paint))
        contents = f'inherit = false\ncolour = "#{colour}"\nlogo = "logo.png"'
        (folder / "contents.toml").write_text(contents)
        assert main(["build", str(tmp_path / "site"), "--book", str(folder)]) == 0
        page = parsed((tmp_path / "site/fr/index.html").read_text("utf-8"))
        assert (tmp_path / "site/fr" / page.img["src"]).read_bytes() == picture(colour=paint)
        versions.append(page.html["data-version"])
    assert versions[0] == versions[1] and len({*versions}) == 3
