import shutil
from contextlib import ExitStack

import httpx
import pytest

from isogloss.web.guards import Guards
from isogloss.web.server import Listener
from isogloss.web.workbench import workbench_app

_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


@pytest.fixture(scope="module")
def serve():
    """Start an app on a free loopback port, and give its address."""
    with ExitStack() as stack:

        def serve(app):
            return stack.enter_context(stack.enter_context(Listener(Guards(), 0)).serving(app))

        yield serve


@pytest.fixture
def folder(judged_folder, tmp_path):
    """This test's own copy of the sample workspace."""
    return shutil.copytree(judged_folder, tmp_path / "ws")


@pytest.fixture
def start():
    """Start a workbench on a folder until the test ends, and give its address."""
    with ExitStack() as stack:

        def start(folder, **options):
            listener = stack.enter_context(Listener(Guards(), 0))
            return stack.enter_context(listener.serving(workbench_app(folder, **options)))

        yield start


@pytest.fixture
def workbench(start, folder):
    """The address of a workbench on `folder`."""
    return start(folder)


@pytest.fixture
def client(workbench):
    """An HTTP client of `workbench`, for the reviewer Anna."""
    headers = {"X-Isogloss-Reviewer": "Anna"}
    with httpx.Client(base_url=workbench, headers=headers, timeout=120, trust_env=False) as client:
        yield client


@pytest.fixture(scope="session")
def browser():
    """Playwright keeps an event loop running in this thread, where `asyncio.run` then fails."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("chromium is not on PATH")
    api = pytest.importorskip("playwright.sync_api")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_QUIET)


@pytest.fixture
def answer(page):
    """Press each key after the time that a quick reader needs."""

    def answer(keys):
        for key in keys:
            page.evaluate("new Promise(requestAnimationFrame)")
            page.wait_for_timeout(450)
            page.keyboard.press(key)

    return answer


@pytest.fixture
def page(browser):
    """A fresh page. A script error, or a breach of the content policy, fails the test."""
    faults = []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        yield page
    assert not faults
