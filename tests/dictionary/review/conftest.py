import shutil

import pytest

from isogloss import Workspace


@pytest.fixture(scope="session")
def _mined_folder(tmp_path_factory, examples):
    folder = tmp_path_factory.mktemp("review")
    with Workspace.open(folder, language="de") as workspace:
        workspace.mine(
            examples / "de.txt", examples / "bar.txt", dialect="bar", lemmas=60, candidates=4
        )
        workspace.judge()
    return folder


@pytest.fixture
def workspace(_mined_folder, tmp_path):
    with Workspace.open(shutil.copytree(_mined_folder, tmp_path / "ws")) as opened:
        yield opened


@pytest.fixture
def review(workspace):
    """With no overlap set."""
    review = workspace.review()
    review.set_overlap(0)
    return review
