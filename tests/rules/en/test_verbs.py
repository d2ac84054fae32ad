"""How the English rules for verbs combine."""

import pytest

from isogloss.rules import Perturber
from isogloss.rules.markup import unmarked


@pytest.mark.parametrize(
    ("rules", "standard", "dialect"),
    [
        (["future_gon", "zero_auxiliary_progressive"], "We are going to wait.", "We gon wait."),
        (["future_gon", "aint_for_be"], "She isn't going to wait.", "She ain't gon wait."),
        (["quasi_modal_finna", "zero_copula_adjective"], "We are about to go.", "We finna go."),
        (["stative_progressive"], "I don't want tea.", "I am not wanting tea."),
        (["stative_progressive", "aint_for_be"], "I don't want tea.", "I ain't wanting tea."),
        (["stative_progressive", "aint_for_be"], "We do not want tea.", "We ain't wanting tea."),
        (["be_perfect", "aint_for_be"], "They haven't arrived.", "They ain't arrived."),
        (["stative_progressive", "aint_for_be"], "I don't drink tea.", "I don't drink tea."),
        (["stay_copula", "habitual_be"], "She is always busy.", "She always be busy."),
    ],
)
def test_rules_for_one_verb_combine(rules: list[str], standard: str, dialect: str) -> None:
    [result] = Perturber("en", rules).perturb([unmarked(standard)])
    assert result.utterance.text == dialect
