"""Starts the programs that the benchmark times, and formats its table."""
import json
import os
import statistics
import subprocess
import sys
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PATIENCE_SECONDS = 60


@dataclass
class Target:
    words: str
    is_met: bool


@dataclass
class Line:
    """Figures are in `unit`."""
    what: str
    ours: float
    peer: float = None
    floor: float = None
    target: Target = None
    remark: str = ""
    unit: str = "ms"

    HEADING = "| what | Kernelpad | peer | floor | result | target |\n|---|---|---|---|---|---|"

    def __str__(self):
        def figure(value):
            return "" if value is None else f"{value:,.{1 if value < 20 else 0}f} {self.unit}"

        result = self.remark or (f"{self.peer / self.ours:.1f}× as fast" if self.peer else "")
        target = f"{self.target.words}: {'met' if self.target.is_met else '**missed**'}" if self.target else ""
        return f"| {' | '.join([self.what, *map(figure, (self.ours, self.peer, self.floor)), result, target])} |"


def against(what, ours, peer, times=None, floor=None):
    return Line(what, ours, peer, floor, times and Target(f"{times}×", peer >= times * ours))


def under(what, ours, limit, unit="ms"):
    return Line(what, ours, target=Target(f"under {limit:,.0f} {unit}", ours < limit), unit=unit)


def family_memory(process):
    """Kibibytes of each kind in a process and all that it started, with shared pages counted once."""
    try:
        lines = Path(f"/proc/{process}/smaps_rollup").read_text().splitlines()[1:]
        children = [child for task in Path(f"/proc/{process}/task").iterdir()
                    for child in (task / "children").read_text().split()]
    except (FileNotFoundError, ProcessLookupError):
        return Counter()
    return sum(map(family_memory, children), Counter({line.split(":")[0]: int(line.split()[1]) for line in lines}))


def output(*command, meanwhile=None):
    """`meanwhile` is given the process's number again and again until it ends."""
    words = list(map(str, command))
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                printed, errors = process.communicate(timeout=0.02 if meanwhile else PATIENCE_SECONDS)
                break
            except subprocess.TimeoutExpired:
                if time.monotonic() >= deadline:
                    process.kill()
                    raise
                meanwhile(process.pid)
    if process.returncode != 0:
        raise RuntimeError(f"{Path(command[0]).name} ended with {process.returncode}: {(errors or printed)[-300:]}")
    return printed


def peak_megabytes(*command):
    """In all, and the part that is mapped files."""
    samples = []
    output(*command, meanwhile=lambda process: samples.append(family_memory(process)))
    # A peak must last for two samples: a child that is being spawned shows its parent's memory as its own.
    def total(sample):
        return sample["Pss"]

    peak = max((min(pair, key=total) for pair in zip(samples, samples[1:])), key=total)
    if peak["Pss"] == 0:
        raise RuntimeError("this system does not show the memory of processes")
    return peak["Pss"] * 1024 / 1e6, peak["Pss_File"] * 1024 / 1e6


def whole_process(*command):
    start = time.perf_counter()
    output(*command)
    return 1000 * (time.perf_counter() - start)


def figures(*command, rounds=1):
    """The medians of the "name milliseconds" lines that a program prints."""
    samples = defaultdict(list)
    for _ in range(rounds):
        for line in output(*command).splitlines():
            name, value = line.split()
            samples[name].append(float(value))
    return {name: statistics.median(values) for name, values in samples.items()}


def by_turns(rounds, *sides, unmeasured=1):
    """The median of each side, which take turns so that a drifting machine favours none."""
    samples = [[side() for side in sides] for _ in range(unmeasured + rounds)][unmeasured:]
    return [statistics.median(side) for side in zip(*samples)]


class Bench:
    """The programs of one folder, and one platform, which is the only one that they and the peer are shown."""

    def __init__(self, folder, platform, scratch):
        self.folder = folder
        self.peer = (sys.executable, HERE / "peer.py")
        self.stalls = {}
        self.row = None
        os.environ.update(XDG_CACHE_HOME=f"{scratch}/cache", XDG_CONFIG_HOME=f"{scratch}/settings",
                          CUDA_CACHE_PATH=f"{scratch}/cuda")
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        platforms = json.loads(output(self.program("kernelpad"), "devices", "--json"))["platforms"]
        chosen = [each for each in platforms if platform.lower() in each["name"].lower() and each["devices"]]
        if not chosen:
            sys.exit(f"No platform matches {platform!r}. There are: {', '.join(each['name'] for each in platforms)}.")
        self.device = chosen[0]["devices"][0]
        self.title = f"{self.device['name']} ({chosen[0]['version']}), {len(os.sched_getaffinity(0))} cores"
        self.is_gpu = self.device["type"] == "gpu"
        icd = Path(os.environ.get("OCL_ICD_VENDORS", "/etc/OpenCL/vendors"), self.device["id"].split(":")[0] + ".icd")
        vendors = Path(scratch, "vendors")
        vendors.mkdir()
        (vendors / icd.name).write_text(icd.read_text())
        os.environ["OCL_ICD_VENDORS"] = f"{vendors}/"
        os.environ.pop("OCL_ICD_FILENAMES", None)

    def program(self, name):
        """In a folder of programs, or in a build folder."""
        for place in (self.folder, self.folder / "bin", self.folder / "tests"):
            if (place / name).is_file():
                return place / name
        raise FileNotFoundError(f"{self.folder} holds no {name}")

    def window(self, scenario, *arguments, rounds=1):
        found = figures(self.program("window_loop"), scenario, *arguments, rounds=rounds)
        self.stalls[self.row] = max(self.stalls.get(self.row, 0), found["stall"])
        return found
