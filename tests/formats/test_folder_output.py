import pytest

from isogloss.formats.folder_output import MARKER, open_folder
from isogloss.runtime.errors import IsoglossError


def export(target, name="a.txt", format="site"):
    with open_folder(target, format) as folder:
        (folder / name).write_text("new")


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_an_export_replaces_an_empty_folder_and_then_itself(tmp_path):
    (out := tmp_path / "out").mkdir()
    export(out)
    (out / ".DS_Store").touch()
    export(out, "b.txt")
    assert names(out) == [MARKER, "b.txt"] and names(tmp_path) == ["out"]


def test_a_failure_leaves_the_old_export(tmp_path):
    export(out := tmp_path / "out")
    with pytest.raises(KeyboardInterrupt), open_folder(out, "site") as folder:
        (folder / "b.txt").touch()
        raise KeyboardInterrupt
    assert names(out) == [MARKER, "a.txt"] and names(tmp_path) == ["out"]


def test_what_the_user_added_is_never_destroyed(tmp_path):
    export(out := tmp_path / "out")
    (out / "CNAME").touch()
    with pytest.raises(IsoglossError, match="CNAME"):
        export(out, "b.txt")
    assert names(out) == [MARKER, "CNAME", "a.txt"]


@pytest.mark.parametrize("marker", ['{"format": "cldf", "files": ["a.txt"]}', "[]", "{"])
def test_only_an_export_of_the_same_format_is_replaced(tmp_path, marker):
    export(out := tmp_path / "out")
    (out / MARKER).write_text(marker)
    with pytest.raises(IsoglossError, match="not an earlier site export"):
        export(out)


def test_a_link_to_the_folder_stays_a_link(tmp_path):
    export(tmp_path / "out")
    (tmp_path / "link").symlink_to("out")
    export(tmp_path / "link", "b.txt")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "out" / "b.txt").exists()


@pytest.mark.parametrize("target", [None, "-", "", "."])
def test_the_folder_needs_a_name_of_its_own(tmp_path, monkeypatch, target):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(IsoglossError, match="Name"):
        export(target)
    assert names(tmp_path) == []
