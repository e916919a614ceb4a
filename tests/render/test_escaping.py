import csv
import io

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from topicscope.core.render.escaping import escape_markdown, one_line, spreadsheet_csv, web_address


@given(st.text("ab1 .)-+=#*_`[]<>&;!:\\|~\n", max_size=30))
@example("1. First")
@example("- item")
def test_markdown_shows_escaped_text_as_it_is(text):
    tokens = MarkdownIt().parse("x\n\n" + escape_markdown(text))[3:]
    shown = [(child.type, child.content) for token in tokens for child in token.children or []]
    assert shown == ([("text", one_line(text))] if text.strip() else [])
    assert {token.type for token in tokens} <= {"paragraph_open", "inline", "paragraph_close"}


def test_no_cell_is_a_formula_and_numbers_stay_numbers():
    content = spreadsheet_csv([["=A1", " +1", "-x", "@f", "\t=1", 'é, "b"\nc', -2.5, None]])
    assert content.startswith(b"\xef\xbb\xbf")
    (row,) = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert row == ["'=A1", "' +1", "'-x", "'@f", "'\t=1", 'é, "b"\nc', "-2.5", ""]


@pytest.mark.parametrize("url", ["javascript:alert(1)", "data:text/html,x", "file:///a", "//a.example", ""])
def test_only_web_addresses_are_linked(url):
    assert web_address(url) == ""


def test_an_address_cannot_end_its_link_early():
    assert web_address('https://a.example/x) "y?z=%20') == "https://a.example/x%29%20%22y?z=%20"
