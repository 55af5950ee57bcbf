"""The kernels of a cubin, as nvdisasm lists them."""

import importlib.metadata
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass, field, replace

ELF_MAGIC = b"\x7fELF"
LABEL = re.compile(r"^([.$\w]+):$")
INSTRUCTION = re.compile(r"^\s*/\*\w+\*/\s+(?:@(\S+)\s+)?([A-Z][\w.]*)(.*?)\s*;")
#: The line that follows an instruction, with the high half of its encoding.
ENCODING = re.compile(r"^\s*/\* (0x\w{16}) \*/$")
NO_SCOREBOARD = 7
DATA = re.compile(r"\.(byte|short|word)\s+(.*)")


@dataclass(frozen=True)
class Instruction:
    """`@!P0 LDG.E.128 R4, [R2.64]` has the guard `!P0`, and the modifiers `E` and `128`."""

    guard: str
    opcode: str
    modifiers: tuple[str, ...]
    operands: tuple[str, ...]
    #: The scoreboard that counts it until its result arrives, and a mask of those that it
    #: waits for before it is issued.
    scoreboard: int = NO_SCOREBOARD
    awaited: int = 0

    @property
    def label(self) -> str:
        """Where a branch or a call goes."""
        return self.operands[-1].strip("`()")


@dataclass
class Function:
    name: str
    code: list[Instruction] = field(default_factory=list)
    #: The place in `code` that each marks.
    labels: dict[str, int] = field(default_factory=dict)
    registers: int = 0
    shared_bytes: int = 0
    #: 0 where the kernel sets no bound.
    threads: int = 0
    #: Where the parameters start in constant memory, and each one's offset and size.
    parameter_base: int = 0
    parameters: list[tuple[int, int]] = field(default_factory=list)


def find_nvdisasm() -> str:
    if path := shutil.which("nvdisasm"):
        return path
    for wheel in importlib.metadata.distributions(name="nvidia-cuda-nvdisasm"):
        for file in wheel.files or []:
            if file.name == "nvdisasm":
                return str(file.locate())
    raise OSError("nvdisasm is not on the PATH: pip install nvidia-cuda-nvdisasm")


def disassemble(cubin: bytes) -> str:
    with tempfile.NamedTemporaryFile(suffix=".cubin") as file:
        file.write(cubin)
        file.flush()
        command = [find_nvdisasm(), "-ndf", "-hex", file.name]
        done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise OSError(done.stderr.strip())
    return done.stdout


def read_code(function: Function, text: str) -> None:
    for line in text.splitlines():
        if label := LABEL.match(line):
            function.labels[label[1]] = len(function.code)
        elif function.code and (encoding := ENCODING.match(line)):
            bits = int(encoding[1], 16)
            last = function.code.pop()
            function.code.append(replace(last, scoreboard=bits >> 46 & 7, awaited=bits >> 52 & 63))
        elif parts := INSTRUCTION.match(line):
            opcode, *modifiers = parts[2].split(".")
            operands = [each.strip() for each in parts[3].replace(".reuse", "").split(",")]
            function.code.append(
                Instruction(parts[1] or "", opcode, tuple(modifiers), tuple(filter(None, operands)))
            )


def read_attribute(functions: dict[str, Function], owner: str, text: str) -> None:
    """One that belongs to no kernel's section names its kernel."""
    kind = text.split()[0]
    named = re.search(r"index@\((\w+)\)", text)
    function = functions.get(named[1] if named else owner)
    if not function:
        return
    data = ",".join(values for _, values in DATA.findall(text))
    numbers = [int(each, 16) for each in re.findall(r"\b0x\w+", data)][2:]
    if kind == "REGCOUNT":
        function.registers = numbers[0]
    elif kind in ("MAX_THREADS", "REQNTID"):
        function.threads = numbers[0] * numbers[1] * numbers[2]
    elif kind == "PARAM_CBANK":
        function.parameter_base = numbers[0]
    elif kind == "KPARAM_INFO":
        size = (numbers[5] | numbers[6] << 8) >> 2
        function.parameters = sorted([*function.parameters, (numbers[2], size)])


def read_functions(contents: bytes) -> dict[str, Function]:
    """From a cubin, or from its listing."""
    is_cubin = contents.startswith(ELF_MAGIC)
    listing = disassemble(contents) if is_cubin else contents.decode(errors="replace")
    parts = re.split(r"^\s*\.section\s+([^,\s]+)", listing, flags=re.M)
    sections = list(zip(parts[1::2], parts[2::2], strict=True))
    functions = {}
    for section, text in sections:
        if section.startswith(".text."):
            name = section.removeprefix(".text.")
            functions[name] = Function(name)
            read_code(functions[name], text)
    for section, text in sections:
        if section.startswith(".nv.info"):
            for attribute in text.split("nvinfo : EIATTR_")[1:]:
                read_attribute(functions, section.removeprefix(".nv.info."), attribute)
        elif function := functions.get(section.removeprefix(".nv.shared.")):
            function.shared_bytes = sum(map(int, re.findall(r"\.zero\s+(\d+)", text)))
    return functions
