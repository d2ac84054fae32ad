"""The prose of a wiki page, without its markup.

Templates are removed and not expanded, since that would need the wiki itself. A line that still has
markup afterwards is dropped, so that its remains are not counted as words.
"""

import html
import re
from collections.abc import Set

from isogloss.text import fold

# Every wiki accepts these beside the names in its own language.
_CANONICAL_UNPRINTED = {"file", "image", "media", "category"}
_NOT_PROSE = (
    "ref|references|gallery|imagemap|math|chem|ce|score|timeline|graph|hiero|mapframe|maplink"
    "|syntaxhighlight|source|pre|code|table|style|script|templatedata|includeonly|inputbox"
)
_HIDDEN_START = re.compile(rf"<!--|<({_NOT_PROSE})(?:\s[^<>]*+)?(?<!/)>", re.IGNORECASE)
# A group marks the opening edge. One at the very start would slow the search down.
_TEMPLATE_EDGE = re.compile(r"\{\{()|\}\}")
_TABLE_EDGE = re.compile(r"^[ \t:]*(\{\|)|^[ \t]*\|\}", re.MULTILINE)
_LINK_EDGE = re.compile(r"(\[\[|\]\](?!\](?!\])))")
_DEEPEST_LINK = 8
_MEDIA = re.compile(
    r":.*\.(?:jpe?g|png|svg|gif|tiff?|webp|xcf|og[gav]|webm|wav|mp3|flac|midi?|pdf|djvu)$",
    re.IGNORECASE,
)
_OTHER_WIKI = re.compile(r"(?:[a-z]{2,3}(?:-[a-z]+)*|simple)")
_PREFIXED_LINKS_ONLY = re.compile(
    r"^(?:[ \t]*\[\[[^\s:|\[\]]++:[^\s\[\]][^\[\]\n]*+\]\])++[ \t]*$", re.M
)
_EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*+ ?([^\[\]\n]*+)\]")
_ADDRESS = re.compile(r"\b(?:https?|ftp)://\S+")
_BREAK = re.compile(r"</?(?:br|p|div|li|dd|dt|hr|blockquote|poem|center)\b[^<>]*+>", re.IGNORECASE)
_INLINE = re.compile(r"</?[A-Za-z][A-Za-z0-9]*+(?:\s[^<>]*+)?/?>|''+|__[^\W_a-z][^\sa-z]{1,40}?__")
_SPACES = re.compile("  +")
_EMPTIED_BRACKETS = re.compile(r" ?\([ ,;:]*+\)|(?<=\()[ ,;:]++| (?=[,.;)](?: |$))")
# That stops at every space. This is much faster, and rules out most lines.
_MAYBE_EMPTIED = re.compile(r"[(,.;)](?:(?<= [,.;)])|(?<=\()[ ,;:)])")


def plain_text(wikitext: str, unprinted: Set[str] = frozenset()) -> str:
    """One line for each paragraph or list item.

    `unprinted` holds the wiki's own folded names for its file and category namespaces.
    """
    text = _without_hidden(wikitext)
    text = _without_nested(text, _TEMPLATE_EDGE)
    if "{|" in text:
        text = _without_nested(text, _TABLE_EDGE)
    # A dump does not list a namespace's aliases, but category links stand on lines of their own.
    text = _PREFIXED_LINKS_ONLY.sub("", text)
    text = _EXTERNAL_LINK.sub(r"\1", text)
    text = _with_link_labels(text, _CANONICAL_UNPRINTED | set(unprinted))
    if "://" in text:
        text = _ADDRESS.sub("", text)
    text = _INLINE.sub("", _BREAK.sub("\n", text))
    lines = (line.lstrip("*#:;- \t") for line in text.split("\n"))
    return "\n".join(filter(None, map(_tidied, filter(_is_prose, lines))))


def _without_hidden(text: str) -> str:
    """Remove comments and tags such as <ref> first, as MediaWiki does, to ignore their braces."""
    kept = []
    unclosed = set()
    position = 0
    while start := _HIDDEN_START.search(text, position):
        kept.append(text[position : start.start()])
        closer = rf"</{start[1].lower()}\s*>" if start[1] else r"-->|\Z"
        end = None if closer in unclosed else re.compile(closer, re.I).search(text, start.end())
        if end is None:
            unclosed.add(closer)
        position = (end or start).end()
    return "".join(kept) + text[position:]


def _without_nested(text: str, edges: re.Pattern[str]) -> str:
    """Remove what stands between matching edges. An edge with no partner stays."""
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for edge in edges.finditer(text):
        if edge.lastindex:
            opened.append(edge.start())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, edge.end()))
    starts = [0, *(end for _, end in spans)]
    ends = [*(start for start, _ in spans), len(text)]
    return "".join(text[start:end] for start, end in zip(starts, ends, strict=True))


def _with_link_labels(text: str, unprinted: Set[str]) -> str:
    # Links nest in the captions of pictures.
    levels: list[list[str]] = [[]]
    for part in _LINK_EDGE.split(text):
        if part == "[[" and len(levels) < _DEEPEST_LINK:
            levels.append([])
        elif part == "]]" and len(levels) > 1:
            link = "".join(levels.pop())
            levels[-1].append(_label(link, unprinted))
        else:
            levels[-1].append(part)
    return "[[".join("".join(level) for level in levels)


def _label(link: str, unprinted: Set[str]) -> str:
    target, _, label = link.partition("|")
    target, label = target.strip(), label.strip()
    prefix, colon, _ = target.partition(":")
    if colon:
        if fold(prefix.replace("_", " ").strip()) in unprinted or _MEDIA.search(target[-300:]):
            return ""
        if not label and (not prefix or _OTHER_WIKI.fullmatch(prefix)):
            return ""
    return label or target


def _is_prose(line: str) -> bool:
    """Whether a line is prose: not empty, no heading, and no remains of broken markup."""
    return line[:1] not in "=|!" and not (
        "{{" in line or "}}" in line or "[[" in line or "]]" in line
    )


def _tidied(line: str) -> str:
    line = _SPACES.sub(" ", html.unescape(line).replace("\t", " "))
    return (_EMPTIED_BRACKETS.sub("", line) if _MAYBE_EMPTIED.search(line) else line).strip()
