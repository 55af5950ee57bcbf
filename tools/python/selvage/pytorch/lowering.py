"""From a graph of ATen ops to linalg, through torch-mlir.

Its passes run in their own process, since some ops make them abort. Each op's location is its
name and its position, as in `aten.sort.default:7:0`, so an error names the op that caused it.
"""

import re
import signal
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from torch.fx import Graph, Node

try:
    import torch_mlir._mlir_libs
    from torch_mlir import ir
    from torch_mlir.dialects import torch as torch_dialect
    from torch_mlir.extras.fx_importer import FxImporter, GraphNodeImporter
except ModuleNotFoundError as error:
    raise ImportError("Selvage's back end needs torch-mlir: install 'selvage[torch]'") from error

OPT = Path(torch_mlir._mlir_libs.__file__).with_name("torch-mlir-opt")
PIPELINE = (
    "builtin.module(torchdynamo-export-to-torch-backend-pipeline,"
    "torch-backend-to-linalg-on-tensors-backend-pipeline)"
)


class Refusal(Exception):
    """A graph cannot be compiled. `position` is that of the node at fault, if it is known."""

    def __init__(self, reason: str, position: int | None) -> None:
        super().__init__(reason)
        self.position = position


def read_refusal(program: str, messages: str) -> Refusal:
    error = re.search(r"^(?:(.*): )?error: (.*)", messages, re.MULTILINE)
    if not error:
        return Refusal(f"{program} crashed: {messages.strip().partition(chr(10))[0]}", None)
    place = re.fullmatch(r"(?:aten|prims)\.[\w.]+:(\d+):0", error[1] or "")
    # torch-mlir goes on to print the whole op.
    reason = re.sub(r"( that was explicitly marked illegal)?: (%|\").*", "", error[2])
    reason = "it has no such op" if "'torch.operator'" in reason else reason[:200]
    return Refusal(f"{program}: {reason}", int(place[1]) if place else None)


def import_graph(graph: Graph) -> str:
    """Gives the text of the torch dialect."""
    reached = None

    def follow(nodes: Iterable[Node]) -> Iterator[Node]:
        nonlocal reached
        for position, node in enumerate(nodes):
            reached = position
            yield node

    class Importer(GraphNodeImporter):  # type: ignore[misc]
        def import_nodes(self, nodes: Iterable[Node], **options: Any) -> None:
            super().import_nodes(follow(nodes), **options)

    for position, node in enumerate(graph.nodes):
        name = node.target if node.op == "call_function" else "graph"
        node.stack_trace = f'File "{name}", line {position},'
    context = ir.Context()
    torch_dialect.register_dialect(context)
    importer = FxImporter(context=context, graph_node_importer_cls=Importer)
    try:
        function = importer.import_stateless_graph(graph, func_name="graph")
    except Exception as error:
        reason = str(error).partition("\n")[0][:200]
        raise Refusal(f"torch-mlir cannot import it: {reason}", reached) from error
    # Dynamo guards on which sizes are 1, so no dynamic size is broadcast.
    function.attributes["torch.assume_strict_symbolic_shapes"] = ir.UnitAttr.get(context)
    return str(importer.module_op.get_asm(enable_debug_info=True, print_generic_op_form=True))


def lower_to_linalg(text: str) -> str:
    flags = ["--mlir-print-debuginfo", "--mlir-disable-threading", "--disable-symbolication"]
    done = subprocess.run(
        [OPT, f"--pass-pipeline={PIPELINE}", *flags],
        input=text,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode < 0:
        raise Refusal(f"torch-mlir crashed: {signal.strsignal(-done.returncode)}", None)
    if done.returncode:
        raise read_refusal("torch-mlir", done.stderr)
    # Some cases that it lacks it would tell only at run time.
    if lack := re.search(r'cf\.assert .*"(unimplemented.*)" loc\((#\w+)\)', done.stdout):
        place = re.search(rf'^{lack[2]} = loc\("aten.*":(\d+):0', done.stdout, re.MULTILINE)
        raise Refusal(f"torch-mlir: {lack[1]}", int(place[1]) if place else None)
    return done.stdout
