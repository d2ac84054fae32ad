import sys

import pytest

from isogloss.metrics import compare_text, score_text
from isogloss.runtime.errors import IsoglossError

MODEL = "distilbert/distilbert-base-multilingual-cased"
REFERENCES = ["আমি আজ ঢাকা যাব।", "Ich habe keine Zeit.", "Das ist schön."]
HYPOTHESES = ["আঁই আজিয়া ঢাকা যাইয়ুম।", "I hob koa Zeit.", "Des is schee."]


@pytest.fixture(scope="module")
def bert_score():
    return pytest.importorskip("bert_score", reason="the neural extra is not installed")


@pytest.fixture(scope="module")
def model(bert_score):
    from huggingface_hub import try_to_load_from_cache

    if not isinstance(try_to_load_from_cache(MODEL, "model.safetensors"), str):
        pytest.skip(f"{MODEL} is not downloaded; use it once with score text --bertscore")
    return MODEL


@pytest.mark.slow
def test_it_is_the_mean_f1_of_the_sentences_at_the_tuned_layer(bert_score, model):
    _, _, f1 = bert_score.score(HYPOTHESES, REFERENCES, model_type=model, num_layers=5)
    score = score_text(REFERENCES, HYPOTHESES, bertscore=model).bertscore
    assert score.value == pytest.approx(100 * f1.mean().item(), abs=1e-3)
    assert f"model:{model}|layer:5" in score.signature


def test_an_empty_hypothesis_scores_zero(model):
    comparison = compare_text(REFERENCES, REFERENCES, ["", " ", REFERENCES[2]], bertscore=model)
    assert comparison.differences["bertscore"].value == pytest.approx(200 / 3, abs=1e-3)


def test_a_folder_with_an_unknown_model_that_states_no_length(bert_score, tmp_path, caplog):
    import transformers

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "ja"]
    (tmp_path / "vocab.txt").write_text("\n".join(words))
    config = transformers.BertConfig(
        vocab_size=len(words), hidden_size=12, num_hidden_layers=2, intermediate_size=8
    )
    transformers.BertModel(config).save_pretrained(tmp_path)
    score = score_text(["ja " * 600], ["ja " * 700], bertscore=str(tmp_path)).bertscore
    assert score.value == pytest.approx(100, abs=1e-3) and "layer:2" in score.signature
    assert "first 512 tokens" in caplog.text


def test_a_folder_without_a_model_is_named(bert_score, tmp_path):
    with pytest.raises(IsoglossError, match=f'{tmp_path.name}" cannot be loaded'):
        score_text(REFERENCES, HYPOTHESES, bertscore=str(tmp_path))


def test_the_extra_is_needed_only_when_asked_for(monkeypatch):
    monkeypatch.setitem(sys.modules, "bert_score", None)
    assert score_text(REFERENCES, HYPOTHESES).bertscore is None
    with pytest.raises(IsoglossError, match=r'pip install .*"bert-score>='):
        score_text(REFERENCES, HYPOTHESES, bertscore="any")
