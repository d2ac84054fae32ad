"""The file's format, as the steps that build it.

Step `n` takes a file from format version `n` to `n + 1`. A released step is never edited: a new
format appends one.
"""

_WORDS_AND_LABELS = (
    "CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE dialects (name TEXT PRIMARY KEY, like_builtin TEXT)",
    # A variety is a dialect's name, or the empty string for the standard.
    """CREATE TABLE corpora (
        variety TEXT PRIMARY KEY, name TEXT NOT NULL, words INTEGER NOT NULL, digest TEXT NOT NULL
    )""",
    """CREATE TABLE words (
        variety TEXT, form TEXT, count INTEGER NOT NULL, initial INTEGER NOT NULL, lemma TEXT,
        PRIMARY KEY (variety, form)
    ) WITHOUT ROWID""",
    """CREATE TABLE contexts (
        dialect TEXT, key TEXT, number INTEGER,
        before TEXT NOT NULL, word TEXT NOT NULL, after TEXT NOT NULL,
        PRIMARY KEY (dialect, key, number)
    ) WITHOUT ROWID""",
    """CREATE TABLE lemmas (
        dialect TEXT, lemma TEXT, rank INTEGER NOT NULL, count INTEGER,
        pos TEXT NOT NULL, pos_share REAL,
        PRIMARY KEY (dialect, lemma)
    ) WITHOUT ROWID""",
    """CREATE TABLE candidates (
        dialect TEXT, lemma TEXT, variant TEXT, rank INTEGER NOT NULL, distance INTEGER NOT NULL,
        PRIMARY KEY (dialect, lemma, variant)
    ) WITHOUT ROWID""",
    """CREATE TABLE imports (
        id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, dialect TEXT NOT NULL,
        name TEXT NOT NULL, rows INTEGER NOT NULL, digest TEXT NOT NULL UNIQUE, added TEXT NOT NULL
    )""",
    """CREATE TABLE labels (
        id INTEGER PRIMARY KEY, dialect TEXT NOT NULL,
        lemma TEXT NOT NULL, variant TEXT NOT NULL,
        lemma_key TEXT NOT NULL, variant_key TEXT NOT NULL,
        label TEXT NOT NULL CHECK (label IN ('yes', 'inflected', 'no')), confidence REAL,
        pos TEXT NOT NULL, meaning TEXT NOT NULL, place TEXT NOT NULL, source TEXT NOT NULL,
        judged_by TEXT NOT NULL CHECK (judged_by IN ('person', 'file', 'model')),
        judge TEXT NOT NULL,
        import_id INTEGER REFERENCES imports (id) ON DELETE CASCADE
    )""",
    "CREATE INDEX labels_by_lemma ON labels (dialect, lemma_key)",
    "CREATE INDEX labels_by_variant ON labels (dialect, variant_key)",
    "CREATE INDEX labels_by_judge ON labels (dialect, judged_by)",
    "CREATE INDEX labels_by_import ON labels (import_id)",
    """CREATE TABLE fits (
        dialect TEXT, kind TEXT, fingerprint TEXT NOT NULL, arrays BLOB NOT NULL,
        PRIMARY KEY (dialect, kind)
    )""",
)

_SENTENCES = (
    """CREATE TABLE sentence_pairs (
        id INTEGER PRIMARY KEY, dialect TEXT NOT NULL,
        standard_text TEXT NOT NULL, dialect_text TEXT NOT NULL, tuning INTEGER NOT NULL,
        import_id INTEGER REFERENCES imports (id) ON DELETE CASCADE
    )""",
    "CREATE INDEX sentence_pairs_by_dialect ON sentence_pairs (dialect)",
    "CREATE INDEX sentence_pairs_by_import ON sentence_pairs (import_id)",
    """CREATE TABLE transcripts (
        id INTEGER PRIMARY KEY, dialect TEXT NOT NULL, text TEXT NOT NULL,
        import_id INTEGER REFERENCES imports (id) ON DELETE CASCADE
    )""",
    "CREATE INDEX transcripts_by_dialect ON transcripts (dialect)",
    "CREATE INDEX transcripts_by_import ON transcripts (import_id)",
    """CREATE TABLE corpus_sentences (
        variety TEXT, number INTEGER, text TEXT NOT NULL, PRIMARY KEY (variety, number)
    ) WITHOUT ROWID""",
    "CREATE TABLE answers (key TEXT PRIMARY KEY, answer TEXT NOT NULL)",
)

_RATINGS = (
    """CREATE TABLE rating_items (
        id INTEGER PRIMARY KEY AUTOINCREMENT, rule TEXT NOT NULL,
        standard TEXT NOT NULL, perturbed TEXT NOT NULL, source TEXT NOT NULL,
        UNIQUE (rule, standard, perturbed)
    )""",
    # A score of NULL is "don't know".
    """CREATE TABLE ratings (
        item INTEGER REFERENCES rating_items (id), rater TEXT,
        score INTEGER CHECK (score BETWEEN 1 AND 5), comment TEXT NOT NULL, time TEXT NOT NULL,
        PRIMARY KEY (item, rater)
    ) WITHOUT ROWID""",
)

