"""The back end of `torch.compile`, and kernels as ops of PyTorch."""

from selvage.programs import CompileWarning


class FallbackWarning(CompileWarning):
    """Some ops of a graph run in PyTorch."""

    def __init__(self, reasons: dict[str, str]) -> None:
        #: For each op's name, why it was not compiled.
        self.reasons = reasons
        super().__init__(reasons)

    def __str__(self) -> str:
        lines = (f"  {op}: {reason}" for op, reason in sorted(self.reasons.items()))
        return "\n".join(["Selvage leaves these ops to PyTorch:", *lines])
