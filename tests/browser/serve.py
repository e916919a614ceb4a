"""Runs the dashboard, and takes each line of standard input as its new environment, so that tests can share it."""

import json
import os
import sys
import threading
from pathlib import Path

from topicscope.core.commands.main import main


def follow_environment():
    for line in sys.stdin:
        environment, receipt = json.loads(line)
        for name in os.environ.keys() - environment.keys():
            del os.environ[name]
        os.environ.update(environment)
        Path(receipt).touch()


threading.Thread(target=follow_environment, daemon=True).start()
main()
