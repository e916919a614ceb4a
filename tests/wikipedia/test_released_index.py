import shutil

from tests.conftest import ROOT
from topicscope.core.text.tokens import tokenize
from topicscope.core.wikipedia.index import open_index


def test_an_index_of_the_first_release_still_finds_titles_and_phrases(tmp_path):
    shutil.unpack_archive(ROOT / "tests" / "released" / "index-1.zip", tmp_path)
    index = open_index(tmp_path)
    assert index.define(["SVM"])[0].startswith("A support vector machine")
    matches = index.tables.find_phrases(tokenize(["We train Support-Vector Machines."]))
    senses = index.tables.senses(matches.phrase[matches.length == 3])
    assert index.tables.titles(senses.article) == ["Support vector machine"]
