"""Named entities, found in the normalised text and set on the user's own Doc."""

from collections.abc import Iterable, Iterator
from itertools import tee

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import filter_spans

from isogloss.pipes.normaliser import NormaliserPipe
from isogloss.runtime.errors import IsoglossError


def find_entities(docs: Iterable[Doc], nlp: Language) -> Iterator[Doc]:
    """Replace each normalised Doc's entities with those that `nlp` finds in its normalised text.

    >>> import spacy
    >>> bavarian, german = spacy.blank("de"), spacy.blank("de")
    >>> _ = bavarian.add_pipe("isogloss_normaliser", config={"dialect": "bar"})
    >>> german.add_pipe("entity_ruler").add_patterns([{"label": "TIME", "pattern": "keine Zeit"}])
    >>> [doc] = find_entities(bavarian.pipe(["I hob koa Zeit"]), german)
    >>> [(entity.text, entity.label_) for entity in doc.ents]
    [('koa Zeit', 'TIME')]
    """
    own, others = tee(docs)
    normalisers = [name for name, pipe in nlp.pipeline if isinstance(pipe, NormaliserPipe)]
    for doc, standard in zip(own, nlp.pipe(map(_text, others), disable=normalisers), strict=True):
        places = doc._.normalised.source_spans([(e.start_char, e.end_char) for e in standard.ents])
        spans = [
            doc.char_span(place[0], place[1], entity.label_, entity.kb_id_, alignment_mode="expand")
            for entity, place in zip(standard.ents, places, strict=True)
            if place
        ]
        # Two entities may have grown into the same token.
        doc.set_ents(filter_spans(span for span in spans if span))
        yield doc


def _text(doc: Doc) -> str:
    text: str | None = doc._.normalised_text if Doc.has_extension("normalised_text") else None
    if text is None:
        raise IsoglossError(
            "This Doc has not been normalised.",
            'Make it with a pipeline that has the component "isogloss_normaliser".',
        )
    return text
