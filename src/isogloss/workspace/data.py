"""Bringing corpora, words and sentences in, and reading them back."""

import sys

from isogloss.dictionary.judge import sheets
from isogloss.dictionary.mine.pipeline import Mined, mine
from isogloss.formats import Source
from isogloss.formats.output import scratch_folder
from isogloss.formats.sentence_pair import SentencePair
from isogloss.formats.variety_names import same_dialect
from isogloss.runtime.options import (
    CANDIDATES,
    CONTEXTS,
    LEMMAS,
    SAMPLE,
    Judge,
    Ranking,
    Tagging,
    choose,
    within,
)
from isogloss.store import candidates, corpora, imports, labels, sentences, varieties
from isogloss.store.candidates import Candidate
from isogloss.store.catalogue import Catalogue
from isogloss.store.imports import Import
from isogloss.workspace.base import Base
from isogloss.workspace.imports import word_lists
from isogloss.workspace.imports.importer import AddedSentences, Adding, Reading
from isogloss.workspace.imports.transcript_figures import Transcript, measured
from isogloss.workspace.imports.word_lists import Added


class DataMethods(Base):
    def mine(
        self,
        standard_corpus: Source | None,
        dialect_corpus: Source,
        *,
        dialect: str,
        lemmas: int = LEMMAS,
        candidates: int = CANDIDATES,
        contexts: int = CONTEXTS,
        ranking: str = Ranking.SPELLING,
        tagging: str = Tagging.AUTO,
        sample: int = SAMPLE,
        workers: int | None = None,
        scheduler: str | None = None,
        like: str | None = None,
        encoding: str | None = None,
        keep_going: bool = False,
        seed: int = 0,
        fresh: bool = False,
    ) -> Mined:
        """Replace the dialect's corpus and candidates, and keep all labels.

        With no `standard_corpus`, the language's general word list gives the lemmas. A large corpus
        is read by `workers` processes, one a core by default. Unless `tagging` is ``all``, only
        `sample` sentences are then tagged for each of its frequent word forms. With `scheduler`,
        the address of a Dask cluster, its workers do the work, to the same result. Steps that an
        earlier run finished on the same input are reused, unless `fresh`.

        >>> workspace.mine("examples/de.txt", "examples/bar.txt", dialect="bar", lemmas=5).lemmas
        5
        """
        return mine(
            self._database,
            self._catalogue,
            self._catalogue.any(dialect, like=like),
            (standard_corpus, dialect_corpus),
            lemma_count=lemmas,
            candidate_count=candidates,
            context_count=contexts,
            ranking=choose(Ranking, ranking, "a ranking"),
            tagging=choose(Tagging, tagging, "a way of tagging"),
            sample_size=sample,
            worker_count=workers,
            scheduler=scheduler,
            encoding=encoding,
            keep_going=keep_going,
            seed=seed,
            fresh=fresh,
        )

    def candidates(
        self, dialect: str | None = None, *, limit: int | None = None
    ) -> list[Candidate]:
        """The mined candidates, or the first `limit` of them.

        The commonest lemma comes first, and under each lemma the best candidate.

        >>> [candidate.rank for candidate in workspace.candidates("bar", limit=3)]
        [1, 2, 3]
        """
        return candidates.candidates(self._database, self._mined(dialect).name, _limit(limit))

    def export_candidates(
        self,
        dialect: str | None,
        target: Source | None,
        *,
        judged: bool = False,
        limit: int | None = None,
        force: bool = False,
    ) -> int:
        """Write the candidates with their contexts as a table, and return their number.

        The label column is empty, for people to fill in. With `judged`, it holds the label that
        counts now.

        >>> workspace.export_candidates("bar", "sheet.tsv", limit=20)
        20
        """
        if not force:
            self.protect(target)
        return sheets.write_candidates(
            self._database, self._mined(dialect).name, target, judged=judged, limit=_limit(limit)
        )

    def add_words(
        self,
        *files: Source,
        dialect: str | None = None,
        like: str | None = None,
        standard_column: str | None = None,
        dialect_column: str | None = None,
        label_column: str | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
    ) -> list[Added]:
        """Add word lists. If one file is refused, none is added.

        In a file without labels, each pair counts as yes. With no `dialect`, each file names its
        own. A column is given by its name or its number.

        >>> [added] = workspace.add_words("examples/words.tsv", dialect="bar")
        >>> added.record.name, added.new
        ('words.tsv', True)
        """
        how = Reading(dialect, like, standard_column, dialect_column, encoding, label_column, sheet)
        return Adding(self._database, self._catalogue, how).words("words", files)

    def add_labels(
        self,
        *files: Source,
        dialect: str | None = None,
        like: str | None = None,
        standard_column: str | None = None,
        dialect_column: str | None = None,
        label_column: str | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
        reviewer: str | None = None,
    ) -> list[Added]:
        """Add judged pairs, which also teach the judge. If one file is refused, none is added.

        Rows without a label are skipped. With `reviewer`, the labels count as that person's votes.

        >>> [added] = workspace.add_labels("examples/labels.tsv", dialect="bar", reviewer="Anna")
        >>> added.record.kind
        'labels'
        """
        how = Reading(dialect, like, standard_column, dialect_column, encoding, label_column, sheet)
        return Adding(self._database, self._catalogue, how).words("labels", files, reviewer)

    def add_pairs(
        self,
        *files: Source,
        dialect: str | None = None,
        like: str | None = None,
        tuning: bool = False,
        standard_column: str | None = None,
        dialect_column: str | None = None,
        label_column: str | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
    ) -> list[AddedSentences]:
        """Add sentence pairs. If one file is refused, none is added.

        With no `dialect`, each file names its own. Pairs for `tuning` only set the translator's
        weights; it learns no words from them.

        >>> [added] = workspace.add_pairs("examples/bar_pairs.tsv", dialect="bar")
        >>> added.record.kind
        'pairs'
        """
        how = Reading(dialect, like, standard_column, dialect_column, encoding, label_column, sheet)
        return Adding(self._database, self._catalogue, how).pairs(files, tuning=tuning)

    def add_transcripts(
        self,
        *files: Source,
        dialect: str | None = None,
        like: str | None = None,
        dialect_column: str | None = None,
        encoding: str | None = None,
    ) -> list[AddedSentences]:
        """Add dialect text without its noise marks. If one file is refused, none is added.

        In a table, `dialect_column` names the column with the text.

        >>> [added] = workspace.add_transcripts("examples/bar.txt", dialect="bar")
        >>> added.record.kind
        'transcripts'
        """
        how = Reading(dialect, like, None, dialect_column, encoding)
        return Adding(self._database, self._catalogue, how).transcripts(files)

    def pairs(self, dialect: str | None = None, *, tuning: bool = False) -> list[SentencePair]:
        """The distinct sentence pairs to learn from, or those for `tuning`, oldest first.

        >>> _ = workspace.add_pairs("examples/bar_pairs.tsv", dialect="bar")
        >>> workspace.pairs("bar")[0].dialect
        'Mei Voda lest de Zeidung.'
        """
        name = self._catalogue.existing(dialect).name
        return sentences.pairs(self._database, name, tuning=tuning)

    def transcripts(self, dialect: str | None = None) -> list[Transcript]:
        """The distinct transcripts with their length and complexity, oldest first.

        >>> _ = workspace.add_transcripts("examples/bar.txt", dialect="bar")
        >>> workspace.transcripts("bar")[0].text
        'Mei Voda lest heid de Zeidung.'
        """
        name = self._catalogue.existing(dialect).name
        return [measured(text) for text in sentences.transcripts(self._database, name)]

    def corpus_sample(self, dialect: str | None = None) -> list[str]:
        """The first 10,000 sentences of the dialect's corpus.

        >>> workspace.corpus_sample("bar")[0]
        'Mei Voda lest heid de Zeidung.'
        """
        return corpora.sentences(self._database, self._catalogue.existing(dialect).name)

    def start_dialect(
        self, dialect: str, *, language: str | None = None, like: str | None = None
    ) -> str:
        """Add a dialect that has no data yet, or change what one starts from. Returns its name.

        `language` is for a workspace that has no standard yet.

        >>> workspace.start_dialect("Ours", like="swg"), workspace.dialects()
        ('ours', ['bar', 'ours'])
        """
        catalogue = self._catalogue if language is None else Catalogue(self._database, language)
        named = catalogue.any(
            same_dialect(dialect, varieties.dialects(self._database)) or dialect, like=like
        )
        with self._database.transaction():
            catalogue.save(named, quiet=True)
        return named.name

    def mine_transcripts(self, dialect: str | None = None) -> Mined | None:
        """Mine the dialect's transcripts as its corpus. None if it has another, which then stays.

        Where no transcript is left, what was mined from them goes too.

        >>> _ = workspace.add_transcripts("examples/bar.txt", dialect="ours")
        >>> workspace.mine_transcripts("ours").candidates > 1000, workspace.mine_transcripts("bar")
        (True, None)
        """
        database, name = self._database, self._catalogue.existing(dialect).name
        if (corpus := corpora.corpus(database, name)) and not corpus.repeats_transcripts:
            return None
        if texts := sentences.transcripts(database, name):
            with scratch_folder() as folder:
                (folder / corpora.TRANSCRIPTS).write_text("\n".join(texts), "utf-8")
                size = len({word for text in texts for word in text.split()})
                # Among few words, most lemmas and most of a lemma's nearest words match nothing.
                lemmas, each = min(LEMMAS, 4 * size), min(CANDIDATES, 2 + size // 500)
                source = folder / corpora.TRANSCRIPTS
                return self.mine(
                    None, source, dialect=name, lemmas=lemmas, candidates=each, workers=1
                )
        with database.transaction():
            corpora.forget(database, name)
            candidates.save_candidates(database, name, [], [])
            labels.forget_model(database, name, Judge.LOCAL)
        return Mined(name, 0, 0, 0)

    def imports(self) -> list[Import]:
        """The files and corrections that were added, oldest first.

        >>> _ = workspace.add_words("examples/words.tsv", dialect="bar")
        >>> [record.name for record in workspace.imports()]
        ['words.tsv']
        """
        return imports.imports(self._database)

    def first_rows(self, number: int, limit: int) -> list[list[str]]:
        """What an import begins with: the dialect's side, and the standard's if there is one.

        >>> [added] = workspace.add_words("examples/words.tsv", dialect="bar")
        >>> workspace.first_rows(added.record.id, 1)
        [['Voda', 'Vater']]
        """
        return imports.first_rows(self._database, number, limit)

    def remove(self, which: int | Source) -> Import:
        """Take back one import, named by its number or its file.

        >>> _ = workspace.add_words("examples/words.tsv", dialect="bar")
        >>> workspace.remove("words.tsv").kind
        'words'
        >>> workspace.status().imports
        []
        """
        record = word_lists.find_import(self._database, which)
        with self._database.transaction():
            imports.remove(self._database, record.id)
        return record


def _limit(limit: int | None) -> int | None:
    if limit is not None:
        within("--limit", limit, 1, sys.maxsize)
    return limit
