"""Importing this maps V8's library, which starts no thread, so that each fork need not link it again."""

import ctypes
from importlib.resources import files

from ldk import v8

for _file in files(v8.LIBRARY).iterdir():
    if _file.name.endswith(".so"):
        ctypes.CDLL(str(_file))
