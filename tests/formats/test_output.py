import os
import stat
from pathlib import Path

import pytest

from isogloss.formats import open_output
from isogloss.formats.output import check_output, together
from isogloss.runtime.errors import IsoglossError


def write(target, **options):
    with open_output(target, **options) as output:
        output.write("schön\n")


@pytest.mark.parametrize("target", [None, "-"])
def test_standard_output_is_utf8_and_stays_open(capsysbinary, target):
    write(target)
    print("more")
    assert capsysbinary.readouterr().out == "schön\nmore\n".encode()


def test_a_failure_leaves_the_old_file_and_no_draft(file):
    path = file("old")
    with pytest.raises(FileNotFoundError), open_output(path) as output:
        output.write("new")
        output.flush()
        raise FileNotFoundError
    assert path.read_text() == "old"
    assert list(path.parent.iterdir()) == [path]


def test_a_link_and_the_permissions_survive(file, tmp_path):
    path = file("old")
    path.chmod(0o640)
    link = tmp_path / "link"
    link.symlink_to(path)
    write(link)
    assert link.is_symlink()
    assert path.read_bytes() == "schön\n".encode()
    assert stat.S_IMODE(path.stat().st_mode) == 0o640


def test_pipes_and_devices_are_written_in_place(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write(pipe)
        assert reader.read() == "schön\n".encode()
    assert pipe.is_fifo()
    write(os.devnull, inputs=[os.devnull])


def test_an_input_is_never_overwritten(file, tmp_path):
    path = file("old", "corpus/a.txt")
    (tmp_path / "link").symlink_to(path)
    for source in (path, tmp_path / "link", path.parent):
        with pytest.raises(IsoglossError, match="also an input"):
            write(path, inputs=["-", None, source])
    assert path.read_text() == "old"


def test_missing_folder_and_folder_as_target(tmp_path):
    with pytest.raises(IsoglossError, match='nowhere" does not exist'):
        write(tmp_path / "nowhere" / "a.txt")
    with pytest.raises(IsoglossError, match="This is a folder"):
        write(tmp_path)


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write anywhere")
def test_no_permission(file):
    path = file("old")
    path.chmod(0o444)
    with pytest.raises(IsoglossError, match="may not write"):
        write(path)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_full_disk():
    with pytest.raises(IsoglossError, match="disk is full"):
        write("/dev/full")


@pytest.mark.parametrize("name", ["new/", "new/.", "", "file/inner"])
def test_the_early_check_refuses_all_that_writing_would(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Path("file").touch()
    with pytest.raises(IsoglossError):
        check_output(name)


def test_outputs_that_belong_together_come_all_or_not_at_all(tmp_path):
    with pytest.raises(IsoglossError, match="Two outputs"), together():
        write(tmp_path / "a")
        write(f"{tmp_path}/./a")
    assert not list(tmp_path.iterdir())
    with together():
        write(tmp_path / "a")
        write(tmp_path / "b")
        assert not (tmp_path / "a").exists()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "b"]


def test_the_disk_has_the_content_before_the_name_and_the_name_before_the_end(
    tmp_path, monkeypatch
):
    synced = []
    monkeypatch.setattr(
        os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, (tmp_path / "a").exists()))
    )
    write(tmp_path / "a")
    assert synced == [((tmp_path / "a").stat().st_ino, False), (tmp_path.stat().st_ino, True)]


def test_a_draft_is_closed_to_others_and_its_result_is_not(tmp_path):
    (tmp_path / "usual").touch()
    with open_output(tmp_path / "a"):
        (draft,) = tmp_path.glob(".*")
        assert stat.S_IMODE(draft.stat().st_mode) == 0o700
    assert (tmp_path / "a").stat().st_mode == (tmp_path / "usual").stat().st_mode
