"""What the workbench shows of one dialect: completions, explanations, spelling and statistics."""

from collections.abc import Callable

from isogloss.dialects import Dialect
from isogloss.dialects.spelling.correspondences import Correspondence, correspondences
from isogloss.dialects.spelling.speller import Query
from isogloss.dictionary.entries import accepted
from isogloss.dictionary.lemma_check import LemmaCheck, check_lemma
from isogloss.dictionary.statistics import Statistics, statistics_of
from isogloss.dictionary.translated_sentences import sentence_pairs
from isogloss.formats.sentence_files import Skip, flaw, tidied
from isogloss.formats.sentence_pair import SentencePair
from isogloss.languages.standard import general_vocabulary
from isogloss.languages.vocabulary import Vocabulary
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import MIN_CONFIDENCE, within
from isogloss.store import Database, corpora, imports, labels, lookups, sentences, varieties
from isogloss.store.imports import Import
from isogloss.text import fold
from isogloss.translate import Choice, Translation
from isogloss.translate.explanations import (
    EXAMPLES_EACH,
    Attested,
    Examples,
    Explained,
    ExplainedChoice,
    placed,
)

#: How many of the standard's commonest words are respelled to show the correspondences.
RESPELLED = 3000
_SHORTEST_RESPELLED = 3


class Explorer:
    """A view of one dialect, from `Workspace.explore`. It works while the workspace is open.

    >>> workspace.explore("bar").name
    'bar'
    """

    def __init__(self, database: Database, name: str, model: Callable[[], Dialect]) -> None:
        self._database, self.name, self._model = database, name, model
        self._examples: tuple[list[SentencePair], Examples] | None = None

    def completions(self, start: str, *, limit: int = 20) -> list[str]:
        """The dictionary's standard and dialect words that begin with `start`, ignoring case.

        >>> workspace.explore("bar").completions("zeidu")
        ['Zeidung', 'Zeidunga']
        """
        within("The limit", limit, 1)
        key, found = fold(start.encode(errors="replace").decode().strip()), []
        # A person may have rejected what a model accepted, so some keys give nothing.
        for own in lookups.keys_from(self._database, self.name, key, 3 * limit) if key else ():
            entries = accepted(labels.entries_of(self._database, self.name, own), MIN_CONFIDENCE)
            found += [w for e in entries for w in (e.lemma, e.variant) if fold(w) == own][:1]
            if len(found) == limit:
                break
        return found

    def check_lemma(self, word: str) -> LemmaCheck:
        """Whether a typed word is a known lemma, and if not, which ones may have been meant.

        >>> workspace.explore("bar").check_lemma("zeitung")
        LemmaCheck(known=False, suggestions=['Zeitung'])
        """
        language = varieties.language(self._database)
        vocabulary = general_vocabulary(language) if language else Vocabulary.empty()
        return check_lemma(self._database, self.name, vocabulary, word)

    def explain(self, translation: Translation, *, to_standard: bool) -> Explained:
        """Add examples of each alternative to a local translator's result.

        >>> translation = workspace.translator("bar", "de").translate("I hob koa Zeit")
        >>> workspace.explore("bar").explain(translation, to_standard=True).choices[0].text
        'Ich'
        """
        pairs = self.pairs()
        if self._examples is None or self._examples[0] != pairs:
            self._examples = pairs, Examples(pairs)
        examples = self._examples[1]

        def attested(choice: Choice, text: str, probability: float | None) -> Attested:
            standard, own = (text, choice.source) if to_standard else (choice.source, text)
            contexts = corpora.contexts(self._database, self.name, own)[:EXAMPLES_EACH]
            return Attested(text, probability, examples.of(standard, own), contexts)

        choices = []
        for choice, start in placed(translation):
            weighed: dict[str, float | None] = {a.text: a.probability for a in choice.alternatives}
            if fold(choice.text) not in map(fold, weighed):
                weighed = {choice.text: None} | weighed
            choices.append(
                ExplainedChoice(
                    *(choice.source, choice.text, choice.start, choice.end),
                    *(start, start + len(choice.text), choice.reason),
                    tuple(attested(choice, *one) for one in weighed.items()),
                )
            )
        return Explained(translation.source, translation.text, tuple(choices))

    def pairs(self) -> list[SentencePair]:
        return sentences.pairs(self._database, self.name)

    def correct(self, standard: str, dialect: str, *, reviewer: str) -> Import:
        """Save a sentence pair as the newest one. `Workspace.remove` takes it back.

        A paragraph gives a pair for each sentence, if both sides have as many.

        >>> explorer = workspace.explore("bar")
        >>> explorer.correct("Ich habe keine Zeit.", "I hob koa Zeit.", reviewer="Anna").name
        'correction by Anna'
        """
        pairs = [SentencePair(*map(tidied, pair)) for pair in sentence_pairs(standard, dialect)]
        for side, text in (named for pair in pairs for named in pair._asdict().items()):
            if problem := flaw(text, Skip.NO_WORDS):
                cause = f"A {side} side {problem} cannot be saved."
                raise IsoglossError(cause, "Give one sentence and its translation.")
        database = self._database
        if self.name not in varieties.dialects(database):
            fix = 'Bring it in with "isogloss mine" or "isogloss add".'
            raise IsoglossError(f'"{self.name}" is built in, and has no data here.', fix)
        entry = ("pairs", self.name, f"correction by {reviewer}", [(reviewer, p) for p in pairs])
        with database.transaction():
            # Of two translations the newer wins, so one that is given again moves to the end.
            imports.remove(database, imports.register(database, *entry)[0].id)
            record, _ = imports.register(database, *entry)
            sentences.save_pairs(database, self.name, pairs, record.id, tuning=False)
        return record

    def correspondences(self) -> list[Correspondence]:
        """The changes of spelling that the model makes in common standard words, commonest first.

        A respelling counts only if the model reads it back as the same word. Otherwise it is most
        often another word of the dialect that happens to look alike.

        >>> rows = workspace.explore("bar").correspondences()
        >>> len(rows) > 10, any(("Team", "dem") in row.examples for row in rows)
        (True, False)
        """
        model = self._model()
        vocabulary = model.standard.vocabulary
        keys = [k for k in vocabulary.most_frequent(RESPELLED) if len(k) >= _SHORTEST_RESPELLED]
        words = [vocabulary.usual_spelling(key) for key in keys]
        respelled = zip(words, model.respell([Query(word) for word in words]), strict=True)
        pairs = [(word, found[0].text) for word, found in respelled if found]
        changed = [pair for pair in pairs if fold(pair[0]) != fold(pair[1])]
        read = zip(changed, model.standardise([Query(own) for _, own in changed]), strict=True)
        wrong = {pair for pair, found in read if not found or found[0].key != fold(pair[0])}
        return correspondences([pair for pair in pairs if pair not in wrong])

    def statistics(self, *, models: bool = True) -> Statistics:
        """Count the labelled pairs by label, word class and edit distance.

        Without `models`, only the pairs that a person or a file labelled are counted. A pair
        that is accepted too unsurely for the dictionary is counted only under `unsure`.

        >>> _ = workspace.review("bar").decide("Anna", "Zeitung", "Zeidung", "yes")
        >>> workspace.explore("bar").statistics(models=False).by_distance
        [Counts(group='1', yes=1, inflected=0, no=0)]
        """
        entries = labels.entries_in_pages(self._database, self.name)
        return statistics_of([entry for entry in entries if models or entry.judged_by != "model"])

    def revision(self) -> tuple[object, ...]:
        """A value that changes whenever the data behind the dialect's models changes."""
        return lookups.revision(self._database, self.name)
