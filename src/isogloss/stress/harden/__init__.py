"""Hardening: training an assistant on changed copies of its utterances."""
