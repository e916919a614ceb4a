import pytest
from hypothesis import given
from hypothesis import strategies as st

from topicscope.core.papers.clean import plain_abstract, plain_text
from topicscope.core.papers.latex import without_latex


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("CO<sub>2</sub> in <i>Apis</i>", "CO2 in Apis"),
        ("&lt;i&gt;Apis&lt;/i&gt; &amp;amp; R&amp;D&#8217;s", "Apis & R&D’s"),
        ("<jats:title>Abstract</jats:title><jats:p>One.</jats:p><jats:p>Two.</jats:p>", "One. Two."),
        (
            '<mml:math xmlns:mml="urn:m"><mml:mi>x</mml:mi><mml:annotation a="b">\\x</mml:annotation></mml:math>',
            "x",
        ),
        ("NaÃ¯ve beesâ€™ SÃO PAULO", "Naïve bees’ SÃO PAULO"),
        (
            r"\textit{Apis} lost 5\% to {\em R\&D} at $\textbf{x}\_1$",
            r"Apis lost 5% to R&D at $\textbf{x}\_1$",
        ),
        (r"Schr\"odinger and Erd\H{o}s", "Schrödinger and Erdős"),
        (" a\u00a0b\n\tc\u00add ﬁt e\u0301\ud800", "a b cd fit é"),
    ],
)
def test_markup_goes(marked, plain):
    assert plain_text(marked) == plain


@pytest.mark.parametrize(
    "text",
    [
        "a < b and c > d", "p<0.05 and n>30", "if a<b and c>d", "x<i or y>2", "List<T>", "R&D, Q&A; x&notable",
        "$x^2$ costs $5", "Abstract interpretation is sound.", "Abstract Meaning Representation is a graph.",
        "Copyright law changed. Copyright now lasts longer.", "We test (a) bees, (b) ants and (c) 2000 moths.",
        "We used the Hive© scale. Bees scored well.", "We searched PsycINFO and Scopus.",
        "We compare (a) 2018, (b) 2019 and (c) 2020.", "We use (a) 1990 Census, (b) 2000 Census and (c) 2010 Census.",
        "We ask how the © mark is used. Rights holders misuse it.", "© marks are common on the web. We count them.",
        "The line © 2020 Hive Ltd appears on most pages.", "Laws differ. Copyright 2020 was a turning point in law.",
        "We study notices. All rights reserved is a phrase that means little today.",
    ],
)  # fmt: skip
def test_text_stays(text):
    assert plain_abstract(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "Bees dance. © 2020 Hive Ltd. All rights reserved.",
        "Bees dance.Copyright © 2020 The Authors.",
        "Bees dance. (C) 2020 Hive B.V.",
        "Bees dance. Copyright 2020 ACM.",
        "Bees dance. (PsycInfo Database Record (c) 2022 APA, all rights reserved)",
        "Bees dance. [ABSTRACT FROM AUTHOR]",
        "© 2020 Hive Ltd. Bees dance.",
        "© 2020 Hive Ltd. All rights reserved. Bees dance.",
        "Bees dance. © The Author(s) 2020. This work is licensed under a Creative Commons licence.",
        "Abstract: Bees dance.",
        "AbstractBees dance.",
    ],
)
def test_notices_and_headings_go(text):
    assert plain_abstract(text) == "Bees dance."


def test_text_after_a_notice_stays():
    after = "We also counted their many visits to flowers."
    assert plain_abstract(f"Bees dance. © 2020 Hive Ltd. {after}") == f"Bees dance. {after}"


@pytest.mark.parametrize(
    "text", ["[No abstract available]", "No abstract.", "N/A", "Abstract not available", "-", "© 2020 X"]
)
def test_stand_ins_are_no_abstract(text):
    assert plain_abstract(text) == ""


@given(
    st.lists(
        st.sampled_from(
            [*"<>&;\\{}$\"' \n\0é", "<i>", "</p>", "amp", "#1", "\\frac", "\\href", "\\begin", "o"]
        )
    ).map("".join)
)
def test_any_markup_gives_one_trimmed_line(text):
    plain = plain_text(without_latex(text))
    assert plain == " ".join(plain.split())
