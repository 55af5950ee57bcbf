"""A library's signature, as the comment that opens its C header gives it."""

import re
from dataclasses import dataclass
from pathlib import Path

LINE = re.compile(r"^ \*   (arg|result)\d* +(\w+)(\[.*?\])?(?:, strides (\[.*?\]))?(.*)$", re.M)

#: None stands for a number that is dynamic.
Numbers = list[int | None]


@dataclass(frozen=True)
class Parameter:
    element: str
    #: None for a scalar.
    sizes: Numbers | None
    #: None where it is row-major.
    strides: Numbers | None
    #: 1 unless the last size is that of a vector element.
    lanes: int
    is_result: bool
    is_written: bool


def parse_numbers(text: str) -> Numbers | None:
    if not text:
        return None
    return [None if each == "?" else int(each) for each in re.findall(r"\?|-?\d+", text)]


def read_header(path: Path) -> list[Parameter]:
    """The arguments, and then the results."""
    parameters = []
    for kind, element, sizes, strides, remarks in LINE.findall(path.read_text()):
        numbers = parse_numbers(sizes)
        parameters.append(
            Parameter(
                element="i64" if element == "index" else element,
                sizes=numbers,
                strides=parse_numbers(strides),
                lanes=(numbers[-1] or 1) if numbers and "lanes" in remarks else 1,
                is_result=kind == "result",
                is_written="written" in remarks,
            )
        )
    return parameters
