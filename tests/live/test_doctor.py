from typer.testing import CliRunner

from tests.search.services import made_up_papers, search_server
from topicscope.core.commands.main import app


def test_doctor_reports_each_service_afresh_and_never_the_key(wiki, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", "s3cret")
    with search_server("openalex", made_up_papers(30)) as openalex:
        monkeypatch.setenv("TOPICSCOPE_OPENALEX_URL", openalex.url)
        for _ in range(2):
            result = CliRunner().invoke(app, ["doctor"])
    assert [line.split()[:2] for line in result.output.splitlines()[-5:]] == [
        ["ok", "OpenAlex"], ["FAILED", "arXiv"], ["FAILED", "Europe"], ["ok", "Wikipedia"], ["FAILED", "Wikipedia"],
    ]  # fmt: skip
    assert (result.exit_code, len(openalex.requests), len(wiki.requests)) == (1, 2, 4)
    assert "s3cret" not in result.output
