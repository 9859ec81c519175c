"""Whatever a notebook holds, as it reaches a page. tests/browser/test_content.py looks at it."""

import json

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_output
from nbformat.v4 import new_markdown_cell as prose

from notebooks import write_book
from sarkad_book.render import pages, search
from sarkad_book.site.undrawn import undrawn
from sarkad_book.source.book import Book


@pytest.fixture
def draw(tmp_path):
    def article(*cells, **others):
        book = Book.open(write_book(tmp_path, {"page": list(cells), **others}))
        chapter = book.chapter("fr", "page")
        return pages.article(book, chapter, chapter.cells)

    return article


def showing(kind, data):
    outputs = [new_output("display_data", {kind: data, "text/plain": "<object>"})]
    return new_code_cell("x", outputs=outputs)


@pytest.mark.parametrize(
    ("cell", "display"),
    [
        (prose(r"Soit $\frac{a}{b}$."), "inline"),
        (prose(r"Soit $ \frac{a}{b} $."), "inline"),
        (prose(r"Soit 2$\frac{a}{b}$3."), "inline"),
        (prose(r"Soit \\( \frac{a}{b} \\)."), "inline"),
        (prose(r"\\[ \frac{a}{b} \\]"), "block"),
        (prose("$$\n\\frac{a}{b}\n$$"), "block"),
        (prose("Soit\n$$\\frac{a}{b}$$\net voilà."), "block"),
        (prose(r"$$\begin{aligned} x &= \frac{a}{b} \\ y &= 1 \end{aligned}$$"), "block"),
        (prose("\\begin{align}\nx &= \\frac{a}{b}\n\\end{align}"), "block"),
        (showing("text/latex", "$\\displaystyle \\frac{a}{b}\n$"), "block"),
        (showing("text/latex", r"Soit \( \frac{a}{b} \)."), "inline"),
        (showing("text/markdown", r"Soit $\frac{a}{b}$."), "inline"),
    ],
)
def test_a_formula_is_mathml(draw, cell, display):
    page = draw(cell)
    assert [formula["display"] for formula in page.select("math")] == [display]
    assert [part.text for part in page.select("mfrac mi")] == ["a", "b"]
    assert not {*page.text} & {*"$\\&"}


@pytest.mark.parametrize("dollar", ["$", r"\$", r"\\$"])
@pytest.mark.parametrize("text", ["De 5 $ à 10 $.", "De $5 à $10.", "5$ ou 10$", "5 $, ou 6 $."])
def test_a_price_is_text(draw, text, dollar):
    assert draw(prose(text.replace("$", dollar))).text.strip() == text


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("Soit $ a + b $ et $ 2 $.", ["a+b", "2"]),
        ("Pour 5 $, soit $x$.", ["x"]),
        ("Au niveau 2 $n$, ou $2n$, puis $3$ et $4$.", ["n", "2n", "3", "4"]),
        ("Au niveau 2 $ x = 1 $.", ["x=1"]),
        (r"Soit \begin{cases}1&a\\2&b\end{cases} enfin.", ["{1a2b"]),
    ],
)
def test_formulas_are_told_from_prices(draw, text, formulas):
    assert [math.text for math in draw(prose(text)).select("math")] == formulas


def test_a_link_to_a_heading_as_jupyter_names_it_reaches_it(draw):
    links = "[a](#L'été-venu) [b](#Plus-bas) [c](#l-ete-venu)"
    page = draw(prose(f"## L'*été* venu\n\n#### Plus bas\n\n{links}"))
    assert [page.find(id=a["href"][1:]).name for a in page.select("a")] == ["h2", "h4", "h2"]


def test_a_bare_address_is_a_link(draw):
    url = "https://example.org/l'antre?S12=a;b"
    page = draw(prose(f"Voyez {url}. Ou ({url}), `{url}`, [{url}](index.ipynb) !"))
    assert [(a["href"], a.text) for a in page.select("a")][:2] == [(url, url)] * 2
    assert len(page.select("a")) == 3


def test_json_and_an_error_that_the_author_meant_are_shown(draw):
    error = new_output("error", ename="ValueError", evalue="<trop>", traceback=["le code"])
    page = draw(showing("application/json", {"épée": 1}), new_code_cell("x", outputs=[error]))
    assert [pre.text for pre in page.select("pre")] == ['{\n  "épée": 1\n}', "ValueError: <trop>"]


