import pytest

import isogloss

pytestmark = pytest.mark.slow


@pytest.fixture
def select_prompt(server, write):
    pairs = write("pairs.tsv", "standard\tdialect\ntalomi\ttalomo\nkurasi\tkuraso\n")
    return lambda: isogloss.evaluate_llms(
        "translate",
        pairs=pairs,
        language="eo",
        dialect="north",
        models=["m"],
        options=isogloss.AskOptions(base_url=server.url),
        select_prompt=True,
    )


def test_failures_in_a_row_stop_the_run_across_prompts(server, select_prompt):
    server.reply = lambda text, request: None
    with pytest.raises(isogloss.IsoglossError, match="10 calls in a row failed"):
        select_prompt()


def test_a_rejected_parameter_is_learned_once_for_all_prompts(server, select_prompt, caplog):
    refusal = 400, {"error": {"message": "Unsupported parameter: seed"}}
    server.reply = lambda text, request: refusal if "seed" in request else "talomi"
    select_prompt()
    assert caplog.text.count('rejects "seed"') == 1
