import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.llm import Answer, Stop
from isogloss.retrieval.examples import Example
from isogloss.runtime.errors import IsoglossError
from isogloss.translate.rag import LlmTranslator
from isogloss.translate.results import Alternative, Choice, Translation

SOURCE, TARGET = "Ich habe keine Zeit.", "I hob koa Zeit."


class Scripted:
    def __init__(self, *answers):
        self.answers = [Answer(own) if isinstance(own, str) else own for own in answers]

    def complete(self, prompts):
        assert len(prompts) == len(self.answers)
        return self.answers


class Fixed:
    def __init__(self, *examples):
        self.examples = examples

    def retrieve(self, queries, n):
        return [list(self.examples[:n]) for _ in queries]


class Local:
    def translate_many(self, texts):
        alternatives = (Alternative("hob", 0.6), Alternative("han", 0.35), Alternative("hä", 0.05))
        choices = (
            Choice("keine", "koane", 9, 14, "spelling"),
            Choice("habe", "hob", 4, 8, "dictionary", alternatives),
            Choice("Zeit", "Zeit", 15, 19, "unknown"),
        )
        return [Translation(text, "Ich hob koane Zeit.", choices) for text in texts]


def translator(*answers, to_standard=False, **options):
    client = Scripted(*answers) if answers else None
    return LlmTranslator(client, language="de", dialect="bar", to_standard=to_standard, **options)


def prompt(text=SOURCE, **options):
    return translator(**options).prompts([text])[0].prompt.text


def test_pairs_point_the_way_of_the_translation():
    retriever = Fixed(Example("nicht", "ned", 1), Example("auch", "aa", 0.5))
    there = prompt(retriever=retriever, examples=1)
    back = prompt(TARGET, retriever=retriever, to_standard=True)
    assert "Standard German: nicht\nBavarian dialect: ned" in there
    assert "auch" not in there
    assert there.endswith(f"Standard German: {SOURCE}\nBavarian dialect:")
    assert "Bavarian dialect: ned\nStandard German: nicht" in back
    assert back.endswith(f"Bavarian dialect: {TARGET}\nStandard German:")


def test_transcripts_are_not_shown_as_translations():
    text = prompt(retriever=Fixed(Example("", "Des is\nschee", 1)))
    assert "translate nothing:\n- Des is schee\n" in text
    assert "Translations to follow" not in text


@pytest.mark.parametrize("draft", [True, False])
@pytest.mark.parametrize("glossary", [True, False])
def test_the_draft_and_the_glossary_switch_off_alone(draft, glossary):
    text = prompt(local=Local(), draft=draft, glossary=glossary)
    assert ("Ich hob koane Zeit." in text) == draft
    assert ("likeliest first:\n- habe = hob / han\n\n" in text) == glossary
    assert ("may be wrong:\n- keine = koane\n\n" in text) == glossary


def test_a_users_text_stays_text():
    text = prompt("Hallo {target} {0}\u2028%s $x", retriever=Fixed(Example("{text}", "}{", 1)))
    assert "German: Hallo {target} {0} %s $x\n" in text
    assert "German: {text}\nBavarian dialect: }{\n" in text


def test_the_limit_drops_the_weakest_examples(caplog):
    giant, *examples = [Example("x" * size, "y", 1) for size in (5000, 101, 102, 103)]
    max_prompt = len(prompt(retriever=Fixed(*examples))) - 1
    [request] = translator(retriever=Fixed(giant, *examples), max_prompt=max_prompt).prompts(
        [SOURCE]
    )
    assert (request.examples, request.dropped) == (tuple(examples[:2]), 2)
    assert "1 of 1 prompts lost examples" in caplog.text


@given(st.integers(300, 900))
def test_no_prompt_exceeds_the_limit(max_prompt):
    retriever = Fixed(*[Example(SOURCE, TARGET, 1)] * 5)
    [request] = translator(retriever=retriever, local=Local(), max_prompt=max_prompt).prompts(
        [SOURCE]
    )
    assert request.size <= max_prompt
    assert bool(request.prompt) != bool(request.error)


def test_lines_stay_aligned_and_failures_get_no_substitute():
    cut = Answer("I hob", Stop.CUT_OFF, "Cut off.")
    lines = ["", "  " + SOURCE, " ", "Zwei", "12:30", "Wort " * 900, "Drei"]
    results = translator(TARGET, cut, '""', local=Local()).translate_many(lines)
    assert [own.source for own in results] == lines
    assert [own.text for own in results] == ["", "  " + TARGET, " ", "", "12:30", "", ""]
    assert [at for at, own in enumerate(results) if own.error] == [3, 5, 6]
    assert (results[3].raw, results[3].error) == ("I hob", "Cut off.")


def test_translating_needs_a_client():
    with pytest.raises(IsoglossError, match="--llm"):
        translator().translate(SOURCE)


@pytest.mark.parametrize(
    "raw",
    [
        "<think>Hm.\nJa.</think>\n{}",
        "```text\n{}\n```",
        "„{}“",
        "**Translation:** {}",
        "- Bavarian: **{}**",
        'Sure! Here is the translation into Bavarian: "{}"',
        "Sure!\nHere it is, in Bavarian:\n\n{}\n\nNote: koa means none.",
        f"Standard German: {SOURCE}\nBavarian dialect: {{}}",
    ],
)
def test_decoration_is_removed(raw):
    result = translator(raw.format(TARGET)).translate(SOURCE)
    assert (result.text, result.warnings) == (TARGET, ())


@pytest.mark.parametrize(
    "text", ['"Komm her."', "- Milch", "Translation: gut", "Er sagt:", "Nimm ```x``` her", "Okay."]
)
def test_what_the_source_has_is_no_decoration(text):
    assert translator(text).translate(text).text == text


def test_further_lines_are_joined_or_reported():
    assert translator("Kimm.\nGeh weida.").translate("Komm. Geh weiter.").text == "Kimm. Geh weida."
    result = translator(f"{TARGET}\nI han koa Zeit.").translate(SOURCE)
    assert result.text == TARGET
    assert "left out" in result.warnings[0]


@given(st.text('aA."*:`- \n\r\x0c\x85\u2028', max_size=30))
def test_any_answer_is_one_line_or_an_error(raw):
    result = translator(raw).translate(SOURCE)
    assert result.text.splitlines() == ([] if result.error else [result.text])


def test_lost_pieces_and_another_script_are_flagged():
    source = "Frag Deutsche Bahn, {name}, um 5 auf https://example.org/a."
    whole, lossy, foreign = translator(
        source.replace("Frag", "Frog"),
        "Frog Deitsche Bahn, {Nam}, um 55 auf https://example.org/a.",
        "সময় নাই",
        keep=["deutsche bahn"],
    ).translate_many([source, source, SOURCE])
    assert "exactly as they are:\n- Deutsche Bahn\n- {name}" in whole.prompt.text
    assert whole.warnings == ()
    assert lossy.warnings == ('The translation lacks "Deutsche Bahn", "{name}", "5".',)
    assert "Bengali" in foreign.warnings[0]
