"""The dialogue paper's experiments, as one grid in three stages.

A cell of the grid is one data set, set-up, encoder and seed. The first stage perturbs the data, the
second trains and predicts, and the third scores. The stages hand each other files, so that training
can run on a GPU machine that has no parser.
"""

from isogloss.bench.nlu.grid import Grid
from isogloss.bench.nlu.stages import run

__all__ = ["Grid", "run"]
