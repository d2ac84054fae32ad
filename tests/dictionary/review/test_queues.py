import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from isogloss import Label, Workspace
from isogloss.bench.review import decisions_needed, replay
from isogloss.dialects.builtin import load_builtin
from isogloss.dictionary.judge.methods import training_pairs
from isogloss.dictionary.review import Queue, queues
from isogloss.store import Database, candidates, reviews, varieties


def pairs(items):
    return [(item.lemma, item.variant) for item in items]


@pytest.mark.slow
def test_the_orders(workspace, review):
    mined = [(c.lemma.text, c.variant) for c in workspace.candidates()]
    assert pairs(review.next("Resi", "frequency", 5)) == mined[:8]
    likeliest = [item.suggestion for item in review.next("Resi", "likeliest", 200)]
    chances = [1 - s.confidence if s.label == "no" else s.confidence for s in likeliest]
    assert chances == sorted(chances, reverse=True) and chances[0] > 0.9 > 0.1 > chances[-1]
    sure = [item.suggestion.confidence for item in review.next("Resi", "least-sure", 200)]
    assert sure == sorted(sure) and sure[0] < 0.7


@pytest.mark.slow
def test_reviewers_at_once_share_only_the_overlap_set(workspace, review):
    assert review.set_overlap(5, seed=3) == 20
    shared = set(pairs(review.next("Resi", "overlap", 200)))

    def work(name, queue):
        done = []
        with Workspace.open(workspace.path) as own:
            while items := own.review().next(name, queue, 7):
                for pair in pairs(items):
                    own.review().decide(name, *pair, "no")
                    done.append(pair)
        return set(done)

    with ThreadPoolExecutor(3) as pool:
        a, b, c = pool.map(work, ("Resi", "Sepp", "Vroni"), list(Queue)[:3])
    assert a & b == b & c == a & c == shared
    progress = review.progress("Sepp")
    assert (progress.decided, progress.own, progress.overlap_done) == (240, len(b), 20)


@pytest.mark.slow
def test_the_seed_draws_the_overlap_set(review):
    def drawn(seed):
        review.set_overlap(5, seed=seed)
        return pairs(review.next("Resi", "overlap", 200))

    assert drawn(1) == drawn(1) != drawn(2)


@pytest.mark.slow
def test_a_hold_runs_out(review, monkeypatch):
    held = review.next("Resi")
    assert review.next("Resi") == held
    assert not set(review.next("Sepp")) & set(held)
    later = time.time() + queues.HOLD_SECONDS + 1
    monkeypatch.setattr(queues.time, "time", lambda: later)
    assert review.next("Vroni") == held


@pytest.mark.slow
def test_skip_and_undo(review):
    first, second = pairs(review.next("Resi"))[:2]
    review.decide("Resi", *first, "skip")
    review.decide("Resi", *second, "yes")
    assert not {first, second} & set(pairs(review.next("Resi")))
    assert pairs(review.next("Resi", "skipped")) == [first]
    assert (review.progress("Resi").skipped, review.progress("Resi").decided) == (1, 1)
    review.undo("Resi")
    review.undo("Resi")
    assert pairs(review.next("Resi"))[:2] == [first, second]
    assert (review.progress("Resi").skipped, review.progress("Resi").decided) == (0, 0)


@pytest.mark.slow
def test_unmatched_words(review):
    items = review.next("Resi", "unmatched", 20)
    assert all(item.contexts and item.lemma == "".join(item.lemmas[:1]) for item in items)
    assert any(len(item.lemmas) > 1 for item in items)
    first, second = pairs(items)[:2]
    review.correct_lemma("Sepp", *first, "Mädchen")
    review.decide("Resi", *second, "skip")
    assert review.next("Resi", "unmatched", 18) == items[2:]
    assert pairs(review.next("Resi", "skipped")) == [second]


