"""Translating dialect to the standard in front of another system, with offsets back to the text."""
