import asyncio
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from isogloss import Workspace
from isogloss.web.guards import Guards
from isogloss.web.job_queue import MOST_WAITING, JobQueue
from isogloss.web.model_cache import ModelCache
from isogloss.web.responses import HttpError

pytestmark = pytest.mark.slow

TOKEN = "a-token-for-this-test"
HTML = {"Accept": "text/html"}
MARKUP = "<img src=x onerror=alert(1)>"
OUT_OF_REACH = """[...document.querySelectorAll("main :is(button, .button)")].filter((button) => {
    const { bottom, right } = button.getBoundingClientRect();
    return bottom > innerHeight || right > innerWidth;
}).map((button) => button.textContent)"""


def get(url, **options):
    return httpx.get(url, trust_env=False, timeout=120, **options)


@pytest.fixture
def two_dialects(tmp_path, write):
    words = write("words.tsv", f"standard\tdialect\tmeaning\nবাজার\tবাজারো\t{MARKUP}\n")
    with Workspace.open(tmp_path / "two", language="bn") as workspace:
        for name in ("sylhet", "old dhaka"):
            workspace.add_words(words, dialect=name)
    return tmp_path / "two"


def test_translating_correcting_and_normalising(workbench, client, page):
    page.goto(f"{workbench}/translate")
    page.set_default_timeout(180_000)
    page.get_by_label("Your name").fill("Anna")
    page.get_by_label("Text to translate").fill(f"🙂 I hob koa Zeit. {MARKUP}")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="keine").press("Enter")
    assert page.inner_text("#translation") == f"🙂 Ich habe keine Zeit. {MARKUP}"
    assert page.inner_text("#alternatives h2").startswith("koa")
    assert page.locator("main img").count() == 0

    page.get_by_label("Text to translate").fill("I hob koa Zeit.")
    page.keyboard.press("Enter")
    page.locator("#translation", has_not_text="img").wait_for()
    page.route("**/api/pairs*", lambda route: route.abort(), times=1)
    page.fill("#correction", "Mir fehlt die Zeit.")
    page.keyboard.press("Enter")
    page.get_by_text("Not saved.").wait_for()
    page.keyboard.press("Enter")
    page.get_by_text("Saved as number").wait_for()

    body = {"text": "I hob koa Zeit.", "from": "bar", "to": "de"}
    answer = client.post("/api/translate", json=body).json()
    assert answer["text"] == "Mir fehlt die Zeit."
    pairs = answer["choices"][0]["alternatives"][0]["pairs"]
    assert pairs == [["Mir fehlt die Zeit.", "I hob koa Zeit."]]

    text = "🙂 Des woaß i ned."
    answer = client.post("/api/normalise", json={"text": text}).json()
    assert {
        (text[c["source_start"] : c["source_end"]], answer["text"][c["start"] : c["end"]])
        for c in answer["changes"]
    } >= {("ned", "nicht"), ("i", "ich")}

    correct_a_paragraph(page, client)

    page.goto(f"{workbench}/spelling")
    page.get_by_role("rowheader", name="‑er → ‑a", exact=True).wait_for()
    assert "D'Oma" not in page.inner_text("#rows")


def correct_a_paragraph(page, client):
    def translate(text):
        page.fill("#text", text)
        with page.expect_response("**/api/translate*"):
            page.keyboard.press("Enter")
        page.locator("#state:empty").wait_for(state="attached")

    def choose_another(word):
        word.click()
        other = page.locator("#alternatives .entry button").nth(1)
        other.click()
        return word.inner_text(), other.inner_text()

    page.set_default_timeout(60_000)
    text = "Mia gengan hoam. Des is schee, sogt ea: „Des mog i gern.“"
    translate(text)
    page.fill("#correction", "Wir gehen nach Hause.")
    words = page.locator(".sentence").nth(1).get_by_role("button")
    for word in (words.nth(0), words.nth(5)):
        shown, listed = choose_another(word)
        assert shown == listed[0].upper() + listed[1:]
    choose_another(page.locator("button.word").first)
    second = page.input_value("#correction-2")
    assert f"„{shown} " in second
    page.fill("#correction", "Wir gehen nach Hause.")
    choose_another(page.locator("button.word").nth(2))
    translate(text)
    assert page.input_value("#correction") == "Wir gehen nach Hause."
    assert page.input_value("#correction-2") == second

    page.fill("#text", "x" * 2001)
    assert "2,001 characters" in page.inner_text(".too-long")
    assert page.is_disabled("#save") and "has changed" in page.inner_text("#saved")
    page.fill("#text", text)
    page.click("#save")
    page.get_by_text("Saved as numbers").wait_for()
    assert [one["rows"] for one in client.get("/api/status").json()["imports"]] == [1, 1, 1]

    translate("Des is a Haus. Do wohn i.")
    page.fill("#correction-2", "Dort lebe ich.")
    page.get_by_role("button", name="Save as a pair").click()
    page.get_by_text("Saved as number ").wait_for()
    listed = client.get("/api/imports").json()
    assert [one["first"] for one in listed[3:]] == [[["Do wohn i.", "Dort lebe ich."]]]