@pytest.mark.slow
def test_labels_and_the_overlap_set_survive_mining(workspace, review, examples):
    review.set_overlap(2)
    decided = set(pairs(review.next("Resi", "frequency", 16)))
    for pair in decided:
        review.decide("Resi", *pair, "inflected")
    corpora = examples / "de.txt", examples / "bar.txt"
    workspace.mine(*corpora, dialect="bar", lemmas=30, ranking="levenshtein")
    progress = review.progress("Resi")
    again = decided & {(c.lemma.text, c.variant) for c in workspace.candidates()}
    assert (progress.candidates, progress.decided, progress.overlap) == (300, len(again), 20)
    assert again and not again & set(pairs(review.next("Resi", "frequency", 200)))
    assert review.refit_due()
    workspace.judge(method="levenshtein")
    # The judge leaves out a pair that a person has labelled in another case.
    twins = {(lemma.lower(), variant.lower()) for lemma, variant in decided}
    for item in review.next("Resi", "frequency", 200):
        assert bool(item.suggestion) != ((item.lemma.lower(), item.variant.lower()) in twins)
    assert {(e.lemma, e.variant) for e in workspace.dictionary() if e.judge == "Resi"} == decided


@pytest.mark.slow
def test_a_refit_learns_from_the_labels(workspace, review):
    items = review.next("Resi", "likeliest", 60)
    dictionary = len(workspace.dictionary())
    assert review.refit().thorough and len(workspace.dictionary()) == dictionary
    for pair in pairs(items[::2]):
        review.decide("Resi", *pair, "no")

    # What the built-in table lists stays accepted whatever other pairs are labelled.
    listed = load_builtin("bar", "de").table.to_standard
    others = [pair for pair in pairs(items[1::2]) if pair[1].lower() not in listed]

    def accepted():
        shown = [review.item(*pair).suggestion for pair in others]
        return sum(one.confidence for one in shown if one.label != "no")

    before = accepted()
    assert review.refit_due()
    refit = review.refit()
    assert (refit.labels, refit.thorough, review.refit_due()) == (30, False, False)
    assert accepted() < 0.9 * before


@pytest.mark.slow
def test_only_pairs_that_were_shown_count_as_queued(workspace, review, write):
    decided, corrected, undone = pairs(review.next("Resi", "likeliest", 3))
    review.decide("Resi", *decided, "no")
    review.correct_lemma("Resi", *corrected, "Graben")
    review.add_variant("Resi", "Eichhörnchen", "Oachkatzl")
    review.decide("Resi", *undone, "no")
    review.undo("Resi")
    text = "standard\tdialect\tlabel\n" + "\t".join([*undone, "yes"])
    workspace.add_labels(write("own.tsv", text), dialect=review.dialect)
    found = training_pairs(workspace._database, review.dialect)
    assert len(found) == 5
    assert {(pair.lemma, pair.variant) for pair, queued in found if queued} == {decided, corrected}


@pytest.mark.slow
def test_replay_finds_all_and_stops(review):
    items = pairs(review.next("replay", "frequency", 12))
    gold = {items[1]: Label.YES, items[8]: Label.INFLECTED}
    order = replay(review, Queue.FREQUENCY, gold, list(gold.values()), refits=False)
    wanted = (Label.YES, Label.INFLECTED)
    assert [decisions_needed(order, wanted, 2, share) for share in (0.5, 0.9)] == [2, 9]
    assert len(order) < 60


@pytest.mark.parametrize("queue", ["frequency", "likeliest", "least-sure"])
def test_the_work_does_not_grow_with_the_candidates(queue):
    def steps(lemma_count):
        database, taken = Database(None), []
        with database.transaction():
            varieties.save_dialect(database, "de", "bar", None)
            lemmas = [candidates.Lemma(f"w{n}", 1) for n in range(lemma_count)]
            candidates.save_candidates(database, "bar", lemmas, [list("abcde")] * lemma_count)
        with Workspace(database, "de") as workspace:
            review = workspace.review()
            review.set_overlap(2)
            for lemma in lemmas[: lemma_count // 2]:
                review.decide("Sepp", lemma.text, "a", "no")
            database._connection.set_progress_handler(lambda: taken.append(1), 10)
            review.decide("Resi", *pairs(review.next("Resi", queue))[0], "yes", request="1")
            review.progress("Resi")
            review.undo("Resi")
        return len(taken)

    assert steps(600) < 1.3 * steps(30)


@pytest.mark.slow
def test_labels_are_counted_again_only_after_a_write(workspace, review, monkeypatch):
    counted, count = [], reviews.gold_count
    monkeypatch.setattr(reviews, "gold_count", lambda *args: counted.append(1) or count(*args))
    assert not review.refit_due() and not review.refit_due() and len(counted) == 1
    with Workspace.open(workspace.path) as other:
        for number in range(20):
            other.review().add_variant("Resi", "Haus", f"Haus{number}")
    assert review.refit_due()
