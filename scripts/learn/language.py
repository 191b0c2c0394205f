"""Rewrites the manual of phrases, and tunes the wording model if its examples have changed."""

from hashlib import sha256
from pathlib import Path

from safetensors import safe_open

from quizmaster.language import Language, language
from quizmaster.models import WORDING
from quizmaster.understanding.classifier import change_path
from scripts.learn.examples import examples, frames
from scripts.learn.sentences import Sentences

_PASSES = 5

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "phrases.md"
_HEADING = """# Phrases

You need not learn these: [everyday wordings](playing.md#say-it-your-own-way) work too. Set phrases
are heard soonest. Words in [brackets] are optional, and a slash gives a choice. "Help" lists what
can be said just now, and "help with pause" reads a row. This page is made from
`content/languages/en.toml`.

| say | to |
|---|---|
"""


def fingerprint() -> str:
    return sha256(repr((examples(), frames())).encode()).hexdigest()[:16]


def learnt_from() -> str:
    with safe_open(change_path(), "np") as file:
        return str(file.metadata()["examples"])


def manual(source: Language) -> str:
    rows = (
        f"| {'; '.join(request.say).replace('|', '/')} | {request.does} |\n"
        for request in source.requests.values()
        if request.say
    )
    return _HEADING + "".join(rows)


def main() -> None:
    MANUAL.write_text(manual(language()), "utf-8")
    if not change_path().exists() or learnt_from() != fingerprint():
        from scripts.learn import changes, wording  # only these need torch

        labels = list(examples())
        change = wording.tune(WORDING.get(print), Sentences(seed=0).passes(), _PASSES, labels)
        changes.save(change, change_path(), labels=" ".join(labels), examples=fingerprint())


if __name__ == "__main__":
    main()
