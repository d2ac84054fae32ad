"""The public data sets that the benchmarks read, and downloading them."""

from isogloss.bench.datasets.catalogue import DataSet, data_sets
from isogloss.bench.datasets.fetch import Fetched, fetch_data

__all__ = ["DataSet", "Fetched", "data_sets", "fetch_data"]
