"""Set TopicScope up in .venv, then open the dashboard or, given `test`, run the tests.

Needs only Python 3.15 or later. Further arguments go to `topicscope`, or after `test` to pytest.
"""

import hashlib
import os
import platform
import re
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def install(extras: str) -> None:
    """Install unless these very requirements are installed already, so that a second start needs no network."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements.txt"))
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(wanted + extras.encode()).hexdigest()[:16]}"
    if stamp.exists():
        return
    print("Setting up in .venv. The first time takes a few minutes.", file=sys.stderr, flush=True)
    venv.create(ENVIRONMENT, clear=is_of_another_python(ENVIRONMENT), with_pip=True, symlinks=os.name != "nt")
    pip = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    done = subprocess.run([*pip, "--editable", f".{extras}"], cwd=ROOT, stderr=subprocess.PIPE)
    complaints = done.stderr.decode(errors="replace")
    print(complaints, end="", file=sys.stderr)
    if done.returncode:
        sys.exit(f"The set-up failed: pip's message is above. {advice(complaints)}".strip())
    stamp.touch()


def is_of_another_python(environment: Path) -> bool:
    """Whether another release of Python made it. Made again in place, it would go on running that release."""
    settings = environment / "pyvenv.cfg"
    release = rf"^version\w* = {sys.version_info.major}\.{sys.version_info.minor}\b"
    return settings.exists() and not re.search(release, settings.read_text("utf-8"), re.MULTILINE)


def advice(complaints: str) -> str:
    """The next step after pip has failed. With no network it reports missing packages too, so that comes first."""
    if re.search(r"NewConnectionError|NameResolutionError|ProxyError|SSLError|Timeout|timed out", complaints):
        return "Check the network and run this again."
    if re.search(r"No matching distribution|[Ff]ailed (to )?build|subprocess-exited|Impossible", complaints):
        return (
            f"A package has no ready-made build (wheel) for Python {platform.python_version()} on "
            f"{platform.system()} {platform.machine()}. A new release of Python often lacks wheels for "
            "some months. TopicScope is tested on 3.15."
        )
    return ""


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 15):  # noqa: UP036
        sys.exit("TopicScope needs Python 3.15 or later: https://www.python.org/downloads/")
    if arguments[:1] == ["test"]:
        install("[test]")
        pytest = [str(PROGRAMS / "python"), "-m", "pytest", "-n", "auto", "--dist", "worksteal"]
        return subprocess.call([*pytest, *arguments[1:]], cwd=ROOT)
    install("")
    return subprocess.call([str(PROGRAMS / "topicscope"), *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
