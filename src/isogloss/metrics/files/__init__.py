"""Scoring a file of predictions against a file of right answers."""

from isogloss.metrics.files.answers import score_label_files, score_word_files
from isogloss.metrics.files.sentences import compare_text_files, score_text_files
from isogloss.metrics.files.slots import score_slot_files

__all__ = [
    "compare_text_files",
    "score_label_files",
    "score_slot_files",
    "score_text_files",
    "score_word_files",
]
