"""From any markup to the lines that a reader sees."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.strategies import seeded
from sarkad.core.errors import MalformedError
from sarkad.text.parsing import MAX_MARKS
from sarkad.text.unmarking import lines

STROKES = [
    "[s]{}[/s]",
    "[STRIKE]{}[/STRIKE]",
    "[s:1x9]{}[/s:1x9]",
    "~~{}~~",
    "~~ {} ~~",
    "**~~{}~~**",
    "<del>{}</del>",
    "<s><b>{}</b></s>",
    "&lt;strike&gt;{}&lt;/strike&gt;",
    '<span style="color: red; text-decoration: line-through">{}</span>',
    "<span style='TEXT-DECORATION-LINE:line-through'><span>{}</span></span>",
]


def seen(post):
    return [line.text for line in lines(post)]


@pytest.mark.parametrize(
    ("post", "expected"),
    [
        ("[b]a[/b] <i>b</i> **c** _d_ ||e|| __f__", ["a b c d e f"]),
        ("**Nom : **Tor", ["Nom : Tor"]),
        ("[color=#f00:1x]a[/color:1x][n1]b[/n1]<n2>c</n2>", ["abc"]),
        ("[Épée] <Tor> a < b, 2*3*4, snake_case", ["[Épée] <Tor> a < b, 2*3*4, snake_case"]),
        ("[quote=Jeanne d'Arc]l'un[/quote][b]l'autre[/b]", ["l'un", "l'autre"]),
        ("Ma&euml;lle &amp;amp; co", ["Maëlle & co"]),
        ("https://a.example/_b_*c*d?e&copy=1", ["https://a.example/_b_*c*d?e&copy=1"]),
        ("[a](https://a.example/1) ![b](https://a.example/2) [img]3.png[/img]", ["a"]),
        ("a<br>b<p>c</p>d<div>e</div>\r\nf\u2028g[list][*]h[*]i[/list]", [*"abcdefghi"]),
        ("<!DOCTYPE html><style>p {top: 1}</style><!-- <b>2</b> -->a", ["a"]),
        ("<script>a\nb", ["a", "b"]),
        ("<table>\n<tr>\n<td>\n<p>a</p>\n</td>\n<td></td><td>b<br>c</td>", ["a |  | b", "c"]),
        ("# a\n- b\n1. c\n> d\n48. ", ["a", "b", "c", "d", "48."]),
        ("~~ Tor ~~", ["~ Tor ~"]),
    ],
)
def test_what_is_seen(post, expected):
    assert seen(post) == expected


@pytest.mark.parametrize("stroke", STROKES)
def test_what_is_struck_is_set_apart(stroke):
    (line,) = lines(f"Force : {stroke.format('45.')}48")
    assert (line.text, line.struck) == ("Force : 48", "45.")


@pytest.mark.parametrize(
    "between",
    ["<b></b>", "</td><td>", "<br>", "<!-- -->", "[s]x[/s]", " [s]x[/s] ", "[/i]", "<i>.</i>"],
)
def test_two_figures_are_never_joined(between):
    assert "|" in "|".join(seen(f"<td>1{between}200"))


def test_a_line_keeps_its_number_as_typed_and_its_place_as_seen():
    post = "<p>a</p><p>b</p>\n\nc<br>\nd<br><br>e"
    assert [line[:2] for line in lines(post)] == [(1, 1), (1, 2), (3, 4), (4, 5), (4, 7)]


@pytest.mark.parametrize(
    ("post", "quoted"),
    [
        ("> a\nb", "a"),
        (">>> a\n\nb", "ab"),
        ("> > a\n>Elle\n>_< c\n>.> d\n> < e\n>:( f", "ae"),
        ('<div class="quote">a</div>b', "a"),
        ("[quote]a\nb", ""),
        ("Léa a écrit :\n\na\nb\n\nc", ":ab"),
        ("On 3 May, Lea wrote:\n> a\nb", ":a"),
        ("<blockquote><cite>Léa a écrit :</cite>a</blockquote>b", ":a"),
        ("Elle a dit : « non ».\nb", ""),
    ],
)
def test_what_is_quoted(post, quoted):
    assert "".join(line.text[-1] for line in lines(post) if line.quoted) == quoted


@pytest.mark.parametrize("piece", ["[a=", "<a b=", "*a ", "![", "a\n"])
def test_too_much_markup_is_refused(piece):
    with pytest.raises(MalformedError) as refused:
        lines(piece * (MAX_MARKS + 1))
    assert "too long" in refused.value.explain("en")


PIECES = "[b] [/b] [*] [=] [b= [url=' <td> </tr> <a <!-- --> <![CDATA[ ** * _ ~~ || > # ]( ) \\ \0"


@seeded(300)
@given(st.lists(st.sampled_from([*PIECES.split(), "\n", " ", "a", "&"]), max_size=20))
def test_no_jumble_loses_the_line_after_it(pieces):
    assert seen("".join(pieces) + "\n\nForce 48")[-1].split("|")[-1].strip() == "Force 48"
