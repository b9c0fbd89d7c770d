"""peer.py JOB [ARGUMENT...]: the peer, PyOpenCL with NumPy on the first platform's first device.

It prints "name milliseconds" lines for run.py. The job `script` prints none, as it is timed as a whole process.
"""
import random
import sys
import time

import numpy as np
import pyopencl as cl

context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue = cl.CommandQueue(context)
FLAGS = cl.mem_flags


def timed(name, rounds, work):
    for _ in range(rounds):
        start = time.perf_counter()
        work()
        print(name, 1000 * (time.perf_counter() - start))
        time.sleep(0.3)


def edit(rounds):
    values = np.zeros(1024, np.int32)
    given, result = (cl.Buffer(context, FLAGS.COPY_HOST_PTR, hostbuf=values) for _ in range(2))

    def build_and_run():
        source = f"""kernel void k(global const int* in, global int* out, int add) {{
            size_t i = get_global_id(0);
            out[i] = in[i] + add + {random.getrandbits(30)};
        }}"""
        cl.Program(context, source).build().k(queue, values.shape, None, given, result, np.int32(0))
        cl.enqueue_copy(queue, values, result)

    timed("first", 1, build_and_run)
    timed("edit", int(rounds) - 1, build_and_run)


def load(data, count):
    if data.endswith(".csv"):
        return np.loadtxt(data, "f", delimiter=",").ravel()
    if data.endswith(".npy"):
        return np.load(data)
    return np.random.default_rng().random(int(count), "f") if data == "random" else np.arange(int(count), dtype="f")


def doubler(source, data, count):
    """A function that loads the data, doubles it on the device, and checks and shows the result."""
    with open(source) as file:
        kernel = cl.Program(context, file.read()).build().k
    result = np.empty(int(count), "f")
    given, made = (cl.Buffer(context, flags, result.nbytes) for flags in (FLAGS.READ_ONLY, FLAGS.WRITE_ONLY))

    def work():
        values = load(data, count)
        cl.enqueue_copy(queue, given, values)
        kernel(queue, values.shape, None, given, made)
        cl.enqueue_copy(queue, result, made)
        assert np.allclose(result, 2 * values)
        print(result[:12], file=sys.stderr)

    return work


def warm(*arguments):
    work = doubler(*arguments)
    work()
    timed("run", 3, work)


def upload(data, count):
    buffer = cl.Buffer(context, FLAGS.READ_ONLY, 4 * int(count))
    timed("first", 1, lambda: cl.enqueue_copy(queue, buffer, load(data, count)))
    timed("run", 3, lambda: cl.enqueue_copy(queue, buffer, load(data, count)))


def read_back(size):
    """At its best: into pinned memory that is allocated already."""
    buffer, pinned = (cl.Buffer(context, flags, int(size)) for flags in (FLAGS.READ_WRITE, FLAGS.ALLOC_HOST_PTR))
    values, _ = cl.enqueue_map_buffer(queue, pinned, cl.map_flags.WRITE, 0, int(size), np.uint8)
    values.fill(1)
    cl.enqueue_copy(queue, buffer, values)
    timed("rows", 5, lambda: cl.enqueue_copy(queue, values, buffer))


JOBS = {"edit": edit, "script": lambda *arguments: doubler(*arguments)(), "warm": warm, "upload": upload,
        "read-back": read_back}
JOBS[sys.argv[1]](*sys.argv[2:])
