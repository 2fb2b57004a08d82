"""Importing this maps V8's library, which starts no thread, so that each fork need not link it again."""

import ctypes
from importlib.resources import files

for _file in files("py_mini_racer").iterdir():
    if _file.name.endswith(".so"):
        ctypes.CDLL(str(_file))
