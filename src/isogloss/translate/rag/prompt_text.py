"""The prompt's text, put together from the packaged parts."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from isogloss.languages.names import english_name
from isogloss.retrieval.examples import Example
from isogloss.translate.rag.glossary import Entry


@dataclass(frozen=True, slots=True)
class Material:
    """All that one prompt may show beside its text."""

    examples: tuple[Example, ...] = ()
    glossary: tuple[Entry, ...] = ()
    draft: str = ""
    keep: tuple[str, ...] = ()


class Wording:
    def __init__(self, language: str, dialect: str, *, to_standard: bool) -> None:
        names = {
            "language": english_name("languages", language),
            "dialect": english_name("dialects", dialect),
        }
        labels = [parts()["labels"][side].format(**names) for side in ("standard", "dialect")]
        self.source, self.target = labels[::-1] if to_standard else labels
        #: What a model may call the target when it labels its answer.
        self.target_names = (self.target, names["language" if to_standard else "dialect"])
        self._task = parts()["task"]["to_standard" if to_standard else "to_dialect"].format(**names)
        self._to_standard = to_standard

    def write(self, text: str, material: Material) -> str:
        examples, glossary = material.examples, material.glossary
        sections = {
            "transcripts": [f"- {one_line(own.dialect)}" for own in examples if not own.standard],
            "pairs": [self._pair(own) for own in examples if own.standard],
            "glossary": [_entry(entry) for entry in glossary if entry.attested],
            "guesses": [_entry(entry) for entry in glossary if not entry.attested],
            "draft": [one_line(material.draft)] if material.draft else [],
            "keep": [f"- {one_line(phrase)}" for phrase in material.keep],
        }
        shown = [
            "\n".join([parts()["headings"][name], *lines])
            for name, lines in sections.items()
            if lines
        ]
        question = parts()["question"]["text"].format(
            source=self.source, target=self.target, text=one_line(text)
        )
        return "\n\n".join([self._task, *shown, question])

    def _pair(self, example: Example) -> str:
        sides = [one_line(example.standard), one_line(example.dialect)]
        source, target = sides[::-1] if self._to_standard else sides
        return f"{self.source}: {source}\n{self.target}: {target}"


@cache
def parts() -> dict[str, dict[str, str]]:
    packaged = files("isogloss").joinpath("data/prompts/translate.toml")
    return tomllib.loads(packaged.read_text("utf-8"))


def one_line(text: str) -> str:
    """A line break in a user's text could pass for a new part of the prompt."""
    return " ".join(text.splitlines()).strip()


def _entry(entry: Entry) -> str:
    return one_line(f"- {entry.source} = {' / '.join(entry.targets)}")
