"""Rules on model-written answers that nothing was tuned on. Don't tune on them.

python scripts/bench/fair_answers.py [RELEASE_FOLDER]
"""

import subprocess
import sys
from collections import Counter
from pathlib import Path

_HERE = Path(__file__).resolve().parent
_SETS = ("held-out.tsv", "held-out-talk.tsv")


def main(cases: Path, checkouts: list[Path]) -> None:
    wanted = [row.split("\t")[3] for row in cases.read_text("utf-8").splitlines()[1:]]
    for checkout in checkouts:
        command = [sys.executable, "-m", "quizmaster", "judge", "--file", str(cases)]
        verdicts = subprocess.check_output(command, cwd=checkout, text=True).split()
        print(f"{cases.name} in {checkout}")
        for (gets, verdict), count in sorted(Counter(zip(wanted, verdicts, strict=True)).items()):
            print(f"  {gets}, ruled {verdict}: {count} of {wanted.count(gets)}")


if __name__ == "__main__":
    for name in _SETS:
        main(_HERE / "answers" / name, [_HERE.parent.parent, *map(Path, sys.argv[1:])])
