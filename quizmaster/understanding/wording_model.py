"""The wording model, all-MiniLM-L6-v2 on CTranslate2: tuned to tell what players mean.

The downloaded weights are only read. They are merged with the change and converted once,
 and the result is kept in the home.
"""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer
from tokenizers.models import WordPiece
from tokenizers.pre_tokenizers import BertPreTokenizer

from quizmaster.files import drafting, make_private_folder
from quizmaster.models import models_home
from quizmaster.tuned import convert

_MOST_PIECES = 48  # the conversion keeps places for two more
_STAMP = "stamp.txt"
HEAD = "head"


class Pieces:
    def __init__(self, vocabulary: Path) -> None:
        tokenizer = Tokenizer(WordPiece(vocabulary))
        tokenizer.pre_tokenizer = BertPreTokenizer()
        self._tokenizer = tokenizer.compile()
        self._first, self._last = (
            self._tokenizer.token_to_id(it) or 0 for it in ("[CLS]", "[SEP]")
        )

    def __call__(self, words: Sequence[str]) -> list[int]:
        ids = self._tokenizer.encode(" ".join(words)).ids
        return [self._first, *ids[:_MOST_PIECES], self._last]


class WordingModel:
    def __init__(
        self, weights: Path, vocabulary: Path, change: Path, precision: str = "int8"
    ) -> None:
        """In float32 it is exact, but takes 70 MB more and twice the time.

        Raises OSError, RuntimeError or ValueError if the files are unfit.
        """
        with _converted((weights, vocabulary, change), precision) as folder:
            self._network = ctranslate2.Encoder(str(folder), intra_threads=1)
        self._pieces = Pieces(vocabulary)
        with safe_open(change, "np") as file:
            self._labels = file.metadata()["labels"].split()
            self._head = file.get_tensor(HEAD).astype(np.float32)

    def chances(self, sentences: Sequence[Sequence[str]]) -> list[dict[str, float]]:
        scores = self.vectors(sentences) @ self._head.T
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return [dict(zip(self._labels, (row / row.sum()).tolist(), strict=True)) for row in odds]

    def vectors(self, sentences: Sequence[Sequence[str]]) -> NDArray[np.float32]:
        """A row of unit length for each. The words are in lower case, with no accents."""
        ids = [self._pieces(words) for words in sentences]
        padded = np.array(self._network.forward_batch(ids).last_hidden_state)
        means = np.array([padded[n, : len(each)].mean(axis=0) for n, each in enumerate(ids)])
        return np.asarray(means / np.linalg.norm(means, axis=1, keepdims=True), np.float32)


@contextmanager
def _converted(sources: tuple[Path, Path, Path], precision: str) -> Iterator[Path]:
    """A folder for CTranslate2. Loading from memory instead would hold on to 23 MB more."""
    kept = models_home() / f"{sources[0].stem}.{precision}"
    if _is_stamped(kept, *sources):
        yield kept
        return
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        fresh = Path(name)
        convert("wording", fresh, *sources, precision)
        (fresh / _STAMP).write_bytes(_stamp(fresh, *sources))
        with suppress(OSError):  # then it is converted again next time
            make_private_folder(models_home())
            kept.mkdir(exist_ok=True)
            for path in fresh.iterdir():
                with path.open("rb") as source, drafting(kept / path.name) as copy:
                    shutil.copyfileobj(source, copy)
        yield fresh


def _is_stamped(folder: Path, *sources: Path) -> bool:
    with suppress(OSError):
        return (folder / _STAMP).read_bytes() == _stamp(folder, *sources)
    return False


def _stamp(folder: Path, *sources: Path) -> bytes:
    """It differs if the conversion is damaged, or was made from other files or in another way."""
    facts: list[object] = [ctranslate2.__version__, _MOST_PIECES]
    facts += [(path.stat().st_size, path.stat().st_mtime_ns) for path in sources]
    for name in ("config.json", "model.bin", "vocabulary.json"):
        with (folder / name).open("rb") as file:
            facts.append(hashlib.file_digest(file, "sha256").hexdigest())
    return repr(facts).encode()
