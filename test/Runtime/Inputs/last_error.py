"""Calls a function of each library with NULL for everything, and prints its error."""

import ctypes
import sys

name, *paths = sys.argv[1:]
for library in map(ctypes.CDLL, paths):
    assert library[name](None, None, None, None) != 0
    last_error = library[name + "_last_error"]
    last_error.restype = ctypes.c_char_p
    print("error:", last_error().decode())
