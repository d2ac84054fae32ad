"""What an answer says to the dictionary."""

from isogloss.dialects.answers import Answer
from isogloss.formats.labels import Label, WordPair
from isogloss.languages.standard import general_vocabulary
from isogloss.store import Database, word_answers
from isogloss.text import fold, is_capitalised


def save_answer(
    database: Database,
    language: str,
    dialect: str,
    answer: Answer,
    judge: tuple[str, str],
    *,
    request: str | None = None,
    import_id: int | None = None,
) -> None:
    """Store an answer with its entry. `judge` is "person" or "file", and the name of that one.

    An inflected form stands under its lemma. A word that is its own answer gives no entry, but like
    any answer it retires what a model has made of the word.
    """
    vocabulary, key = general_vocabulary(language), fold(answer.standard)
    lemmas, entries = vocabulary.spelt_lemmas(answer.standard), []
    if key and key != fold(answer.word):
        lemma, label = answer.standard, Label.YES
        if len(lemmas) == 1 and fold(lemmas[0]) != key:
            lemma, label = lemmas[0], Label.INFLECTED
        # A capital that only opens the sentence belongs to neither word.
        variant = answer.word
        if not any(map(str.isalpha, answer.before)) and not is_capitalised(answer.standard):
            variant = variant[:1].lower() + variant[1:]
        entries = [WordPair(lemma, variant, label, judged_by=judge[0], judge=judge[1])]
    word_answers.save(
        *(database, dialect, answer, [key, *sorted(vocabulary.lemmas_of(key))], entries),
        speaker=judge[1] if import_id is None else "",
        request=request,
        import_id=import_id,
    )


def as_inside_a_sentence(answer: Answer, language: str) -> Answer:
    """Without a capital that the standard has only for opening its sentence, or from a keyboard."""
    first, space, rest = answer.standard.partition(" ")
    is_plain = not is_capitalised(answer.word) or not any(map(str.isalpha, answer.before))
    spellings = general_vocabulary(language).spellings_of(fold(first))
    if is_plain and first.istitle() and first.lower() in spellings:
        is_opener = is_capitalised(answer.word)
        if is_opener or first not in spellings:
            return answer._replace(standard=first.lower() + space + rest)
    return answer
