import gzip
import shutil
from collections import Counter

import pytest

from isogloss import IsoglossError, Workspace

ENGLISH = (
    "The old man said that he would be at the station in the morning, but it was not true.\n"
    "We have been waiting for you and for all of the others who are on their way to the house.\n"
    "This is one of the things that I do not like about it, and there is more to come.\n"
)


@pytest.mark.slow
def test_each_lemma_has_its_candidates_and_none_is_a_lemma(judged):
    found = judged.candidates()
    per_lemma = Counter(candidate.lemma.text for candidate in found)
    assert set(per_lemma.values()) == {4}
    assert not per_lemma.keys() & {candidate.variant for candidate in found}
    best = next(candidate for candidate in found if candidate.lemma.text == "Zeitung")
    assert (best.variant, best.distance) == ("Zeidung", 1) and best.frequency >= 5


@pytest.mark.slow
def test_lookup_works_either_way_round_and_from_a_form(judged):
    for word in ("Zeitung", "zeidung", "Zeitungen"):
        entry = next(entry for entry in judged.lookup(word) if entry.variant == "Zeidung")
        assert (entry.lemma, entry.label, entry.judged_by) == ("Zeitung", "yes", "model")
        assert [context.word for context in entry.contexts] == ["Zeidung"] * 3


@pytest.mark.slow
def test_mining_again_keeps_all_labels(judged, examples):
    judged.add_labels(examples / "labels.tsv", dialect="bar")
    before = judged.dictionary()
    judged.mine(None, examples / "bar.txt", dialect="bar", lemmas=30, ranking="levenshtein")
    assert len(judged.candidates()) == 300
    assert [(e.lemma, e.variant) for e in judged.dictionary()] == [
        (e.lemma, e.variant) for e in before
    ]


@pytest.mark.slow
def test_unmatched_leaves_out_standard_and_accepted_words(judged, write):
    words = [found.word for found in judged.unmatched(limit=1000)]
    assert not {"und", "Zeidung"} & set(words)
    judged.add_words(write("one.tsv", f"standard\tdialect\nDing\t{words[0]}\n"), dialect="bar")
    assert words[0] not in [found.word for found in judged.unmatched(limit=1000)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("standard", "dialect", "message"),
    [
        ("bar.txt", "de.txt", "swapped"),
        ("de.txt", "copy.txt.gz", "same text"),
        ("english.txt", "bar.txt", 'reads like standard "en"'),
        ("de.txt", "bengali.txt", "Bengali script"),
        ("de.txt", "empty.txt", "empty.txt"),
        ("de.txt", "absent.txt", "absent.txt"),
        ("binary.txt", "bar.txt", "binary.txt"),
        ("de.txt", "cut.txt.gz", "--keep-going"),
    ],
)
def test_bad_corpora_change_nothing(judged, tmp_path, examples, write, standard, dialect, message):
    for name in ("de.txt", "bar.txt"):
        shutil.copy(examples / name, tmp_path)
    write("english.txt", ENGLISH)
    write("bengali.txt", "আমি ভাত খাই না।\n")
    write("empty.txt", "")
    (tmp_path / "binary.txt").write_bytes(bytes(range(256)) * 4)
    (tmp_path / "copy.txt.gz").write_bytes(gzip.compress((examples / "de.txt").read_bytes()))
    (tmp_path / "cut.txt.gz").write_bytes(gzip.compress((examples / "bar.txt").read_bytes())[:-99])
    before = judged.path.read_bytes()
    for workspace in (judged, Workspace.open(tmp_path / "new", language="de")):
        with pytest.raises(IsoglossError, match=message):
            workspace.mine(tmp_path / standard, tmp_path / dialect, dialect="bar")
    assert judged.path.read_bytes() == before
    assert not (tmp_path / "new").exists()


def test_a_language_without_word_list_or_tagger_is_mined_from_its_corpora(write):
    standard = write("s.txt", "kalamu mezani\nkitabu mezani\nkalamu kitabu\n")
    dialect = write("d.txt", "kalamo mezane\nkitabo mezane\n")
    with Workspace.temporary("rw") as workspace:
        with pytest.raises(IsoglossError, match="no word list"):
            workspace.mine(None, dialect, dialect="coast")
        workspace.mine(standard, dialect, dialect="coast", candidates=1)
        found = {candidate.lemma.text: candidate.variant for candidate in workspace.candidates()}
    assert found == {"kalamu": "kalamo", "mezani": "mezane", "kitabu": "kitabo"}
