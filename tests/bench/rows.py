"""The benchmark's rows. Each is a function of a Bench that yields Lines, and runs in an empty folder."""
import json
import shlex
import time
from pathlib import Path

from harness import HERE, Line, Target, against, by_turns, figures, output, peak_megabytes, under, whole_process

ROWS = {}
FRAME_MS = 16


def row(function):
    ROWS[function.__name__.replace("_", "-")] = function
    return function


def project(source, setup):
    Path("k.cl").write_text(source)
    Path("k.run.toml").write_text(setup)
    return "k.cl"


def small_project():
    return project("kernel void k(global const int* in, global int* out, int add) {\n"
                   "    size_t i = get_global_id(0);\n    out[i] = in[i] + add;\n}\n",
                   "constants.add = 0\nbuffers = { in.shape = 1024, out.shape = 1024 }\n"
                   "steps = [{ kernel = 'k', global = 1024 }]\n")


def doubling(count, data, launched=None):
    """`data` is "ramp", "random" or a file. Unless only some elements are `launched`, the result is matched."""
    init = {"ramp": "fill = 'i'", "random": "random = [0, 1]"}.get(data, f"file = '{data}'")
    return project("kernel void k(global const float* a, global float* out) {\n    size_t i = get_global_id(0);\n"
                   "    float value = 2 * a[i];\n    out[i] = value;\n}\n",
                   f"buffers.a = {{ shape = {count}, init = {{ {init} }} }}\nbuffers.out.shape = {launched or count}\n"
                   f"steps = [{{ kernel = 'k', global = {launched or count} }}]\n"
                   + ("" if launched else "expect.out.fill = '2 * a(i)'\n"))


def random_floats(shape):
    import numpy
    return numpy, numpy.random.default_rng(1).random(shape, "f")


def command(bench, *arguments):
    return lambda: whole_process(bench.program("kernelpad"), *arguments)


def script(bench, data, count):
    return lambda: whole_process(*bench.peer, "script", "k.cl", data, count)


@row
def edit(bench):
    ours = bench.window("edit", small_project())
    peer = figures(*bench.peer, "edit", 8)["edit"]
    floor = figures(bench.program("plain_loop"), "edit")["edit"]
    yield against("edit, pause one second, Run", ours["pause"], peer, 5 if bench.is_gpu else 10)
    yield Line("edit and Run at once", ours["at-once"], peer, floor,
               Target("floor + 15 ms", ours["at-once"] <= floor + 15))


@row
def first(bench):
    ours = bench.window("first", small_project(), rounds=3)
    peer = figures(*bench.peer, "edit", 1, rounds=3)["first"]
    floor = figures(bench.program("plain_loop"), "first", rounds=3)["first"]
    yield against("first edit, two seconds after opening", ours["first"], peer, 3, floor)
    yield against("first edit after Stop", ours["after-stop"], peer, 3, floor)


@row
def change(bench):
    ours = bench.window("change", small_project())
    for name, what in ("cell", "change a cell"), ("scalar", "change a scalar"), ("undo", "undo to earlier text"):
        yield under(f"{what}, Run", ours[name], FRAME_MS)
    with open("k.run.toml", "a") as setup:
        setup.write("ranges.add = [0, 10]\n")
    yield under("move a slider", bench.window("slider", "k.cl")["slider"], FRAME_MS)


@row
def small(bench):
    floor_source = Path(small_project()).rename("floor.cl")
    ours, peer, floor = by_turns(7, command(bench, "run", doubling(1024, "ramp")), script(bench, "ramp", 1024),
                                 lambda: whole_process(bench.program("plain_loop"), "small", floor_source),
                                 unmeasured=2)
    yield against("`run`, unchanged small kernel", ours, peer, 2, floor)


@row
def loop(bench):
    ours, floor = by_turns(
        5, lambda: json.loads(output(bench.program("kernelpad"), "run", HERE / "loop.cl", "--json"))["steps_ms"],
        lambda: figures(bench.program("plain_loop"), "loop", HERE / "loop.cl")["loop"])
    yield Line("`run`, a loop of 10,000 passes", ours, floor=floor)


