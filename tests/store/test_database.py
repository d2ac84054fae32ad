import sqlite3
from contextlib import closing

import pytest

from isogloss.runtime.errors import IsoglossError
from isogloss.store import FORMAT_VERSION, Database, database, schema, varieties


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "ws" / "isogloss.sqlite"
    with closing(Database(path)) as made, made.transaction():
        varieties.save_dialect(made, "de", "gsw", None)
    return path


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_reading_makes_no_file(tmp_path):
    with closing(Database(tmp_path / "new" / "isogloss.sqlite")) as new:
        assert varieties.language(new) is None
    assert not list(tmp_path.iterdir())


def test_a_write_is_kept_with_the_format_version(path):
    assert varieties.dialects(Database(path)) == {"gsw": None}
    assert sql(path, "PRAGMA user_version") == [(FORMAT_VERSION,)]


def test_an_interrupted_transaction_leaves_nothing(path):
    opened = Database(path)
    with pytest.raises(KeyboardInterrupt), opened.transaction():
        opened.write_many("INSERT INTO dialects VALUES (?, NULL)", [("a",), ("b",)])
        raise KeyboardInterrupt
    assert varieties.dialects(opened) == {"gsw": None}


def test_a_newer_format_is_refused_and_left_alone(path):
    sql(path, f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    before = path.read_bytes()
    with pytest.raises(IsoglossError, match=f"version {FORMAT_VERSION + 1}.*Upgrade"):
        Database(path)
    assert path.read_bytes() == before


def test_an_older_format_is_migrated(path, monkeypatch):
    step = ("ALTER TABLE dialects ADD COLUMN note TEXT DEFAULT 'old'",)
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, step))
    assert Database(path).rows("SELECT name, note FROM dialects") == [("gsw", "old")]
    assert sql(path, "PRAGMA user_version") == [(FORMAT_VERSION + 1,)]


def test_a_failed_migration_changes_nothing(path, monkeypatch):
    step = ("DELETE FROM dialects", "DROP TABLE absent")
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, step))
    with pytest.raises(sqlite3.OperationalError):
        Database(path)
    assert sql(path, "SELECT name FROM dialects") == [("gsw",)]
    assert sql(path, "PRAGMA user_version") == [(FORMAT_VERSION,)]


def test_other_files_are_refused(tmp_path, write):
    sql(tmp_path / "other.sqlite", "CREATE TABLE theirs (a)")
    with pytest.raises(IsoglossError, match="another program's"):
        Database(tmp_path / "other.sqlite")
    with pytest.raises(IsoglossError, match="damaged"):
        Database(write("text.sqlite", "Only words. " * 50))


def test_a_second_writer_is_told_to_wait(path, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_TIMEOUT_SECONDS", 0.01)
    first, second = Database(path), Database(path)
    with first.transaction(), pytest.raises(IsoglossError, match="Another command"):
        second.write_many("INSERT INTO dialects VALUES (?, NULL)", [("a",)])


def test_a_full_disk_is_named_and_loses_nothing(path):
    opened = Database(path)
    opened.rows("PRAGMA max_page_count = 1")
    with pytest.raises(IsoglossError, match="disk is full"):
        opened.write_many("INSERT INTO meta VALUES (?, ?)", [("a", "b"), ("big", "x" * 10**6)])
    assert opened.rows("SELECT key FROM meta") == [("language",)]
