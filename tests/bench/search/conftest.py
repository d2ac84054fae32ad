from tests.dictionary.export.conftest import workspace_of  # noqa: F401
