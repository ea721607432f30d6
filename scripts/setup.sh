# shellcheck shell=sh
# Sourced by run, test and synapse. `set_up VENV EXTRAS` makes a virtual environment, and installs into it when needed.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)

fail() {
    echo "$1" >&2
    exit 1
}

is_recent() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

find_python() {
    if [ -n "${PYTHON:-}" ]; then
        python=$PYTHON
        is_recent "$python" && return
        fail "PYTHON=$python is not Python 3.11 or later."
    fi
    for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do
        is_recent "$python" && return
    done
    fail "Wordhall needs Python 3.11 or later. Install one, or name it: PYTHON=/path/to/python $0"
}

# An upgrade of the system's Python leaves an environment that starts, but has lost its packages.
is_usable() {
    "$venv/bin/python" -c 'import pip' 2>/dev/null || return
    [ -z "${PYTHON:-}" ] || [ "$("$PYTHON" -V 2>&1)" = "$("$venv/bin/python" -V)" ]
}

make_venv() {
    venv=$root/$1
    if ! is_usable; then
        find_python
        "$python" -m venv --clear "$venv" >&2 ||
            fail "Python cannot make a virtual environment. On Debian: apt install python3-venv"
    fi
}

set_up() {
    make_venv "$1"
    # German's lists are under the GPL, so they are a package apart, which only the tests install unasked.
    german=
    [ "$2" != "[dev]" ] || german="-e ./languages/wordhall-de"
    wanted="$root $2 $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
    [ "$(cat "$venv/installed" 2>/dev/null)" = "$wanted" ] && return
    echo "Setting up $1. This takes a minute, and only happens after a change of dependencies." >&2
    (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".$2" $german >&2) ||
        fail "The dependencies could not be installed. pip's reason is above."
    echo "$wanted" >"$venv/installed"
}

# Only the checks of the web hall's scripts need Node.js.
set_up_node() {
    command -v npm >/dev/null || fail "The tests need Node.js 18 or later. On Debian: apt install npm"
    wanted=$(cksum <"$root/package-lock.json")
    [ "$(cat "$root/node_modules/installed" 2>/dev/null)" = "$wanted" ] && return
    (cd "$root" && npm ci --silent --no-audit --no-fund >&2) || fail "npm could not install the checkers."
    echo "$wanted" >"$root/node_modules/installed"
}
