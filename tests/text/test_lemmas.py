import pytest
from hypothesis import given
from hypothesis import strategies as st

from topicscope.core.linking.spelling_keys import keys_of_names
from topicscope.core.text.lemmas import is_stop_word, name_key

SAME = [
    ("Antibiotic", "Antibiotics"), ("Sjögren's syndrome", "sjogren syndrome"), ("Multi-modal", "multimodal"),
    ("Tumour modelling", "Tumor modeling"), ("Paediatric anaemia", "Pediatric anemia"), ("Larva", "larvae"),
    ("Metastasis", "Metastases"), ("Data centres", "Data center"), ("3D printing", "Three-dimensional printing"),
]  # fmt: skip
DIFFERENT = [
    ("Transport", "Transplant"), ("Cluster", "Clustering"), ("Physics", "Physical"), ("Four", "For"),
    ("Filling", "Filing"), ("Poet", "Pet"), ("C++", "C"), ("Type 1 diabetes", "Type 2 diabetes"),
]  # fmt: skip


@pytest.mark.parametrize("pair", SAME + DIFFERENT)
def test_names_are_equal_only_if_they_are_spellings_of_one(pair):
    assert (name_key(pair[0]) == name_key(pair[1])) == (pair in SAME)


def test_a_closing_bracket_does_not_count():
    assert name_key("Kernel (algebra)") == name_key("kernels")


WORDS = ["net", "nets", "work", "network", "colour", "color", "é", "e", "3", "three"]


@given(
    st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join), min_size=2, max_size=6)
)
def test_the_keys_in_bulk_agree_with_the_keys_one_by_one(names):
    keys = keys_of_names(names)
    assert [key == keys[0] for key in keys] == [name_key(name) == name_key(names[0]) for name in names]


def test_stop_words_are_known_in_any_case_and_with_accents():
    assert all(map(is_stop_word, ["The", "für", "dengan"]))
    assert not is_stop_word("cost")
