"""The commands that pip installs."""

import os
import sys
from typing import NoReturn

from selvage.programs import find_program, get_environment


def become(name: str) -> NoReturn:
    program = str(find_program(name))
    # `selvage tune` comes back to this package.
    environment = {"SELVAGE_PYTHON": sys.executable} | get_environment()
    os.execve(program, [program, *sys.argv[1:]], environment)


def main() -> NoReturn:
    become("selvage")


def run_opt() -> NoReturn:
    become("selvage-opt")


def run_lsp_server() -> NoReturn:
    become("selvage-lsp-server")


if __name__ == "__main__":
    main()
