"""The review and agreement pages in Chromium, by keyboard alone."""

from contextlib import closing

import pytest

from isogloss import Workspace
from isogloss.store import FILE_NAME, Database, corpora, review_items
from isogloss.store.candidates import Lemma, save_candidates

pytestmark = pytest.mark.slow

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)

LABELS = {"y": "yes", "i": "inflected", "n": "no", "s": None}
MARKUP = '<img src=x onerror="document.title=1"><b>'


def tab_to(page, selector):
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    pytest.fail(f"Tab does not reach {selector}")


def sign_in(page, address):
    page.goto(address)
    tab_to(page, "#reviewer")
    page.keyboard.type("Anna\n")


def saved(client):
    actions = reversed(client.get("/api/labels", params={"limit": 200}).json())
    return [(action["lemma"], action["variant"], action["label"]) for action in actions]


@pytest.fixture
def order(folder):
    with Workspace.open(folder) as workspace:
        return [(found.lemma.text, found.variant) for found in workspace.candidates()]


@pytest.fixture
def desk(page, workbench, order):
    sign_in(page, f"{workbench}/review")
    expect(page.locator("#variant")).to_have_text(order[0][1])
    return page


def at_once(page, keys):
    """All in one task, so that a slow machine puts no time between two keys."""
    page.evaluate(
        """keys => [...keys].forEach(key =>
            document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true})))""",
        keys,
    )


def test_a_quick_reviewer_loses_no_answer_and_undoes_after_a_reload(desk, client, order, answer):
    answer("ynis")
    desk.keyboard.type("uu")
    expect(desk.locator("#variant")).to_have_text(order[2][1])
    expect(desk.locator("#variant")).to_be_visible()
    answer("sn")
    expect(desk.locator("#progress")).to_contain_text(" 3 by you")
    assert saved(client) == [(*pair, LABELS[key]) for pair, key in zip(order, "ynsn", strict=False)]
    desk.reload()
    expect(desk.locator("#variant")).to_have_text(order[4][1])
    at_once(desk, "uy")
    expect(desk.locator("#variant")).to_have_text(order[3][1])
    expect(desk.locator("#uncounted")).to_contain_text("nothing counted")
    assert len(saved(client)) == 3


def test_a_double_tap_a_burst_and_a_held_key_label_one_pair_each(desk, client, order, answer):
    answer(["Shift"])
    desk.dblclick("[data-key=y]")
    expect(desk.locator("#saved")).to_contain_text("Saved")
    expect(desk.locator("#uncounted")).to_contain_text("not counted")
    answer(["Shift"])
    at_once(desk, "nnyi")
    for key in ("Enter", "i"):
        answer(["Shift"])
        for _ in range(3):
            desk.keyboard.down(key)
            desk.wait_for_timeout(250)
        desk.keyboard.up(key)
    expect(desk.locator("#saved")).to_contain_text(": inflected")
    assert saved(client) == [(*pair, LABELS[key]) for pair, key in zip(order, "ynyi", strict=False)]


def test_a_press_that_began_before_the_pair_came_does_not_count(desk, client, order, answer):
    held = []
    desk.route("**/next?*", lambda route: held.append(route), times=1)
    desk.reload()
    answer("y")
    expect(desk.locator("#uncounted")).to_contain_text("No pair was shown")
    desk.hover("[data-key=n]")
    desk.mouse.down()
    held[0].continue_()
    expect(desk.locator("#variant")).to_have_text(order[0][1])
    answer(["Shift"])
    desk.mouse.up()
    expect(desk.locator("#uncounted")).to_contain_text("Too soon")
    assert saved(client) == []


def test_the_time_starts_again_when_the_tab_comes_back(desk, answer):
    answer(["Shift"])
    desk.evaluate(
        """document.dispatchEvent(new Event("visibilitychange"));
        document.querySelector("[data-key=y]").click()"""
    )
    expect(desk.locator("#uncounted")).to_contain_text("not counted")
    answer("n")
    expect(desk.locator("#saved")).to_contain_text(": no")
    expect(desk.locator("#uncounted")).to_be_empty()


