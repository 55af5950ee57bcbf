"""A computation and its schedule, as files and flags for the compiler."""

import os
import re
import shutil
import tempfile
import weakref
from pathlib import Path

from selvage.programs import CompileError, run_selvage

TextOrPath = str | os.PathLike[str]


def is_text(given: TextOrPath) -> bool:
    return isinstance(given, str) and (not given.strip() or "{" in given or "\n" in given)


def remove_folder(folder: Path, owner: int) -> None:
    """A forked child leaves it to its parent."""
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)


class Source:
    """Holds copies in a folder of its own, so a later edit of a file changes no kernel."""

    def __init__(self, source: TextOrPath, schedule: TextOrPath | None, flags: list[str]) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="selvage-"))
        weakref.finalize(self, remove_folder, self.folder, os.getpid())
        #: Where a command may write. The copies are apart, since they keep their names.
        self.outputs = self.folder / "outputs"
        self._inputs = self.folder / "inputs"
        self.outputs.mkdir()
        self._inputs.mkdir()
        self._paths: dict[str, str] = {}
        self._file = self._add(source, "<source>")
        self._flags = list(flags)
        if isinstance(schedule, str) and not (
            is_text(schedule) or re.search(r"/|\.mlir", schedule)
        ):
            self._flags.append(f"--schedule={schedule}")
        elif schedule is not None:
            self._flags.append(f"--schedule-file={self._add(schedule, '<schedule>')}")

    def _add(self, given: TextOrPath, name: str) -> str:
        if is_text(given):
            (self._inputs / name).write_text(str(given), encoding="utf-8")
            return name
        own = Path(given).name
        name = name if own in self._paths or own == "-" else own
        shutil.copyfile(given, self._inputs / name)
        self._paths[name] = os.fspath(given)
        return name

    def try_command(self, *command: str) -> tuple[int, str, str]:
        """The status, the output, and the messages, which name the user's own files."""
        done = run_selvage([*command, *self._flags, "--", self._file], self._inputs)
        messages = re.sub(
            r"^(.+?)(?=:\d+:\d+: )",
            lambda place: self._paths.get(place[1], place[1]),
            done.stderr.rstrip(),
            flags=re.MULTILINE,
        )
        return done.returncode, done.stdout, messages

    def read_command(self, *command: str) -> str:
        status, output, messages = self.try_command(*command)
        if status:
            raise CompileError(messages)
        return output
