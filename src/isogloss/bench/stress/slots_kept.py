"""Checking that perturbed files kept their slots.

A slot is kept if the perturbed utterance has a slot of the same type with all of its content words.
Function words and endings may differ, since the rules change those on purpose. The check shares no
code with the readers or the rule engine, so that a fault in them cannot hide itself.
"""

import json
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

#: Each slot's type and words. A tag that continues no slot gives the type "".
Slots = list[tuple[str, list[str]]]

# What the rules may add, drop or swap inside a slot. A lone "s" is that of "Anna's".
_GERMAN_FUNCTION_WORD = re.compile(
    r"d(er|ie|as|en|em|es)|k?ein(e[mnrs]?)?|[ai](n|m|ns)|auf|bei|beim|nach|vo[nm]|zu[mr]?|als|wie"
    r"|(dies|[mds]ein|ihr|unser|eur)e[mnrs]"
    r"|ich|du|er|sie|es|wir|ihr|nicht|welche[mnrs]?|dass|weil|s"
)
_GERMAN_ENDINGS = ("e", "n", "s", "t", "en", "es", "et", "ns", "st", "ens", "est")
# Single letters are what is left of clitics, and "don" of "don't". Words that say whose, which or
# when are content: "my", "this", "all", "before".
_ENGLISH_FUNCTION_WORD = re.compile(
    r"an?|the|th[eo]se|i|you|s?he|it|we|they|h(im|is|er)|them|their|y?our|\w+sel(f|ves)"
    r"|am|is|are|was|were|be|been|do|does|did|ha(ve|s|d)|will|would|going|gonna|s|m|re|ve|ll|d|im"
    r"|(is|are|was|were|do|does|did|ha(ve|s|d)|wo)n"
    r"|that|which|who(m|se)?|there|to|of|and|than|more|most|very|ever|any(thing|one|body|where)?"
)
_ENGLISH_NEGATION = re.compile(r"t|not?|never|(is|are|was|were|do|does|did|ha(ve|s|d)|wo|ai)nt")
_ENGLISH_APPROXIMATORS = ("about", "around", "approximately", "roughly", "like")
_ENGLISH_ENDINGS = ("s", "es", "d", "ed", "ing", "r", "er", "st", "est", "ingest", "ly")
_SHORTEST_STEM = 2


def read(file: Path, *, lenient: bool = False) -> list[Slots]:
    """The slots of each utterance in xSID's CoNLL or MASSIVE's JSON lines.

    With `lenient`, a tag that continues no slot opens one: published data has such tags.
    """
    text = file.read_text("utf-8")
    if file.suffix == ".jsonl":
        marked = (json.loads(line)["annot_utt"] for line in text.split("\n") if line.strip())
        found = (re.findall(r"\[([^\]]+?) : ([^\]]*)\]", own) for own in marked)
        return [[(kind, _words(value)) for kind, value in own] for own in found]
    return [_tagged(block, lenient) for block in re.split(r"\n\s*\n", text) if block.strip()]


def kept(intact: Slots, perturbed: Slots, language: str) -> bool:
    """Each slot has a partner of its own, of the same type and with all its content words."""
    if not intact:
        return not perturbed
    kind, words = intact[0]
    function_word, stems = _GRAMMARS[language]
    content = [word for word in words if not function_word.fullmatch(word)]
    return any(
        other == kind
        and bool(theirs or not words)
        and all(any(stems(word) & stems(their) for their in theirs) for word in content)
        and kept(intact[1:], perturbed[:at] + perturbed[at + 1 :], language)
        for at, (other, theirs) in enumerate(perturbed)
    )


def _tagged(block: str, lenient: bool) -> Slots:
    slots: Slots = []
    previous = "O"
    for line in block.split("\n"):
        if not line[:1].isdigit():
            continue
        _, token, _, tag = line.split("\t")[:4]
        if tag.startswith("I-") and previous[2:] == tag[2:]:
            slots[-1][1].extend(_words(token))
        elif tag.startswith(("B-", "I-")):
            slots.append((tag[2:] if lenient or tag.startswith("B-") else "", _words(token)))
        previous = tag
    return slots


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _stems(word: str, endings: tuple[str, ...]) -> set[str]:
    stems = {word.removesuffix(ending) for ending in endings}
    return {word, *(stem for stem in stems if len(stem) >= _SHORTEST_STEM)}


def _german_stems(word: str) -> set[str]:
    """What "Vaters" shares with "Vater", and "regnet" with "regnen"."""
    return _stems(word, _GERMAN_ENDINGS)


@cache
def _english_stems(word: str) -> set[str]:
    """What "caught" shares with "catched", "bigger" with "big", and "isn't" with "ain't"."""
    from lemminflect import getAllLemmas

    if _ENGLISH_NEGATION.fullmatch(word):
        return {"not"}
    if word in _ENGLISH_APPROXIMATORS:
        return {word, "about"}
    stems = _stems(word, _ENGLISH_ENDINGS)
    respelled = {
        re.sub(pattern, plain, stem)
        for stem in stems - {word}
        for pattern, plain in ((r"i$", "y"), (r"([b-z])\1$", r"\1"))
    }
    return stems.union(respelled, *getAllLemmas(word).values())


_GRAMMARS: dict[str, tuple[re.Pattern[str], Callable[[str], set[str]]]] = {
    "de": (_GERMAN_FUNCTION_WORD, _german_stems),
    "en": (_ENGLISH_FUNCTION_WORD, _english_stems),
}
