import os
import socket
from collections import namedtuple
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, max_examples=40, deadline=None, database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)  # fmt: skip
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent
SERVICE_SETTINGS = ("WIKIPEDIA_API", "OPENALEX_URL", "ARXIV_URL", "EUROPEPMC_URL", "DUMPS_URL")

Run = namedtuple("Run", "status out err")


@pytest.fixture(scope="session")
def dead_end():
    """The address of a port that the tests hold, and that refuses every connection."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}/"


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch, dead_end):
    """Give each test its own stored data, and services that lead nowhere but loopback."""
    monkeypatch.setenv("TOPICSCOPE_HOME", str(tmp_path / "home"))
    for name in SERVICE_SETTINGS:
        monkeypatch.setenv(f"TOPICSCOPE_{name}", dead_end)
    for name in ("TOPICSCOPE_CONTACT", "OPENALEX_API_KEY", "TOPICSCOPE_TEAM_PASSWORD"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def shared():
    """The folder of real data, which is not part of the project."""
    folder = Path(os.environ.get("TOPICSCOPE_TEST_DATA", ROOT.parent / "shared")).resolve()
    if not folder.is_dir():
        pytest.skip("no folder of real data: set TOPICSCOPE_TEST_DATA")
    return folder


@pytest.fixture(scope="session")
def example_map():
    from topicscope.core.example import example_provider, from_example
    from topicscope.core.pipeline import build_map

    intake = from_example()
    return build_map(intake.papers, example_provider(), intake.origin.query, origin=intake.origin)


@pytest.fixture
def cli(monkeypatch, capsysbinary):
    """Runs the command line in this process, and gives its exit status, output and notes."""
    from topicscope.core.commands.main import main

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["topicscope", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        out, err = (stream.decode(errors="replace") for stream in capsysbinary.readouterr())
        status = ending.value.code
        return Run(1, out, err + status) if isinstance(status, str) else Run(status or 0, out, err)

    return run


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("TOPICSCOPE_TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"No test may skip here: {report.longrepr}"
    return report
