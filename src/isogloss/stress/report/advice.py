"""What a report says first: which dialects fail, what the normaliser wins back, and how."""

import shlex
from dataclasses import dataclass

from isogloss.languages.names import english_name
from isogloss.stress.results import Drops, Kind, StressResult


@dataclass(frozen=True, slots=True)
class Finding:
    """One set that counts for the verdict."""

    name: str
    is_real: bool
    drop: Drops
    #: What the normaliser in front gains on it, where that was tried.
    gain: Drops | None
    fails: bool


def findings(result: StressResult) -> list[Finding]:
    """The worst first. All rules together stand here only if they fail, or are all there is."""
    gains = {own.name: own.gain for own in result.normalising.sets} if result.normalising else {}
    dialects, real = {row.name for row in result.of_kind(Kind.DIALECT)}, set(result.real_names)
    failing = result.over_the_limit
    return [
        Finding(
            _title(name) if name in dialects else name,
            name in real,
            drop,
            gains.get(name),
            name in failing,
        )
        for name, drop in result.gated
        if name in dialects or name in real or name in failing or not dialects
    ]


def commands(result: StressResult) -> list[tuple[str, str]]:
    """What to do next, and the command for each. There is none where nothing clear is lost."""
    settings, normalising = result.settings, result.normalising
    if not any(own.low > 0 for _, drop in result.gated for own in drop.measured):
        return []
    language, model = settings.language, shlex.quote(settings.model or "")
    own = not normalising or normalising.dialect == "auto" or normalising.is_built_in
    workspace, found = "" if own else " -w WORKSPACE", []
    if normalising:
        dialect = shlex.quote(normalising.dialect)
        flags = f"--normalise {dialect} --language {language}{workspace}"
        named = "" if normalising.dialect == "auto" else f" --dialect {dialect}{workspace}"
        command = {
            "file": f"nlu predict {model} MESSAGES {flags}",
            "rasa": f"proxy {model} {flags}",
            "llm": f"proxy LLM_URL {flags}",
        }.get(settings.system, f"normalise MESSAGES --language {language}{named}")
        found.append(("Put the normaliser in front", f"isogloss {command}"))
    if settings.system == "file":
        command = f"isogloss nlu train DATA --language {language} --harden -o MODEL"
        found.append(("Train on dialect copies too", command))
    elif settings.labelled:
        command = f"isogloss perturb DATA --language {language} --augment 4 -o MORE_DATA"
        found.append(("Train on dialect copies too", command))
    return found


def _title(name: str) -> str:
    english = english_name("dialects", name)
    return name if english.lower() == name else f"{english} ({name})"
