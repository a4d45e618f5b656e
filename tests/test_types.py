import subprocess
import sys

import pytest

from tests.support import ROOT


def test_mypy_refuses_mixed_parts_and_misspelt_names():
    pytest.importorskip("mypy", reason="scripts/lint installs mypy")
    done = subprocess.run([sys.executable, "-m", "mypy", "tests/typing_checks.py"], cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stdout.decode()