def test_similar_words_guarded_writes_and_buttons_in_reach_on_a_phone(workbench, client, page):
    exact, near = (client.get(f"/api/lookup?word={w}").json() for w in ("Zeidung", "Zeidong"))
    assert exact["similar"] == near["entries"] == [] and near["similar"][0] == exact["entries"][0]
    page.goto(f"{workbench}/dictionary?word=Zeidong")
    assert "similar spelling" in page.inner_text("#similar")
    assert page.locator(".entry strong").first.inner_text() == "Zeidung"

    status = client.get("/api/status").json()
    counts = client.get("/api/statistics").json()["by_label"]
    assert sum(c["pairs"] for c in counts if c["label"] != "no") == status["dialects"][0]["entries"]

    page.goto(f"{workbench}/docs")
    page.fill("#reviewer", "Anna")
    pairs = page.locator("details", has_text="POST /api/pairs")
    pairs.locator("summary").click()
    pairs.get_by_role("button").click()
    assert pairs.locator(":is(textarea, input):invalid").count() == 2
    assert client.get("/api/status").json() == status

    for width, height in ((390, 844), (360, 640)):
        page.set_viewport_size({"width": width, "height": height})
        for path in ("/", "/review", "/dictionary", "/translate"):
            page.goto(workbench + path)
            assert page.evaluate(OUT_OF_REACH) == [], path


def test_rules_on_a_sentence(workbench, client, page):
    slot = {"type": "city", "start": 20, "end": 24}
    body = {"text": "Ist Kiel kälter als Bonn?", "rules": ["comparative", "denn"], "slots": [slot]}
    answer = client.post("/api/perturb", json=body).json()
    if "models install" in (answer.get("help") or ""):
        pytest.skip("the German parser is not installed")
    assert answer["text"] == "Ist denn Kiel kälter wie Bonn?"
    assert answer["slots"] == [slot | {"start": 25, "end": 29}]
    assert "no rule" in client.post("/api/perturb", json=body | {"rules": ["x"]}).json()["message"]
    page.goto(f"{workbench}/rules")
    page.select_option("#which", label="comparative")
    page.fill("#text", body["text"])
    page.keyboard.press("Enter")
    page.locator("#together", has_text="Ist Kiel kälter wie Bonn?").wait_for()
    assert page.locator("#source mark, #together mark").all_inner_texts() == ["als", "wie"]
    assert "imitate or mock" in page.inner_text("main")


def test_bad_requests_get_a_cause_and_a_fix(client):
    good = {"text": "x", "from": "bar", "to": "de"}
    backwards = {"text": "abc", "slots": [{"type": "t", "start": 2, "end": 1}]}
    for status, response in [
        (400, client.post("/api/translate", content=b"{")),
        (400, client.post("/api/translate", content=b"\xff", headers={"Content-Type": "a/json"})),
        (400, client.post("/api/translate", json=good | {"text": 1})),
        (400, client.post("/api/translate", json=good | {"to": "bar"})),
        (400, client.post("/api/translate", json=good | {"keep": "words.txt"})),
        (400, client.post("/api/perturb", json=backwards)),
        (413, client.post("/api/translate", json=good | {"text": "x" * 2001})),
        (413, client.post("/api/normalise", json={"text": "x" * 100_001})),
        (413, client.get("/api/lookup", params={"word": "x" * 201})),
        (404, client.get("/api/lookup", params={"word": "x", "dialect": "gsw"})),
        (404, client.get("/static/base.html")),
        (404, client.get("/static/..%2Fjudge.json")),
        (403, client.get("/api/status", headers={"Host": "other.example"})),
        (403, client.post("/api/pairs", json={}, headers={"Origin": "http://other.example"})),
    ]:
        assert (response.status_code, bool(response.json()["help"])) == (status, True)
        assert "default-src 'none'" in response.headers["content-security-policy"]


def test_the_document_lists_the_api_and_no_field_for_a_path_or_an_address(client):
    document = client.get("/openapi.json").json()
    wanted = {f"/api/{name}" for name in ("translate", "normalise", "lookup", "perturb")}
    assert wanted <= document["paths"].keys()
    fields = {
        f for s in document["components"]["schemas"].values() for f in s.get("properties", ())
    }
    operations = [one for own in document["paths"].values() for one in own.values()]
    fields |= {parameter["name"] for one in operations for parameter in one.get("parameters", ())}
    assert not fields & {"path", "file", "folder", "url", "server", "ewave", "llm"}


