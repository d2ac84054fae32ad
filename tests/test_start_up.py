import subprocess
import sys

PROGRAM = """
import sys, isogloss
print(isogloss.translator("bar", "de").translate("De Vawoitung").text)
print(*sorted({"wordfreq", "simplemma", "scipy.linalg", "sklearn"} & sys.modules.keys()))
"""


def test_a_second_start_loads_no_heavy_library():
    for _ in range(2):
        done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert done.stdout.splitlines() == ["Die Verwaltung", ""], done.stderr
