"""A real dashboard on loopback, for browser tests and benchmarks."""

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
]  # fmt: skip


def chromium():
    names = (os.environ.get("TOPICSCOPE_TEST_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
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
            self.process = subprocess.Popen(**self._launch(), stdout=log, stderr=log)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                direct.open(f"{self.url}/_stcore/health", timeout=5).close()
            except OSError:
                time.sleep(0.1)
            else:
                return
        self.kill()
        raise RuntimeError(f"The dashboard did not start:\n{self.output()}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def _launch(self):
        """An installed program as it is, or else the checkout."""
        options = ["--no-browser", f"--port={self.port}"]
        if self.program:
            return {"args": [self.program, *options]}
        command = ["-c", "from topicscope.core.commands.main import main; main()", *options]
        if self.script:
            command = [
                "-m",
                "streamlit",
                "run",
                self.script,
                "--server.headless=true",
                f"--server.port={self.port}",
            ]
        return {
            "args": [sys.executable, *command],
            "cwd": ROOT,
            "env": os.environ | {"PYTHONPATH": str(ROOT)},
        }
