"""Finds the ids and links in HTML and CSS.

An HTML parser would take half a minute over the games' tens of megabytes. Patterns are enough
here, because text never holds a bare angle bracket: an attribute is whatever a ">" follows first.
"""

import html
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

# A pattern that starts with one fixed character is searched for several times as fast.
_UNPARSED = re.compile(r"<(?:!--.*?-->|(?i:((script|style|textarea)\b[^>]*>).*?</\2>))", re.DOTALL)
_VALUE = r"""\s*=\s*("[^"]*"|'[^']*'|[^\s"'<>]+)"""
_NAME = r"\s(id|href|src|srcset|poster|ID|HREF|SRC)"
_ATTRIBUTE = re.compile(_NAME + _VALUE)
# From what looks like an attribute to the next bracket. Looking ahead from each would be quadratic.
_REST_OF_TAG = re.compile(
    rf"""{_NAME}\s*+=(?:[^<>"']++|(?<==)"[^"]*+"|(?<==)'[^']*+'|["'])*+(?P<end>>?)"""
)
_NAMED_ANCHOR = re.compile(rf"<a\s(?:[^<>]*\s)?name{_VALUE}(?=[^<>]*>)")
_CSS_URL = re.compile(r"""(?:url\(\s*|@import\s+(?=["']))("[^"]*"|'[^']*'|[^\s"')]+)""")
_CSS_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_ROOT_LINK_IN_HTML = re.compile(r"""(\s(?:href|src|poster)=["'])(/(?!/)[^"']*)""")
_ROOT_LINK_IN_CSS = re.compile(r"""(url\(\s*["']?)(/(?!/)[^"')]*)""")


class Scan(NamedTuple):
    ids: list[str]
    old_anchors: list[str]  # <a name="…">, which may repeat an id.
    links: list[str]


def is_html(address: str) -> bool:
    return address.lower().endswith((".html", ".htm"))


def is_css(address: str) -> bool:
    return address.lower().endswith(".css")


def scan(address: str, text: str) -> Scan:
    if is_css(address):
        urls = [url.strip("\"'") for url in _CSS_URL.findall(_CSS_COMMENT.sub("", text))]
        return Scan([], [], [url for url in urls if not url.startswith("#")])
    text = _UNPARSED.sub(_opening_tag, text)
    ids, links = [], []
    for found in _attributes(text):
        name, value = found[1], _unquoted(found[2])
        if name in ("id", "ID"):
            ids.append(value)
        elif name != "srcset":
            links.append(value)
        elif not value.startswith("data:"):
            links += [choice.split()[0] for choice in value.split(",") if choice.strip()]
    return Scan(ids, list(map(_unquoted, _NAMED_ANCHOR.findall(text))), links)


def lines(address: str, text: str) -> tuple[dict[str, int], dict[str, int]]:
    """The first line of each link, and the last line of each id."""
    links: dict[str, int] = {}
    ids: dict[str, int] = {}
    unread = _CSS_COMMENT if is_css(address) else _UNPARSED
    text = unread.sub(
        lambda part: _opening_tag(part) + "\n" * part[0].count("\n", len(_opening_tag(part))), text
    )
    line, counted_to = 1, 0
    for found in _CSS_URL.finditer(text) if is_css(address) else _attributes(text):
        line, counted_to = line + text.count("\n", counted_to, found.end()), found.end()
        here = scan(address, f"{found[0]}>" if is_html(address) else found[0])
        ids |= dict.fromkeys(here.ids, line)
        links |= {link: line for link in here.links if link not in links}
    return links, ids


def _attributes(text: str) -> Iterator[re.Match[str]]:
    for rest in _REST_OF_TAG.finditer(text):
        if rest["end"]:
            yield from _ATTRIBUTE.finditer(text, *rest.span())


def _opening_tag(part: re.Match[str]) -> str:
    return f"<{part[1]}" if part.lastindex else ""


def with_root_links_changed(address: str, text: str, change: Callable[[str], str]) -> str:
    if not any(start in text for start in ('"/', "'/", "(/")):
        return text

    def changed(pattern: re.Pattern[str], part: str) -> str:
        return pattern.sub(lambda link: link[1] + change(link[2]), part)

    if is_css(address):
        return changed(_ROOT_LINK_IN_CSS, text)
    return _REST_OF_TAG.sub(
        lambda rest: changed(_ROOT_LINK_IN_HTML, rest[0]) if rest["end"] else rest[0], text
    )


def _unquoted(value: str) -> str:
    return html.unescape(value[1:-1] if value[0] in "\"'" else value)
