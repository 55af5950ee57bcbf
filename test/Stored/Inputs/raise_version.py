"""raise_version.py IN OUT: copies bytecode, with each dialect's version 1 turned to 2."""

import sys
from pathlib import Path

VERSIONS_SECTION = 7


def section(version):
    """Bytecode writes a small number n as 2n + 1. This section is one such number long."""
    return bytes([VERSIONS_SECTION, 2 * 1 + 1, 2 * version + 1])


stored = Path(sys.argv[1]).read_bytes()
assert section(1) in stored
Path(sys.argv[2]).write_bytes(stored.replace(section(1), section(2), 1))
