#!/usr/bin/python3
"""Times Kernelpad beside its peer, PyOpenCL with NumPy, and its floor, plain C++. Prints a Markdown table."""
import argparse
import contextlib
import os
import sys
import tempfile
import time
from pathlib import Path

sys.dont_write_bytecode = True
from harness import Bench, Line
from rows import ROWS


@contextlib.contextmanager
def empty_folder():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        yield folder
        os.chdir("/")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a build folder, or one that holds the programs of its bin folder "
                                                  "with window_loop, plain_loop and memory_loop")
    parser.add_argument("platform", nargs="?", default="portable", help="part of its name (default: PoCL's)")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS), metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--result-mib", type=int, help="for first-rows (default: 4096 on a GPU, else 512)")
    parser.add_argument("--minutes", type=float, default=8, help="no row begins after this long (default: 8)")
    options = parser.parse_args()

    began = time.monotonic()
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.folder.resolve(), options.platform, scratch)
        bench.result_mib = options.result_mib
        print(f"{bench.title}\n\n{Line.HEADING}", flush=True)
        for bench.row in options.rows:
            try:
                if time.monotonic() - began > 60 * options.minutes:
                    raise TimeoutError("there was no time left")
                with empty_folder():
                    for line in ROWS[bench.row](bench):
                        print(line, flush=True)
            except Exception as error:
                failures += 1
                reason = " ".join(str(error).replace("|", " ").split())
                print(f"| `{bench.row}` failed | | | | {type(error).__name__}: {reason} | |", flush=True)
        stalls = ", ".join(f"{name} {longest:.0f}" for name, longest in bench.stalls.items())
        print(f"\nIt took {time.monotonic() - began:.0f} s." + (f" Longest stalls in ms: {stalls}." if stalls else ""))
    return 1 if failures else 0


sys.exit(main())
