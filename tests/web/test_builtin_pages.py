"""`serve` with no workspace."""

import httpx
import pytest

from isogloss.web.workbench import workbench_app

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def address(serve):
    return serve(workbench_app())


def test_the_routes(address):
    with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:

        def translate(text, source, target):
            return client.post("/api/translate", json={"text": text, "from": source, "to": target})

        found = translate("Ik heff keen Tiet", "auto", "de").json()
        assert (found["text"], found["detected"]["name"]) == ("Ich habe keine Zeit", "nds")
        assert translate("Ich habe keine Zeit", "de", "Low German").json()["text"].startswith("Ik ")
        for source, target in (("ksh", "de"), ("auto", "pl"), ("de", "auto"), ("gsw", "bar")):
            assert translate("Hallo", source, target).status_code == 400
        assert len(client.get("/api/dialects").json()) == 20
        assert client.get("/docs").status_code == 200
        assert client.get("/api/status").status_code == 404


def test_the_first_page_detects_and_translates_both_ways(address, page):
    page.goto(address)
    assert page.get_by_label("Into the variety").is_disabled()
    page.fill("#text", "I ha mis <b>Passwort</b> vergässe")
    page.keyboard.press("Enter")
    page.get_by_text("Taken for Swiss German").wait_for(timeout=120_000)
    assert page.inner_text("#translation") == "Ich habe mein <b>Passwort</b> vergessen"
    page.select_option("#variety", "nds")
    page.get_by_label("Into the variety").check()
    page.fill("#text", "Ich habe Zeit")
    page.keyboard.press("Enter")
    page.locator("#detected").wait_for(state="hidden")
    assert page.inner_text("#translation").startswith("Ik he")
