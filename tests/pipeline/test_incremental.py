"""A build renders only what an edit has touched, and still gives what one from nothing would."""

import os
import random
import shutil
import sys

import pytest

from site_builder.pipeline.cache import current_store
from site_builder.pipeline.rendering import jobs, other_cores
from tests.pipeline.sites import FIGURES, snapshot

GAME = "---\ngame: number-guess\n{}---\nHow to play."


@pytest.fixture
def rendered(monkeypatch):
    """The addresses that the last build rendered."""
    addresses, publish = [], jobs.published

    def noting(origin, files, base_url):
        addresses.extend(address for address, _ in files)
        return publish(origin, files, base_url)

    monkeypatch.setattr(jobs, "published", noting)
    return addresses


@pytest.fixture
def settled(site, rendered):
    site.write("site.yml", "title: Cows\nnav: [A: a.md, B: b.md, C: c.md, D: d.md, Play: play.md]")
    for name in "abcd":
        site.write(f"{name}.md", f"---\ntitle: Page {name}\n---\nWords.")
    site.write("play.md", GAME.format(""))
    site.build()
    rendered.clear()
    return site


def test_a_title_renders_its_page_and_the_two_that_link_to_it(settled, rendered):
    settled.write("b.md", "---\ntitle: New\n---\nWords.")
    settled.build()
    assert sorted(rendered) == ["a.html", "b.html", "c.html"]
    assert "New" in settled.read("a.html")


def test_a_title_leaves_alone_the_workings_that_lead_to_its_page(settled, rendered):
    explaining = "---\ntitle: {}\nexplains: {{code_count: ''}}\n---\nWords."
    settled.write("a.md", explaining.format("Old"))
    settled.write("d.md", "{{ code_count() }}")
    settled.build()
    assert "Explained in “A”" in settled.read("computed/pages/d.html")
    rendered.clear()
    settled.write("a.md", explaining.format("New"))
    settled.build()
    assert sorted(rendered) == ["a.html", "b.html"]


def test_a_constant_in_a_template_follows_each_page_and_its_language(site):
    layout = '{{ 1234 | number }} {{ "[Home](index.md)" | markdown }}'
    site.write("templates/plain.html", layout)
    site.write("index.md", "---\ntemplate: plain.html\n---\nWords.")
    for code in ("en", "ru"):
        site.write(f"{code}/a.md", f"---\ntemplate: plain.html\nlanguage: {code}\n---\nWords.")
    site.build()
    assert site.read("index.html") == '1,234 <a href="index.html">Home</a>\n'
    assert site.read("en/a.html") == '1,234 <a href="../index.html">Home</a>\n'
    assert site.read("ru/a.html") == '1\xa0234 <a href="../index.html">Home</a>\n'


def test_adding_or_removing_a_page_renders_no_other(settled, rendered):
    settled.write("e.md", "More.")
    settled.build()
    (settled.content / "e.md").unlink()
    settled.build()
    assert rendered == ["e.html"]
    assert not (settled.output / "e.html").exists()


@pytest.mark.parametrize("field", ["description: Fun", "date: 2026-01-05", "toc: no", "author: A"])
def test_front_matter_that_a_games_further_files_lack_leaves_them_alone(settled, rendered, field):
    settled.write("play.md", GAME.format(f"{field}\n"))
    settled.build()
    assert rendered == ["play.html"]


def test_a_duels_title_leaves_the_computers_moves_alone(site, rendered):
    duel = "---\ngame: duel\nlength: 3\ndigits: 1-6\nlevels: [{name: A, method: smallest}]\n"
    site.write("duel.md", duel + "title: Old\n---\n")
    site.build()
    assert "duel/a-1.css" in rendered
    rendered.clear()
    site.write("duel.md", duel + "title: New\n---\n")
    site.build()
    assert "<h1>New</h1>" in site.read("duel/a-1.html")
    assert "duel/a-1.css" not in rendered


def test_another_game_with_the_same_rules_gets_its_own_further_files(site):
    for game in ("two-players", "challenge"):
        site.write("play.md", f"---\ngame: {game}\nlength: 3\ndigits: 1-6\n---\n")
        site.build()
    assert (site.output / "play/play.html").exists()


def test_a_template_renders_only_what_used_it(settled, rendered):
    settled.write("templates/404.html", "<p>Lost?</p>")
    settled.build()
    assert rendered == ["404.html"]


def test_a_lost_output_is_written_from_the_cache(settled, rendered):
    before = snapshot(settled.output)
    shutil.rmtree(settled.output)
    settled.build()
    assert (snapshot(settled.output), rendered) == (before, [])


def test_a_page_that_is_damaged_in_the_cache_is_rendered_again(settled):
    before = snapshot(settled.output)
    for file in settled.root.glob(".cache/*/*.bytes"):
        file.write_bytes(file.read_bytes().replace(b"Words", b"Worms"))
    shutil.rmtree(settled.output)
    settled.build()
    assert snapshot(settled.output) == before


