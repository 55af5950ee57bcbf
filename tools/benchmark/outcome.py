"""How a job ended."""

from dataclasses import dataclass, field
from typing import Any

PASSED, FAILED, SKIPPED = "passed", "failed", "skipped"

Fields = dict[str, Any]


class WrongResult(Exception):
    """A failure that leaves the device fit for the next job."""


class Missing(Exception):
    """The machine lacks something that the job needs."""


@dataclass(frozen=True)
class Outcome:
    status: str
    #: Of a failure: wrong, error, crash, hang or sanitizer. Of a skip: missing or budget.
    cause: str = ""
    message: str = ""
    #: What the job measured.
    figures: Fields = field(default_factory=dict)
