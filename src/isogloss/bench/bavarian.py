"""The Bavarian data sets, and workspaces built from them."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from isogloss.bench.needs import has
from isogloss.formats import WordPair, read_word_pairs, write_table
from isogloss.text import fold
from isogloss.workspace import Workspace

#: Not "bar": the built-in model has seen DiaLemma's test pairs.
DIALECT = "bavarian"
CORPORA = ("corpora/de.txt", "corpora/bar.txt")
DEV_WORDS, TEST_WORDS = "dialemma/translation_dev.csv", "dialemma/translation_test.csv"
LABELLED, TEST_LABELLED = "dialemma/recognition_dev.csv", "dialemma/recognition_test.csv"
DICTIONARY, TRAIN_DICTIONARY = "dialemma/dictionary.jsonl", "dialemma/dictionary_train.jsonl"
TRAIN_SENTENCES, TEST_SENTENCES = "bavarian/sentences_train.csv", "bavarian/sentences_test.csv"
#: The local judge's starting weights come from TRAIN_DICTIONARY, less the lemmas of LABELLED.
SEEN_LEMMAS = "with starting weights that were fitted to many of the test set's lemmas"


def read_pairs(data: Path, name: str) -> list[WordPair]:
    return read_word_pairs(data / name, language="de", dialect="bar").pairs


def dev_pairs_without(
    data: Path, tested: Iterable[WordPair], name: str = DEV_WORDS
) -> list[WordPair]:
    """Return the dev pairs of other lemmas, so that no judge learns what it is scored on."""
    lemmas = {fold(pair.lemma) for pair in tested}
    return [pair for pair in read_pairs(data, name) if fold(pair.lemma) not in lemmas]


def pairs_to_judge(data: Path) -> str:
    """Name the test set if it is there, and else the dev set, which is then cross-validated."""
    part = "the test set, so the dev set is cross-validated"
    return TEST_LABELLED if has(data, part, TEST_LABELLED) else LABELLED


def has_corpora(data: Path) -> bool:
    return has(data, "what the local model learns from the corpora", *CORPORA)


def workspace_with(
    data: Path, pairs: Iterable[WordPair] = (), *, corpora: bool = True, seed: int = 0
) -> Workspace:
    """A temporary workspace that has these pairs, and the corpora's counts."""
    workspace = Workspace.temporary("de")
    if pairs := list(pairs):
        add(workspace, pairs)
    if corpora:
        standard, dialect = (data / name for name in CORPORA)
        workspace.mine(
            standard,
            dialect,
            dialect=DIALECT,
            like="none",
            lemmas=1,
            ranking="levenshtein",
            seed=seed,
        )
    return workspace


def add(
    workspace: Workspace,
    pairs: Iterable[WordPair],
    *,
    as_labels: bool = False,
    dialect: str = DIALECT,
) -> int:
    """Add pairs as a user would, through a file. Returns the import's number."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "pairs.tsv")
        rows = [(pair.lemma, pair.variant, pair.label or "yes") for pair in pairs]
        write_table(file, ("standard", "dialect", "label"), rows)
        method = workspace.add_labels if as_labels else workspace.add_words
        return method(file, dialect=dialect, like="none")[0].record.id