def test_choosing_a_dialect_and_searching_either_way(start, two_dialects, page):
    url, asked = start(two_dialects), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{url}/dictionary")
    page.locator("main").get_by_role("link", name="old dhaka").click()
    for word in ("বাজার", "বাজারো"):
        page.get_by_role("searchbox").fill(word)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        assert page.inner_text(".entry strong") == "বাজারো"
        assert MARKUP in page.inner_text(".entry")
    page.get_by_role("link", name="API").click()
    lookup = page.locator("details", has_text="GET /api/lookup")
    lookup.locator("summary").click()
    lookup.locator("[name=word]").fill("বাজার")
    page.keyboard.press("Enter")
    lookup.get_by_text('"dialect": "old dhaka"').wait_for()
    assert all(address.startswith(url) for address in asked)
    assert "?dialect=" in get(f"{url}/api/lookup?word=x").json()["help"]
    assert "no rules" in get(f"{url}/rules").text


def test_an_empty_workspace_says_how_to_start_and_follows_additions(start, tmp_path, examples):
    url = start(tmp_path / "new", language="de")
    for path in ("/", "/translate"):
        assert "isogloss mine" in get(url + path, headers=HTML).text
    with Workspace.open(tmp_path / "new") as workspace:
        workspace.add_words(examples / "words.tsv", dialect="mine")
    assert "Voda" in get(f"{url}/dictionary?word=vater").text
    assert "42 pairs have a label" in get(f"{url}/statistics").text


def test_a_frozen_model_can_be_used_but_not_changed(start, folder, tmp_path):
    with Workspace.open(folder) as workspace:
        workspace.export("bar", tmp_path / "bar.model", format="model")
    url = start(tmp_path / "bar.model")
    text = get(f"{url}/translate").text
    assert "frozen model" in text and "Save as a pair" not in text
    body, name = {"standard": "Ja", "dialect": "Jo"}, {"X-Isogloss-Reviewer": "Anna"}
    refused = httpx.post(f"{url}/api/pairs", json=body, headers=name, trust_env=False)
    assert "cannot be changed" in refused.text and str(tmp_path) not in refused.text


def test_a_link_admits_a_browser_once(start, two_dialects, page):
    url = start(two_dialects, guards=Guards(token=TOKEN))
    address = f"{url}/dictionary?dialect=sylhet"
    assert page.goto(f"{address}&token=wrong").status == 401
    # As from a mail: the link stands on a page of another origin.
    page.goto(f"data:text/html,<a href='{address}&token={TOKEN}'>link</a>")
    page.click("a")
    page.wait_for_url(address)
    assert page.inner_text("h1") == "Dictionary"
    [cookie] = page.context.cookies()
    assert cookie["httpOnly"] and cookie["sameSite"] == "Strict" and TOKEN not in cookie["value"]
    lookup, own = f"{url}/api/lookup?word=x&dialect=sylhet", f"{cookie['name']}={cookie['value']}"
    for status, headers in [
        (401, {}),
        (401, {"Cookie": own + "0"}),
        (200, {"Cookie": own}),
        (403, {"Cookie": own, "Sec-Fetch-Site": "same-site"}),
        (200, {"Authorization": f"Bearer {TOKEN}"}),
    ]:
        assert get(lookup, headers=headers).status_code == status
    assert "url=/other.example" in get(f"{url}//other.example?token={TOKEN}", headers=HTML).text


def test_the_old_model_answers_until_the_new_one_is_fitted():
    models, fitted = iter(["old", "new"]), threading.Semaphore(1)
    kept = ModelCache(lambda: fitted.acquire() and next(models), patience=0.01)
    assert kept.get(1) == ("old", True)
    assert kept.get(2) == ("old", False)
    fitted.release()
    while not (found := kept.get(2))[1]:
        pass
    assert found == ("new", True)


def test_the_old_model_is_dropped_when_its_data_gives_no_new_one():
    kept = ModelCache(iter(["old"]).__next__, patience=None)
    assert kept.get(1) == ("old", True)
    with pytest.raises(StopIteration):
        kept.get(2)
    with pytest.raises(StopIteration):
        kept.get(1)


def test_a_full_queue_refuses_more(tmp_path):
    queue = JobQueue(tmp_path / "none")

    async def crowd():
        asking = [asyncio.create_task(queue.run("status")) for _ in range(MOST_WAITING + 1)]
        with pytest.raises(HttpError, match="busy"):
            await asking.pop()
        queue.close()
        await asyncio.gather(*asking, return_exceptions=True)

    # Playwright may have an event loop running in this thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, crowd()).result()


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_a_script_serves_without_a_main_guard(write, tmp_path):
    script = write(
        "serving.py",
        "import isogloss, signal\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "isogloss.serve('ws', language='de', port=0, on_ready=lambda url: print(url, flush=True))",
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, script], cwd=tmp_path, **pipes) as server:
        try:
            answer = get(server.stdout.readline().strip() + "/api/status")
        finally:
            server.send_signal(signal.SIGINT)
        assert (*server.communicate(timeout=60), server.returncode) == ("", "", 0)
    assert answer.json()["language"] == "de"
