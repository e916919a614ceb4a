from datetime import date

import numpy as np
import pandas as pd
import pytest

from topicscope.core.errors import TopicScopeError
from topicscope.core.papers.paper import Paper


@pytest.mark.parametrize(
    ("field", "given", "kept"),
    [
        ("ids", "p17", ("p17",)),
        ("ids", np.int64(17), ("17",)),
        ("ids", ["a", 2.0], ("a", "2")),
        *(("year", gap, None) for gap in (float("nan"), np.float32("nan"), pd.NA, pd.NaT, "")),
        *(("year", year, 2019) for year in ("2019", 2019.0, np.int64(2019), date(2019, 3, 4))),
        ("abstract", float("nan"), ""),
        ("title", None, ""),
        ("authors", "Li, A.", ("Li, A.",)),
        ("citations", np.float64(3), 3),
        ("retracted", np.True_, True),
        ("topics", np.array(["Bee", "Ant"]), ("Bee", "Ant")),
        ("columns", [["Decision", "keep"]], (("Decision", "keep"),)),
        ("columns", {"Score": 3}, (("Score", "3"),)),
    ],
)
def test_plain_meanings_are_converted(field, given, kept):
    assert repr(getattr(Paper(**{"ids": ("1",), field: given}), field)) == repr(kept)


@pytest.mark.parametrize(
    ("field", "given"),
    [
        ("year", "in press"),
        ("year", 2019.5),
        ("year", float("inf")),
        ("title", ["Bees"]),
        ("retracted", "no"),
    ],
)
def test_other_values_are_refused_by_name(field, given):
    with pytest.raises(TopicScopeError, match=f"paper's {field} must be"):
        Paper(("1",), **{field: given})
