"""The pool of prompts to choose from: the packaged ones and the user's own.

Prompts stand in TOML files, by task, name and language. Their placeholders are checked as they are
read, so that a mistake shows before any call is made.
"""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import Formatter

from isogloss import limits
from isogloss.formats import Source, read_all_lines
from isogloss.formats.fences import without_outer_fences
from isogloss.runtime.errors import IsoglossError, quoted
from isogloss.runtime.folders import language_folders
from isogloss.runtime.options import Task, choose

_NEEDED = {Task.JUDGE: ("variant", "lemma"), Task.TRANSLATE: ("variant",)}
_NAMES = ("dialect", "language")
_SHAPE = 'Start each prompt with [judge.NAME] or [translate.NAME], and put en = "its text" below.'
_USUAL_LANGUAGE = "en"


@dataclass(frozen=True, slots=True)
class Template:
    #: A prompt has the same name in each of its languages.
    name: str
    language: str
    text: str


def prompt_pool(task: str, *, extra: Sequence[Source] = ()) -> list[Template]:
    """Every prompt in each of its languages: the packaged ones, then those in the files `extra`."""
    kind = choose(Task, task, "a task")
    pool = _built_in(kind)
    for file in extra:
        text = "\n".join(without_outer_fences(read_all_lines(file)))
        own = list(_templates(text, kind, file))
        if not own:
            raise IsoglossError(f'The file has no prompt for the task "{kind}".', _SHAPE, file=file)
        taken = {(template.name, template.language) for template in pool}
        if twice := [t.name for t in own if (t.name, t.language) in taken]:
            raise IsoglossError(
                f'There is already a prompt "{twice[0]}".', "Give yours another name.", file=file
            )
        pool += own
    return pool


def find_template(
    task: str, name: str | None, language: str | None, extra: Sequence[Source] = ()
) -> Template:
    """Find a prompt by name. With none, take the user's first, or else the first packaged one."""
    pool = prompt_pool(task, extra=extra)
    if name is None:
        offered = pool[len(prompt_pool(task)) :] or pool
        name = next((t for t in offered if t.language == language), offered[0]).name
    versions = {template.language: template for template in pool if template.name == name}
    if not versions:
        names = dict.fromkeys(template.name for template in pool)
        raise IsoglossError(f'There is no prompt "{name}".', f"Choose one of {quoted(names)}.")
    if language is None:
        return versions.get(_USUAL_LANGUAGE) or next(iter(versions.values()))
    if language not in versions:
        raise IsoglossError(
            f'The prompt "{name}" does not exist in the language "{language}".',
            f"Choose one of {quoted(versions)}, or add your own with --prompt-file.",
        )
    return versions[language]


def _templates(text: str, task: Task, file: Source) -> Iterator[Template]:
    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise IsoglossError(f"This is not TOML: {error}.", _SHAPE, file=file) from None
    except RecursionError:
        raise limits.DEPTH.error(file) from None
    except ValueError:
        raise limits.DIGITS.error(file) from None
    if unknown := sorted(tables.keys() - set(Task)):
        raise IsoglossError(f'"{unknown[0]}" is not a task.', _SHAPE, file=file)
    prompts = tables.get(task, {})
    for name, versions in prompts.items() if isinstance(prompts, dict) else [(task, None)]:
        if not isinstance(versions, dict) or not all(isinstance(v, str) for v in versions.values()):
            raise IsoglossError(f'"{name}" is not a text for each language.', _SHAPE, file=file)
        for language, wording in versions.items():
            if fault := _fault(wording, task):
                raise IsoglossError(
                    f'The prompt "{name}" ({language}) {fault}.',
                    f"It needs {_braced(_NEEDED[task])}, and may have {_braced(_NAMES)}. "
                    "Write {{ and }} for plain braces.",
                    file=file,
                )
            yield Template(name, language, wording.strip())


def _fault(text: str, task: Task) -> str | None:
    try:
        fields = [field[1:] for field in Formatter().parse(text) if field[1] is not None]
    except ValueError:
        return "has a brace without its partner"
    for name, layout, conversion in fields:
        if name not in (*_NEEDED[task], *_NAMES):
            return f"has the unknown placeholder {{{name}}}"
        if layout or conversion:
            return f"has more than a name in the placeholder {{{name}}}"
    missing = [name for name in _NEEDED[task] if name not in {field[0] for field in fields}]
    return f"lacks {_braced(missing)}" if missing else None


def _braced(names: Sequence[str]) -> str:
    return " and ".join(f"{{{name}}}" for name in names)


def _built_in(task: Task) -> list[Template]:
    """The prompts in the languages' folders. The usual language's file gives their order."""
    by_name: dict[str, dict[str, Template]] = {}
    for folder in sorted(language_folders(), key=lambda own: own.name != _USUAL_LANGUAGE):
        if (file := folder / "prompts.toml").is_file():
            for template in _templates("\n".join(read_all_lines(file)), task, file):
                by_name.setdefault(template.name, {})[template.language] = template
    return [template for versions in by_name.values() for template in versions.values()]
