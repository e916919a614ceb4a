"""Run mypy on the source, under the name `topicscope` whatever the checkout's folder is called."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = ("__init__.py", "dashboard.py", "core", "pages")

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        package = Path(folder, "topicscope")
        package.mkdir()
        for name in PACKAGE:
            (package / name).symlink_to(ROOT / name)
        for name in ("scripts", "benchmarks", "tests"):
            Path(folder, name).symlink_to(ROOT / name)
        options = [f"--config-file={ROOT / 'pyproject.toml'}", f"--cache-dir={ROOT / '.mypy_cache'}"]
        command = [sys.executable, "-m", "mypy", *options, "topicscope", "scripts", "benchmarks"]
        sys.exit(subprocess.call(command, cwd=folder, env=os.environ | {"PYTHONPATH": ""}))
