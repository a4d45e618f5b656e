# Sourced by the scripts beside it. `ready EXTRAS` makes .venv and installs the project into it, on first use
# and whenever pyproject.toml has changed or the checkout has moved.
# It leaves the environment's interpreter in $python.
# Python is always given -I or -P, or it would run a file such as pip.py from the current folder.
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv=$root/.venv

usable_python() {
    for name in ${PYTHON:-} python3 python python3.15 python3.14 python3.13 python3.12 python3.11; do
        if "$name" -I -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    echo "cardcli needs Python 3.11 or later. Install it, or name one in PYTHON." >&2
    return 1
}

find_python() {
    python=$venv/bin/python
    [ -e "$python" ] || python=$venv/Scripts/python.exe
}

recipe() {
    echo "$root"
    cat "$root/pyproject.toml"
}

ready() {
    find_python
    stamp=$venv/installed-${1:-play}
    if [ -e "$python" ] && recipe | cmp -s - "$stamp"; then
        return
    fi
    echo "Setting up $venv, once..." >&2
    if ! "$python" -P -m pip --version >/dev/null 2>&1; then
        base=$(usable_python)
        "$base" -P -m venv --clear "$venv" >&2
        find_python
    fi
    (cd "$root" && "$python" -P -m pip install --quiet --disable-pip-version-check --editable ".${1:+[$1]}" >&2 </dev/null)
    recipe >"$stamp"
}
