import sys

from pyttsx3 import engine

engine._engines_by_sys_platform[sys.platform] = ("nsss",)
