"""Time a key tap and a guess in Chromium, beside a peer in the same run.

    python -m benchmarks.games_speed OUTPUT [PEER]

OUTPUT is a built site. PEER is the folder of an earlier version, either its checkout or its built
site. Or it is a four-digit solo page whose keys are `.pad label` and `.go`, and whose counter is
`#count`.

A step is the processor time of the page's thread from the click until style and layout are done.
Painting and the wait for the next frame are left out on both sides. Each game has the same secret
and guesses on both, since the cost of counting follows the number of codes that fit the first clue.
"""

import argparse
import json
import math
import os
import random
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from tests.browser.player import FIND, FIX_THE_DRAW, KEYS
from tests.browser.provide import find_chromium

GUESSES = 6
PAGES = {4: "index", 5: "solo-5"}
# The marks go into the trace, with the thread's clock.
TIMED_CLICK = """([x, y, step]) => {
  const target = document.elementFromPoint(x, y);
  console.timeStamp(step);
  target.click();
  document.body.getBoundingClientRect();
  console.timeStamp(step);
}"""


class Subject(NamedTuple):
    page: Path
    keys: str
    length: int
    counting: bool


def solo_games(output):
    return {
        f"{length} digits{', counting' * counting}": Subject(
            output / f"play/{name}.html", KEYS, length, counting
        )
        for length, name in PAGES.items()
        for counting in (False, True)
    }


def built(folder, scratch):
    """The folder if it is a built site, and else the solo games as that checkout builds them."""
    if not (folder / "site_builder").is_dir():
        return folder
    (scratch / "content/play").mkdir(parents=True)
    (scratch / "content/index.md").write_text("# Games\n")
    for length, name in PAGES.items():
        page = f"---\ntitle: Solo\ngame: solo\nlength: {length}\n---\n"
        (scratch / f"content/play/{name}.md").write_text(page)
    environment = os.environ | {"PYTHONPATH": str(folder.resolve())}
    command = [sys.executable, "-B", "-m", "site_builder", "build"]
    subprocess.run(command, cwd=scratch, env=environment, check=True)
    return scratch / "output"


def play(page, subject, rng):
    def press(words, step):
        page.wait_for_timeout(40)
        page.evaluate(TIMED_CLICK, [*page.evaluate(FIND, [subject.keys, words]), step])

    for _ in range(GUESSES):
        if "You won" in page.inner_text("body"):
            break
        for digit in rng.sample("0123456789", subject.length):
            press(digit, "tap")
        press("Guess", "guess")


def time_game(browser, page, subject, rng):
    """The milliseconds of each tap and each guess in one game."""
    page.goto(subject.page.resolve().as_uri())
    page.evaluate(FIX_THE_DRAW, rng.randrange(math.perm(10, subject.length)))
    if subject.counting:
        page.evaluate("document.querySelector('#count').click()")
    page.screenshot()  # The keys ignore taps until the first frames have been drawn.
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    play(page, subject, rng)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    marks = sorted(
        (e["tts"], e["args"]["data"]["message"]) for e in events if e["name"] == "TimeStamp"
    )
    times = {"tap": [], "guess": []}
    for (start, step), (end, _) in zip(marks[::2], marks[1::2], strict=True):
        times[step].append((end - start) / 1000)
    return times["tap"], times["guess"]


def measure(subjects, games):
    """Median milliseconds for a tap and a guess. Subjects take turns, to share any noise."""
    times = {name: ([], []) for name in subjects}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
        print(f"Chromium {browser.version}, {games} games of {GUESSES} guesses each")
        page = browser.new_page(java_script_enabled=False, viewport={"width": 390, "height": 900})
        for game in range(games):
            for name, subject in subjects.items():
                taps, guesses = time_game(browser, page, subject, random.Random(game))
                times[name][0].extend(taps)
                times[name][1].extend(guesses)
    return {name: (median(taps), median(guesses)) for name, (taps, guesses) in times.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("output", type=Path)
    parser.add_argument("peer", type=Path, nargs="?")
    parser.add_argument("--games", type=int, default=10)
    arguments = parser.parse_args()
    ours, peers = solo_games(arguments.output), {}
    with TemporaryDirectory() as scratch:
        if arguments.peer and arguments.peer.is_dir():
            peers = solo_games(built(arguments.peer, Path(scratch)))
        elif arguments.peer:
            peers = {"4 digits, counting": Subject(arguments.peer, ".pad label, .go", 4, True)}
        subjects = ours | {f"peer, {name}": subject for name, subject in peers.items()}
        times = measure(subjects, arguments.games)
    for name, (tap, guess) in times.items():
        print(f"{name:26} tap {tap:6.1f} ms   guess {guess:6.1f} ms")
    for name in peers:
        tap, guess = (a / b for a, b in zip(times[name], times[f"peer, {name}"], strict=True))
        print(f"{name} / the peer's: tap {tap:.2f}, guess {guess:.2f}")


if __name__ == "__main__":
    main()