@pytest.mark.parametrize(
    ("cell", "named"),
    [
        (prose(r"$\newcommand{\pv}{PV}$ puis $\pv + 1$"), [r"\pv"]),
        (prose("$a^1^2$"), ["a^1^2"]),
        (showing("text/latex", r"$\inconnu$"), [r"\inconnu"]),
        (prose("```mermaid\ngraph TD\n```"), ["mermaid"]),
        (showing("application/javascript", "1"), ["application/javascript"]),
        (showing("application/vnd.plotly.v1+json", {}), ["application/vnd.plotly.v1+json"]),
        (prose(r"$\frac{a}{b} \setminus c$ <!-- $\inconnu$ --> `$\inconnu$`"), []),
        (showing("application/json", {}), []),
        (showing("image/png", "AAAA"), []),
    ],
)
def test_the_build_names_what_a_page_cannot_draw(cell, named):
    assert list(undrawn(cell)) == named


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("# La *grande* **magie**", "La grande magie"),
        ("# Le `code` et [le lien](index.ipynb) #", "Le code et le lien"),
        ("\n# Feu &amp; <em>eau</em>[^1]\n\nTexte.", "Feu & eau"),
        ("Le $x$ secret\n===", "Le x secret"),
        (r"# 2 \* 3", "2 * 3"),
    ],
)
def test_a_title_is_its_words_in_the_tab_the_contents_and_search(draw, tmp_path, typed, title):
    article = draw(prose(typed))
    book = Book.open(tmp_path)
    chapter = book.chapter("fr", "page")
    page = BeautifulSoup(pages.page(book, chapter, article, pages.Publication()), "html.parser")
    assert page.title.text == f"{title} · Sarkad"
    assert page.select_one("#contents [aria-current]").text == title
    assert (
        json.loads(search.index(Book.open(chapter.path.parent), {chapter: article}))["entries"][0][
            "title"
        ]
        == title
    )


@pytest.mark.parametrize(
    ("chunks", "shown"),
    [
        (["10%", "\r50%", "\r100%\n", "fin\n"], "100%\nfin\n"),
        (["abcdef\r", "XY"], "XYcdef"),
        (["un\r\n", "deux\r"], "un\ndeux"),
        (["ab", "\bc\n\bd"], "ac\nd"),
        (["\x1b[31mrouge\x1b[0m\r", "R"], "Rouge"),
        (["\x1b[?25lun\x1b[?25h"], "un"),
    ],
)
def test_what_a_cell_prints_is_one_block_as_on_a_terminal(draw, chunks, shown):
    pairs = ((("stdout", text), ("stderr", "hum")) for text in chunks)
    outputs = [new_output("stream", name=name, text=text) for two in pairs for name, text in two]
    assert [pre.text for pre in draw(new_code_cell("x", outputs=outputs)).select("pre")] == [shown]


def test_a_formula_holds_no_markup_and_no_link(draw):
    page = draw(prose(r"$a < b \text{<img src=x> S12 : l'un}$"))
    assert not page.select("img, a")
    assert "<img" in page.text


def test_a_formula_that_cannot_be_read_is_shown_as_typed(draw):
    assert draw(prose("$a^1^2<b>$")).select_one(".bad-maths").text == "a^1^2<b>"


def test_notes_are_numbered_through_the_chapter(draw):
    page = draw(
        prose("Un[^1] deux[^loin] ~~non~~[^rien]\n\n[^1]: Première."),
        prose("Trois[^1] encore[^loin]\n\n[^1]: Autre.\n\n[^loin]: Lointaine."),
    )
    calls = [(a.text, page.select_one(a["href"]).text.split()[0]) for a in page.select("sup a")]
    assert calls == [("1", "Première."), ("2", "Lointaine."), ("3", "Autre."), ("2", "Lointaine.")]
    assert [page.select_one(a["href"]).text for a in page.select("li a")] == ["1", "2", "3"]
    assert page.s.text == "non"
    assert "[^rien]" in page.text


def test_a_warning_is_not_published(draw):
    streams = [new_output("stream", name=name, text=name) for name in ("stderr", "stdout")]
    assert draw(new_code_cell("x", outputs=streams)).text == "stdout"


def test_a_frame_has_french_decimals_and_no_style_of_its_own(draw):
    frame = pd.DataFrame({"poids": [1.5], "version": ["1.2.3"], "nom": ["<b>"]})
    page = draw(showing("text/html", frame._repr_html_()))
    assert [cell.text for cell in page.select(".frame td")] == ["1,5", "1.2.3", "<b>"]
    assert not page.select("style, [border], .lit")


def test_a_heading_makes_a_rule(draw, tmp_path):
    magic = [prose("# Magie\n\n```\n## S25 · Non\n```"), prose("## S24 · Le *grand* rituel\n\nOr.")]
    page = draw(prose("Voyez S24, S25 et S6."), magie=magic)
    assert [a["href"] for a in page.select("a")] == ["magie.html#S24", "death.html#S6"]
    book = Book.open(tmp_path)
    chapter = book.chapter("fr", "magie")
    own = pages.article(book, chapter, chapter.cells)
    assert own.select_one("h2#S24 a.rule-id").text == "S24"
    assert own.select_one("h2 em").text == "grand"
    rule = json.loads(search.index(Book.open(chapter.path.parent), {chapter: own}))["entries"][-1]
    found = [rule[key] for key in ("link", "title", "place", "text")]
    assert found == ["magie.html#S24", "S24 Le grand rituel", "Sarkad · Magie", "Or."]


def test_a_new_rule_has_the_other_chapters_drawn_again(tmp_path):
    book = Book.open(write_book(tmp_path, {}))
    home = book.chapter("fr", "index")
    before = book.version(home)
    (tmp_path / "fr/broken.ipynb").write_text("{")
    assert book.version(home) == before
    (write_book(tmp_path / "else", {"a": [prose("## S24 · A")]}) / "fr/a.ipynb").rename(
        tmp_path / "fr/a.ipynb"
    )
    assert book.version(home) != before
