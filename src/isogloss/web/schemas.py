"""The bodies of the API's requests and answers. Offsets count Unicode code points."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from isogloss.dialects.spelling.correspondences import Correspondence
from isogloss.dictionary.translated_sentences import TranslatedSentence
from isogloss.rules.engine import Skipped, Step
from isogloss.store.labels import Entry
from isogloss.stress.word_diff import Pieces
from isogloss.translate.explanations import Explained
from isogloss.translate.normaliser.normalised_text import Normalised

Name = Annotated[str, Field(max_length=100)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ToNormalise(Body):
    text: str = Field(examples=["I hob koa Zeit."])


class ToTranslate(ToNormalise):
    source: Name = Field(
        alias="from", description="A dialect's name or the standard's code.", examples=["bar"]
    )
    target: Name = Field(alias="to", description="The other of the two.", examples=["de"])
    words: bool = Field(False, description="Take the text as one word; give its dictionary form.")


class Span(BaseModel):
    type: Name
    start: int
    end: int


class ToPerturb(Body):
    text: str = Field(examples=["Ist Kiel kälter als Bonn?"])
    language: Name | None = Field(None, description="By default the workspace's standard.")
    rules: list[Name] | None = Field(None, max_length=500, description="By default all.")
    profile: Name | None = Field(None, description="A weight for each rule.")
    slots: list[Span] = Field([], max_length=100, description="In order. Each is kept whole.")
    seed: int = Field(0, ge=0)


class Correction(Body):
    standard: str = Field(examples=["Ich habe keine Zeit."])
    dialect: str = Field(examples=["I hob koa Zeit."])


@dataclass(frozen=True)
class TranslateAnswer(Explained):
    current: bool
    sentences: list[TranslatedSentence]


@dataclass(frozen=True)
class Detected:
    name: str
    english_name: str
    confidence: float


@dataclass(frozen=True)
class BuiltinAnswer(Explained):
    #: Only where the variety was not named.
    detected: Detected | None


@dataclass(frozen=True, kw_only=True)
class NormaliseAnswer(Normalised):
    current: bool


@dataclass(frozen=True)
class PerturbAnswer:
    source: str
    text: str
    slots: list[Span]
    steps: list[Step]
    skipped: list[Skipped]
    by_rule: dict[str, str]
    notice: str
    #: The source and the result in pieces, each with whether it changed.
    marked: tuple[Pieces, Pieces]
    marked_by_rule: dict[str, tuple[Pieces, Pieces]]


@dataclass(frozen=True)
class LookupAnswer:
    entries: list[Entry]
    completions: list[str]
    #: Only where there are no entries: those of words that are spelt much like it.
    similar: list[Entry]


@dataclass(frozen=True)
class SpellingAnswer:
    correspondences: list[Correspondence]
    current: bool


@dataclass(frozen=True)
class Failure:
    version: str
    status: str
    reason: str
    message: str
    help: str | None
    details: dict[str, object]
    code: int
