"""The engine's speed beside `mmstrat`, from github.com/widmaN/mastermind-strategy.

    python -m benchmarks.engine PATH/TO/mmstrat

Prints three ratios, all by the clock: the proof of the optimum, the whole site from nothing, and
each heuristic tree. Then times the proof for five of eight digits, which has no peer here. The
peer's proof takes about four minutes. Needs the `benchmark` extra.
"""

import argparse
import gc
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

from site_builder.engine import costs
from site_builder.engine.compiled.codebook import codebook
from site_builder.engine.compiled.search.optimum import cheapest_tree
from site_builder.engine.compiled.trees import heuristic_tree
from site_builder.engine.player import Player
from site_builder.engine.rules import Rules

CHECKOUT = Path(__file__).parent.parent
STANDARD = Rules()
PEER_NAMES = {
    "minimax": "minmax",
    "expected-size": "minavg",
    "entropy": "entropy",
    "most-parts": "parts",
}


def timed(work):
    """Seconds by the clock, and the result."""
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def median_run(work, runs):
    return sorted((timed(work) for _ in range(runs)), key=lambda run: run[0])[runs // 2]


def peer_total(peer, strategy):
    summary = subprocess.check_output([peer, "-S", "-r", "bc", "-s", strategy], text=True)
    return int(summary.splitlines()[-1].split()[1])


def compare_trees(peer):
    print("Heuristic trees, given the reply table; median of 9 (target: ours/peer at most 1)")
    codebook(STANDARD)
    gc.set_threshold(50_000)  # As the command line does.
    for method, peer_name in PEER_NAMES.items():
        ours, tree = median_run(partial(heuristic_tree, Player(STANDARD, method)), runs=9)
        theirs, total = median_run(partial(peer_total, peer, peer_name), runs=9)
        print(
            f"  {method:14} ours {ours:.3f} s (total {tree.lengths().total:,}), "
            f"peer {theirs:.3f} s ({total:,}): {ours / theirs:.2f}"
        )


def compare_proofs(peer_seconds):
    print("Proof of the optimum, kernels compiled; median of 3 (target: peer/ours at least 90)")
    cheapest_tree(Rules(2), costs.total_guesses())
    ours, tree = median_run(partial(cheapest_tree, STANDARD, costs.total_guesses()), runs=3)
    print(
        f"  ours {ours:.2f} s (total {tree.lengths().total:,}), "
        f"peer {peer_seconds:.0f} s: {peer_seconds / ours:.0f}"
    )


def build_from_nothing():
    """Build a copy of the site with no results and no kernels kept; return seconds and peak MB."""
    with tempfile.TemporaryDirectory() as site:
        shutil.copytree(CHECKOUT / "content", Path(site, "content"))
        environment = {**os.environ, "SITE_BUILDER_KERNELS": str(Path(site, "kernels"))}
        command = [sys.executable, "-m", "site_builder", "build", "--site", site]
        build = psutil.Popen(command, cwd=CHECKOUT, env=environment, stdout=subprocess.DEVNULL)
        seconds, peak = timed(partial(peak_memory, build))
    if build.returncode:
        sys.exit("the site did not build")
    return seconds, peak / 2**20


def peak_memory(process):
    """The most bytes that it and its children held at once, sampled until it ends."""
    peak = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children()]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.1)
    return peak


def compare_site(peer_seconds):
    print("Whole site, with compilation (target: ours/peer's proof at most 0.15, within 1,024 MB)")
    ours, megabytes = build_from_nothing()
    print(f"  ours {ours:.1f} s, {megabytes:.0f} MB at peak: {ours / peer_seconds:.2f}")


def prove_five_of_eight():
    print("Proof of the optimum for 5 of 8 digits, kernels compiled (target: within 60 s)")
    seconds, tree = timed(partial(cheapest_tree, Rules(5, "0-7"), costs.total_guesses()))
    print(f"  ours {seconds:.1f} s (total {tree.lengths().total:,})")


def prove_fewest_sevens():
    seconds, tree = timed(partial(cheapest_tree, STANDARD, costs.games_beyond(6)))
    sevens = sum(len(game) > 6 for game in tree.games())
    print(f"At least {sevens} codes need more than six guesses: proved in {seconds:.1f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("peer", type=Path, help="the mmstrat binary")
    parser.add_argument(
        "--peer-seconds", type=float, help="skip the peer's proof, and use this earlier timing"
    )
    parser.add_argument("--sevens", action="store_true", help="also prove the fewest sevens")
    arguments = parser.parse_args()
    peer, peer_seconds = arguments.peer.resolve(), arguments.peer_seconds
    if not peer.is_file():
        parser.error(f"there is no file {peer}")
    if peer_seconds is None:
        peer_seconds, total = timed(partial(peer_total, peer, "optimal"))
        print(f"The peer proves {total:,} in {peer_seconds:.0f} s")
    compare_site(peer_seconds)
    compare_proofs(peer_seconds)
    compare_trees(peer)
    prove_five_of_eight()
    if arguments.sevens:
        prove_fewest_sevens()


if __name__ == "__main__":
    main()
