from tests.llm.conftest import no_real_server, server  # noqa: F401
