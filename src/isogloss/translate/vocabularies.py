"""A dialect's vocabularies. Those of large corpora are slow to blend, so a workspace keeps them."""

from dataclasses import replace

from isogloss.dialects.evidence import Evidence, Vocabularies, vocabularies_of
from isogloss.languages.standard import vocabulary_version
from isogloss.languages.vocabulary import Vocabulary
from isogloss.runtime.workers.memory import return_freed_memory
from isogloss.store.fits import digest
from isogloss.store.pending_corpora import Pending
from isogloss.store.varieties import STANDARD

#: Raise this when blending changes.
_RECIPE = 1
#: Corpora with fewer forms are blended in a second or two, which is not worth the room.
_MANY_FORMS = 200_000
_SIDES = ("standard", "own")


def vocabularies(corpora: Pending, language: str, name: str, evidence: Evidence) -> Vocabularies:
    """Of the workspace's corpora, and of the sentences in `evidence`."""
    own = STANDARD, name
    fingerprint = digest(
        *(_RECIPE, vocabulary_version()),
        [corpus and corpus.digest for corpus in map(corpora.corpus, own)],
        *(evidence.sentence_pairs, evidence.transcripts),
    )
    large = corpora.has_forms(own, _MANY_FORMS)
    if large and (arrays := corpora.load_fit(name, "vocabularies", fingerprint)):
        return Vocabularies(*(Vocabulary.from_arrays(arrays, side) for side in _SIDES))
    blended = vocabularies_of(
        language,
        replace(
            evidence,
            standard_counts=corpora.counts(STANDARD),
            dialect_counts=corpora.counts(name),
        ),
    )
    if large:
        return_freed_memory()
        arrays = blended.standard.to_arrays(_SIDES[0]) | blended.own.to_arrays(_SIDES[1])
        corpora.save_fit(name, "vocabularies", fingerprint, arrays, compress=False)
        del arrays
        return_freed_memory()
    return blended
