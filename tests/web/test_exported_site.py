import pytest

from isogloss import Workspace
from isogloss.formats import Label, WordPair
from isogloss.store import FILE_NAME, Database, corpora, labels, varieties
from isogloss.store.corpora import Context

pytestmark = pytest.mark.slow

MARKUP = "</script><img src=x onerror=alert(1)>"
ANNA = {"judged_by": "person", "judge": "Anna"}
MODEL = {"judged_by": "model", "judge": "local", "confidence": 0.75}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    pairs = [
        WordPair("Straße", "Stråßn", Label.YES, meaning="Fahrweg", place="Passau", **ANNA),
        WordPair("Straße", "Strossn", Label.YES, **MODEL),
        WordPair("Hauptstraße", "Hauptstrossn", Label.YES, **MODEL),
        WordPair("যা\u09df", "যা", Label.YES, **ANNA),
        WordPair("Zeichen", MARKUP, Label.YES, meaning=MARKUP, **ANNA),
        *(WordPair(f"Wort{n}", f"Woat{n}", Label.YES, **MODEL) for n in range(250)),
    ]
    contexts = {"Woat77": [Context(f"{MARKUP} ", "Woat77", " do")]}
    database = Database(folder / "ws" / FILE_NAME)
    with database.transaction():
        varieties.save_dialect(database, "de", "bar", None)
        labels.save_labels(database, "bar", pairs)
        corpora.save_contexts(database, "bar", contexts)
    database.close()
    with Workspace.open(folder / "ws") as workspace:
        workspace.export(None, folder / "site", format="site", contexts=True, names=True)
    return (folder / "site" / "index.html").as_uri()


def found(page, query):
    page.fill("#query", query)
    return page.locator("h2 bdi").all_inner_texts()


def is_exact(page, query):
    return bool(found(page, query)) and "Similar" not in page.inner_text("#status")


def test_search_goes_both_ways_from_a_file(page, site):
    page.goto(site)
    assert found(page, "STRASSE") == found(page, "strossn") == ["Straße", "Hauptstraße"]
    assert found(page, "fahrweg") == found(page, "strassn") == ["Straße"]
    text = page.inner_text("article")
    assert all(part in text for part in ("person: Anna", "model: local, 75%", "Passau"))
    assert found(page, "যা\u09df") == ["যায\u09bc"] and found(page, "যি") == []
    assert found(page, "Strussn") == ["Straße"] and "Similar" in page.inner_text("#status")
    # Two edits away, and one of them is usual in this dictionary.
    assert found(page, "Hauptstaaßee") == ["Hauptstraße"] and found(page, "Hauptstxaßee") == []
    page.check("[value=standard]")
    assert is_exact(page, "Straße") and not is_exact(page, "strossn")
    page.check("[value=dialect]")
    assert is_exact(page, "strossn") and not is_exact(page, "Straße")
    page.check("#checked")
    assert found(page, "str") == ["Straße"] and "Strossn" not in page.inner_text("article")


def test_a_link_opens_a_word_and_markup_stays_text(page, site):
    page.goto(f"{site}#q=Woat77")
    page.click("summary")
    assert page.inner_text("details p") == f"{MARKUP} Woat77 do"
    assert page.locator("img").count() == 0
    assert found(page, "<img") == ["Zeichen"] and page.inner_text(".word") == MARKUP
    assert len(found(page, "woat")) == 20
    page.click("#more")
    assert page.locator("article").count() == 40
