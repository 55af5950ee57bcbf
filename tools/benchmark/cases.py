"""What a bundle holds: its list of cases and kernels, and the files that they name."""

import gzip
import hashlib
import json
import os
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

MANIFEST, STORE, SUITE = "bundle.json", "store", "suite"


@dataclass(frozen=True)
class Operand:
    element: str
    #: None for a scalar, and for a result of a call that is refused.
    shape: list[int] | None
    #: In scalars. None where it is row-major.
    strides: list[int] | None
    #: The stored values before the call. None for a result.
    given: str | None
    #: The stored values after it. None where they are undefined.
    expected: str | None


@dataclass(frozen=True)
class Case:
    """One call of a library, and what it must give."""

    #: Such as `Integration/Core/char3.mlir:2`, for that test's second `selvage run`.
    name: str
    flags: str
    library: str
    arguments: list[Operand]
    results: list[Operand]
    misalign: int
    #: For each float type of an output that may differ from what is stored, by how much.
    tolerances: dict[str, float]
    #: The message of a precondition that the call must fail.
    refusal: str | None
    #: The tools of compute-sanitizer that have something to look at.
    tools: list[str]

    @property
    def files(self) -> set[str]:
        operands = [*self.arguments, *self.results]
        return {self.library, *(key for o in operands for key in (o.given, o.expected) if key)}


@dataclass(frozen=True)
class Manifest:
    #: `cuda` or `cpu`.
    target: str
    revision: str
    cases: list[Case]
    #: For each call that is no case, why not.
    left_out: dict[str, str]
    #: The sizes of each kernel of the speed suite.
    kernels: dict[str, list[int]]

    def write(self, bundle: Path) -> None:
        (bundle / MANIFEST).write_text(json.dumps(asdict(self)))

    @staticmethod
    def read(bundle: Path) -> "Manifest":
        fields = json.loads((bundle / MANIFEST).read_text())
        for case in fields["cases"]:
            for kind in ("arguments", "results"):
                case[kind] = [Operand(**operand) for operand in case[kind]]
        return Manifest(**fields | {"cases": [Case(**case) for case in fields["cases"]]})


class Store:
    """Compressed files that are named for their contents, so that cases share them."""

    def __init__(self, bundle: Path) -> None:
        self.folder = bundle / STORE

    def add(self, contents: bytes) -> str:
        key = hashlib.sha256(contents).hexdigest()[:16] + ".gz"
        with tempfile.NamedTemporaryFile(dir=self.folder, delete=False) as file:
            file.write(gzip.compress(contents, compresslevel=6, mtime=0))
        os.chmod(file.name, 0o644)
        os.replace(file.name, self.folder / key)
        return key

    def read(self, key: str) -> bytes:
        return gzip.decompress((self.folder / key).read_bytes())

    def size(self, keys: set[str]) -> int:
        return sum((self.folder / key).stat().st_size for key in keys)
