import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from isogloss import IsoglossError, Workspace
from isogloss.formats import read_table
from isogloss.languages.counts import WordCounts
from isogloss.store import FILE_NAME, Database, corpora, schema, varieties


def drawn(data, **options):
    with Workspace.temporary("de") as workspace:
        workspace.ratings().sample(data, **options)
        return [(item.rule, item.standard) for item in workspace.ratings().items()]


def test_each_rule_gets_distinct_sentences_that_it_alone_changed(workspace, data):
    sampled = workspace.ratings().sample(data)
    assert (sampled.by_rule, sampled.added) == ({"verb": 8, "particle": 3, "idle": 0}, 11)
    items = workspace.ratings().items()
    assert len({(item.rule, item.standard) for item in items}) == 11
    for item in items:
        change = ("spiel", "dudel") if item.rule == "verb" else ("bitte", "mal bitte")
        assert (item.perturbed, item.source) == (item.standard.replace(*change), "requests.txt")


def test_the_seed_alone_decides_and_a_larger_sample_holds_the_smaller(toy_rules, data, write):
    first = drawn(data)
    backwards = write("backwards.txt", "\n".join(reversed(data.read_text("utf-8").splitlines())))
    assert drawn(backwards) == first
    assert set(drawn(data, seed=1)) != set(first)
    assert set(drawn(data, per_rule=4)) < set(first)


def test_the_order_is_shuffled_and_meets_every_rule_early(toy_rules, data):
    orders = [[rule for rule, _ in drawn(data, seed=seed)] for seed in range(6)]
    assert all(Counter(order[:6]) == {"verb": 3, "particle": 3} for order in orders)
    assert {order[0] for order in orders} == {"verb", "particle"}


def test_sampling_again_keeps_ratings_and_never_reuses_a_number(ratings, data):
    before = ratings.items()
    ratings.rate(before[2].id, "Resi", 4)
    assert ratings.sample(data).added == 0 and ratings.items() == before
    ratings.sample(data, per_rule=1, replace=True)
    kept, *new = ratings.items()
    assert kept == before[2] and len(new) == 2 and new[0].id > before[-1].id
    assert ratings.turns("Resi")[0].rating.score == 4
    with pytest.raises(IsoglossError, match="no sentence"):
        ratings.rate(before[0].id, "Resi", 1)


def test_a_workspace_of_ratings_alone_opens_again(ratings, tmp_path):
    ratings.rate(1, "Jürgen", 2, "first thought")
    ratings.rate(1, " ju\u0308rgen ", 5, " fine ")
    ratings.rate(2, "Jürgen", None)
    with Workspace.open(tmp_path / "ws") as again:
        assert again.status().language == "de"
        first, second, third, *_ = again.ratings().turns("Jürgen")
        assert (first.rating.score, first.rating.comment) == (5, "fine")
        assert second.rating.score is None and third.rating is None
        assert again.ratings().turns("Resi")[0].rating is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((1, "Resi", 0), "no score"),
        ((1, "Resi", 6), "no score"),
        ((1, "Resi", 2.5), "no score"),
        ((1, "Resi", True), "no score"),
        ((1, " ", 3), "name"),
        ((99, "Resi", 3), "no sentence 99"),
        ((10**30, "Resi", 3), "no sentence"),
        ((1, "Resi", 3, "x" * 1001), "Shorten it to 1,000"),
    ],
)
def test_a_bad_rating_is_refused(ratings, arguments, message):
    with pytest.raises(IsoglossError, match=message):
        ratings.rate(*arguments)
    assert not ratings.summary().raters


def test_a_failed_sample_leaves_no_workspace(workspace, data, write, tmp_path):
    ratings = workspace.ratings()
    with pytest.raises(IsoglossError, match="No rule changes"):
        ratings.sample(data, rules=["idle"])
    with pytest.raises(IsoglossError, match="--per-rule is 0"):
        ratings.sample(data, per_rule=0)
    with pytest.raises(IsoglossError, match="no short standard sentences"):
        ratings.sample()
    with pytest.raises(IsoglossError, match=r"long.txt, line 2: .*5,000 characters"):
        ratings.sample(write("long.txt", "spiel das\n" + "und das " * 700))
    assert not (tmp_path / "ws").exists()


@pytest.mark.parametrize("language", ["de", "bn"])
def test_a_corpus_gives_its_short_sentences_where_there_are_rules(toy_rules, language):
    database = Database(None)
    ratings = Workspace(database, language).ratings()
    assert not ratings.can_sample_corpus()
    short = "spiel uns doch etwas vor"
    corpora.save_counts(database, varieties.STANDARD, "de.txt", WordCounts())
    corpora.save_sentences(database, varieties.STANDARD, ["spiel", short, short + " und" * 20])
    assert ratings.can_sample_corpus() == (language == "de")
    if language == "de":
        ratings.sample()
        assert [(item.standard, item.source) for item in ratings.items()] == [(short, "de.txt")]


@pytest.mark.parametrize("extension", ["tsv", "csv", "xlsx", "jsonl"])
def test_the_export_has_each_rating(ratings, tmp_path, extension):
    ratings.rate(1, "রিনা", None, '=1+1, "so"\nor so')
    ratings.rate(2, "Resi", 3)
    assert ratings.export(tmp_path / f"ratings.{extension}") == 2
    rows = [row.cells for row in read_table(tmp_path / f"ratings.{extension}").rows]
    assert [(row["rater"], row["score"], row["comment"]) for row in rows] == [
        ("রিনা", "don't know", '=1+1, "so"\nor so'),
        ("Resi", "3", ""),
    ]
    item = ratings.items()[1]
    assert (rows[1]["rule"], rows[1]["perturbed"]) == (item.rule, item.perturbed)


@pytest.mark.slow
def test_a_frozen_model_holds_no_rater(ratings, workspace, tmp_path, write):
    ratings.rate(1, "Kreszenz", 1, "never heard")
    workspace.add_words(write("words.csv", "standard,dialect\nHaus,Huus\n"), dialect="tal")
    workspace.export("tal", tmp_path / "model", format="model")
    assert b"Kreszenz" in workspace.path.read_bytes()
    assert b"Kreszenz" not in (tmp_path / "model").read_bytes()


def test_a_file_from_before_ratings_opens_whole(toy_rules, data, tmp_path):
    version = next(n for n, step in enumerate(schema.MIGRATIONS) if "rating_items" in step[0])
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as old, old:
        for statement in (statement for step in schema.MIGRATIONS[:version] for statement in step):
            old.execute(statement)
        old.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        old.execute(f"PRAGMA user_version = {version}")
        old.execute("INSERT INTO meta VALUES ('language', 'de')")
        old.execute("INSERT INTO dialects VALUES ('gsw', NULL)")
        old.execute("INSERT INTO sentence_pairs VALUES (1, 'gsw', 'Guten Tag', 'Grüezi', 0, NULL)")
    with Workspace.open(tmp_path) as workspace:
        assert workspace.ratings().sample(data).total == 11
        assert [pair.dialect for pair in workspace.pairs()] == ["Grüezi"]