@row
def large(bench):
    count = 1 << 26
    what = "256 MiB in and out, at random, matched"
    file = doubling(count, "random")
    yield against(what, bench.window("rerun", file)["run"],
                  figures(*bench.peer, "warm", file, "random", count)["run"], 3)
    yield against(f"`run`, {what}", *by_turns(3, command(bench, "run", file), script(bench, "random", count)), 3)
    limit = 8 * count / 1e6 + 400
    for face, words in ("window", ["window_loop", "rerun"]), ("`run`", ["kernelpad", "run"]):
        total, libraries = peak_megabytes(bench.program(words[0]), words[1], file)
        line = under(f"its peak memory, {face}", total, limit, "MB")
        line.remark = f"{libraries:.0f} MB of it is programs and libraries"
        yield line


@row
def first_rows(bench):
    size = (bench.result_mib or (4096 if bench.is_gpu else 512)) << 20
    file = project("kernel void k(global int* out) { out[get_global_id(0)] += 1; }",
                   f"buffers.out.shape = {size // 4}\nsteps = [{{ kernel = 'k', global = {size // 4} }}]\n")
    ours, peer = bench.window("first-rows", file), figures(*bench.peer, "read-back", size)["rows"]
    yield against(f"{size >> 20:,} MiB result, from word of the kernel's end to first rows", ours["rows"], peer,
                  10 if bench.is_gpu else None)
    yield against("the same from the key press, less the kernel's time", ours["whole"], peer)


@row
def csv(bench):
    numpy, values = random_floats((1000, 4))
    numpy.savetxt("a.csv", values, "%.7g", ",")
    Path("a.csv").write_text(Path("a.csv").read_text() * 1000)
    count = 4000000
    file = doubling(count, "a.csv", launched=1024)
    yield against("a million rows of CSV to the device", bench.window("rerun", file)["run"],
                  figures(*bench.peer, "upload", "a.csv", count)["run"], 3)
    yield against("`run`, a million rows of CSV, matched",
                  *by_turns(3, command(bench, "run", doubling(count, "a.csv")), script(bench, "a.csv", count),
                            unmeasured=2), 3)


@row
def npy(bench):
    count = 1 << 28
    numpy, values = random_floats(count)
    numpy.save("a.npy", values)
    del values
    file = doubling(count, "a.npy", launched=1024)
    yield against("1 GiB of `.npy` to the device", bench.window("rerun", file)["run"],
                  figures(*bench.peer, "upload", "a.npy", count)["run"], 1.5)


@row
def start(bench):
    samples = []
    for _ in range(6):
        began = 1000 * time.monotonic()
        samples.append({name: at - began for name, at in figures(bench.program("window_loop"), "start").items()})
    painted, ran = (sorted(sample[name] for sample in samples[1:])[2] for name in ("painted", "ran"))
    yield under("start to a painted window", painted, 300)
    yield Line("start to the example's result", ran)


@row
def scroll(bench):
    file = project("kernel void k(global uchar* out) { out[get_global_id(0)] = get_global_id(0) % 251; }",
                   "buffers.out.shape = '1 << 28'\nsteps = [{ kernel = 'k', global = '1 << 28' }]\n")
    yield Line("a page or a jump in 2^28 rows", bench.window("scroll", file)["scroll"])


