from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


def pytest_ignore_collect(collection_path, config):
    """Keep `make quick` from importing files that are slow as a whole, since some load PyTorch."""
    if config.option.markexpr == "not slow" and collection_path.match("test_*.py"):
        return "\npytestmark = pytest.mark.slow\n" in collection_path.read_text("utf-8") or None
    return None


@pytest.fixture(scope="session")
def real_data():
    """The folder of public data sets, which is not part of the repository."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data sets are not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def schemas():
    """The folder of the exports' official schemas, which is not part of the repository."""
    folder = ROOT.parent / "shared" / "schemas"
    if not folder.is_dir():
        pytest.skip("the official schemas are not in ../shared/schemas")
    return folder


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture
def write(tmp_path):
    """Write a UTF-8 file into the test's folder."""

    def write(name, text):
        path = tmp_path / name
        path.write_text(text, "utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def judged_folder(tmp_path_factory, examples):
    """The sample corpora, mined and judged. Copy it before any write."""
    from isogloss import Workspace

    folder = tmp_path_factory.mktemp("judged")
    with Workspace.open(folder, language="de") as workspace:
        workspace.mine(examples / "de.txt", examples / "bar.txt", dialect="bar", candidates=4)
        workspace.judge()
    return folder
