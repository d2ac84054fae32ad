"""A stress test's report: its page, its plots and its folder."""
