import csv
import hashlib
import io
import json
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from typer.testing import CliRunner

from isogloss import IsoglossError, data_sets, fetch_data
from isogloss.bench.datasets.catalogue import DataFile, DataSet, Download
from isogloss.cli import app
from isogloss.rules.profiles import find_profile

TEXT = b"standard,dialect\nHaus,Huus\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.server.files.get(self.path)
        self.send_response(404 if body is None else 200)
        self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        self.wfile.write((body or b"")[: self.server.cut])

    def log_message(self, *arguments):
        pass


@pytest.fixture
def mirror():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked, server.cut = {}, [], None
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def sha(content):
    return hashlib.sha256(content).hexdigest()


def own_set(*files):
    plain = DataFile("own/a.csv", sha(TEXT), (Download("https://maker.invalid/a", len(TEXT)),))
    return DataSet("own", "Words", "CC0", "A. Maker", files or (plain,))


def test_a_set_is_fetched_once_and_shows_its_licence(mirror, tmp_path):
    mirror.files["/maker.invalid/a"], told = TEXT, []
    (first,) = fetch_data(own_set(), data=tmp_path, mirror=mirror.url, tell=told.append)
    (second,) = fetch_data(own_set(), data=tmp_path, mirror=mirror.url)
    assert (tmp_path / "own/a.csv").read_bytes() == TEXT
    assert first.written == second.kept == ["own/a.csv"] and len(mirror.asked) == 1
    assert "CC0" in told[0] and "A. Maker" in told[0]


@pytest.mark.parametrize(
    ("body", "cut", "message"),
    [
        (None, None, "404"),
        (TEXT.upper(), None, "checksum"),
        (TEXT, 9, "broke off"),
        (TEXT * 2, None, "larger than"),
    ],
)
def test_a_failed_download_leaves_nothing(mirror, tmp_path, body, cut, message):
    mirror.files["/maker.invalid/a"], mirror.cut = body, cut
    with pytest.raises(IsoglossError, match=message):
        fetch_data(own_set(), data=tmp_path / "data", mirror=mirror.url)
    assert not list(tmp_path.iterdir())


def test_the_users_own_file_is_replaced_only_on_request(mirror, tmp_path, write):
    mirror.files["/maker.invalid/a"] = TEXT
    (tmp_path / "own").mkdir()
    file = write("own/a.csv", "mine")
    with pytest.raises(IsoglossError, match="--replace"):
        fetch_data(own_set(), data=tmp_path, mirror=mirror.url)
    assert file.read_text() == "mine"
    fetch_data(own_set(), data=tmp_path, mirror=mirror.url, replace=True)
    assert file.read_bytes() == TEXT


def test_a_file_may_be_pinned_by_its_git_blob_id(mirror, tmp_path):
    source = (Download("https://maker.invalid/a", 1000),)
    # What `echo hello | git hash-object --stdin` prints.
    blob = "ce013625030ba8dba906f756967f9e9ca394464a"
    own = own_set(DataFile("a", downloads=source, git_blob=blob))
    mirror.files["/maker.invalid/a"] = b"hallo\n"
    with pytest.raises(IsoglossError, match=f"not {blob}"):
        fetch_data(own, data=tmp_path, mirror=mirror.url)
    mirror.files["/maker.invalid/a"] = b"hello\n"
    first, second = (fetch_data(own, data=tmp_path, mirror=mirror.url)[0] for _ in range(2))
    assert first.written == second.kept == ["a"]


def test_two_files_come_from_one_download_of_an_archive(mirror, tmp_path):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name in "abc":
            member = tarfile.TarInfo(f"1/{name}")
            member.size = 1
            archive.addfile(member, io.BytesIO(name.encode()))
    body = mirror.files["/maker.invalid/all"] = packed.getvalue()
    source = (Download("https://maker.invalid/all", len(body), sha(body)),)
    files = [DataFile(name, sha(name.encode()), source, "member", (f"1/{name}",)) for name in "abd"]
    fetch_data(own_set(*files[:2]), data=tmp_path, mirror=mirror.url)
    assert len(mirror.asked) == 1
    with pytest.raises(IsoglossError, match="expected form"):
        fetch_data(own_set(*files), data=tmp_path, mirror=mirror.url)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"a": "a", "b": "b"}


def test_bad_requests_name_the_fix(mirror, tmp_path):
    for name, url, message in (
        ("ewav", mirror.url, '"ewave"'),
        ("corpora", mirror.url, "corpora/bar.txt"),
        ("ewave", "copies", "https://HOST"),
    ):
        with pytest.raises(IsoglossError, match=message):
            fetch_data(name, data=tmp_path, mirror=url)
    assert not mirror.asked


def test_every_address_is_pinned():
    for source in (s for own in data_sets() for file in own.files for s in file.downloads):
        assert source.url.startswith("https://")
        assert source.sha256 or len(source.url.split("/")[5]) == 40


@pytest.mark.slow
def test_the_catalogue_rebuilds_the_measured_files(mirror, real_data, tmp_path, monkeypatch):
    monkeypatch.setenv("ISOGLOSS_HOME", str(tmp_path))
    names = ["dialemma-answers", "ewave", "xsid", "skn", "ndc", "chatgaiyya"]
    sets = {own.name: own for own in data_sets()}
    # The test set of judging is not among the measured files.
    measured = tuple(file for file in sets["dialemma"].files if file.sha256)
    files = [*measured, *(file for name in names for file in sets[name].files)]
    for file in files:
        for column, source in enumerate(file.downloads, 1):
            body = (real_data / file.path).read_bytes()
            if file.recipe == "answers":
                _, *rows = csv.reader(io.StringIO(body.decode(), newline=""))
                text = io.StringIO()
                csv.writer(text).writerows(
                    [("id", "prediction"), *((r[0], r[column]) for r in rows)]
                )
                body = text.getvalue().encode()
            mirror.files[source.url.removeprefix("https:/")] = body
    with pytest.raises(IsoglossError, match="isogloss data fetch ewave"):
        find_profile("en", "IndE")
    fetch_data(own_set(*measured), mirror=mirror.url)
    done = CliRunner().invoke(app, ["data", "fetch", *names, "--mirror", mirror.url])
    assert done.exit_code == 0, done.exception
    for file in files:
        assert (tmp_path / "data" / file.path).read_bytes() == (real_data / file.path).read_bytes()
    assert find_profile("en", "IndE").coverage.variety == "Indian English"
    listed = json.loads(CliRunner().invoke(app, ["data", "list", "--json"]).stdout)
    missing = {own["name"]: own["missing"] for own in listed}
    assert missing["ewave"] == [] and missing["xsid"] == ["xsid/en.train.conll"]
