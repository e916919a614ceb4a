import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from topicscope.core.wikipedia.definitions import first_sentence
from topicscope.core.wikipedia.dump import read_pages
from topicscope.core.wikipedia.pages import Site, normal_title
from topicscope.core.wikipedia.templates import marks_disambiguation, marks_hidden
from topicscope.core.wikipedia.wikitext import parse

MARKUP = [
    "{{", "}}", "{", "}", "[[", "]]", "[", "]", "|", "\n{|", "\n|}", "<ref>", "</ref>", "<!--", "-->", "\n==",
    "'''", "File:", "Category:", "fr:", "http://", "&amp;", "oak", " ", "\n", "(", ")", ". ", ",", "nowrap|",
]  # fmt: skip


def links(wikitext):
    prose = parse(wikitext)
    spans = zip(prose.starts, prose.ends, prose.targets, strict=True)
    return [(prose.text[start:end], target) for start, end, target in spans]


@pytest.mark.parametrize(
    "noise",
    [
        "{{Infobox|a={{b|{c}}}|d=[[Elm]]\n|e={{{1}}}}}",
        '<ref name="a/b">[[Elm]] {{cite</ref>',
        "<ref name=a />",
        "<!-- [[Elm]] }} [[Category:Elms]] -->",
        "\n{| class=x\n|\n{|\n| a\n|}\n| [[Elm]]\n|}\n",
        "[[File:a.png|thumb|An [[elm]] by [http://a.example b]]]",
        "<gallery>\na.png|[[Elm]]\n</gallery>",
        "<math>\\frac{{a}}{b}</math>",
        "<nowiki>[[Category:Elms]]</nowiki>",
        "\n== Elms ==\n",
        "{{table start}}\n! Elm\n|-\n| [[Elm]]\n|}",
        "[[fr:Orme]]__NOTOC__",
    ],
)
def test_what_is_not_prose_leaves_no_trace(noise):
    wikitext = f"An [[oak]] {noise} stands.<ref>b</ref>"
    assert parse(wikitext).text.split() == ["An", "oak", "stands."]
    assert links(wikitext) == [("oak", "oak")]
    assert not parse(wikitext).categories


def test_links_keep_their_spans():
    wikitext = "É &amp; [[oak]]s, [[wikt:ash|ash]], [[Elm#Bark|''elm'' bark]] and [[Dune: Part Two]]"
    assert parse(wikitext).text == "É & oaks, ash, elm bark and Dune: Part Two"
    assert links(wikitext) == [("oaks", "oak"), ("elm bark", "Elm#Bark"), ("Dune: Part Two",) * 2]


def test_categories_are_read_in_the_wikis_language_and_a_link_to_one_is_no_membership():
    wikitext = "[[kategorie:Eichen|sort]] [[ Category : Trees]] [[:Category:Elms]]"
    assert parse(wikitext, Site(category="kategorie")).categories == ["Eichen", " Trees"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(MARKUP), max_size=40).map("".join))
def test_any_markup_gives_ordered_spans_and_a_one_line_sentence(wikitext):
    prose = parse(wikitext)
    borders = [
        0,
        *(at for span in zip(prose.starts, prose.ends, strict=True) for at in span),
        len(prose.text),
    ]
    assert borders == sorted(borders)
    assert len(prose.targets) == len(prose.starts)
    assert "\n" not in first_sentence(prose.text)


@pytest.mark.parametrize(
    ("wikitext", "sentence"),
    [
        (":''For the city, see X.''\n'''Oak''' ({{IPA|a}}) is a tree. It is tall.", "Oak is a tree."),
        ("Oak ({{IPA|a}}; Greek: {{el|b}}, or ''Q.'') is a U.S. Tree. More.", "Oak (or Q.) is a U.S. Tree."),
        ("An {{nowrap|oak tree}} is {{convert|30|m|ft}} tall.", "An oak tree is 30 m tall."),
        ("A set of <math>n</math> points is\nfinite.", "A set of n points is finite."),
        ("* [[Oak]] is in a list.", ""),
    ],
)
def test_first_sentence(wikitext, sentence):
    assert first_sentence(parse(wikitext).text) == sentence


def test_marks():
    assert all(
        map(marks_disambiguation, ["{{disambig}}", "{{Species Latin name disambiguation|x}}", "__DISAMBIG__"])
    )
    assert not any(
        map(
            marks_disambiguation, ["{{disambiguation needed}}", "{{Italic disambiguation}}", "<!--{{dab}}-->"]
        )
    )
    assert all(map(marks_hidden, ["__HIDDENCAT__", "{{Hiddencat}}", "{{Wikipedia category|hidden=yes}}"]))
    assert not any(map(marks_hidden, ["{{Wikipedia category|hidden=no}}", "{{Hidden begin}}"]))


def test_titles_are_normalised_as_mediawiki_does():
    titles = [" :école__normale ", "AT&amp;T#History", "ß", "iPhone"]
    assert list(map(normal_title, titles)) == ["École normale", "AT&T", "ß", "IPhone"]


def test_real_articles_come_out_clean(shared):
    pages = read_pages(shared / "wikipedia/real-dumps/enwiki-first-206-pages.xml.bz2")
    texts = [
        parse(page.text).text for page in pages if not page.redirect and not marks_disambiguation(page.text)
    ]
    assert not [found[0] for text in texts if (found := re.search(r"\{\{|\}\}|\[\[|<ref|thumb\||\{\|", text))]
    assert sum(first_sentence(text)[:1].isupper() for text in texts) > 0.95 * len(texts) > 80
