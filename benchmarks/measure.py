"""What the benchmarks share. Every figure is a ratio to something measured in the same run."""

import compileall
import contextlib
import os
import platform
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

ONE_THREAD = {"RAYON_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
CARDCLI = str(Path(sys.executable).with_name("cardcli"))
_missed = []


@contextlib.contextmanager
def scratch_home():
    compileall.compile_dir(Path(__file__).parent.parent / "cardcli", quiet=1)  # as installing does
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ONE_THREAD, CARDCLI_HOME=home)
        print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
        yield Path(home)
    sys.exit(f"Missed: {', '.join(_missed)}" if _missed else 0)


def seconds_in(setup, statement):
    """The time of one statement, in a fresh process."""
    code = f"{setup}\nimport time\nstart = time.perf_counter()\n{statement}\nprint(time.perf_counter() - start)"
    return float(subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parent))


def seconds_of(*command, **env):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=os.environ | env)
    return time.perf_counter() - start


def memory_of(process):
    """Where the system can tell, libraries that several processes share are counted once."""
    usage = process.memory_full_info()
    return getattr(usage, "pss", usage.rss)


def peak_megabytes(*command, stdin=None):
    """The most memory that a command and its workers held together, sampled every 5 ms."""
    process, peak = psutil.Popen(command, stdin=stdin, stdout=subprocess.DEVNULL), 0
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            peak = max(peak, sum(map(memory_of, [process, *process.children()])))
        time.sleep(0.005)
    assert process.returncode == 0, command
    return peak / 1e6


def in_turns(rounds, **cases):
    """What each case took in each round. The cases take turns, so that a busy spell hits them alike."""
    taken = [{name: case() for name, case in cases.items()} for _ in range(rounds)]
    return {name: [each[name] for each in taken] for name in cases}


def compare(name, above, below, unit="s", **target):
    """Report the median of the rounds' ratios."""
    ratios = [first / second for first, second in zip(above, below, strict=True)]
    medians = " / ".join(f"{median(each):,.{0 if median(each) > 99 else 3}f}" for each in (above, below)) + f" {unit}"
    report(name, median(ratios), f"({min(ratios):.3g} to {max(ratios):.3g}; {medians})", **target)


def report(name, value, detail="", at_most=None, at_least=None):
    met = (at_most is None or value <= at_most) and (at_least is None or value >= at_least)
    target = f"at most {at_most:.3g}" if at_most else f"at least {at_least:.3g}" if at_least else "no target"
    print(f"{name:48}{value:8.3g}  {target}{'' if met else ', MISSED'}  {detail}", flush=True)
    if not met:
        _missed.append(name)
