import json
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import spacy
from spacy import about

from isogloss.languages import model_installer, models
from isogloss.languages.model_installer import install_model
from isogloss.languages.models import find_model, load_model, model_version
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.folders import cache_folder, data_folder

# A name of our own, so that a model which the developer has installed changes nothing.
NAME = "xx_test_md"
SERIES = ".".join(about.__version__.split(".")[:2])
RELEASE = f"{NAME}-{SERIES}.7"


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.server.answering.is_set():
            super().do_GET()
        else:
            self.server.answering.wait()

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    root = tmp_path_factory.mktemp("package")
    (root / NAME).mkdir()
    nlp = spacy.blank("xx")
    nlp.add_pipe("sentencizer")
    nlp.meta["version"] = f"{SERIES}.7"
    nlp.to_disk(root / NAME / RELEASE)
    return root


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    """An empty home, no micromamba, and an empty server in the place of spaCy's."""
    site = tmp_path / "site"
    site.mkdir()
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site))
    server.answering = threading.Event()
    server.answering.set()
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setattr(about, "__compatibility__", f"{address}/compatibility.json")
    monkeypatch.setattr(about, "__download_url__", address)
    monkeypatch.setattr(models, "_model_names", lambda: {"xx": NAME})
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("ISOGLOSS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("MAMBA_EXE", raising=False)
    yield server
    server.answering.set()
    server.shutdown()
    server.server_close()


@pytest.fixture
def wheel(tmp_path, package):
    site = tmp_path / "site"
    (site / "compatibility.json").write_text(
        json.dumps({"spacy": {SERIES: {NAME: [f"{SERIES}.7"]}}})
    )
    archive = Path(shutil.make_archive(str(site / RELEASE / RELEASE), "zip", package))
    return archive.rename(archive.with_name(f"{RELEASE}-py3-none-any.whl"))


@pytest.fixture
def micromamba(tmp_path):
    """Put a micromamba on the path that runs the given lines of Python."""

    def write(*lines):
        program = tmp_path / "micromamba"
        start = [
            f"#!{sys.executable}",
            "import pathlib, shutil, sys, time",
            f"pathlib.Path({str(tmp_path / 'arguments')!r}).write_text(' '.join(sys.argv))",
            "prefix = pathlib.Path(sys.argv[sys.argv.index('--prefix') + 1])",
        ]
        program.write_text("\n".join([*start, *lines]))
        program.chmod(0o755)

    return write


def failed_installation():
    with pytest.raises(IsoglossError) as caught:
        install_model("xx")
    assert list((data_folder() / "models").iterdir()) == []
    return str(caught.value)


@pytest.mark.slow
def test_installs_from_spacys_server_once(wheel):
    assert find_model("xx") is None
    folder = install_model("xx")
    wheel.unlink()
    assert install_model("xx") == find_model("xx") == folder
    assert list((data_folder() / "models").iterdir()) == [folder]
    assert model_version("xx") == f"{SERIES}.7"
    assert load_model("xx").pipe_names == ["sentencizer"]
    assert load_model("xx", exclude=["sentencizer"]).pipe_names == []


def test_a_silent_server_gives_way_to_conda_forge(
    server, micromamba, package, tmp_path, monkeypatch
):
    server.answering.clear()
    monkeypatch.setattr(model_installer, "DOWNLOAD_TIMEOUT", 0.1)
    micromamba(f"shutil.copytree({str(package)!r}, prefix / 'site-packages')")
    assert install_model("xx") == find_model("xx")
    arguments = (tmp_path / "arguments").read_text()
    assert "--override-channels --channel conda-forge" in arguments
    assert arguments.endswith(f"spacy-model-{NAME}={SERIES}")


def test_with_no_source_the_error_gives_each_cause_and_a_way_offline():
    message = failed_installation()
    assert "spaCy's download: The server answered 404" in message
    assert "conda-forge: micromamba is not installed" in message
    assert str(data_folder() / "models" / f"{NAME}-{SERIES}") in message


def test_a_download_that_is_cut_short_leaves_nothing(wheel):
    wheel.write_bytes(wheel.read_bytes()[:500])
    assert "damaged or cut short" in failed_installation()


@pytest.mark.parametrize("listing", ["<html>Log in first</html>", '{"spacy": {}}', "[]"])
def test_a_listing_without_the_model(tmp_path, listing):
    (tmp_path / "site/compatibility.json").write_text(listing)
    assert "lists no such model" in failed_installation()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sys.exit('solving\\nnothing provides it')", "conda-forge: nothing provides it"),
        ("sys.exit(3)", "ended with status 3"),
        ("prefix.mkdir()", "holds no model"),
        (
            f"(m := prefix / {RELEASE!r}).mkdir(parents=True); (m / 'config.cfg').touch()",
            "not load",
        ),
    ],
)
def test_micromamba_fails(micromamba, line, cause):
    micromamba(line)
    assert cause in failed_installation()


def test_micromamba_hangs(micromamba, monkeypatch):
    monkeypatch.setattr(model_installer, "MICROMAMBA_TIMEOUT", 0.2)
    micromamba("time.sleep(30)")
    assert "took over 0.2 seconds" in failed_installation()


@pytest.mark.slow
def test_what_a_killed_installation_left_is_cleared_away(wheel):
    killed = f"""
import os
from isogloss.languages import model_installer, models
models._model_names = lambda: {{"xx": "{NAME}"}}
model_installer._from_spacy = lambda name, scratch: ((scratch / "model.whl").touch(), os._exit(9))
model_installer.install_model("xx")
"""
    assert subprocess.run([sys.executable, "-c", killed]).returncode == 9
    assert list(data_folder().rglob("model.whl"))
    assert [install_model("xx")] == list((data_folder() / "models").iterdir())


def test_a_home_that_cannot_be_written_to(tmp_path):
    (tmp_path / "home").write_text("a file")
    with pytest.raises(IsoglossError, match="Set ISOGLOSS_HOME"):
        install_model("xx")


def test_a_model_installed_with_pip_is_used(package, tmp_path, monkeypatch):
    packages = shutil.copytree(package, tmp_path / "site-packages")
    (packages / f"{RELEASE}.dist-info").mkdir()
    (packages / f"{RELEASE}.dist-info/METADATA").write_text(f"Name: {NAME}\n")
    monkeypatch.syspath_prepend(packages)
    assert find_model("xx") == NAME
    assert install_model("xx") == packages / NAME / RELEASE


@pytest.mark.parametrize("use", [load_model, model_version])
def test_a_missing_or_damaged_model_says_what_to_do(wheel, use):
    with pytest.raises(IsoglossError, match=r'not installed\. Run "isogloss models install xx"'):
        use("xx")
    (install_model("xx") / "meta.json").write_text("{")
    with pytest.raises(IsoglossError, match="Delete this folder"):
        use("xx")


def test_an_unknown_language_lists_the_known_ones():
    with pytest.raises(IsoglossError, match=r'language "bn"\. There are models for "xx"'):
        install_model("bn")


def test_isogloss_home_moves_both_folders(tmp_path):
    assert (data_folder(), cache_folder()) == (tmp_path / "home", tmp_path / "home/cache")
