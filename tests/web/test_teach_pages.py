"""From an empty workspace to a downloaded model, in Chromium and with no terminal."""

import httpx
import pytest

from isogloss import Workspace
from isogloss.web import data

pytestmark = pytest.mark.slow

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=120_000)

MARKUP = '<img src=x onerror="document.title=1">'


def test_a_speaker_starts_teaches_and_downloads(page, start, tmp_path, examples, answer):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(start(tmp_path / "ws"))
    page.click("text=Start a dialect")
    page.fill("[name=name]", "Ours")
    page.select_option("[name=language]", "de")
    page.click("#starting button")
    page.set_input_files("[name=file]", examples / "bar.txt")
    page.click("#adding button")
    expect(page.locator("#report")).to_contain_text("bar.txt: Added")
    expect(page.locator("#rows")).to_contain_text("Mei Voda lest heid de Zeidung.")
    expect(page.locator("#step")).to_contain_text("The dictionary now has")
    expect(page.locator("#fitting")).to_contain_text("This reads like Bavarian")

    page.click("text=Teach it")
    page.fill("#reviewer", "Anna")
    page.keyboard.press("Enter")
    expect(page.locator("#understood")).to_contain_text("understood")
    for button in page.locator(".replies button").all():
        expect(button).to_be_in_viewport(ratio=1)
    wanted = []

    def shown(choice):
        text = page.locator("#choices bdi").nth(choice).inner_text()
        wanted.append((page.inner_text("#word"), text))

    shown(0)
    answer(["Enter"])
    page.keyboard.press("Enter")
    expect(page.locator("#uncounted")).to_contain_text("Too soon")
    shown(1)
    answer("1")
    page.keyboard.type("zeitu")
    expect(page.locator("#choices bdi").nth(1)).to_have_text("Zeitung")
    shown(1)
    answer("1")
    undone = page.inner_text("#sentence")
    answer("=<")
    expect(page.locator("#saved")).to_contain_text("Undone")
    expect(page.locator("#sentence")).to_have_text(undone)

    page.route("**/api/teach?*", lambda route: route.abort())
    lost = page.inner_text("#word")
    answer(["Enter"])
    expect(page.locator("#failure")).to_contain_text("Not saved")
    page.click("#give-up")
    expect(page.locator("#saved")).to_contain_text(f"Discarded, and not saved: {lost}")
    with Workspace.open(tmp_path / "ws") as workspace:
        saved = [(own.word, own.standard.lower()) for own, _ in workspace.teach().asked()]
    assert saved == [(word, text.lower()) for word, text in wanted]

    page.click("nav >> text=Data")
    page.select_option("[name=kind]", "words")
    page.fill("[name=pasted]", f"standard\tdialect\nEichhörnchen\tOachkatzl\nBild\t{MARKUP}")
    page.click("#adding button")
    expect(page.locator("#rows")).to_contain_text("Oachkatzl")
    assert page.locator("main img").count() == 0
    with page.expect_download() as download:
        page.click("[data-format=csv]")
    assert download.value.suggested_filename == "ours.csv"
    assert "Oachkatzl" in download.value.path().read_text("utf-8")

    page.on("dialog", lambda dialog: dialog.accept())
    for left in (1, 0):
        page.locator("text=Take back").first.click()
        expect(page.locator("#imports tbody tr")).to_have_count(left)
    expect(page.locator("#step")).to_contain_text("The dictionary now has")
    with Workspace.open(tmp_path / "ws") as workspace:
        assert workspace.corpus_sample() == []
        assert {entry.judged_by for entry in workspace.dictionary()} == {"person"}


def test_uploads_and_questions_through_the_api(client, folder, monkeypatch):
    def upload(name, content, kind="words"):
        return client.post("/api/imports", params={"kind": kind, "name": name}, content=content)

    rows = "".join(f"Wort{n},Woat{n}\n" for n in range(12_000))
    added = upload("../../list.csv", f"standard,dialect\n{rows}").json()
    assert (added["record"]["name"], added["record"]["rows"]) == ("list.csv", 12_000)
    assert client.delete(f"/api/imports/{added['record']['id']}").status_code == 200
    assert client.get("/api/imports").json() == []
    assert upload("bad.csv", "a,b,c\n1,2,3\n").json()["message"].startswith("bad.csv")
    assert upload("..", "x").status_code == 400
    with monkeypatch.context() as patch:
        patch.setattr(data.limits, "WHOLE_FILE", data.limits.Limit(10, "bytes"))
        assert upload("large.csv", iter([b"standard,", b"dialect\n"])).status_code == 413
    # A corpus that was mined in a terminal is never replaced from the page.
    assert client.post("/api/mining").json()["candidates"] is None

    def words(name):
        answer = client.post("/api/teach/next", json={}, headers={"X-Isogloss-Reviewer": name})
        return [own["word"].lower() for own in answer.json()["questions"]]

    mine = words("Anna")
    assert len(set(mine)) == 20
    assert words("Anna") == mine
    assert set(mine).isdisjoint(words("Ben"))
    skipped = {"before": "", "word": mine[0], "after": "", "standard": ""}
    assert client.post("/api/teach", json=skipped).status_code == 200
    assert mine[0] not in words("Anna")


def test_a_link_from_another_site_opens_a_page_and_nothing_else(workbench):
    def status(path, mode="navigate", dest="document", method="GET"):
        headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": mode, "Sec-Fetch-Dest": dest}
        headers["Accept"] = "text/html"
        return httpx.request(method, workbench + path, headers=headers, trust_env=False).status_code

    assert status("/teach") == 200
    assert status("/teach", dest="iframe") == status("/teach", "no-cors", "image") == 403
    assert status("/api/export?format=csv") == status("/api/mining", method="POST") == 403
