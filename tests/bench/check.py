#!/usr/bin/env python3
"""Times Check beside the plain kernel, and beside Oclgrind (cpu) or compute-sanitizer (gpu).

Usage: check.py KERNELPAD cpu|gpu [kernels|whole|large|mark]...
"""
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAM, DEVICE = sys.argv[1:3]
HERE = Path(__file__).resolve().parent
KERNELS = HERE / "checked"
# The side at real size, and the side at which Oclgrind takes some seconds.
SIDES = {"product": (1024, 128), "stencil": (4096, 384), "reduction": (4096, 384), "histogram": (8192, 1024)}


def answers(*arguments, environment={}):
    start = time.perf_counter()
    command = [PROGRAM, *map(str, arguments), "--json", "--device", DEVICE, "--timeout", "600"]
    output = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment).stdout
    seconds = time.perf_counter() - start
    lines = [json.loads(line) for line in output.splitlines()]
    assert all(line["status"] == "ok" for line in lines), output[:2000]
    return lines, seconds


def least_ms(command, name, side):
    """Of three runs in one process, after one that compiles."""
    lines, _ = answers(command, *[KERNELS / f"{name}.cl"] * 4, f"--set=n={side}")
    return min(line["check_ms" if command == "check" else "kernel_ms"] for line in lines[1:])


def cold_seconds(*arguments):
    with tempfile.TemporaryDirectory() as cache:
        empty = {"XDG_CACHE_HOME": cache, "CUDA_CACHE_PATH": cache}
        return answers(*arguments, environment=empty)[1]


def oclgrind_seconds(folder, name, n):
    """Of a whole oclgrind-kernel process."""
    floats, side = f"<size={4 * n * n} fill=1>", f"<size=4 fill={n}>"
    launch = {"product": [f"{n} {n} 1", "16 16 1", floats, floats, floats, side],
              "stencil": [f"{n} {n} 1", "16 16 1", floats, floats, side],
              "reduction": [f"{n * n} 1 1", "256 1 1", floats, f"<size={n * n // 64} fill=0>"],
              "histogram": [f"{n * n // 16} 1 1", "256 1 1", f"<size={n * n} fill=1>", "<size=1024 fill=0>"]}[name]
    simulation = Path(folder) / "peer.sim"
    simulation.write_text("\n".join([f"{name}.cl", name, *launch]) + "\n")
    start = time.perf_counter()
    subprocess.run(["oclgrind-kernel", "--data-races", "--uninitialized", simulation], cwd=KERNELS, check=True)
    return time.perf_counter() - start


def sanitizer_ms(folder, tool, side):
    program = Path(folder) / "product"
    if not program.exists():
        subprocess.run(["nvcc", "-O3", "-arch=native", KERNELS / "product.cu", "-o", program], check=True)
    output = subprocess.run(["compute-sanitizer", "--tool", tool, program, str(side)], capture_output=True, text=True)
    return float(re.search(r"milliseconds (\S+)", output.stdout)[1])


def kernels(folder):
    for name, (side, small) in SIDES.items():
        checked, plain = least_ms("check", name, side), least_ms("run", name, side)
        print(f"{name}, n = {side}: checked {checked:.2f} ms, plain {plain:.2f} ms, {checked / plain:.1f}× as long")
        if DEVICE == "cpu":
            checked = least_ms("check", name, small)
            peer = 1000 * (oclgrind_seconds(folder, name, small) - oclgrind_seconds(folder, name, 64 if name == "histogram" else 16))
            print(f"{name}, n = {small}: checked {checked:.2f} ms, Oclgrind {peer:.0f} ms, {peer / checked:.0f}× as fast")
        elif name == "product":
            for tool in "memcheck", "racecheck":
                peer = sanitizer_ms(folder, tool, side)
                print(f"product, n = {side}: {tool} {peer:.0f} ms, {peer / checked:.1f}× as fast")


def whole(folder):
    side = 272
    ours, peer = cold_seconds("check", KERNELS / "product.cl", f"--set=n={side}"), oclgrind_seconds(folder, "product", side)
    print(f"whole processes, empty caches: {ours:.2f} s, Oclgrind {peer:.1f} s, {peer / ours:.0f}× as fast")


def large(folder):
    helpers = [f"""float stage{k}(global const float* v, int i, int n) {{
    float sum = 0;
    for (int j = 0; j < n; ++j) {{
        float x = v[(i + j * {k + 1}) % 64];
        if (x > 0.5f)
            sum += x * {k}.5f;
        else
            sum -= sqrt(x);
    }}
    return sum;
}}
""" for k in range(231)]
    calls = "".join(f"    sum += stage{k}(v, i, n);\n" for k in range(len(helpers)))
    source = Path(folder) / "large.cl"
    source.write_text("\n".join(helpers) + "kernel void k(global const float* v, global float* out, int n) {\n"
                      f"    int i = get_global_id(0);\n    float sum = 0;\n{calls}    out[i] = sum;\n}}\n")
    source.with_suffix(".run.toml").write_text("buffers = { v = { shape = 64, init.random = [0, 1] }, out.shape = 64 }\n"
                                               "steps = [{ kernel = 'k', global = 64, local = 64, args.n = 4 }]")
    checked, plain = cold_seconds("check", source), cold_seconds("run", source)
    print(f"first check of 3,000 lines: {checked:.1f} s, first run {plain:.1f} s, {checked / plain:.1f}× as long")


def mark(folder):
    lesson = HERE.parents[1] / "kernels/lessons/08-local-memory"
    (Path(folder) / "class").mkdir()
    for number in range(100):
        own = re.sub(r"\{", f"{{ volatile int own = {number};", (lesson / "solution.cl").read_text(), count=1)
        (Path(folder) / f"class/{number}.cl").write_text(own)
    print(f"mark, 100 different answers: {answers('mark', lesson, Path(folder) / 'class')[1]:.0f} s")


with tempfile.TemporaryDirectory() as scratch:
    parts = {part.__name__: part for part in (kernels, whole, large, mark)}
    for name in sys.argv[3:] or parts:
        parts[name](scratch)
