import runpy

import pytest

from tests.conftest import ROOT

NO_PACKAGE = "ERROR: No matching distribution found for scipy"


@pytest.mark.parametrize(
    ("complaints", "blamed", "spared"),
    [
        (NO_PACKAGE, "wheel", "network"),
        ("error: subprocess-exited-with-error", "wheel", "network"),
        (
            f"WARNING: Retrying after connection broken by 'NewConnectionError()'\n{NO_PACKAGE}",
            "network",
            "wheel",
        ),
    ],
)
def test_a_failed_set_up_blames_the_right_cause(complaints, blamed, spared):
    advice = runpy.run_path(str(ROOT / "scripts" / "start.py"))["advice"](complaints)
    assert blamed in advice and spared not in advice
