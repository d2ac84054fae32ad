from tests.workspace.conftest import judged  # noqa: F401
