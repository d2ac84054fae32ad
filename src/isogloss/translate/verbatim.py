"""Masking what must not change and that the tokenizer would take for words.

The tokenizer knows addresses, numbers and simple placeholders. Running text also has code, paths,
Markdown, templates and escapes. Each is overwritten with filler of its own length, so offsets into
the masked text are offsets into the user's.
"""

import regex

from isogloss.text.lines import OBJECT

#: Markup, which leaves the words around it next to each other. Repeats are bounded or possessive,
#: so that a long line costs linear time.
_MARKUP = r"""
    (?<=\])\((?:[^()\s]|\([^()\s]{0,200}+\)){1,1000}+(?:\s"[^"]{0,200}+")?\)  # a link's target
  | \[\^[^\]\s]{1,40}+\] | (?<=\])\[[^\]\s]{1,40}+\]                          # a footnote
  | </?[A-Za-z][\w:\-]{0,40}+(?:\s[^<>=]{0,80}+=[^<>]{0,500}+)?\s?/?>
  | \{\\[^{}]{1,80}+\} | &nbsp;
  | (?<![A-Za-z]:(?:\\[^\s\\]{0,60}){0,20})(?:\\[nrtNh])++(?![a-z]{0,30}+\{)  # an escape
  | (?<=^[\s>]{0,8}|[:;,.]\s)\(?(?:[a-zA-Z]|[ivx]{2,4})\)(?=\s)               # a list's letter
  | (?<=^\s{0,8})[a-z]\.(?=\s\p{Lu}\p{L})
"""
_OBJECT = r"""
    <(?P<tag>(?i:code|pre|script|style|kbd|samp|var|tt|math))\b[^<>]{0,200}+>
      (?:[^<]++|<(?!/(?i:(?P=tag))>))*+(?:</\w++>)?
  | ```(?:[^`]++|`(?!``))*+(?:```)? | ``[^`]{1,500}+``
  | \{(?:[^{}]{1,500}+|\{(?:[^{}]{1,500}+|\{[^{}]{0,500}+\}){0,9}+\}){0,40}+\}    # a template
  | \b\p{L}{1,60}+\*\p{Ll}{1,6}\b(?!\*)                                       # a gender star
  | <[%?][^<>]{0,200}+> | %\w{1,40}+%
  | (?<![\w/:.<])(?:~|\.{1,2})?(?:/[\w.\-]{1,100}+){2,30}+/?                  # a path
  | (?<![\w/:.<])(?:~|\.{1,2})/[\w.\-]{1,100}+ | \\\\[\w.\\\-]{1,260}+
  | (?<![\w/.@:\\\-])(?:[\w\-]{1,100}+/){0,20}+[\w\-]{1,100}+(?:\.[\w\-]{1,30}+){0,3}?\.
      (?:txt|md|pdf|docx?|xlsx?|pptx?|od[ts]|csv|tsv|json|xml|ya?ml|toml|ini|cfg|conf|log|html?
        |css|js|py|sh|exe|zip|gz|tar|png|jpe?g|gif|svg|mp[34]|wav)\b(?!@)     # a file's name
  | (?<!\S)(?:--[a-z][\w\-]{0,40}+|-[a-z]{1,40}+(?==))                        # an option
  | \b\p{L}{1,3}(?=-\d) | (?<=\d-)\p{Lu}{1,3}\b                               # a code, as A-47
  | (?<=\p{Ll}\s)\p{Lu}(?=\s\d|[.,;!?]|$)                                     # a road or a size
"""
#: Calls, indexing and assignments. Prose has brackets and signs too, but not in these shapes.
_CODE = r"""
    (?<![\w.])[A-Za-z_][\w.]{0,60}+
      (?: \((?:[^()]{0,200}[\d"'\[=_][^()]{0,200})?\) | \[(?:\d{1,9}|[ijk]|["'][^\]]{1,60})\] )
  | (?<![\w.])[a-z]\s?(?:[-+*/<>!=]?=|(?<=\s)[<>]\s|\+\+)\s?(?:[a-z]\b|(?=\d))
  | (?<=\d\s)[a-z](?=[.,;:)]|$)                                               # a house number
"""
_ENTITY = r"&(?:\#0?39|\#x27|apos|rsquo|\#8217);"
_FOUND = regex.compile(
    rf"(?P<apostrophe>{_ENTITY})|{_OBJECT}|(?P<markup>{_MARKUP})|{_CODE}", regex.VERBOSE
)
#: Text without any of these has nothing to mask, and most text is so.
_SIGNS = regex.compile(r"[\[<>{`%/\\&=)+*]|-[-\d]|\d-|\s\p{Lu}\b|\.[a-z]|\d\s[a-z]\b|^\s*[a-z]\.")


def masked(text: str) -> str:
    """The text with its code and markup overwritten.

    >>> masked("See <b>this</b> in notes.txt").split()
    ['See', 'this', 'in', '￼']
    """
    # The tokenizer would read this digit of Bengali, which people type for a danda, into a word.
    text = text.replace("৷", "।")
    return _FOUND.sub(_filler, text) if _SIGNS.search(text) else text


def _filler(found: "regex.Match[str]") -> str:
    size = len(found[0])
    if found["apostrophe"]:
        return "'".rjust(size, "\u2060")
    return ("" if found["markup"] else OBJECT).ljust(size)
