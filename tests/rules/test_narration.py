"""The arbiter's narration, in each markup of a post."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from players.casts import begun
from rules.strategies import seeded
from sarkad import reports
from sarkad.text.markup import MARKUPS

ADDRESS = "https://forum.example/t_8_x?a=1&b=:D#p8"


def post(story, markup):
    return reports.report(begun().narrated(0, story).entries, markup, lang="en")


@pytest.mark.parametrize(
    "story",
    [
        "Il [i]hésite[/i], puis [b]frappe[/b] [s]fort[/s].",
        "Il *hésite*, puis **frappe** ~~fort~~.",
        "Il _hésite_,[color=red] puis[/color][b] frappe [/b]<del>fort</del>.",
        "<p>Il <em>hésite</em>, puis <strong>frappe</strong> <s>fort</s>.</p>",
    ],
)
@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("bbcode", "Il [i]hésite[/i], puis [b]frappe[/b] [s]fort[/s]."),
        ("markdown", "Il *hésite*, puis **frappe** ~~fort~~."),
        ("text", "Il hésite, puis frappe ~~fort~~."),
    ],
)
def test_emphasis_comes_out_in_the_posts_markup(story, markup, expected):
    assert f"{expected}\n" in post(story, markup)


@pytest.mark.parametrize("typed", ["{}", "[url]{}[/url]", "<{}>", '<a href="{0}">{0}</a>'])
@pytest.mark.parametrize(
    ("markup", "written"), [("bbcode", "[url]{}[/url]"), ("markdown", "<{}>"), ("text", "{}")]
)
def test_an_address_works(typed, markup, written):
    assert f"Voir {written.format(ADDRESS)}.\n" in post(f"Voir {typed.format(ADDRESS)}.", markup)


def test_a_link_keeps_its_words_and_leads_only_to_the_web():
    story = f"[la carte]({ADDRESS}) [url=javascript:x]piège[/url]"
    assert f"[url={ADDRESS}]la carte[/url] piège\n" in post(story, "bbcode")


def test_a_long_emphasis_is_closed_in_each_message():
    parts = reports.messages(post(f"[i]{'Il pleut. ' * 390}[/i]", "markdown"), "markdown")
    shown = "".join(map(MarkdownIt().render, parts))
    assert len(parts) > 1 and "*" not in shown
    assert "".join(re.findall(r"<em>(.*?)</em>", shown)).count("pleut") == 390


PIECES = "@ every one here <@& 1> [b] [/b] ** * <i> </i> &#64; \\ ` https://a.b/ [url= [/url] ] a"


@seeded(150)
@given(st.lists(st.sampled_from([*PIECES.split(), "@everyone", " ", "\n"]), max_size=10))
def test_nothing_calls_a_whole_server(pieces):
    for markup in MARKUPS:
        assert not re.search(r"@(?:everyone|here)|<@&", post("." + "".join(pieces), markup))
