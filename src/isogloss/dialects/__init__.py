"""All that is known of one dialect, from the user's data and from a built-in model."""

from isogloss.dialects.builtin import builtin_fingerprint, builtin_names
from isogloss.dialects.dialect import Dialect
from isogloss.dialects.evidence import Evidence, learn_dialect

__all__ = ["Dialect", "Evidence", "builtin_fingerprint", "builtin_names", "learn_dialect"]
