"""Compiles MLIR's linalg ops, under a schedule, to a function of Python's arrays."""

from selvage.kernel import Kernel, Operand, compile
from selvage.programs import CompileError, CompileWarning

__all__ = ["CompileError", "CompileWarning", "Kernel", "Operand", "compile"]
