"""Lets native code open files under a folder such as `C:\\Users\\Zoë`."""

from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path


@contextmanager
def ascii_name(folder: Path) -> Iterator[Path]:
    """A name for the folder that holds within the block, which may change the working folder.

    Vosk, PocketSphinx and eSpeak are given UTF-8, which Windows reads in its own code page
    (alphacep/vosk-api#1072). A relative path has nothing in it to misread.
    """
    if str(folder).isascii():
        yield folder
    else:
        with chdir(folder):
            yield Path()
