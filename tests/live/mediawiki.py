"""Debian's MediaWiki on loopback, behind a server that counts, delays or replaces its replies."""

import math
import os
import re
import secrets
import shutil
import subprocess
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from xml.sax.saxutils import escape

import requests

from tests.net.replay import ReplayServer, Reply

PROGRAM = Path("/usr/share/mediawiki")
ABSENT = None if PROGRAM.is_dir() and shutil.which("php") else "needs the packages mediawiki and php-sqlite3"

# Debian lacks the extension that turns __DISAMBIG__ into a page property, so the switch is declared here.
_SWITCH = "<?php $magicWords = ['en' => ['disambiguation' => [1, '__DISAMBIG__']]];"
_SETTINGS = """
$wgExtensionMessagesFiles['Switch'] = __DIR__ . '/switch.php';
$wgHooks['GetDoubleUnderscoreIDs'][] = static function (&$ids) { $ids[] = 'disambiguation'; };
$wgCacheDirectory = __DIR__;
$wgLocalisationCacheConf['store'] = 'array';
$wgDisableSearchUpdate = true;
$wgUseInstantCommons = $wgPingback = false;
$wgJobRunRate = 0;
"""


def install(folder, dumps, reply_cap=8 << 20):
    """Make a wiki in `folder` from MediaWiki XML."""
    folder.mkdir(parents=True, exist_ok=True)
    options = {
        "dbtype": "sqlite",
        "dbpath": folder,
        "confpath": folder,
        "server": "http://127.0.0.1",
        "pass": secrets.token_hex(),
    }
    _maintain(
        folder, "install", *(f"--{name}={value}" for name, value in options.items()), "Testpedia", "Tester"
    )
    (folder / "switch.php").write_text(_SWITCH, "utf-8")
    with (folder / "LocalSettings.php").open("a", encoding="utf-8") as settings:
        settings.write(f"{_SETTINGS}$wgAPIMaxResultSize = {reply_cap};\n")
    add_pages(folder, dumps)


def add_pages(folder, dumps):
    for dump in dumps:
        _maintain(folder, "importDump", dump=dump)
    _maintain(folder, "runJobs", "--type=refreshLinks")  # for pages that came before their templates


def importable(pages):
    """The least XML that the importer takes, dated so that it replaces a page of an earlier dump."""
    revisions = (
        f"<page><title>{escape(page.title)}</title><revision><timestamp>2026-06-01T00:00:00Z</timestamp>"
        f"<text>{escape(page.text)}</text></revision></page>"
        for page in sorted(pages, key=lambda page: not page.title.startswith("Template:"))
    )
    return f'<mediawiki version="0.11">{"".join(revisions)}</mediawiki>'.encode()


@contextmanager
def serving(folder):
    """The address of the wiki's API."""
    log = folder / "server.log"
    command = ["php", "-S", "127.0.0.1:0", "-t", PROGRAM]
    with log.open("wb") as output, subprocess.Popen(command, env=_environment(folder), stderr=output) as php:
        try:
            while not (started := re.search(r"http://127\.0\.0\.1:\d+(?=\))", log.read_text("utf-8"))):
                assert php.poll() is None, log.read_text("utf-8")
                time.sleep(0.02)
            yield f"{started[0]}/api.php"
        finally:
            php.terminate()


def in_front_of(api, delay=0):
    def forward(request):
        reply = requests.get(f"{api}?{request.query}", timeout=60)
        return Reply(reply.content, reply.status_code, delay=delay)

    return ReplayServer(forward)


def rate_limited(answer, clock=time.monotonic, window=60):
    """`answer` behind Wikipedia's gateway: 10 requests in each window, or 200 for a client with a contact.

    The first window starts with the first request, which makes the wait as long as it can be.
    """
    counts, start = Counter(), []

    def limited(request):
        start.append(clock())
        number, elapsed = divmod(clock() - start[0], window)
        has_contact = bool(re.search(r"\S@\S|https?://", request.headers["User-Agent"]))
        counts[number, has_contact] += 1
        if counts[number, has_contact] <= (200 if has_contact else 10):
            return answer(request)
        headers = {"Retry-After": math.ceil(window - elapsed), "Content-Type": "text/plain"}
        return Reply("Too many requests.", 429, headers)

    return limited


def _maintain(folder, script, *arguments, dump=b""):
    command = ["php", "-d", "opcache.enable_cli=1", PROGRAM / "maintenance" / f"{script}.php", *arguments]
    done = subprocess.run(command, input=dump, env=_environment(folder), capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")[-2000:]


def _environment(folder):
    return os.environ | {"MW_CONFIG_FILE": str(folder / "LocalSettings.php")}
