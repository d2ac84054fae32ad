import shutil

import httpx
import pytest

from isogloss import IsoglossError, Perturber, Workspace
from isogloss.formats import Utterance
from isogloss.store import FILE_NAME, Database, varieties
from isogloss.store import ratings as stored

ITEMS = [
    ("secret_article", "Ruf Eva an", "Ruf die Eva an", "own"),
    ("secret_particle", "Spiel <b>Jazz</b>", "Spiel mal <b>Jazz</b>", "own"),
    ("secret_article", "Wo ist Max?", "Wo ist der Max?", "own"),
]


@pytest.fixture
def folder(tmp_path):
    """Nothing but a sample."""
    database = Database(tmp_path / FILE_NAME)
    with database.transaction():
        varieties.save_language(database, "de")
        stored.add_items(database, ITEMS)
    database.close()
    return tmp_path


def saved(folder, rater):
    with Workspace.open(folder) as workspace:
        turns = workspace.ratings().turns(rater)
    return [turn.rating and (turn.rating.score, turn.rating.comment) for turn in turns]


def begin(page, workbench, name):
    page.goto(f"{workbench}/rate")
    page.fill("#reviewer", name)
    page.keyboard.press("Enter")
    page.get_by_text("Sentence 1 of 3").wait_for()


def read(page):
    page.evaluate("new Promise(requestAnimationFrame)")
    page.wait_for_timeout(450)


def press(page, key, then):
    if key.isdigit():
        read(page)
    page.keyboard.press(key)
    page.get_by_text(then).wait_for()


@pytest.mark.slow
def test_rating_by_keyboard_alone(page, workbench, folder):
    begin(page, workbench, "রিনা")
    assert page.inner_text("#perturbed mark") == "die" and "secret" not in page.content()
    press(page, "5", "Sentence 2 of 3")
    assert saved(folder, "রিনা") == [(5, ""), None, None]
    assert page.inner_text("#perturbed") == "Spiel mal <b>Jazz</b>"
    page.keyboard.type("conly 1 <i>town</i>\n")
    press(page, "0", "Sentence 3 of 3")
    press(page, "ArrowLeft", "Sentence 2 of 3")
    assert page.input_value("#comment") == "only 1 <i>town</i>"
    assert "Don’t know" in page.inner_text("[aria-pressed=true]")
    press(page, "ArrowLeft", "Sentence 1 of 3")
    page.keyboard.type("clater\n")
    page.get_by_text("Saved for sentence 1: 5, with your comment.").wait_for()
    press(page, "2", "Sentence 3 of 3")
    page.reload()
    page.get_by_text("Sentence 3 of 3").wait_for()
    press(page, "3", "You have rated every sentence")
    assert saved(folder, "রিনা") == [(2, "later"), (None, "only 1 <i>town</i>"), (3, "")]

    begin(page, workbench, "Sepp")
    for key, then in (("4", "Sentence 2 of"), ("1", "Sentence 3 of"), ("3", "every sentence")):
        press(page, key, then)
    page.goto(f"{workbench}/ratings")
    figures = page.locator("#agreement td").all_inner_texts()
    assert figures == ["2", "50.0%", "-1.00", "50.0%", "0.00"]
    assert page.locator("#rules strong").all_inner_texts() == ["1.00", "3.00"]
    assert "only 1 <i>town</i>" in page.inner_text("main")


@pytest.mark.slow
def test_enter_held_on_a_score_rates_one_sentence(page, workbench, folder):
    begin(page, workbench, "Resi")
    page.focus("[data-score='4']")
    for _ in range(3):
        read(page)
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    page.get_by_text("Sentence 2 of 3").wait_for()
    page.evaluate(
        "for (const one of ['#forward', '[data-score]']) document.querySelector(one).click()"
    )
    page.get_by_text("not counted").wait_for()
    assert saved(folder, "Resi")[0] == (4, "") and page.inner_text("#rated") == "1 rated"


@pytest.mark.slow
def test_a_comment_begun_during_a_save_stays_with_its_sentence(page, workbench, folder):
    page.set_viewport_size({"width": 360, "height": 640})
    begin(page, workbench, "Resi")
    boxes = [button.bounding_box() for button in page.locator("#turn button").all()]
    assert max(box["y"] + box["height"] for box in boxes) <= 640
    held = []
    page.route("**/api/ratings", lambda route: held.append(route), times=1)
    read(page)
    page.keyboard.type("4cso we")
    held[0].continue_()
    page.get_by_text("Saved for sentence 1").wait_for()
    page.keyboard.type(" say it\n")
    page.get_by_text("Sentence 2 of 3").wait_for()
    assert page.input_value("#comment") == ""
    assert saved(folder, "Resi") == [(4, "so we say it"), None, None]


@pytest.mark.slow
def test_a_failed_save_is_not_confirmed_and_can_be_retried(page, workbench, folder):
    begin(page, workbench, "Resi")
    page.context.set_offline(True)
    press(page, "4", "Not saved.")
    page.keyboard.press("1")
    assert page.inner_text("#position") == "Sentence 1 of 3" and not page.inner_text("#said")
    page.context.set_offline(False)
    press(page, "Enter", "Sentence 2 of 3")
    assert saved(folder, "Resi") == [(4, ""), None, None]


def test_the_api_hides_the_rules_and_refuses_bad_ratings(client, folder):
    assert "secret" not in client.get("/api/ratings/sentences").text
    for body in ({"score": 6}, {"score": True}, {}, {"score": 3, "item": 9}):
        assert client.post("/api/ratings", json={"item": 1} | body).is_client_error
    nameless = {"X-Isogloss-Reviewer": ""}
    assert client.post("/api/ratings", json={"item": 1, "score": 3}, headers=nameless).is_error
    assert client.post("/api/ratings", json={"item": 2, "score": 3}).status_code == 204
    assert saved(folder, "Anna") == [None, (3, ""), None]
    assert client.get("/api/ratings/summary").json()["raters"]["Anna"]["mean"] == 3


@pytest.mark.parametrize(
    ("language", "says"), [("de", "isogloss ratings sample FILE"), ("bn", "no such rules")]
)
def test_without_a_sample_the_page_says_what_to_do(start, tmp_path, language, says):
    address = start(tmp_path / "new", language=language)
    with httpx.Client(base_url=address, trust_env=False) as client:
        page = client.get("/rate").text
        assert says in page and 'id="draw"' not in page
        assert "Nobody has rated" in client.get("/ratings").text


@pytest.mark.slow
def test_the_page_draws_a_sample_from_the_corpus(page, start, judged_folder, tmp_path):
    try:
        Perturber("de").perturb([Utterance("Ruf Eva an")])
    except IsoglossError as error:
        pytest.skip(str(error))
    page.goto(f"{start(shutil.copytree(judged_folder, tmp_path / 'mined'))}/rate")
    page.click("#draw")
    page.locator("#unnamed").wait_for(timeout=120_000)
    page.fill("#reviewer", "Resi")
    press(page, "Enter", "Sentence 1 of")
    assert page.inner_text("#standard") != page.inner_text("#perturbed")