def test_a_save_whose_answer_is_lost_is_shown_and_retried_once(desk, client, order, answer):
    desk.route("**/api/labels?*", lambda route: (route.fetch(), route.abort()), times=1)
    answer("yn")
    expect(desk.locator("#failure")).to_contain_text("Not saved")
    expect(desk.locator("#saved")).to_be_empty()
    expect(desk.locator("#candidates")).to_contain_text("saving")
    desk.keyboard.press("Enter")
    expect(desk.locator("#saved")).to_contain_text(": no")
    assert saved(client) == [(*order[0], "yes"), (*order[1], "no")]

    desk.route("**/api/labels?*", lambda route: route.abort(), times=1)
    answer("ii")
    expect(desk.locator("#retry")).to_be_focused()
    waiting = "; ".join(f"{lemma} · {variant}: inflected" for lemma, variant in order[2:4])
    expect(desk.locator("#failure")).to_contain_text(waiting)
    desk.keyboard.press("Tab")
    desk.keyboard.press("Enter")
    expect(desk.locator("#saved")).to_have_text(f"Discarded: {waiting}")
    expect(desk.locator("#variant")).to_have_text(order[2][1])
    assert len(saved(client)) == 2


def test_edits_reach_the_dictionary(desk, folder, order, answer):
    desk.keyboard.type("g")
    expect(desk.locator("#guidelines")).to_contain_text("Inflected")
    desk.keyboard.type("y")
    desk.keyboard.press("Escape")
    desk.keyboard.type("esynonyme")
    expect(desk.locator("[name=corrected]")).to_have_value("synonyme")
    answer(["Enter"])
    expect(desk.locator("#doubt button").last).to_have_text("Keep synonyme")
    desk.fill("[name=corrected]", "zeitung")
    answer(["Enter"])
    expect(desk.locator("#doubt button")).to_have_text(["Zeitung", "Keep zeitung"])
    desk.keyboard.press("Tab")
    for keys in ("", "mmeaning\tPassau", "aনয়া"):
        for number, part in enumerate(keys.split("\t")):
            if number:
                desk.keyboard.press("Tab")
            desk.keyboard.type(part)
        answer(["Enter"])
    expect(desk.locator("#saved")).to_contain_text("নয়া")
    with Workspace.open(folder) as workspace:
        own = {(e.lemma, e.variant): e for e in workspace.dictionary() if e.judge == "Anna"}
    assert set(own) == {("Zeitung", order[0][1]), order[1], (order[2][0], "নয়া")}
    assert (own[order[1]].meaning, own[order[1]].place) == ("meaning", "Passau")

    assert order[3][0] != order[4][0]
    answer("ss")
    desk.keyboard.type("a")
    expect(desk.locator("[name=lemma] option")).to_have_text([order[3][0], order[4][0]])
    desk.keyboard.type("neu\n")
    expect(desk.locator("#saved")).to_have_text(f"Saved {order[3][0]} · neu: yes")


def test_an_unmatched_word_is_waited_for_and_no_asks_for_its_lemma(page, start, folder, answer):
    with Workspace.open(folder) as workspace:
        workspace.review().prepare()
        with closing(Database(folder / FILE_NAME)) as database, database.transaction():
            review_items.save_words(database, "bar", [("Diandl", ["Ding"])])
        workspace.review().decide("Cy", "Ding", "Diandl", "no")
        assert [(i.lemma, i.variant) for i in workspace.review().next("Cy", "unmatched")] == [
            ("", "Diandl")
        ]
    page.add_init_script("const later = setTimeout; setTimeout = (run, ms) => later(run, ms / 20)")
    sign_in(page, f"{start(folder)}/review?queue=unmatched")
    expect(page.locator("#waiting")).to_contain_text("Other reviewers hold")
    with closing(Database(folder / FILE_NAME)) as database, database.transaction():
        database.rows("DELETE FROM review_holds")
    expect(page.locator("#variant")).to_have_text("Diandl")
    answer("n")
    page.keyboard.type("Mädchen\n")
    expect(page.locator("#saved")).to_have_text("Saved Mädchen · Diandl: yes")
    expect(page.locator("#waiting")).to_contain_text("Nothing is left")