def test_what_an_imported_template_reads_counts_for_every_page_that_imports_it(site):
    site.write("templates/names.html", "{% set names = site.pages | join(' ', 'title') %}")
    site.write("templates/page.html", '{% from "names.html" import names %}{{ names }}')
    site.write("a.md", "# A")
    site.write("b.md", "# B")
    site.build()
    site.write("a.md", "# Z")
    site.build()
    assert {site.read(name).strip() for name in ("a.html", "b.html", "index.html")} == {"Z B Home"}


def test_a_slip_in_front_matter_is_reported_with_no_figure_computed(site):
    slow = "from site_builder import figure\n@figure\ndef slow():\n    raise SystemError('ran')\n"
    site.write("figures.py", slow)
    site.write("index.md", "---\ndescription: '{{ slow() }}'\n---\n{{ slow() }}")
    site.write("a.md", "---\ntitel: A\n---\n")
    site.write("b.md", "[Lost](nowhere.md)")
    faults = site.faults()
    assert ("a.md:2: unknown field" in faults, "b.md:1: the link" in faults) == (True, True)
    assert "ran" not in faults
    assert not current_store().is_hurried


NAMES = ("a", "b", "c", "ko/a", "notes/index", "play")
FIELDS = (
    *("title: One", "title: Two {{ factorial(3) }}", "description: Three", "date: 2026-01-05"),
    *("noindex: true", "draft: true", "toc: false", "author: Four", "notation: a-b"),
    *("language: ko", "template: list", "extra: {rank: 5}", "explains: {factorial: one}"),
)
PROSE = ("Words.", "{{ factorial(4) }} ways.", "{{ site.title }}", "{{ site.pages | length }}")
SETTINGS = (
    *("title: Cows", "author: Five", "base_url: https://example.org/x/", "notation: bulls-cows"),
    *("footer: '[Home](index.md)'", "languages: {ko: {title: 야구}}", "nav: [Top: index.md]"),
)
LISTS = (
    "{% for each in site.pages %}{{ each.title }}{{ each.extra }}{% endfor %}",
    "{% for each in site.pages if each != page %}{{ each.date }}{% endfor %}",
    "{% for label, address, title in site.nav %}{{ title }}{% endfor %}",
    '{% include "optional.html" ignore missing %}',
)


def edit(site, chance):
    name = chance.choice(NAMES)
    match chance.choices(["page", "remove", "settings", "template", "optional"], [6, 1, 2, 1, 1]):
        case ["page"]:
            fields = {field.partition(":")[0]: field for field in chance.sample(FIELDS, 3)}
            lines = [*fields.values(), "game: number-guess" if name == "play" else ""]
            if name == "ko/a" and "language" in fields:
                lines.append("translation_of: ../index.md")
            prose = f"{chance.choice(PROSE)}\n\n## One\n\n## Two"
            site.write(f"{name}.md", "\n".join(["---", *lines, "---", prose]))
        case ["remove"]:
            (site.content / f"{name}.md").unlink(missing_ok=True)
        case ["settings"]:
            site.write("site.yml", "\n".join(chance.sample(SETTINGS, 2)))
        case ["template"]:
            layout = '{% extends "base.html" %}{% block main %}{{ content }}LIST{% endblock %}'
            site.write("templates/list.html", layout.replace("LIST", chance.choice(LISTS)))
        case ["optional"]:
            site.write("templates/optional.html", chance.choice(["", "{{ site.author }}"]))


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
def test_after_any_edits_the_output_is_that_of_a_build_from_nothing(site, tmp_path_factory, seed):
    chance = random.Random(seed)
    site.write("figures.py", FIGURES)
    site.write("templates/list.html", '{% extends "page.html" %}')
    for _ in range(15):
        edit(site, chance)
        site.build()
        fresh = tmp_path_factory.mktemp("fresh")
        site.build("--no-cache", "--output", fresh)
        assert snapshot(site.output) == snapshot(fresh)


@pytest.mark.skipif(sys.platform != "linux", reason="only there are pages shared out")
def test_many_plain_pages_are_shared_between_cores_and_come_out_the_same(site, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1})
    for number in range(other_cores.FEWEST_JOBS):
        site.write(f"page-{number:03}.md", f"Page *{number}*, and [home](index.md).")
    site.write("zebra.md", "{% if %}")
    copies, fork = [], os.fork
    monkeypatch.setattr(os, "fork", lambda: copies.append(fork()) or copies[-1])
    here, rendered_here, publish = os.getpid(), [], jobs.published

    def after_the_copy(origin, files, base_url):
        if os.getpid() == here and not rendered_here:
            os.waitid(os.P_PID, copies[0], os.WEXITED | os.WNOWAIT)
        rendered_here.append(origin)
        return publish(origin, files, base_url)

    monkeypatch.setattr(jobs, "published", after_the_copy)
    assert site.faults().startswith("content/zebra.md:1:")
    assert sum(origin.startswith("content/") for origin in rendered_here) <= 1
    (site.content / "zebra.md").unlink()
    site.build()
    site.build("--no-cache", "--output", site.root / "alone")
    assert snapshot(site.output) == snapshot(site.root / "alone")
