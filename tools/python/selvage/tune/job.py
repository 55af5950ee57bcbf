"""The arguments of `selvage trials`, with the files that they name."""

import hashlib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Job:
    source: Path
    #: Each flag, with its text or its file.
    flags: list[tuple[str, str | Path]]

    @property
    def files(self) -> list[Path]:
        return [self.source, *(value for _, value in self.flags if isinstance(value, Path))]

    @property
    def arguments(self) -> list[str]:
        return [*(f"--{name}={value}" for name, value in self.flags), "--", str(self.source)]

    def compute_digest(self) -> str:
        """Changes with a flag or a file's contents, and not with a file's name."""
        digest = hashlib.sha256()
        for name, value in [("source", self.source), *self.flags]:
            if isinstance(value, Path):
                with value.open("rb") as file:
                    value = hashlib.file_digest(file, "sha256").hexdigest()
            digest.update(ascii((name, value)).encode())
        return digest.hexdigest()

    def unpack(self, contents: dict[Path, bytes], folder: Path) -> "Job":
        """The same job on another machine, with copies of its files in `folder`."""
        copies = {}
        for number, (path, data) in enumerate(contents.items()):
            copies[path] = folder / str(number) / path.name
            copies[path].parent.mkdir()
            copies[path].write_bytes(data)
        flags = [(name, copies[v] if isinstance(v, Path) else v) for name, v in self.flags]
        return Job(copies[self.source], flags)
