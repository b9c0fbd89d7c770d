#!/usr/bin/env python3
"""Times a sweep of tiled.cl beside Kernel Tuner's: the same kernel, space, data and verification, with empty caches.

Usage: tune.py KERNELPAD cpu|gpu [PART OF A PLATFORM'S NAME]      Needs: pip install kernel_tuner pyopencl
"""
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

SOURCE = Path(__file__).resolve().with_name("tiled.cl")
SIZE, SPACE = {
    "cpu": (512, dict(BX=[8, 16], BY=[4, 8], TX=[1, 2, 4], TY=[1, 4], BK=[16])),
    "gpu": (2048, dict(BX=[8, 16, 32], BY=[4, 8, 16], TX=[1, 2, 4], TY=[1, 2, 4, 8], BK=[8, 16])),
}[sys.argv[2]]
PLATFORM = sys.argv[3].lower() if len(sys.argv) > 3 else {"cpu": "portable", "gpu": "nvidia"}[sys.argv[2]]
TOLERANCE = 1e-4


def write_files():
    a, b = np.random.default_rng(1).random((2, SIZE, SIZE), "f")
    for name, array in dict(a=a, b=b, c=(a.astype("d") @ b).astype("f")).items():
        np.save(name, array)
    first = ", ".join(f"{name} = {values[0]}" for name, values in SPACE.items())
    sweep = ", ".join(f"{name} = {values}" for name, values in SPACE.items())
    Path("tiled.run.toml").write_text(f"""
source = {json.dumps(str(SOURCE))}
constants.n = {SIZE}
defines = {{ {first} }}
buffers = {{ a.init.file = "a.npy", b.init.file = "b.npy", c.shape = ["n", "n"] }}
steps = [{{ kernel = "product", global = ["n / TX", "n / TY"], local = ["BX", "BY"] }}]
expect.c = {{ file = "c.npy", rtol = {TOLERANCE} }}
sweep = {{ {sweep} }}
""")


def kernel_tuner():
    import pyopencl
    from kernel_tuner import tune_kernel
    platform = next(i for i, p in enumerate(pyopencl.get_platforms()) if PLATFORM in p.name.lower())
    a, b, c = (np.load(name + ".npy") for name in "abc")
    results, _ = tune_kernel(
        "product", SOURCE.read_text(), (SIZE, SIZE), [np.zeros_like(c), a, b, np.int32(SIZE)], SPACE, lang="OpenCL",
        block_size_names=["BX", "BY"], grid_div_x=["BX", "TX"], grid_div_y=["BY", "TY"], platform=platform, quiet=True,
        answer=[c, None, None, None], verify=lambda want, got, atol: np.allclose(got[0], want[0], TOLERANCE, 0))
    timed = [result for result in results if isinstance(result.get("time"), float)]
    best = min(timed, key=lambda result: result["time"])
    print(json.dumps(dict(best={name: int(best[name]) for name in SPACE}, verified=len(timed))))


def from_empty_caches(*command):
    with tempfile.TemporaryDirectory() as cache:
        places = dict.fromkeys(["XDG_CACHE_HOME", "POCL_CACHE_DIR", "CUDA_CACHE_PATH"], cache)
        start = time.perf_counter()
        done = subprocess.run(command, env=os.environ | places, check=True, stdout=subprocess.PIPE, text=True)
        return time.perf_counter() - start, json.loads(done.stdout.splitlines()[-1])


def main(program):
    def kernelpad(command, *more):
        return [program, command, "tiled.run.toml", "--json", "--device", PLATFORM, *more]

    def time_again(best):
        command = kernelpad("compare", *(f"--set={name}={value}" for name, value in best.items()))
        return json.loads(subprocess.check_output(command))["devices"][0]["median_ms"]

    write_files()
    our_seconds, ours = from_empty_caches(*kernelpad("tune"))
    ours["verified"] = sum(trial["status"] == "ok" for trial in ours["configurations"])
    their_seconds, theirs = from_empty_caches(sys.executable, __file__, "--peer", *sys.argv[2:])
    again = zip(*[(time_again(ours["best"]), time_again(theirs["best"])) for _ in range(5)])
    for name, seconds, found, times in zip(["Kernelpad", "Kernel Tuner"], [our_seconds, their_seconds], [ours, theirs], again):
        print(f"{name:<12} {seconds:6.1f} s for {found['verified']} configurations; its winner {found['best']} "
              f"takes {statistics.median(times):.4g} ms ({min(times):.4g} to {max(times):.4g} in five timings)")
    print(f"Kernelpad takes {our_seconds / their_seconds:.2f} of Kernel Tuner's time")


if sys.argv[1] == "--peer":
    kernel_tuner()
else:
    kernelpad_program = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main(kernelpad_program)
