"""The light model: a linear intent classifier and a CRF for slots. It knows no language.

The classifier predicts the intent first, and the tagger gets that intent as a feature. Both also
see which phrases were slot values in training. The model trains on a CPU and needs no download, so
a stress test always has a model to try.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from isogloss.formats import Source, open_output
from isogloss.formats.overwrite_guard import Stored, refuse_work
from isogloss.formats.utterance import Slot, Utterance
from isogloss.languages.standard import check_language
from isogloss.nlu.gazetteer import Gazetteer
from isogloss.nlu.intents import Classifier, Evidence, Features
from isogloss.nlu.model_file import Parts, pack, read_parts
from isogloss.nlu.predictor import Prediction
from isogloss.nlu.tagger import PLAIN, WITH_COPIES, Tagger, word_features
from isogloss.nlu.training_set import examples_of, gazetteer_of, labelled, matches_as_if_unseen
from isogloss.nlu.words import Words, words_of
from isogloss.runtime.progress import step

#: The SVM's C. The first is the default; a dev set chooses among all.
_COSTS = (0.5, 0.2, 1.5)
_BATCH = 4000


@dataclass(frozen=True, slots=True, repr=False)
class LightModel:
    parts: Parts

    @property
    def language(self) -> str:
        return self.parts.language

    @property
    def vocabulary(self) -> frozenset[str]:
        """The folded words of the training set, without those of its changed copies."""
        return self.parts.vocabulary

    def predict(self, texts: Sequence[str]) -> list[Prediction]:
        """Predict the intent and the slots of each text. `train` has an example."""
        if isinstance(texts, str):
            raise TypeError("predict takes a list of texts, not one text")
        predictions = []
        with step("Predicting", len(texts)) as advance:
            for start in range(0, len(texts), _BATCH):
                batch = texts[start : start + _BATCH]
                predictions += self._predict(batch)
                advance(len(batch))
        return predictions

    def save(self, path: Source, *, force: bool = False) -> None:
        """Write the model to one file, whole or not at all. `load_model` has an example."""
        if not force:
            refuse_work(path, Stored.LIGHT_MODEL)
        with open_output(path, binary=True) as file:
            file.write(pack(self.parts))

    def _predict(self, texts: Sequence[str]) -> list[Prediction]:
        parts = self.parts
        words = [words_of(text) for text in texts]
        evidence = _evidence(words, parts.gazetteer)
        intents = parts.classifier.predict(parts.features.matrix(evidence))
        predictions = []
        for own, (_, matches), intent in zip(words, evidence, intents, strict=True):
            spans = parts.tagger.predict(word_features(own, matches, intent))
            slots = (Slot(name, own.spans[a][0], own.spans[b - 1][1]) for name, a, b in spans)
            predictions.append(Prediction(intent, tuple(slots)))
        return predictions


def load_model(path: Source) -> LightModel:
    return LightModel(read_parts(path))


def train(
    utterances: Iterable[Utterance],
    language: str,
    *,
    dev: Iterable[Utterance] | None = None,
    copies: Sequence[Sequence[Utterance]] | None = None,
    seed: int = 0,
) -> LightModel:
    """Train a light model on utterances with intents and slots.

    `dev` chooses how strongly the classifier is regularised. `copies` holds each utterance's
    changed copies, as `isogloss.augment` gives them.

    >>> from isogloss.formats import read_utterances
    >>> model = train(read_utterances("examples/assistant.yml").utterances, "de")
    >>> model.predict(["Ruf bitte Monika an."])[0].intent
    'call_person'
    """
    language = check_language(language)
    given = list(utterances)
    labelled(given, "training")
    held_out = None if dev is None else labelled(dev, "dev")
    examples = examples_of(given, copies, seed)
    originals = [example for example in examples if example.is_original]
    gazetteer = gazetteer_of(examples)
    matches = matches_as_if_unseen(examples)
    intents = [example.intent for example in examples]

    with step("Learning intents"):
        evidence = [(own.words.keys, found) for own, found in zip(examples, matches, strict=True)]
        features = Features.fit(evidence)
        matrix = features.matrix(evidence)
        shares = [example.share for example in examples]
        classifier = Classifier.fit(matrix, intents, shares, _COSTS[0], seed)
        if held_out:
            unseen = features.matrix(_evidence([words_of(u.text) for u in held_out], gazetteer))

            def hits(candidate: Classifier) -> int:
                answers = zip(held_out, candidate.predict(unseen), strict=True)
                return sum(right.intent == given for right, given in answers)

            others = (Classifier.fit(matrix, intents, shares, cost, seed) for cost in _COSTS[1:])
            classifier = max(classifier, *others, key=hits)

    schedule = PLAIN if len(originals) == len(examples) else WITH_COPIES
    with step("Learning slots", schedule.max_iterations) as advance:
        rows = (
            (word_features(own.words, found, own.intent), own.spans)
            for own, found in zip(examples, matches, strict=True)
            for _ in range(own.repeats)
        )
        tagger = Tagger.fit(rows, schedule, advance)
    vocabulary = frozenset(key for example in originals for key in example.words.keys)
    return LightModel(Parts(language, gazetteer, features, classifier, tagger, vocabulary))


def _evidence(words: Iterable[Words], gazetteer: Gazetteer) -> list[Evidence]:
    return [(own.keys, gazetteer.matches(own.keys)) for own in words]
