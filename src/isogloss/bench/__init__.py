"""The benchmarks of docs/reference/benchmarks.md, through the public API."""
