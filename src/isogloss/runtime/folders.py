"""Where isogloss keeps what belongs to no workspace. ``ISOGLOSS_HOME`` moves all of it."""

import os
from pathlib import Path

import platformdirs

_PACKAGED_LANGUAGES = Path(__file__).parent.parent / "languages"


def data_folder() -> Path:
    """The folder for what the user installed, such as models. It may not exist yet."""
    return _home() or platformdirs.user_data_path("isogloss", appauthor=False)


def data_sets_folder() -> Path:
    """Where `data fetch` puts the public data sets by default. It may not exist yet."""
    return data_folder() / "data"


def cache_folder() -> Path:
    """The folder for what can be computed again. It may not exist yet."""
    home = _home()
    return home / "cache" if home else platformdirs.user_cache_path("isogloss", appauthor=False)


def language_folders() -> list[Path]:
    """The folder of every language, named by its code: the packaged ones, then the user's."""
    return [
        folder
        for root in (_PACKAGED_LANGUAGES, data_folder() / "languages")
        # In a container, the home folder may be closed to the user.
        if os.access(root, os.R_OK)
        for folder in sorted(root.glob("[a-z]*"))
        if folder.is_dir()
    ]


def language_folder(code: str) -> Path:
    """A language's folder in the package, or else in the user's data folder. It may not exist.

    >>> (language_folder("de") / "language.json").is_file()
    True
    """
    packaged = _PACKAGED_LANGUAGES / code
    return packaged if packaged.is_dir() else data_folder() / "languages" / code


def language_file(code: str, name: str) -> Path | None:
    """A file of a language, if there is one. The user's copy takes the place of a packaged one.

    >>> language_file("de", "cased_words.txt.xz").parent.name
    'de'
    """
    files = [folder / name for folder in language_folders() if folder.name == code]
    return next(filter(Path.is_file, reversed(files)), None)


def _home() -> Path | None:
    home = os.environ.get("ISOGLOSS_HOME")
    return Path(home).expanduser().absolute() if home else None
