import json
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numba
import pytest

import site_builder
from site_builder.engine.compiled import kernel

PACKAGE = Path(site_builder.__file__).parent

# Runs every kernel, then reports the answers and how often each function was compiled.
EVERY_KERNEL = """
import json, sys
from numba.core.dispatcher import Dispatcher
from site_builder import results
from site_builder.engine.compiled.search import planning
from site_builder.engine.rules import Rules

planning._LARGE = 50  # So that the cores share a group.
rules = Rules(3, "0-6")
methods = ["minimax", "random", "recall-2", "optimal"]
means = [results.lengths(rules, m, opening).mean for m in methods for opening in [(), "any"]]
functions = {
    value.__name__: value
    for name, module in list(sys.modules.items()) if name.startswith("site_builder")
    for value in vars(module).values() if isinstance(value, Dispatcher)
}
compiled = {name: sum(value.stats.cache_misses.values()) for name, value in functions.items()}
print(json.dumps([means, compiled]))
"""
IN_ONE_PROCESS = (
    "from site_builder.engine.compiled import compiler as c; c.COMPILER.is_wanted = False"
)
IN_TWO_PROCESSES = IN_ONE_PROCESS.replace("False", "True")
ONE_KERNEL = """
from site_builder import results
from site_builder.engine.rules import Rules
print(results.lengths(Rules(3), "smallest").total)
"""


def run(script, folder, kernels):
    environment = {**os.environ, "SITE_BUILDER_KERNELS": str(kernels)}
    command = [sys.executable, "-B", "-c", script]
    return json.loads(subprocess.check_output(command, cwd=folder, env=environment))


def copy_package(folder):
    ignore = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(PACKAGE, folder / PACKAGE.name, ignore=ignore)


@pytest.mark.long
def test_a_new_process_runs_every_kernel_from_the_warm_cache(tmp_path):
    cold_means, cold = run(IN_ONE_PROCESS + EVERY_KERNEL, PACKAGE.parent, tmp_path)
    warm_means, warm = run(IN_ONE_PROCESS + EVERY_KERNEL, PACKAGE.parent, tmp_path)
    assert warm_means == cold_means
    assert cold == dict.fromkeys(cold, 1), "each function should be compiled exactly once"
    assert set(warm.values()) == {0}


@pytest.mark.long
@pytest.mark.parametrize(
    ("mishap", "compiled_here"),
    [("", 0), ("sys.executable = 'missing'", 1), ("os.environ['PYTHONHOME'] = 'missing'", 1)],
)
def test_a_second_process_compiles_unless_it_cannot_start(tmp_path, mishap, compiled_here):
    script = f"""{IN_TWO_PROCESSES}
import os, sys
from site_builder.engine.compiled.codebook import codebook, fill_rows
from site_builder.engine.rules import Rules
{mishap}
first_row = codebook(Rules(3)).row(0)
print([len(set(first_row[:720].tolist())), sum(fill_rows.stats.cache_misses.values())])
"""
    assert run(script, PACKAGE.parent, tmp_path) == [9, compiled_here]


@pytest.mark.long
def test_the_second_process_leaves_when_idle_and_returns_when_needed(tmp_path):
    script = f"""{IN_TWO_PROCESSES}
from site_builder import results
from site_builder.engine.compiled.recall import play_games
from site_builder.engine.rules import Rules
results.lengths(Rules(3), "smallest")
status = c.COMPILER._process.wait(60)
results.lengths(Rules(3), "recall-2", games=10)
print([status, len(play_games.overloads), sum(play_games.stats.cache_misses.values())])
"""
    assert run(script, PACKAGE.parent, tmp_path) == [0, 1, 0]


@pytest.mark.long
def test_an_edit_anywhere_in_the_engine_gets_a_new_folder(tmp_path):
    package, kernels = copy_package(tmp_path), tmp_path / "kernels"
    run(ONE_KERNEL, tmp_path, kernels)
    with (package / "engine" / "limits.py").open("a") as source:
        source.write("# edited\n")
    run(ONE_KERNEL, tmp_path, kernels)
    assert len(list(kernels.iterdir())) == 2


def test_two_threads_leave_numbas_own_cache_setting_as_it_was(monkeypatch):
    folders = []

    def slow_cache(_function):
        time.sleep(0.1)  # Long enough for the other thread to arrive, if nothing holds it back.
        folders.append(numba.config.CACHE_DIR)

    monkeypatch.setattr(numba.config, "CACHE_DIR", "the author's")
    monkeypatch.setattr(kernel, "_ForgivingCache", slow_cache)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(kernel.kernel, [lambda: 1, lambda: 2]))
    assert numba.config.CACHE_DIR == "the author's"
    assert folders == [str(kernel.cache_folder())] * 2


@pytest.mark.long
def test_a_damaged_cache_is_compiled_again(tmp_path):
    run(ONE_KERNEL, PACKAGE.parent, tmp_path)
    files = list(tmp_path.rglob("*.nb?"))
    assert files
    for file in files:
        file.write_bytes(file.read_bytes()[:40])
    assert run(ONE_KERNEL, PACKAGE.parent, tmp_path) == 3_792


@pytest.mark.long
def test_with_nowhere_to_cache_nothing_is_written_in_the_package(tmp_path):
    package, blocked = copy_package(tmp_path), tmp_path / "a file"
    blocked.touch()
    before = sorted(package.rglob("*"))
    assert run(ONE_KERNEL, tmp_path, blocked) == 3_792
    assert sorted(package.rglob("*")) == before
