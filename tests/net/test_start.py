import platform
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


@pytest.mark.parametrize(
    ("settings", "is_replaced"),
    [("version = 3.11.9", True), (f"version = {platform.python_version()}", False), (None, False)],
)
def test_only_an_environment_of_another_python_is_replaced(tmp_path, settings, is_replaced):
    if settings:
        (tmp_path / "pyvenv.cfg").write_text(f"home = /usr/bin\n{settings}\n")
    assert runpy.run_path(str(ROOT / "scripts" / "start.py"))["is_of_another_python"](tmp_path) == is_replaced