_REVIEW = (
    "CREATE TABLE reviewers (key TEXT PRIMARY KEY, name TEXT NOT NULL)",
    """CREATE TABLE review_actions (
        id INTEGER PRIMARY KEY, dialect TEXT NOT NULL, reviewer TEXT NOT NULL, request TEXT,
        kind TEXT NOT NULL, lemma TEXT NOT NULL, variant TEXT NOT NULL, label TEXT,
        undone INTEGER NOT NULL, target INTEGER, time TEXT NOT NULL,
        UNIQUE (dialect, reviewer, request)
    )""",
    """CREATE INDEX review_actions_standing ON review_actions (dialect, reviewer)
        WHERE undone = 0 AND kind != 'undo'""",
    """CREATE INDEX review_skips ON review_actions (dialect, reviewer, lemma, variant)
        WHERE kind = 'skip' AND undone = 0""",
    "ALTER TABLE labels ADD COLUMN action_id INTEGER",
    "ALTER TABLE labels ADD COLUMN settles INTEGER NOT NULL DEFAULT 0",
    "CREATE INDEX labels_by_action ON labels (action_id) WHERE action_id IS NOT NULL",
    """CREATE INDEX labels_as_votes ON labels
        (dialect, judge, lemma, variant, label, judged_by, settles)
        WHERE judged_by = 'person' AND settles = 0""",
    # `label`, `confidence` and `rejection`, the probability of no, are a model's suggestion.
    # `gold` counts the pair's labels from people and files.
    """CREATE TABLE review_items (
        dialect TEXT, lemma TEXT, variant TEXT, place INTEGER NOT NULL,
        label TEXT, confidence REAL NOT NULL, rejection REAL NOT NULL,
        gold INTEGER NOT NULL, overlap INTEGER NOT NULL,
        PRIMARY KEY (dialect, lemma, variant),
        FOREIGN KEY (dialect, lemma, variant) REFERENCES candidates ON DELETE CASCADE
    ) WITHOUT ROWID""",
    "CREATE INDEX review_by_place ON review_items (dialect, place) WHERE gold = 0 AND overlap = 0",
    """CREATE INDEX review_by_rejection ON review_items (dialect, rejection, place)
        WHERE gold = 0 AND overlap = 0""",
    """CREATE INDEX review_by_confidence ON review_items (dialect, confidence, place)
        WHERE gold = 0 AND overlap = 0""",
    """CREATE INDEX review_overlap ON review_items
        (dialect, place, rejection, confidence, gold, overlap) WHERE overlap = 1""",
    """CREATE TABLE review_words (
        dialect TEXT, place INTEGER, lemma TEXT NOT NULL, variant TEXT NOT NULL,
        key TEXT NOT NULL, lemmas TEXT NOT NULL,
        PRIMARY KEY (dialect, place), UNIQUE (dialect, variant)
    ) WITHOUT ROWID""",
    """CREATE TABLE review_holds (
        dialect TEXT, lemma TEXT, variant TEXT, reviewer TEXT NOT NULL, until REAL NOT NULL,
        PRIMARY KEY (dialect, lemma, variant)
    ) WITHOUT ROWID""",
    """CREATE TABLE review_state (
        dialect TEXT PRIMARY KEY, items INTEGER NOT NULL, decided INTEGER NOT NULL,
        overlap_lemmas INTEGER, overlap_seed INTEGER NOT NULL, words_listed INTEGER NOT NULL
    )""",
    """CREATE TRIGGER review_on_model_label AFTER INSERT ON labels WHEN new.judged_by = 'model'
    BEGIN
        UPDATE review_items SET label = new.label, confidence = coalesce(new.confidence, 1),
            rejection = abs((new.label != 'no') - coalesce(new.confidence, 1))
        WHERE dialect = new.dialect AND lemma = new.lemma AND variant = new.variant;
    END""",
    """CREATE TRIGGER review_on_gold_label AFTER INSERT ON labels WHEN new.judged_by != 'model'
    BEGIN
        UPDATE review_items SET gold = gold + 1
        WHERE dialect = new.dialect AND lemma = new.lemma AND variant = new.variant;
    END""",
    """CREATE TRIGGER review_on_lost_label AFTER DELETE ON labels WHEN old.judged_by != 'model'
    BEGIN
        UPDATE review_items SET gold = gold - 1
        WHERE dialect = old.dialect AND lemma = old.lemma AND variant = old.variant;
    END""",
    """CREATE TRIGGER review_on_decided AFTER UPDATE OF gold ON review_items
    WHEN (old.gold = 0) != (new.gold = 0)
    BEGIN
        UPDATE review_state SET decided = decided + new.gold - old.gold WHERE dialect = new.dialect;
    END""",
)

_TEACHING = (
    # `standard` is empty for a skipped question. `lemmas` has a tab around each folded lemma of it.
    # `undone` is the id of the request that took the answer back.
    """CREATE TABLE word_answers (
        id INTEGER PRIMARY KEY AUTOINCREMENT, dialect TEXT NOT NULL,
        before TEXT NOT NULL, word TEXT NOT NULL, after TEXT NOT NULL, standard TEXT NOT NULL,
        key TEXT NOT NULL, lemmas TEXT NOT NULL, speaker TEXT NOT NULL, request TEXT, undone TEXT,
        import_id INTEGER REFERENCES imports (id) ON DELETE CASCADE,
        UNIQUE (dialect, speaker, request)
    )""",
    "CREATE INDEX word_answers_by_word ON word_answers (dialect, key)",
    "CREATE INDEX word_answers_by_import ON word_answers (import_id)",
    "ALTER TABLE labels ADD COLUMN answer_id INTEGER",
    "CREATE INDEX labels_by_answer ON labels (answer_id) WHERE answer_id IS NOT NULL",
)

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    _WORDS_AND_LABELS,
    _SENTENCES,
    _RATINGS,
    _REVIEW,
    _TEACHING,
)
FORMAT_VERSION = len(MIGRATIONS)
#: Marks the file as ours in SQLite's header: "ISOG".
APPLICATION_ID = 0x49534F47
