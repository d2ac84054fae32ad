"""Labels for pairs and standard forms for words, from local models and LLMs."""

from collections.abc import Iterable, Sequence
from functools import partial

from isogloss.dictionary.judge import sheets
from isogloss.dictionary.judge.methods import (
    count_labels,
    judge_candidates,
    judge_pairs,
    training_pairs,
)
from isogloss.dictionary.llm import Askable, Asked, Asker, AskOptions
from isogloss.dictionary.llm.asker import build_asker
from isogloss.dictionary.llm.cascade import Cascade, of_pairs, of_words
from isogloss.dictionary.llm.judge import LlmJudging, of_candidates, of_table
from isogloss.formats import Label, Source, WordPair
from isogloss.formats.output import check_output
from isogloss.runtime.options import Judge, Task, choose
from isogloss.store import label_counts, varieties
from isogloss.translate.context_reader import ContextReader
from isogloss.workspace.base import Base
from isogloss.workspace.imports.importer import Reading, read_words


class JudgingMethods(Base):
    def unjudged(self) -> list[str]:
        """The dialects that have candidates, but no label from a model yet.

        >>> workspace.unjudged()
        []
        """
        names = varieties.dialects(self._database)
        return [name for name in names if label_counts.is_unjudged(self._database, name)]

    def judge(
        self, dialect: str | None = None, *, method: str = Judge.LOCAL, seed: int = 0
    ) -> dict[Label, int]:
        """Label the candidates that no person or file has labelled, and count each label.

        >>> counts = workspace.judge("bar", method="levenshtein")
        >>> sum(counts.values()) == len(workspace.candidates("bar"))
        True
        """
        named = self._mined(dialect)
        model = partial(self._models.context_reader, named)
        return judge_candidates(self._database, named.name, model, method, seed)

    def judge_pairs(
        self,
        pairs: Sequence[WordPair],
        dialect: str | None = None,
        *,
        method: str = Judge.LOCAL,
        like: str | None = None,
        seed: int = 0,
    ) -> list[WordPair]:
        """Return the same pairs, each with a model's label and confidence. None is stored.

        >>> pairs = [isogloss.WordPair("Zeitung", "Zeidung"), isogloss.WordPair("Zeitung", "Haus")]
        >>> [pair.label.value for pair in workspace.judge_pairs(pairs, "bar")]
        ['yes', 'no']
        """
        named = self._catalogue.existing(dialect, like=like)
        model = partial(self._models.context_reader, named)
        return judge_pairs(self._database, named.name, model, pairs, method, seed)

    def context_reader(self, dialect: str | None = None) -> ContextReader:
        """What the local judge reads a variant's contexts with.

        >>> [readings] = workspace.context_reader("bar").read(["Zeidung"])
        >>> max(readings, key=readings.get)
        'zeitung'
        """
        return self._models.context_reader(self._catalogue.existing(dialect))

    def judge_file(
        self,
        file: Source,
        target: Source | None,
        dialect: str | None = None,
        *,
        method: str = Judge.LOCAL,
        like: str | None = None,
        standard_column: str | None = None,
        dialect_column: str | None = None,
        encoding: str | None = None,
        seed: int = 0,
        force: bool = False,
    ) -> dict[Label, int]:
        """Write a table's rows to `target`, each with a model's label, and count each label.

        >>> counts = workspace.judge_file("examples/words.tsv", "judged.tsv", method="majority")
        >>> [label.value for label, count in counts.items() if count]
        ['no']
        """
        check_output(target, inputs=[file, self.path])
        if not force:
            self.protect(target)
        named = self._catalogue.existing(dialect, like=like)
        how = Reading(named.name, like, standard_column, dialect_column, encoding)
        words = read_words(file, self.language, how)
        judged = self.judge_pairs(words.pairs, named.name, method=method, like=like, seed=seed)
        sheets.write_judged(words, judged, target, [file, self.path])
        return count_labels(judged)

    def asker(
        self,
        task: str,
        dialect: str | None,
        model: str | None,
        options: AskOptions | None = None,
        *,
        like: str | None = None,
    ) -> Asker:
        """Make an `Asker` for the task "judge" or "translate".

        It shows its prompts, counts the calls that are still needed, and makes them. With no
        `model` it can do only the first two.

        >>> workspace.asker("translate", "bar", None).calls_needed(["Zeidung", "Voda", "Voda"])
        2
        """
        named = self._catalogue.existing(dialect, like=like)
        return build_asker(
            self._database,
            self._answers,
            self.language,
            named.name,
            choose(Task, task, "a task"),
            model,
            options or AskOptions(),
            lambda: self._models.translator(named, to_standard=True),
        )

    def llm_judging(
        self,
        dialect: str | None,
        model: str | None,
        options: AskOptions | None = None,
        *,
        file: Source | None = None,
        target: Source | None = None,
        limit: int | None = None,
        like: str | None = None,
        standard_column: str | None = None,
        dialect_column: str | None = None,
        encoding: str | None = None,
        force: bool = False,
    ) -> LlmJudging:
        """Prepare for an LLM to judge the candidates, or the pairs in `file`.

        Nothing is sent until the result's `run` is called. It then stores the labels as `judge`
        does, or writes them to `target` as `judge_file` does.

        >>> judging = workspace.llm_judging("bar", None, limit=5)
        >>> judging.asker.calls_needed(judging.items)
        5
        """
        check_output(target, inputs=[file, self.path])
        if not force:
            self.protect(target)
        name = (self._catalogue.existing(dialect, like=like) if file else self._mined(dialect)).name
        judge = self.asker(Task.JUDGE, name, model, options, like=like)
        if not file:
            return of_candidates(judge, self._database, name, limit)
        how = Reading(name, like, standard_column, dialect_column, encoding)
        words = read_words(file, self.language, how)
        return of_table(judge, words, target, [file, self.path], limit)

    def judging_cascade(
        self, judging: LlmJudging, dialect: str | None, budget: int, *, like: str | None = None
    ) -> Cascade:
        """Prepare a cascade on the pairs of `judging`. Nothing is sent until its `run` is called.

        The local judge labels every pair, and the LLM votes on the `budget` least sure ones.

        >>> judging = workspace.llm_judging("bar", None, file="examples/words.tsv")
        >>> len(workspace.judging_cascade(judging, "bar", 2).items)
        2
        """
        named = self._catalogue.existing(dialect, like=like)
        labelled = training_pairs(self._database, named.name)
        return of_pairs(judging, self._models.context_reader(named), labelled, budget)

    def word_cascade(
        self,
        words: Sequence[str],
        dialect: str | None,
        model: str | None,
        budget: int,
        options: AskOptions | None = None,
        *,
        keep: Iterable[str] = (),
        like: str | None = None,
    ) -> Cascade:
        """Prepare a cascade on dialect words. Nothing is sent until its `run` is called.

        The local model gives each word's standard form, and the LLM votes on the `budget` least
        sure ones.

        >>> len(workspace.word_cascade(["Zeidung", "Schdrassn", "Fensta"], "bar", None, 1).items)
        1
        """
        llm = self.asker(Task.TRANSLATE, dialect, model, options, like=like)
        named = self._catalogue.existing(dialect, like=like)
        local = self._models.translator(named, to_standard=True, keep=keep)
        return of_words(llm, words, local, budget)

    def ask_judge(
        self,
        pairs: Sequence[Askable],
        dialect: str | None,
        model: str,
        options: AskOptions | None = None,
    ) -> list[Asked]:
        """Return an LLM's answer on each pair. No label is stored.

        Each answer has the `raw` text and the `label` that was read from it. This needs a server;
        without one, `asker` shows what would be sent:

        >>> pairs = [isogloss.WordPair("Zeitung", "Zeidung")]
        >>> "Zeidung" in workspace.asker("judge", "bar", None).prompts(pairs)[0].text
        True
        """
        return self.asker(Task.JUDGE, dialect, model, options).ask(pairs)

    def ask_words(
        self,
        words: Sequence[Askable],
        dialect: str | None,
        model: str,
        options: AskOptions | None = None,
    ) -> list[Asked]:
        """Return an LLM's standard form of each dialect word.

        Each answer has the `raw` text and the `word` that was read from it. This needs a server;
        without one, `asker` shows what would be sent:

        >>> "Zeidung" in workspace.asker("translate", "bar", None).prompts(["Zeidung"])[0].text
        True
        """
        return self.asker(Task.TRANSLATE, dialect, model, options).ask(words)
