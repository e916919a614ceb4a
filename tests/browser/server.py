"""A real dashboard on loopback, for browser tests and benchmarks."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parents[2]
CHROMIUM_FLAGS = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]  # fmt: skip


def chromium():
    """The headless shell comes first, as it opens a tab with far less work."""
    chosen = os.environ.get("TOPICSCOPE_TEST_CHROMIUM", "chromium-headless-shell")
    names = (chosen, "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Dashboard:
    """The server's process. It takes its settings from the environment when it starts."""

    def __init__(self, log, script=None, program=None):
        self.log = Path(log)
        self.script = script
        self.program = program
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command(),
                cwd=None if self.program else ROOT,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
            )
        self._wait_until(self._is_healthy)

    def take_environment(self):
        """Give the running server this process's environment as it is now."""
        receipt = self.log.with_suffix(".receipt")
        receipt.unlink(missing_ok=True)
        self.process.stdin.write(json.dumps([dict(os.environ), str(receipt)]).encode() + b"\n")
        self.process.stdin.flush()
        self._wait_until(receipt.exists)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()

    def restart(self):
        self.kill()
        self.start()

    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def _command(self):
        """An installed program, one script on its own, or else the checkout's dashboard."""
        if self.script:
            options = ["--server.headless=true", f"--server.port={self.port}"]
            return [sys.executable, "-m", "streamlit", "run", self.script, *options]
        program = [self.program] if self.program else [sys.executable, "-m", "tests.browser.serve"]
        return [*program, "--no-browser", f"--port={self.port}"]

    def _is_healthy(self):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            direct.open(f"{self.url}/_stcore/health", timeout=5).close()
        except OSError:
            return False
        return True

    def _wait_until(self, is_ready):
        deadline = time.monotonic() + 90
        while not is_ready():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The dashboard does not answer:\n{self.output()}")
            time.sleep(0.02)
