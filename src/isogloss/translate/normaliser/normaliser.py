"""Translating dialect to the standard in front of any intent and slot model."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from isogloss.nlu.loader import Model, predictor_of
from isogloss.nlu.predictor import Prediction, Predictor, predict_each
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.progress import step
from isogloss.text import fold
from isogloss.translate import Translation
from isogloss.translate.detecting_translator import Standardiser
from isogloss.translate.normaliser.assistant_words import AssistantWords
from isogloss.translate.normaliser.normalised_text import Normalised, edited
from isogloss.translate.normaliser.word_edits import word_edits

_BATCH = 1000


class Normaliser:
    """Rewrites the sentences that are dialect, preferring the words of `vocabulary`.

    It is the translator with those words as its sample, and offsets back into the user's text.

    >>> normaliser = isogloss.Normaliser(isogloss.translator("bar", "de"))
    >>> done = normaliser.normalise("I hob koa Zeit")
    >>> done.text, done.is_dialect, done.source_span(9, 14)
    ('Ich habe keine Zeit', True, (6, 9))
    """

    def __init__(self, translator: Standardiser, *, vocabulary: Iterable[str] = ()) -> None:
        if not translator.to_standard:
            raise IsoglossError(
                "This translator writes dialect, and normalising needs the other direction.",
                f'Give one from "{translator.name}" to "{translator.language}".',
            )
        if isinstance(vocabulary, str):
            raise TypeError("vocabulary takes words; read_vocabulary finds those of a file")
        known = frozenset(vocabulary)
        self.vocabulary = frozenset(map(fold, known))
        sample = vocabulary.utterances if isinstance(vocabulary, AssistantWords) else sorted(known)
        self.translator = replace(translator, sample=sample) if sample else translator

    def normalise(self, text: str) -> Normalised:
        return self.normalise_many([text])[0]

    def normalise_many(self, texts: Sequence[str]) -> list[Normalised]:
        """Each text on its own. This is faster than one call for each."""
        if isinstance(texts, str):
            raise TypeError("normalise_many takes a list of texts, not one text")
        done: list[Normalised] = []
        with step("Normalising", len(texts)) as advance:
            for start in range(0, len(texts), _BATCH):
                batch = texts[start : start + _BATCH]
                done += map(_normalised, self.translator.translate_many(batch))
                advance(len(batch))
        return done


def _normalised(translation: Translation) -> Normalised:
    edits = [edit for choice in translation.choices for edit in word_edits(choice)]
    # A model behind a speech recogniser may never have seen a capital.
    if translation.source.islower():
        edits = [edit._replace(text=edit.text.lower()) for edit in edits]
    return edited(translation.source, edits, is_dialect=translation.is_dialect)


@dataclass(frozen=True, slots=True)
class NormalisedModel:
    model: Predictor
    normaliser: Normaliser

    def predict(self, texts: Sequence[str]) -> list[Prediction]:
        read = self.normaliser.normalise_many(texts)
        predictions = predict_each(self.model, [own.text for own in read])
        return list(map(mapped_back, read, predictions))


def mapped_back(text: Normalised, prediction: Prediction) -> Prediction:
    """A prediction for the normalised text, as one for its source."""
    return replace(prediction, slots=text.source_slots(prediction.slots))


def normalised(
    model: Model, translator: Standardiser, *, vocabulary: Iterable[str] | None = None
) -> NormalisedModel:
    """`model` behind a normaliser. Its slots point into the texts that it is given.

    `vocabulary` holds the words that the model was trained on. Our own models know theirs.

    >>> def echo(text):
    ...     return {"intent": {"name": text}}
    >>> model = isogloss.normalised(echo, isogloss.translator("bar", "de"))
    >>> model.predict(["I hob koa Zeit"])[0].intent
    'Ich habe keine Zeit'
    """
    predictor = predictor_of(model)
    if vocabulary is None:
        # An encoder that learned from another language has no words to prefer in this one.
        language = translator.language
        fits = getattr(predictor, "language", language) == language
        vocabulary = getattr(predictor, "vocabulary", ()) if fits else ()
    return NormalisedModel(predictor, Normaliser(translator, vocabulary=vocabulary))
