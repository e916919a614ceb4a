"""The project as a stranger gets it: installed outside the checkout, from a wheel or from git."""

import os
import shutil
import site
import subprocess
import venv

import psutil
import pytest

from tests.browser.server import Dashboard
from tests.browser.steps import settle
from tests.conftest import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def install_from_git(folder):
    """Pip builds a wheel from the URL. The dependencies are borrowed, so that no network is needed."""
    source, environment = folder / "source", folder / "le café"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", "__pycache__"))
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for step in (("init",), ("add", "."), (*author, "commit", "-m", "Test")):
        run("git", *step, cwd=source)
    venv.create(environment, symlinks=os.name != "nt")
    programs = environment / ("Scripts" if os.name == "nt" else "bin")
    packages = next(environment.glob("**/site-packages"))
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()), encoding="locale")
    options = ("--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed")
    run(programs / "python", "-m", "pip", "install", *options, f"git+{source.as_uri()}")
    return programs, packages


def test_an_installed_copy_maps_and_serves_on_loopback_only(tmp_path, tab, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    programs, packages = install_from_git(tmp_path)
    assert {path.name.split("-")[0] for path in packages.iterdir()} == {"topicscope", "borrowed.pth"}
    monkeypatch.chdir(tmp_path)
    assert "Machine learning" in run(programs / "topicscope", "map", "--example")
    api = (
        "import topicscope as t; [getattr(t, name) for name in t.__all__]; print(t.__file__);"
        "print(t.export(t.build_map(t.example_papers(), t.example_provider()), 'json'))"
    )
    shown = run(programs / "python", "-X", "utf8", "-c", api)
    assert str(packages) in shown and "Machine learning" in shown

    with Dashboard(tmp_path / "log", program=programs / "topicscope") as dashboard:
        server = psutil.Process(dashboard.process.pid)
        sockets = [one for process in (server, *server.children(True)) for one in process.net_connections()]
        assert {one.laddr.ip for one in sockets if one.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
        # The tab fails the test on any request to another host, which usage statistics would be.
        tab.goto(dashboard.url)
        tab.get_by_role("button", name="Open the example").click()
        tab.locator('[data-topic="Machine learning"]').first.wait_for()
        for page in ("missing_topics", "annotate", "train", "library", "compare", "settings"):
            tab.goto(f"{dashboard.url}/{page}")
            tab.get_by_role("link", name="Explore").first.wait_for()
            settle(tab)
    assert "Traceback" not in dashboard.output()
