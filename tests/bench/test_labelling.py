from contextlib import chdir

import pytest

from isogloss import IsoglossError
from isogloss.bench.review_load.server import server_process

pytestmark = pytest.mark.slow


def test_the_server_imports_nothing_from_the_current_folder(tmp_path, write):
    write("absent", "A file that is no workspace stops the server.")
    write("typer.py", "raise SystemExit('a script of the same name ran')")
    with (
        chdir(tmp_path),
        pytest.raises(IsoglossError, match=r"did not start.*absent"),
        server_process(tmp_path / "absent"),
    ):
        pass
