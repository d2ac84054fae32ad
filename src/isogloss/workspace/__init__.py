"""The object that users hold: a thin front for the store, the dictionary and the translators."""

from isogloss.translate.rag.options import LlmOptions
from isogloss.workspace.workspace import Workspace, open_workspace, translator

__all__ = ["LlmOptions", "Workspace", "open_workspace", "translator"]
