"""The translators that commands on utterances use, for --normalise and for respelling."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from isogloss.cli import flags
from isogloss.cli.terminal import say
from isogloss.runtime.errors import IsoglossError, quoted

if TYPE_CHECKING:
    from isogloss.translate import Translator
    from isogloss.translate.detecting_translator import Standardiser

Normalise = Annotated[
    str | None,
    Option(metavar="DIALECT", help='Normalise this dialect before the model; "auto" detects it.'),
]
Spellings = Annotated[
    list[str] | None,
    Option(
        metavar="DIALECT|none", help="Respell in it. May be repeated. Default: all built-in ones."
    ),
]
Keep = Annotated[
    str | None, Option(metavar="FILE", help="Words and phrases to leave alone, one a line.")
]
Vocabulary = Annotated[
    list[str] | None,
    Option(
        metavar="DATA",
        help="The model's training data, for --normalise. May be repeated.",
    ),
]


def kept(file: str | None) -> list[str]:
    from isogloss.formats import read_all_lines

    return [] if file is None else read_all_lines(file)


def normalising(
    dialect: str | None,
    folder: str | None,
    vocabulary: list[str] | None,
    language: str | None,
    keep: str | None,
) -> tuple["Standardiser | None", frozenset[str] | None]:
    """Return the translator that --normalise names, and the words that --vocabulary names."""
    if dialect is None:
        if vocabulary is not None or keep is not None:
            flag = "--vocabulary" if keep is None else "--keep"
            raise IsoglossError(f"{flag} serves only --normalise.", "Name a dialect there.")
        return None, None
    from isogloss.translate.normaliser.assistant_words import read_vocabulary
    from isogloss.workspace import open_workspace

    words = None if vocabulary is None else read_vocabulary(vocabulary)
    with open_workspace(folder, language, dialect) as workspace:
        return workspace.standardiser(dialect, keep=kept(keep)), words


def respellers(
    language: str, spelling: list[str] | None, folder: str | None
) -> "list[Translator | str]":
    """What --spelling names, by default the language's built-in dialects, for `translators_of`."""
    from isogloss.dialects.builtin import builtins_of
    from isogloss.languages.standard import check_language

    code = check_language(language)
    if not spelling:
        names = builtins_of(code)
        if names:
            say(f'Respelling in {quoted(names)}. --spelling names other dialects, or "none".')
        else:
            say(f'"{code}" has no built-in dialect. Name yours with --spelling and -w.')
        return [*names]
    if folder is None or "none" in spelling:
        return [*spelling]
    with flags.open_workspace(folder) as workspace:
        return [workspace.translator(code, name) for name in spelling]