def test_a_hidden_suggestion_is_not_sent_and_keys_work_from_the_queue_list(desk, client, answer):
    expect(desk.locator("#suggestion")).to_contain_text("The model suggests")
    tab_to(desk, "#blind")
    with desk.expect_response("**/next?*") as reply:
        desk.keyboard.press("Space")
    assert {item["suggestion"] for item in reply.value.json()["items"]} == {None}
    expect(desk.locator("#suggestion")).to_be_empty()
    desk.keyboard.press("Shift+Tab")
    with desk.expect_response("**/next?*") as reply:
        desk.keyboard.press("ArrowDown")
    assert reply.value.request.post_data_json["queue"] == "likeliest"
    first = reply.value.json()["items"][0]
    expect(desk.locator("#variant")).to_be_visible()
    answer("s")
    expect(desk.locator("#saved")).to_contain_text("skip")
    assert saved(client) == [(first["lemma"], first["variant"], None)]


def test_markup_stays_text_and_a_disagreement_is_settled(page, start, folder, answer):
    lemma, variants = f"{MARKUP}L", [f"{MARKUP}{number}" for number in range(4)]
    with closing(Database(folder / FILE_NAME)) as database, database.transaction():
        save_candidates(database, "bar", [Lemma(lemma, 1, MARKUP)], [variants])
        contexts = {word: [corpora.Context(MARKUP, word, MARKUP)] for word in variants}
        corpora.save_contexts(database, "bar", contexts)
    with Workspace.open(folder) as workspace:
        workspace.review().set_overlap(1)
        for variant, label in zip(variants, ("yes", "no", "no", "no"), strict=True):
            workspace.review().decide(MARKUP, lemma, variant, label)
    address = start(folder)
    sign_in(page, f"{address}/review?queue=overlap")
    expect(page.locator("#contexts mark")).to_have_text(variants[0])
    expect(page.locator("#contexts")).to_have_text(MARKUP + variants[0] + MARKUP)
    answer("yyn")
    expect(page.locator("#saved")).to_contain_text(variants[2])
    assert page.locator("main img, main b").count() == 0
    answer("n")
    expect(page.locator("#saved")).to_contain_text(variants[3])
    expect(page.locator("#waiting")).to_contain_text("Nothing is left")

    page.goto(f"{address}/agreement")
    # 3 of 4 agree. Chance is 1/2 for Cohen, and (3/8)² + (5/8)² for Fleiss.
    expect(page.locator("#fleiss")).to_have_text("0.47")
    expect(page.locator("#kappas td")).to_have_text(["4", "75%", "0.50"])
    assert page.locator("main img, main b").count() == 0
    tab_to(page, "button[value=inflected]")
    answer(["Enter"])
    expect(page.locator(".card")).to_contain_text("Settled by Anna")
    page.dblclick("button[value=no]")
    expect(page.locator("[aria-pressed=true]")).to_have_text("No")
    with Workspace.open(folder) as workspace:
        workspace.review().undo("Anna")
    page.reload()
    expect(page.locator("[aria-pressed=true]")).to_have_text("Inflected")


def test_the_overlap_queue_shows_the_progress_in_its_own_set(desk, client):
    size = client.get("/api/labels/progress").json()["overlap"]
    desk.select_option("#queue", "overlap")
    expect(desk.locator("#progress")).to_have_text(f"0 of {size} labelled by you")
