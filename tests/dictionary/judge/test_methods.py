import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from isogloss import IsoglossError, Label, WordPair, Workspace
from isogloss.dialects import Evidence, learn_dialect
from isogloss.dictionary.judge.baselines import (
    judge_at_random,
    judge_by_distance,
    judge_by_regression,
)
from isogloss.dictionary.judge.features import Features, features_of
from isogloss.dictionary.judge.local_judge import LocalJudge, fit_regression
from isogloss.formats import read_word_pairs
from isogloss.translate import Translator
from isogloss.translate.context_reader import ContextReader


def test_the_distance_baseline_accepts_up_to_two_edits():
    pairs = [WordPair("Haus", variant) for variant in ("Huus", "Hüüs", "Hüüsi")]
    assert [verdict.label for verdict in judge_by_distance(pairs)] == ["yes", "yes", "no"]


def test_the_random_baseline_repeats():
    pairs = [WordPair("Haus", "Huus")] * 40
    assert judge_at_random(pairs, 0) == judge_at_random(pairs, 0) != judge_at_random(pairs, 1)
    assert {verdict.label for verdict in judge_at_random(pairs, 0)} == set(Label)


def test_the_logistic_baseline_learns_from_labels_and_needs_them():
    near, far = WordPair("Schwester", "Schwöster", Label.YES), WordPair("Hund", "Velo", Label.NO)
    pairs = [WordPair("Fenster", "Fänster"), WordPair("Kind", "Rahm")]
    assert [v.label for v in judge_by_regression(pairs, [near, far] * 5)] == ["yes", "no"]
    with pytest.raises(IsoglossError, match="add labels"):
        judge_by_regression(pairs, [near])


def test_fitting_agrees_with_scikit_learn():
    random = np.random.default_rng(0)
    features = random.normal(size=(200, 4))
    labels = (features[:, :3] + random.normal(size=(200, 3))).argmax(axis=1)
    ours = fit_regression(features, np.eye(3)[labels], np.zeros((4, 3)), 2 * np.eye(12))
    theirs = LogisticRegression(C=0.5, fit_intercept=False, tol=1e-8).fit(features, labels)
    assert ours == pytest.approx(theirs.coef_.T, abs=1e-3)


@pytest.mark.slow
def test_the_local_judge_tells_forms_and_rival_lemmas_apart():
    pairs = [
        WordPair("Wasser", "Wossa"),
        WordPair("Mannschaft", "Monnschoftn"),
        WordPair("Wetter", "Wossa"),
        WordPair("Wasser", "Messer"),
    ]
    with Workspace.temporary("de") as workspace:
        judged = workspace.judge_pairs(pairs, "bar")
    assert [pair.label for pair in judged] == ["yes", "inflected", "no", "no"]
    assert all(pair.judged_by == "model" and 1 / 3 <= pair.confidence <= 1 for pair in judged)


@pytest.mark.slow
def test_labels_move_the_judge_on_other_lemmas(write):
    nouns = [
        "Wohnung",
        "Rechnung",
        "Meinung",
        "Leitung",
        "Übung",
        "Sendung",
        "Lösung",
        "Ordnung",
        "Heizung",
        "Werbung",
    ]
    rows = "".join(f"{noun}\t{noun}a\tyes\n" for noun in nouns)
    file, pair = (
        write("own.tsv", f"standard\tdialect\tlabel\n{rows}"),
        WordPair("Prüfung", "Prüfunga"),
    )
    with Workspace.temporary("de") as workspace:
        workspace.add_words(file, dialect="bar")
        [before] = workspace.judge_pairs([pair])
        workspace.add_labels(file, dialect="bar")
        [after] = workspace.judge_pairs([pair])
    assert after.label == "yes"
    assert before.label != "yes" or after.confidence > before.confidence


