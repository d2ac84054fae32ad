"""Speakers rate what the grammar rules write, after Artemova, Blaschke and Plank (2024)."""

from isogloss.stress.ratings.rule_filter import Screening, screen
from isogloss.stress.ratings.study import Ratings, Sampled, Turn
from isogloss.stress.ratings.summary import RatingSummary

__all__ = ["RatingSummary", "Ratings", "Sampled", "Screening", "Turn", "screen"]
