import shutil

import pytest

from isogloss import Workspace


@pytest.fixture
def judged(judged_folder, tmp_path):
    """A copy of a workspace in which the sample corpora were mined and judged."""
    with Workspace.open(shutil.copytree(judged_folder, tmp_path / "ws")) as workspace:
        yield workspace
