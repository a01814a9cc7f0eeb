"""Every game is played to its end in a site made by release 1.0.0's `init`, edited or not."""

import pytest

from site_builder import results
from site_builder.engine.replies import partition, score
from site_builder.engine.rules import Rules
from site_builder.pipeline.reading.first_release import TEMPLATES
from site_builder.play.challenge import token
from tests.browser.player import clue
from tests.release import sites
from tests.release.player import FirstPlayer

RULES = Rules(3, "1-6")
LOOKUP = """{% set small = rules(length=3, digits="1-6") %}
{{ hiding_lookup({"Expert": guesses("minimax", rules=small, opening="any")}) }}"""
EDITS = {
    "untouched": {},
    "base": sites.BASE,
    "all but games": sites.ALL_BUT_GAMES,
    "a game's part": sites.PARTIAL,
    "all": sites.ALL,
}


@pytest.fixture(scope="module", params=EDITS)
def upgraded(request, make_site):
    """The site's address, and whether its edits keep it to the old boards."""
    edits = EDITS[request.param]
    site = sites.from_first_init(make_site(), edits)
    site.write("site.yml", "nav:\n" + "".join(f"  - play/{game}.md\n" for game in sites.GAMES))
    site.build("--strict")
    return site.output.as_uri(), any(name.startswith("play/") for name in edits)


@pytest.fixture
def visitor(upgraded, new_player):
    address, has_old_boards = upgraded
    player = new_player(address)
    return FirstPlayer(player.browser, address) if has_old_boards else player


def find_the_code(visitor):
    """The first guess settles the secret. Gives the rows that the history should begin with."""
    visitor.enter("123")
    secret = visitor.peek_code(3)
    if "3S0B" not in visitor.history()[0]:  # In a duel, either side's luck ends the game.
        visitor.enter(secret)
        return [["123", clue("123", secret)], [secret, "3S0B"]]
    return [["123", clue("123", secret)]]


def test_the_board_fits_a_phone_and_does_not_sprawl_on_a_desktop(visitor):
    visitor.open("solo.html")
    page = visitor.browser.page
    keys = page.locator(".keypad").last.bounding_box()
    assert keys["y"] + keys["height"] <= page.viewport_size["height"]
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    page.set_viewport_size({"width": 1280, "height": 800})
    assert page.locator(".screen").bounding_box()["width"] <= 26 * 18


def test_solo(visitor):
    visitor.open("solo.html")
    expected = find_the_code(visitor)
    assert [row[:2] for row in visitor.history()] == expected
    assert visitor.is_told("You won!")


def test_a_duel(visitor):
    visitor.start_duel("duel.html", "Very hard", "654")
    expected = find_the_code(visitor)
    rows = visitor.history()
    assert [row[:2] for row in rows] == expected
    assert all(move in RULES.codes() and shown == clue(move, "654") for _, _, move, shown in rows)
    if "654" not in [move for _, _, move, _ in rows]:
        assert visitor.is_told("You won")


def test_two_players(visitor):
    visitor.open("two-players.html")
    for code in ("135", "642"):
        visitor.hide(code)
    for guess in ("642", "153"):
        visitor.enter(guess)
    assert visitor.history() == [["642", "3S0B", "153", "1S2B"]]
    assert visitor.is_told("Player 1 wins!")


def test_number_guess(visitor):
    visitor.open("number-guess.html")
    visitor.enter("10")
    if (secret := visitor.peek()) != 10:
        assert ("UP" if secret > 10 else "DOWN") in visitor.history()[0][1]
        visitor.enter(str(secret))
    assert visitor.is_told(f"You found {secret}")


def test_a_challenge(visitor):
    visitor.open("challenge.html")
    visitor.enter("526", "Make link")
    assert visitor.reads(".links", token("526"))
    visitor.open(f"challenge/play.html#{token('526')}")
    for guess in ("256", "526"):
        visitor.enter(guess)
    assert visitor.history() == [["256", "1S2B"], ["526", "3S0B"]]
    assert visitor.is_told("You won!")


def test_the_solver(visitor):
    visitor.open("solver.html")
    codes = RULES.codes()
    for guess in results.tree(RULES, "optimal").play("462"):
        if len(codes) > 1:
            assert visitor.reads(".steps", f"I guess {guess}")
            visitor.follow(".steps a", str(score(guess, "462")))
            codes = partition(guess, codes)[score(guess, "462")]
    assert visitor.reads(".steps", "Your code is 462")


def test_an_edited_lookup_shows_only_the_chosen_code(make_site, new_player):
    name, site = "figures/hiding_lookup.html", make_site()
    site.write(f"templates/{name}", (TEMPLATES / name).read_text("utf-8").replace("Your", "My"))
    site.write("play/lookup.md", LOOKUP)
    site.build()
    reader = new_player(site.output.as_uri())
    reader.open("lookup.html")
    shown = "() => [...document.querySelectorAll('tbody tr')].filter(row => row.checkVisibility())"
    assert reader.reads(".lookup legend", "My code")
    assert reader.browser.evaluate(f"{shown}.length") == 1
