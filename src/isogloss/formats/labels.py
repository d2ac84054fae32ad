"""The three labels of a candidate, and the rows that carry them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from isogloss import limits
from isogloss.formats.streams import Source
from isogloss.runtime.errors import IsoglossError, quoted

#: What a file may say of a word pair beside its two words.
FIELDS = ("label", "confidence", "pos", "judged_by", "judge", "meaning", "place", "source")
_JUDGES = ("person", "file", "model")


class Label(StrEnum):
    #: The variant is the lemma in dialect spelling.
    YES = "yes"
    #: The variant is another form of the lemma: a plural, a tense, a case.
    INFLECTED = "inflected"
    NO = "no"


@dataclass(frozen=True, slots=True)
class WordPair:
    """A standard word and a dialect word, with whatever else their file says of them."""

    lemma: str
    variant: str
    label: Label | None = None
    pos: str = ""
    meaning: str = ""
    place: str = ""
    source: str = ""
    #: Set where the file says that a model gave the label, as our own exports do.
    model: str = ""
    confidence: float | None = None
    #: "person", "file" or "model", where the file says who gave the label.
    judged_by: str = ""
    #: The name of that person, file or model.
    judge: str = ""


def annotated_pair(
    lemma: str, variant: str, cells: Mapping[str, str], file: Source, line: int
) -> WordPair:
    """A pair with those of `FIELDS` that `cells` has, checked."""
    limits.ENTRY.check(max(len(lemma), len(variant)), file, line)
    label, judged_by = (cells.get(field, "").casefold() for field in ("label", "judged_by"))
    for field, value, allowed in (("label", label, list(Label)), ("judged_by", judged_by, _JUDGES)):
        if value and value not in allowed:
            raise IsoglossError(
                f'"{cells[field]}" is not a value for {field}.',
                f"Write one of {quoted(allowed)}, or leave it empty.",
                file=file,
                line=line,
            )
    judge = cells.get("judge", "")
    return WordPair(
        lemma,
        variant,
        Label(label) if label else None,
        pos=cells.get("pos", ""),
        meaning=cells.get("meaning", ""),
        place=cells.get("place", ""),
        source=cells.get("source", ""),
        model=(judge or "unknown") if judged_by == "model" else "",
        confidence=_confidence(cells.get("confidence", ""), file, line),
        judged_by=judged_by,
        judge=judge,
    )


def _confidence(cell: str, file: Source, line: int) -> float | None:
    if not cell:
        return None
    try:
        # Below 1, a comma can only be a decimal mark.
        value = float(cell.removesuffix("%").replace(",", ".")) / (100 if "%" in cell else 1)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise IsoglossError(
            f'"{cell}" is not a confidence.',
            "Write a number from 0 to 1, or leave it empty.",
            file=file,
            line=line,
        )
    return value
