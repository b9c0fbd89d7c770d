#!/usr/bin/python3
"""Times Kernelpad beside its peer, PyOpenCL with NumPy, and beside a plain C++ host program. Figures are medians.

Usage: run.py BUILD_FOLDER [PART OF A PLATFORM'S NAME]
"""
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
PLATFORM = sys.argv[2] if len(sys.argv) > 2 else "portable"
HERE = Path(__file__).resolve().parent
TWICE = "kernel void k(global const float* a, global float* b) { size_t i = get_global_id(0); b[i] = 2 * a[i]; }"
OPENING = f"""
import numpy as np, pyopencl as cl
context = cl.Context([next(p for p in cl.get_platforms() if {PLATFORM!r} in p.name.lower()).get_devices()[0]])
queue = cl.CommandQueue(context)
"""
SCRIPT = OPENING + f"""
a = %s
b = np.empty_like(a)
flags = cl.mem_flags
a_device = cl.Buffer(context, flags.READ_ONLY | flags.COPY_HOST_PTR, hostbuf=a)
b_device = cl.Buffer(context, flags.WRITE_ONLY, b.nbytes)
cl.Program(context, {TWICE!r}).build().k(queue, (a.size,), None, a_device, b_device)
cl.enqueue_copy(queue, b, b_device)
assert np.allclose(b, 2 * a)
print(b[:12])
"""


def output(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def kernelpad(file):
    return json.loads(output(BUILD / "bin/kernelpad", "run", file, "--json", "--device", PLATFORM))


def milliseconds(work):
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def report(what, ours, theirs, other):
    print(f"{what:<46} {ours:8.1f} ms   {other:<9} {theirs:8.1f} ms   {theirs / ours:5.2f} times as fast", flush=True)


def by_turns(ours, theirs, rounds):
    pairs = [(ours(), theirs()) for _ in range(rounds + 1)][1:]
    return (statistics.median(side) for side in zip(*pairs))


def whole_process(what, count, init, array):
    Path("k.cl").write_text(TWICE)
    Path("k.run.toml").write_text(f"buffers.a = {{ shape = {count}, init = {init} }}\nbuffers.b.shape = {count}\n"
                                  f"steps = [{{ kernel = 'k', global = {count} }}]\nexpect.b.fill = '2 * a(i)'")
    report(what, *by_turns(lambda: milliseconds(lambda: kernelpad("k.cl")),
                           lambda: milliseconds(lambda: output(sys.executable, "-c", SCRIPT % array)), 5), "PyOpenCL")


def window():
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    lines = [line.split() for line in output(BUILD / "tests/window_loop").splitlines()]
    ours = {name: statistics.median(float(ms) for other, ms in lines if other == name) for name, _ in lines}
    peer = {}
    exec(OPENING, peer)
    np, cl, context, queue = (peer[name] for name in ("np", "cl", "context", "queue"))
    out, buffer = np.empty(1024, np.int32), cl.Buffer(context, cl.mem_flags.WRITE_ONLY, 4096)

    def edit():
        source = f"kernel void k(global int* out, int add) {{ out[get_global_id(0)] = {random.getrandbits(30)} + add; }}"
        cl.Program(context, source).build().k(queue, out.shape, None, buffer, np.int32(3))
        cl.enqueue_copy(queue, out, buffer)

    theirs = statistics.median(milliseconds(edit) for _ in range(8))
    report("window: edit, pause one second, Run", ours["pause"], theirs, "PyOpenCL")
    report("window: edit and Run at once", ours["at-once"], theirs, "PyOpenCL")
    print(f"{'window: change a scalar, Run':<46} {ours['scalar']:8.1f} ms")
    print(f"{'window: worst stall, typing in 10,000 lines':<46} {max(float(ms) for name, ms in lines if name == 'typing'):8.1f} ms")


def main():
    report("10,000 passes of a loop", *by_turns(lambda: kernelpad(HERE / "loop.cl")["steps_ms"],
                                                lambda: float(output(BUILD / "tests/plain_loop", PLATFORM, HERE / "loop.cl")), 9), "plain C++")
    import numpy
    numpy.savetxt("a.csv", numpy.random.default_rng(1).random((1000000, 4), "f"), "%.7g", ",")
    numpy.save("a.npy", numpy.random.default_rng(1).random(1 << 26, "f"))
    whole_process("run: 1,001 floats", 1001, "{ fill = 'i' }", "np.arange(1001, dtype='f')")
    whole_process("run: 256 MiB at random, matched", 1 << 26, "{ random = [0, 1] }", "np.random.default_rng().random(1 << 26, 'f')")
    whole_process("run: 256 MiB from .npy, matched", 1 << 26, "{ file = 'a.npy' }", "np.load('a.npy')")
    whole_process("run: a million rows of CSV, matched", 4000000, "{ file = 'a.csv' }", "np.loadtxt('a.csv', 'f', delimiter=',')")
    window()


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    main()
