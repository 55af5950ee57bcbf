"""Tables in Markdown, and a chart of times."""

from collections.abc import Sequence
from pathlib import Path

#: For each kernel, the seconds that each contender took.
Times = dict[str, dict[str, float]]


def row(cells: Sequence[object]) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"


def header(columns: Sequence[str]) -> str:
    return row(columns) + "\n" + "|---" * len(columns) + "|"


def write_chart(path: Path, title: str, times: Times) -> None:
    """A group of bars for each kernel, each as a share of the group's best speed."""
    from matplotlib.figure import Figure  # Nothing else needs it.

    contenders = list(dict.fromkeys(name for group in times.values() for name in group))
    figure = Figure(figsize=(8, 1.5 + 0.5 * len(times)), layout="constrained")
    axes = figure.subplots()
    thickness = 0.8 / len(contenders)
    for number, contender in enumerate(contenders):
        speeds = {
            place + number * thickness: min(group.values()) / group[contender]
            for place, group in enumerate(times.values())
            if contender in group
        }
        axes.barh(list(speeds), list(speeds.values()), thickness, align="edge", label=contender)
    axes.set_yticks([place + 0.4 for place in range(len(times))], list(times))
    axes.set(title=title, xlabel="Speed, as a share of the fastest", ylim=(len(times), -0.2))
    figure.legend(loc="outside lower center", ncols=3)
    figure.savefig(path)
