"""BERTScore F1 (Zhang et al. 2020), averaged over sentences. Needs the `neural` extra."""

import logging
from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

from isogloss.metrics.bootstrap import Measurement, percent
from isogloss.runtime.errors import IsoglossError, reason_of
from isogloss.runtime.extras import install_line
from isogloss.runtime.hugging_face import quiet_transformers
from isogloss.runtime.progress import step

logger = logging.getLogger(__name__)

_SENTENCES_AT_ONCE = 64
# For a tokenizer that states no limit, transformers gives a number that overflows its own code.
_NO_LIMIT, _USUAL_LIMIT = 10**9, 512


def measure_bertscore(
    references: Sequence[str], hypotheses: Sequence[str], model: str
) -> Measurement:
    """Each sentence's F1 under `model`, a name on Hugging Face or a folder."""
    scorer = _scorer(model)
    _warn_of_long_sentences(scorer._tokenizer, [*references, *hypotheses])
    scores = [0.0] * len(references)
    # bert-score defines an empty sentence's score as 0, but fails on one under transformers 5.
    filled = [n for n in range(len(scores)) if references[n].strip() and hypotheses[n].strip()]
    with step("Computing BERTScore", len(filled)) as advance:
        for start in range(0, len(filled), _SENTENCES_AT_ONCE):
            batch = filled[start : start + _SENTENCES_AT_ONCE]
            _, _, f1 = scorer.score([hypotheses[n] for n in batch], [references[n] for n in batch])
            for n, score in zip(batch, f1.tolist(), strict=True):
                scores[n] = score
            advance(len(batch))
    signature = f"bertscore-f1|model:{model}|layer:{scorer.num_layers}|idf:no|rescaled:no"
    return Measurement([(score, 1) for score in scores], percent, signature)


# A benchmark scores dozens of systems with one model.
@lru_cache(maxsize=1)
def _scorer(model: str) -> Any:
    try:
        bert_score, transformers = import_module("bert_score"), import_module("transformers")
    except ImportError as error:
        raise IsoglossError(
            f"BERTScore needs the neural extra ({error}).",
            f"Install it with: {install_line('neural')}",
        ) from error
    # bert-score lists the best layer of the models that its authors tried, some without owner.
    tuned = import_module("bert_score.utils").model2layers
    try:
        with step("Loading the model for BERTScore"), quiet_transformers():
            layer = tuned.get(model) or tuned.get(Path(model).name)
            layer = layer or transformers.AutoConfig.from_pretrained(model).num_hidden_layers
            scorer = bert_score.BERTScorer(model, num_layers=layer, use_fast_tokenizer=True)
    # Loading goes through several libraries, each with errors of its own.
    except Exception as error:
        raise IsoglossError(
            f'The model "{model}" cannot be loaded for BERTScore: {reason_of(error)}.',
            'Name a folder or a model on Hugging Face, such as "google-bert/'
            'bert-base-multilingual-cased". A download needs the network.',
        ) from error
    if scorer._tokenizer.model_max_length > _NO_LIMIT:
        scorer._tokenizer.model_max_length = _USUAL_LIMIT
    return scorer


def _warn_of_long_sentences(tokenizer: Any, sentences: list[str]) -> None:
    limit = tokenizer.model_max_length
    if cut := sum(len(ids) > limit for ids in tokenizer(sentences, verbose=False)["input_ids"]):
        logger.warning(
            "BERTScore reads only the first %d tokens of a sentence. Longer sentences: %d.",
            limit,
            cut,
        )
