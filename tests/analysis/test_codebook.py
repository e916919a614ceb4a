import io

import pytest
from xlsxwriter import Workbook

from tests.analysis.small_map import small_map, summary_names
from topicscope.core.analysis.codebook import parse_codebook
from topicscope.core.analysis.edit import Edit, OwnTopic
from topicscope.core.analysis.revise import revise
from topicscope.core.errors import TopicScopeError
from topicscope.core.render.export import export

SCHEME = (OwnTopic("Coûts"), OwnTopic("Life", "Coûts", '"quality of life" OR mood'))
CLEAN = 'name,parent,query\nCoûts,,\nLife,Coûts,"""quality of life"" OR mood"\n'


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        ("sep=;\n" + CLEAN.replace(",", ";") + ";;\n").encode("cp1252"),
        'My scheme\n\n Name, Parent, Query\nCoûts\n Life , coûts,"quality of life" OR mood'.encode(),
        'query,name,parent\n,Coûts\n"quality of life" OR mood,Life,Coûts'.encode(),
    ],
)
def test_a_table_as_people_save_or_type_it_gives_the_same_scheme(content):
    assert parse_codebook(content, "mine.csv").topics == SCHEME


def test_a_list_of_names_needs_no_quotes():
    found = parse_codebook(b'name\nPain, Postoperative\n"Estrogens, Conjugated"\nA; B', "mine.csv").topics
    assert [own.name for own in found] == ["Pain, Postoperative", "Estrogens, Conjugated", "A; B"]


def test_a_workbook_names_what_was_not_read():
    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as workbook:
        workbook.add_worksheet("Read me").write(0, 0, "Our scheme")
        for name in ("Final", "Draft"):
            sheet = workbook.add_worksheet(name)
            sheet.write_row(2, 1, ["Name", "Keywords"])
            sheet.write_row(3, 1, [2020, "x"])
    codebook = parse_codebook(content.getvalue(), "mine.xlsx")
    assert codebook.topics == (OwnTopic("2020"),)
    assert "not Draft" in codebook.notes[0] and "not keywords" in codebook.notes[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,parent\nA,B\nB,C\nC,A", "cycle, . → . → . → ."),
        ("name,parent\nA,a", "cycle, A → A"),
        ("name,parent\nA,Nope", "row 2 puts “A” under the unknown parent “Nope”"),
        ("name\nCost\n\ncost", "“cost” is repeated, in rows 2 and 4"),
        ("name,parent\nA,\n,A", "row 3 has no name"),
        ("name,query\nA,(b OR c", "row 2 .* not closed"),
        ("name,query\nA,b,c", "row 2 has more cells"),
        ("name,Name\nA,B", "two columns"),
        ("topic\nA", "no column headed “name”"),
        ("", "no column headed “name”"),
        ("name\n", "no topics"),
        ("name\n" + "x" * 300, "longer than 200"),
        ("name\n" + "\n".join(map(str, range(201))), "limit is 200"),
        ("PK\x03\x04 cut short", "does not open"),
    ],
)
def test_a_faulty_codebook_names_its_fault(text, cause):
    with pytest.raises(TopicScopeError, match=f"The codebook mine.csv cannot be used: .*{cause}"):
        parse_codebook(text.encode(), "mine.csv")


@pytest.mark.parametrize("format", ["codebook", "xlsx"])
def test_a_map_exports_as_a_codebook_that_gives_its_hierarchy_again(format):
    birds = small_map([["Owl"], ["Owl"], ["Bird"], ["Animal"]], edges=[("Animal", "Bird"), ("Bird", "Owl")])
    mine = OwnTopic("=Others", "Bird", "-owl")
    edited = revise(birds, [Edit("rename", "Owl", "Hooter"), Edit("own", scheme=(mine,))])
    codebook = parse_codebook(export(edited, format, 9), "mine")
    assert set(codebook.topics) == {mine, OwnTopic("Bird"), OwnTopic("Hooter", "Bird")}
    assert summary_names(revise(birds, [codebook.edit]))[:4] == summary_names(edited)
