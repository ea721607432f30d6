"""The shell scripts, in a copy of the clone, with stand-ins for the programs that they call."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PYTHON = """
case "$*" in
-V) echo Python {version} ;;
"-c import pip") [ -e "$(dirname "$0")/../pip" ] ;;
"-m venv --clear"*) rm -rf "$4"; mkdir -p "$4/bin"; cp "$0" "$4/bin/python"; touch "$4/pip"; echo make >>"$CALLS" ;;
"-m pip install"*) echo install >>"$CALLS" ;;
"-P -m wordhall") echo run on {version} >>"$CALLS" ;;
esac
"""


@pytest.fixture
def clone(tmp_path):
    for folder in ("scripts", ".ci"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).touch()
    (tmp_path / "bin").mkdir()
    stand_in(tmp_path / "bin/python3", PYTHON.format(version="3.11"))
    stand_in(tmp_path / "bin/newer", PYTHON.format(version="3.15"))
    return tmp_path


def stand_in(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def calls(clone, script="scripts/run", **variables):
    (log := clone / "calls").write_text("")
    env = {"PATH": f"{clone}/bin:{os.environ['PATH']}", "CALLS": str(log), **variables}
    subprocess.run([clone / script], env=env, check=True, capture_output=True, text=True)
    return log.read_text().splitlines()


def test_only_a_change_of_dependencies_installs_again(clone):
    assert calls(clone) == ["make", "install", "run on 3.11"]
    assert calls(clone) == ["run on 3.11"]
    (clone / "constraints.txt").write_text("click==9")
    assert calls(clone) == ["install", "run on 3.11"]


def test_a_named_python_replaces_the_old_one_and_is_kept(clone):
    calls(clone)
    assert calls(clone, PYTHON="newer") == ["make", "install", "run on 3.15"]
    (clone / "constraints.txt").write_text("click==9")
    assert calls(clone) == ["install", "run on 3.15"]


def test_an_environment_that_lost_its_packages_is_made_again(clone):
    calls(clone)
    (clone / ".venv-run/pip").unlink()
    assert calls(clone) == ["make", "install", "run on 3.11"]


def test_a_wrong_python_is_refused_and_costs_nothing(clone):
    calls(clone)
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        calls(clone, PYTHON="absent")
    assert refusal.value.stderr == "PYTHON=absent is not Python 3.11 or later.\n"
    assert calls(clone) == ["run on 3.11"]


def test_ci_switches_off_only_the_services_that_it_brought(clone):
    for program in ("scripts/test", "scripts/synapse", "bin/apt-get", "bin/dpkg-query"):
        stand_in(clone / program, "")
    stand_in(clone / "bin/sudo", 'exec "$@"')
    stand_in(clone / "bin/systemctl", 'case $1 in cat) [ "$2" = postgresql ] ;; disable) echo "$*" >>"$CALLS" ;; esac')
    assert calls(clone, ".ci/run") == ["disable --now --quiet inspircd atheme-services ngircd nginx"]
