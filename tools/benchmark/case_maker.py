"""Turns recorded calls of `selvage run` into cases: a library, inputs and their results."""

import argparse
import re
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from build import SYMBOL
from case_inputs import LeftOut, draw_inputs, get_strides
from cases import Case, Operand, Store
from elements import Array, from_numbers, to_numbers
from header import Parameter, read_header
from record import Recording, parse_flags
from tolerance import get_tolerances

#: What a kernel must hold for each tool of compute-sanitizer to have work.
TOOLS = {
    "memcheck": rb"\.entry",
    "racecheck": rb"\.shared +\.align",
    "synccheck": rb"\bbar(rier)?\.|shfl\.",
}
#: For each target of a bundle, the one of `selvage run` that gives its results.
RUN_TARGETS = {"cuda": "emulator", "cpu": "cpu"}


@dataclass(frozen=True)
class Library:
    contents: bytes
    key: str
    parameters: list[Parameter]


def get_error(output: str) -> str:
    found = re.search(r"error: (.*)", output)
    return found[1] if found else output.strip()


class CaseMaker:
    """Makes the cases of one test, in a folder of its own."""

    def __init__(self, store: Store, folder: Path, target: str, arch: str) -> None:
        self._store, self._folder, self._target, self._arch = store, folder, target, arch
        self._libraries: dict[tuple[bytes | str, ...], Library] = {}

    def make(self, name: str, call: Recording) -> Case | None:
        """None for a call on the other processor, and for one that tests the compiler."""
        flags, others = parse_flags(call.arguments)
        is_ours = (flags.target or "emulator") == RUN_TARGETS[self._target]
        if not is_ours or call.status > 1 or flags.file not in call.copies:
            return None
        source = self._get_source_flags(flags, call.copies) + others
        library = self._compile(source, required=call.status == 0)
        # Only a precondition has its message in the library.
        refusal = get_error(call.output) if call.status else None
        if not library or refusal is not None and f": {refusal}\0".encode() not in library.contents:
            return None
        if flags.skip_proof:
            raise LeftOut("it skips the proof, so it may be unsafe on purpose")
        if refusal and any(each.is_result and each.lanes > 1 for each in library.parameters):
            raise LeftOut("a refused call does not tell the lanes of its result")

        arguments = [each for each in library.parameters if not each.is_result]
        run = [*source, f"--target={RUN_TARGETS[self._target]}"]
        run += [f"--misalign={flags.misalign or 0}"]
        run += [f"--reference={flags.reference}"] if flags.reference else []
        run += ["--check"] if "matches the reference" in call.output else []
        error = ""
        for inputs in draw_inputs(arguments, flags, call.copies):
            error, outputs = self._run(run, library, inputs)
            if error == (refusal or ""):
                return self._describe(name, call, library, inputs, outputs, refusal)
        raise LeftOut(f"no inputs were found that suit it: {error or 'none is refused'}")

    def _get_source_flags(self, flags: argparse.Namespace, copies: dict[str, str]) -> list[str]:
        """The test has proved the kernel already, and the proof changes nothing in it."""
        source = [copies[flags.file], "--skip-proof"]
        source += [f"--function={flags.function}"] if flags.function else []
        source += [f"--schedule={flags.schedule}"] if flags.schedule else []
        if flags.schedule_file in copies:
            source += ["--schedule-file", copies[flags.schedule_file]]
        if self._target == "cuda":
            # Code for an older GPU runs too, as PTX that the driver compiles.
            archs = [flags.arch or self._arch, self._arch]
            source += ["--arch=" + min(archs, key=lambda arch: int(re.sub(r"\D", "", arch) or 0))]
        return source

    def _compile(self, source: list[str], required: bool) -> Library | None:
        copies = [word for word in source if Path(word).is_relative_to(self._folder)]
        key = tuple(Path(word).read_bytes() if word in copies else word for word in source)
        if key not in self._libraries:
            path = self._folder / "library.so"
            command = ["selvage", "compile", *source, f"--target={self._target}", "--emit=shared"]
            done = subprocess.run(
                [*command, f"--symbol={SYMBOL}", "-o", path], capture_output=True, text=True
            )
            if done.returncode and required:
                raise LeftOut(f"it makes no library: {get_error(done.stderr)}")
            if done.returncode:
                return None
            contents = path.read_bytes()
            parameters = read_header(path.with_suffix(".h"))
            self._libraries[key] = Library(contents, self._store.add(contents), parameters)
        return self._libraries[key]

    def _run(
        self, flags: list[str], library: Library, inputs: list[Array]
    ) -> tuple[str, dict[int, Array]]:
        """An error, or else the values of each parameter that is written, by its position."""
        parameters = library.parameters
        command = ["selvage", "run", *flags]
        for number, values in enumerate(inputs):
            path = self._folder / f"in{number}.npy"
            np.save(path, to_numbers(values, parameters[number].element))
            command.append(f"--input={path}")
        written = [number for number, each in enumerate(parameters) if each.is_written]
        written.sort(key=lambda number: not parameters[number].is_result)
        paths = {number: self._folder / f"out{number}.npy" for number in written}
        command += [f"--output={path}" for path in paths.values()]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            return get_error(done.stderr) or f"status {done.returncode}", {}
        if "left open" in done.stdout:
            raise LeftOut("the function leaves some of its values open")
        return "", {n: from_numbers(np.load(p), parameters[n].element) for n, p in paths.items()}

    def _describe(
        self,
        name: str,
        call: Recording,
        library: Library,
        inputs: list[Array],
        outputs: dict[int, Array],
        refusal: str | None,
    ) -> Case:
        misalign = int(parse_flags(call.arguments)[0].misalign or 0)
        operands = []
        for number, each in enumerate(library.parameters):
            given = None if each.is_result else inputs[number]
            expected = outputs.get(number) if each.is_written else given
            known = expected if given is None else given
            shape = None if known is None or each.sizes is None else known.shape
            operands.append(
                Operand(
                    element=each.element,
                    shape=None if shape is None else list(shape),
                    strides=None if shape is None else get_strides(each, shape, misalign),
                    given=None if given is None else self._store.add(given.tobytes()),
                    expected=None if expected is None else self._store.add(expected.tobytes()),
                )
            )
        written = [each.element for each in library.parameters if each.is_written]
        tools = [tool for tool, sign in TOOLS.items() if re.search(sign, library.contents)]
        return Case(
            name=name,
            flags=shlex.join(re.sub(r"/.*/", "", word) for word in call.arguments),
            library=library.key,
            arguments=operands[: len(inputs)],
            results=operands[len(inputs) :],
            misalign=misalign,
            tolerances=get_tolerances(library.contents, self._target, written),
            refusal=refusal,
            tools=tools if self._target == "cuda" else ["memcheck"],
        )
