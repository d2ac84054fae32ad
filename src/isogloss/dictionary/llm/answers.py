"""Reading a label or a word from an LLM's answer.

The strict reading accepts only an answer that follows the instruction, and gives scores that can be
compared with published ones. The lenient reading also finds an answer inside a sentence, and is the
one that the product uses. Both return None rather than guess, which benchmarks count as an
instruction-following error.
"""

import regex

from isogloss.dictionary.llm.wording import parts
from isogloss.formats.labels import Label
from isogloss.llm.answer_text import lenient, unfenced, without_thinking

_LABELS = {label.value: label for label in Label}
_LETTERS = r"[\p{L}\p{M}\p{N}\u200c\u200d]+"
_WORD = rf"{_LETTERS}(?:['’-]{_LETTERS})*"
_MARKS = r"""["'`*_“”„‘’‚«»]"""
_MARKED = rf"{_MARKS}+({_WORD})\.?{_MARKS}+"
#: A word that no other follows in its clause: "No, because" but not "No doubt".
_ALONE = rf"{_MARKS}*({_WORD}){_MARKS}*(?=[ \t]*(?:$|[\r\n(]|[.,;!।](?!\w))|[ \t]+[-–—]\s)"


def read_label(raw: str, *, strict: bool) -> Label | None:
    """Strictly, the answer is one label, in any case and with any punctuation or code fence.

    Litschko et al. (2025) report almost no errors for models that answer ``No.`` or in a fence.
    """
    text = raw.strip()
    if text.startswith("```") and text.endswith("```") and text.count("```") == 2:
        text = unfenced(text)
    words = regex.findall(_WORD, text.casefold())
    if len(words) == 1 and words[0] in _LABELS:
        return _LABELS[words[0]]
    return None if strict else _find_label(without_thinking(raw).casefold())


def read_word(raw: str, *, strict: bool) -> str | None:
    """Strictly, the answer is one word as it stands: only the space around it is removed."""
    if strict:
        return raw.strip() if len(raw.split()) == 1 else None
    text = lenient(raw)
    if len(text.split()) == 1:
        if not (word := regex.search(_WORD, text)):
            return None
        # An apostrophe at a word's edge is part of its spelling.
        return text if text.strip("'’") == word[0] else word[0]
    announcement, cue = (parts()["reading"][name] for name in ("announcement", "cue"))
    for pattern in (
        rf"\A{_MARKS}*({_WORD})\.?{_MARKS}*(?=[ \t]*[\r\n(/]|[ \t]+[-–—]\s)",
        rf"(?:{announcement}|{cue})\s*{_MARKED}",
        rf"{announcement}[*_]*\s*{_ALONE}",
    ):
        if found := regex.search(pattern, text, regex.IGNORECASE):
            return str(found[1])
    return None


def _find_label(text: str) -> Label | None:
    """Find the label that opens the answer, is announced or ends it. If these differ, give None."""
    names = _LABELS | {name: Label(label) for name, label in parts()["labels"].items()}
    text = unfenced(text)
    announcement, cue = (parts()["reading"][name] for name in ("announcement", "cue"))
    patterns = (rf"\A\W*{_ALONE}", rf"{announcement}[*_]*\s*{_ALONE}", rf"\n\W*({_WORD})\W*\Z")
    found = {names[w] for pattern in patterns for w in regex.findall(pattern, text) if w in names}
    # A model that repeats the question quotes several labels, and has chosen none.
    quoted = {names[word] for word in regex.findall(_MARKED, text) if word in names}
    if not found and len(quoted) == 1:
        found = {names[w] for w in regex.findall(rf"{cue}\s*{_MARKED}", text) if w in names}
    if len(found) != 1 or regex.match(rf"\W*(?:(?:{'|'.join(names)})\b\W*){{2}}", text):
        return None
    return found.pop()