@row
def plot(bench):
    def first_plot(kind, shape):
        file = project("kernel void k(global float* out) { out[get_global_id(0)] += 1; }",
                       f"buffers.out = {{ shape = {shape}, init.random = [0, 1] }}\n"
                       f"steps = [{{ kernel = 'k', global = 1024 }}]\npicture.as = '{kind}'\n")
        return bench.window("plot", file)["run"]

    for kind, side in ("line", 1), ("histogram", 1), ("heat", 8192):
        few, many = (first_plot(kind, [side, size // side] if side > 1 else size) for size in (1 << 26, 1 << 28))
        yield under(f"first plot of 2^26 floats, {kind}", few, 200)
        yield Line(f"first plot of 2^28 floats, {kind}", many, remark=f"{many / few:.1f}× as long")


@row
def play(bench):
    for what, element, value in (("heat map", "float", "x * 0.001f + t"), ("`uchar4`", "uchar4", "(uchar4)(x, y, t, 255)"),
                                 ("`float4`", "float4", "(float4)(x * 0.001f, y * 0.001f, t % 2, 1)")):
        file = project(f"kernel void k(global {element}* out, int t) {{\n"
                       f"    int x = get_global_id(0), y = get_global_id(1);\n    out[y * 1024 + x] = {value};\n}}\n",
                       "buffers.out.shape = [1024, 1024]\npicture.buffer = 'out'\n"
                       "steps = [{ kernel = 'k', global = [1024, 1024], repeat = 100000, counter = 't' }]\n")
        ours = bench.window("play", file)
        line = under(f"Play: a frame of 1024×1024, {what}", ours["frame"], 4)
        line.remark = f"{1000 / ours['period']:.0f} frames a second"
        yield line


@row
def typing(bench):
    bench.window("type", small_project())
    yield from ()


@row
def memory(bench):
    times = figures(bench.program("memory_loop"))
    copy = times.pop("memcpy")
    for name, ours in times.items():
        yield Line(f"256 MiB, {name}", ours, floor=copy, remark=f"{copy / ours:.0%} of memcpy's rate")


def growth(bench, title, count, prepare, arguments, scenario):
    """A feature on `count` elements and on ten times as many, as a command and in the window."""
    for face, measure in ((f"`{arguments[0]}`{title}", lambda file: by_turns(1, command(bench, *arguments, file))[0]),
                          (f"{scenario[0].title()}{title}, window",
                           lambda file: bench.window(scenario[0], file, *scenario[1:])["run"])):
        few, many = (measure(prepare(size)) for size in (count, 10 * count))
        yield Line(f"{face}, {count:,} elements", few)
        yield Line(f"{face}, {10 * count:,} elements", many, remark=f"{many / few:.1f}× as long",
                   target=Target("at most 10×", many <= 10 * few))


def local_host(bench):
    return shlex.quote(str(bench.program("kernelpad-runner")))


@row
def check(bench):
    yield under("edit, pause two seconds, Check again", bench.window("edit-check", small_project())["pause"], 100)
    yield from growth(bench, "", 1024000, lambda size: doubling(size, "random"), ["check"], ["check"])


@row
def watch(bench):
    yield from growth(bench, "", 102400, lambda size: doubling(size, "random"),
                      ["watch", "--line", 4, "--expression", "value", "--json"], ["watch"])


@row
def compare(bench):
    """The command's second device is the same one again, by way of a shell."""
    yield from growth(bench, "", 2048000, lambda size: doubling(size, "random"),
                      ["compare", "--budget", 0.1, "--host", local_host(bench)], ["compare"])


@row
def remote(bench):
    def prepare(size):
        numpy, values = random_floats(size)
        numpy.save("a.npy", values)
        return doubling(size, "a.npy")

    host = local_host(bench)
    devices = json.loads(output(bench.program("kernelpad"), "devices", "--json", "--host", host))["platforms"]
    far = next(device["id"] for platform in devices for device in platform["devices"] if "/" in device["id"])
    yield from growth(bench, " through a shell", 8192000, prepare, ["run", "--host", host, "--device", far],
                      ["remote", host])


@row
def export(bench):
    def exporting(kernels):
        source = "".join(f"kernel void k{index}(global float* a) {{ a[get_global_id(0)] += {index}; }}\n"
                         for index in range(kernels))
        steps = "".join(f"[[steps]]\nkernel = 'k{index}'\nglobal = 1024\n" for index in range(kernels))
        file = project(source, "buffers.a.shape = 1024\n" + steps)
        return by_turns(3, command(bench, "export", file, "--to", "c", "--out", "host", "--force"))[0]

    few, many = exporting(20), exporting(200)
    yield Line("`export`, 20 kernels", few)
    yield Line("`export`, 200 kernels", many, remark=f"{many / few:.1f}× as long",
               target=Target("at most 10×", many <= 10 * few))


@row
def stall(bench):
    """Of the window rows before it, so it comes last."""
    if bench.stalls:
        worst = max(bench.stalls, key=bench.stalls.get)
        line = under("longest stall of the GUI thread", bench.stalls[worst], FRAME_MS)
        line.remark = f"in `{worst}`"
        yield line
