"""A team's server, reached as it would be in use: through nginx."""

import shutil
import socket
import subprocess
import time
from dataclasses import replace

import pytest
import requests
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.browser.server import Dashboard, free_port
from tests.browser.steps import button, settle, upload
from topicscope.core.library.collections import list_collections, save_collection

PASSWORD = "a long pässword & more"
# The location block is the one in docs/annotating.md. The cache is there to show that nothing gets into it.
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
  access_log off; client_body_temp_path body; proxy_temp_path proxy;
  fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
  proxy_cache_path cache keys_zone=pages:1m; proxy_cache pages; proxy_cache_valid 200 1h;
  server {
    listen 127.0.0.1:%d;
    location / {
      proxy_pass http://127.0.0.1:%d;
      proxy_http_version 1.1;
      proxy_set_header Host $http_host;
      proxy_set_header X-Forwarded-Proto $scheme;
      proxy_set_header Upgrade $http_upgrade;
      proxy_set_header Connection upgrade;
      client_max_body_size 500m;
    }
  }
}
"""


class TeamDashboard(Dashboard):
    def _command(self):
        return [*super()._command(), "--team", "--address=127.0.0.1"]


@pytest.fixture
def team_server(tmp_path, monkeypatch):
    monkeypatch.setenv("TOPICSCOPE_TEAM_PASSWORD", PASSWORD)
    with TeamDashboard(tmp_path / "team.log") as server:
        yield server
    assert "Traceback" not in server.output()


@pytest.fixture
def proxy(team_server, tmp_path):
    if not (program := shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
        pytest.skip("nginx is not installed")
    port, config = free_port(), tmp_path / "nginx.conf"
    config.write_text(NGINX % (port, team_server.port))
    with subprocess.Popen([program, "-p", tmp_path, "-c", config, "-e", "stderr"]) as process:
        while not is_listening(port):
            assert process.poll() is None
            time.sleep(0.02)
        yield f"http://127.0.0.1:{port}"
        process.terminate()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def sign_in(tab, password):
    tab.get_by_label("Team password").fill(password)
    button(tab, "Sign in").click()


def test_every_route_needs_the_password(new_tab, team_server, proxy, example_map):
    save_collection(replace(example_map, provenance=replace(example_map.provenance, name="Unpublished")))
    tab = new_tab()
    tab.goto(f"{proxy}/library?name=unpub")
    sign_in(tab, "a guess")
    expect(tab.get_by_text("That is not the password.")).to_be_visible()
    sign_in(tab, PASSWORD)
    expect(tab.get_by_role("heading", name="Unpublished")).to_be_visible()
    expect(tab.get_by_role("button", name="Delete")).to_have_count(0)
    assert tab.url == f"{proxy}/library?name=unpub"

    settle(tab)
    with tab.expect_download() as download:
        button(tab, "Export").click()
    content = download.value.path().read_bytes()
    assert tab.request.get(download.value.url).body() == content
    button(tab, "Import").click()
    with tab.expect_request(lambda request: request.method == "PUT") as sent:
        upload(tab, "again.topicscope", content)
    expect(tab.get_by_text("Imported “Unpublished”.")).to_be_visible()
    assert len(list_collections()) == 2

    stranger = requests.Session()
    stranger.trust_env = False
    paths = ["", "annotate", "_stcore/host-config", "_stcore/metrics", "favicon.png"]
    routes = [("GET", download.value.url), ("PUT", sent.value.url), ("DELETE", sent.value.url)]
    for method, url in [*routes, *(("GET", f"{proxy}/{path}") for path in paths)]:
        for address in (url, url.replace(proxy, team_server.url)):
            answer = stranger.request(method, address)
            assert (answer.status_code, "Team password" in answer.text) == (401, True), address
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"{proxy.replace('http', 'ws')}/_stcore/stream", proxy=None)

    team_server.restart()
    tab.goto(f"{proxy}/settings")
    expect(tab.get_by_text("Settings are hidden")).to_be_visible()


def test_a_server_started_without_the_gate_shows_nothing(tab, dashboard, example_map, monkeypatch):
    save_collection(example_map)
    monkeypatch.setenv("TOPICSCOPE_TEAM_PASSWORD", PASSWORD)
    dashboard.take_environment()
    tab.goto(f"{dashboard.url}/library")
    expect(tab.get_by_text("start the server with `topicscope --team`")).to_be_visible()
    expect(tab.get_by_text(example_map.provenance.name)).to_have_count(0)