@pytest.fixture(scope="module")
def candidates(examples):
    """Features of 20,000 made-up candidates, scattered around real ones, and their true labels."""
    listed = read_word_pairs(examples / "labels.tsv", language="de", dialect="bar").pairs
    others = [WordPair(a.lemma, b.variant) for a, b in zip(listed, listed[7:], strict=False)]
    known = read_word_pairs(examples / "words.tsv", language="de", dialect="bar").pairs
    dialect = learn_dialect("bar", "de", Evidence(known))
    real = features_of(
        [*listed, *others, *others], ContextReader(Translator(dialect, True), lambda _: ())
    )
    random = np.random.default_rng(0)
    features = random.choice(real, 20_000)
    features[:, 1:] += random.normal(0, 0.2, features[:, 1:].shape)
    logits = features @ LocalJudge.packaged().coefficients
    return features, (logits + random.gumbel(size=logits.shape)).argmax(axis=1)


def macro_f1(judge, features, labels):
    return f1_score(labels, judge.probabilities(features).argmax(axis=1), average="macro")


@pytest.mark.slow
@pytest.mark.parametrize("count", [10, 300, 5000])
@pytest.mark.parametrize(
    "mix", [(1, 0, 0), (0, 1, 0), (0, 0, 1), (6, 4, 0), (1, 0, 1), (60, 35, 5), (1, 1, 38), None]
)
def test_no_mix_of_right_labels_spoils_the_judge(candidates, mix, count):
    features, labels = candidates
    judge = LocalJudge.packaged()
    mistakes = judge.probabilities(features).argmax(axis=1) != labels
    chances = (mix / np.bincount(labels))[labels] if mix else mistakes
    chosen = np.random.default_rng(0).choice(len(labels), count, p=chances / chances.sum())
    fitted = judge.fitted(features[chosen], np.eye(3)[labels[chosen]])
    assert macro_f1(fitted, features, labels) > macro_f1(judge, features, labels) - 0.02


@pytest.mark.slow
def test_a_fair_sample_teaches_a_dialect_that_the_packaged_judge_misreads(candidates):
    features, labels = candidates
    judge, longer = LocalJudge.packaged(), features.copy()
    longer[:, Features._fields.index("growth")] += 2
    longer[:, Features._fields.index("ends_like_lemma")] = 0
    fitted = judge.fitted(longer[:300], np.eye(3)[labels[:300]])
    before, after = (macro_f1(own, longer[300:], labels[300:]) for own in (judge, fitted))
    assert after > before + 0.1


@pytest.mark.slow
def test_rejections_teach_where_a_queue_chose_the_pairs(candidates):
    features, _ = candidates
    judge = LocalJudge.packaged()
    likeliest = features[judge.probabilities(features)[:, 2].argsort()[:100]]

    def acceptance(queued):
        fitted = judge.fitted(likeliest[::2], np.eye(3)[[2] * 50], queued)
        return fitted.probabilities(likeliest[1::2])[:, :2].sum()

    assert acceptance(True) < acceptance([True, False] * 25) < acceptance(False)
    assert acceptance(True) < 0.9 * acceptance(False)


@pytest.mark.slow
@pytest.mark.parametrize("label", ["yes", "inflected", "no"])
def test_a_file_of_one_label_leaves_the_other_labels_in_use(write, label):
    nouns = "Wohn Rechn Mein Leit Üb Send Lös Ordn Heiz Werb Prüf Zahl Führ Samml Stimm Wirk Halt"
    ending = {"yes": "ong", "inflected": "unga", "no": "lich"}[label]
    rows = "".join(
        f"{start}ung\t{start}{ending}\t{label}\n"
        for stem in nouns.split()
        for start in (stem, *(prefix + stem.lower() for prefix in ("Vor", "Ab", "Aus", "Ein")))
    )
    pairs = [
        WordPair("Wasser", "Wossa"),
        WordPair("Mannschaft", "Monnschoftn"),
        WordPair("Wetter", "Wossa"),
        WordPair("Wasser", "Messer"),
    ]
    with Workspace.temporary("de") as workspace:
        workspace.add_labels(write("own.tsv", f"standard\tdialect\tlabel\n{rows}"), dialect="bar")
        judged = workspace.judge_pairs(pairs)
    assert [pair.label for pair in judged] == ["yes", "inflected", "no", "no"]
