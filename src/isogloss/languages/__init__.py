"""What is known of standard languages: their names, words, lemmas and taggers.

The modules here know no particular language. All that belongs to one is data in the folder that
is named by its code, either beside them or under ``languages/`` in the user's data folder.
"""

from isogloss.runtime.folders import language_file, language_folder

__all__ = ["language_file", "language_folder"]
