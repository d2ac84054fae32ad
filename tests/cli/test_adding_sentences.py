import pytest

pytestmark = pytest.mark.slow


def test_add_pairs_and_transcripts_report_and_show_in_status(run):
    pairs = "Bangla,Sylhet\nআজ যাব,আইজ যাইমু\nআজ যাব,আইজ যাইমু\nকাল,\n"
    report = run("add", "pairs", "-", "-w", "w", "--language", "bn", "--tuning", stdin=pairs).stderr
    assert "syl: kept 1, merged 1 repeat." in report
    assert "Skipped 1 row with a side empty, from line 4." in report
    report = run("add", "transcripts", "-", "-w", "w", stdin="আও <> আও\n").stderr
    assert "removed 1 noise mark" in report and "complexity 0.50" in report
    status = run("status", "-w", "w").stdout
    assert "sentence pairs: 0, and 1 for tuning" in status and "transcripts: 1" in status
