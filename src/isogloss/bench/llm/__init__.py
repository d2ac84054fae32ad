"""LLMs as judges and word translators, beside the baselines and the local model."""

from isogloss.bench.llm.evaluation import Evaluation, evaluate_llms

__all__ = ["Evaluation", "evaluate_llms"]
