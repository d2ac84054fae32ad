"""The workspace's standard language and its dialects."""

from isogloss.runtime.errors import IsoglossError
from isogloss.store.database import Database

#: The standard's name in the tables that hold both it and the dialects.
STANDARD = ""


def language(database: Database) -> str | None:
    code: str | None = database.value("SELECT value FROM meta WHERE key = 'language'")
    return code


def require_language(database: Database, code: str) -> None:
    if (stored := language(database)) not in {None, code}:
        raise IsoglossError(
            f'The standard language of this workspace is "{stored}", not "{code}".',
            "Leave out --language, or name another folder with -w.",
            file=database.path.parent if database.path else None,
        )


def dialects(database: Database) -> dict[str, str | None]:
    """Each dialect's name, with the built-in model that it starts from."""
    return dict(database.rows("SELECT name, like_builtin FROM dialects ORDER BY name"))


def save_language(database: Database, code: str) -> None:
    require_language(database, code)
    database.rows("INSERT OR IGNORE INTO meta VALUES ('language', ?)", code)


def save_dialect(database: Database, code: str, name: str, like: str | None) -> None:
    save_language(database, code)
    database.rows("INSERT OR REPLACE INTO dialects VALUES (?, ?)", name, like)
