"""Whole processes: commands on a small file, and the first use after installing."""

import compileall
import os
import pkgutil
import statistics
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

import networkx as nx

import explorer
from explorer.compiled import _Loop
from tests.benchmarks.harness import Row, duration, within

READ = "import sys, networkx as nx\ngraphs = [nx.read_edgelist(name) for name in sys.argv[1:]]\n"
PEERS = {
    "wl": READ + "print(nx.weisfeiler_lehman_subgraph_hashes(*graphs))",
    "compare": READ + "print(nx.vf2pp_isomorphism(*graphs))",
}
# Exits the moment that it has painted a node in the color of a WL class.
COLORS = """
import os
from explorer.cli import main
from explorer.ui.canvas.view import View
paint = View.paintEvent
def paint_and_leave(view, event):
    paint(view, event)
    if view.frames.latest is not None and view.frames.latest.look.groups is not None:
        os._exit(0)
View.paintEvent = paint_and_leave
from explorer.ui import app
app.compile_ahead = lambda *_: None  # it would outlive this process
main()
"""
ATTENTION = """
import os
from explorer.ui import app
from tests.ui.driver import Driver
def attend(window):
    driver, training = Driver(window), window.workspace.training
    driver.settle()
    training.choose(model="gat", epochs=2)
    training.play()
    driver.wait(lambda: not training.is_active)
    driver.tab("Attend")
    driver.wait(lambda: driver.look.arrows is not None)
    os._exit(0)
app.get_ready = attend
app.run_app("cora")
"""


def launch(home, *arguments):
    """The seconds that Python takes with these arguments, with its settings and cache in `home`."""
    names = "XDG_CONFIG_HOME", "XDG_STATE_HOME", "NUMBA_CACHE_DIR"
    command = [sys.executable, "-W", "ignore", *map(str, arguments)]
    start = time.perf_counter()
    subprocess.check_output(command, env=os.environ | dict.fromkeys(names, str(home)))
    return time.perf_counter() - start


def loops():
    """As numba's cache names them."""
    for module in pkgutil.walk_packages(explorer.__path__, "explorer."):
        if "\n@compiled" in Path(module.module_finder.find_spec(module.name).origin).read_text():
            for loop in vars(import_module(module.name)).values():
                if isinstance(loop, _Loop):
                    yield f"{loop.__module__.rpartition('.')[2]}.{loop.__name__}"


def cached(home):
    return set(home.rglob("*.nbc"))


def none_of(job, names):
    return Row(job, ", ".join(sorted(names)) or "none", target="none", met=not names)


def small_files(home):
    club = nx.karate_club_graph()
    paths = home / "club.edgelist", home / "reversed.edgelist"
    for path, graph in zip(paths, (club, nx.relabel_nodes(club, lambda n: 33 - n)), strict=True):
        nx.write_edgelist(graph, path, data=False)
    for command, files in (("wl", paths[:1]), ("compare", paths)):
        starts = ("-m", "explorer", command), ("-c", PEERS[command])
        times = [[launch(home, *start, *files) for start in starts] for _ in range(7)]
        ours, peer = map(statistics.median, zip(*times, strict=True))
        yield Row(
            f"`{command}` on 34 nodes, whole process",
            *(duration(ours), f"networkx script {duration(peer)}"),
            *(f"{ours / peer:.1f} of its time", "at most 2.5", ours / peer <= 2.5),
        )
    yield none_of("Loops compiled for those", {path.name for path in cached(home)})
    first = statistics.median(launch(home / f"{n}", "-c", COLORS, paths[0]) for n in range(3))
    yield within("After pip: launch to that file's WL colors", first, 1.5)


def set_up(home):
    took = launch(home, "-m", "explorer.api.rehearsal", "--parallel")
    yield Row("Compiling in `make run`'s set-up", duration(took))
    before = cached(home)
    missing = set(loops()) - {path.name.partition("-")[0] for path in before}
    yield none_of("Loops that the set-up leaves out", missing)
    for command in (("wl", "cora"), ("render", "cora", "-o", home / "cora.png")):
        took = launch(home, "-m", "explorer", *command)
        yield Row(f"After the set-up: the first `{command[0]} cora`", duration(took))
    launch(home, "-c", ATTENTION)
    late = {path.name for path in cached(home) - before}
    yield none_of("Loops compiled for those and the first attention picture", late)


def rows():
    compileall.compile_dir(Path(explorer.__file__).parent, quiet=1)  # as an install does
    for part in (small_files, set_up):
        with tempfile.TemporaryDirectory() as home:
            yield from part(Path(home))
