"""Prints a matmul with no schedule: matmul.py TYPE FORM M N K.

A size may be `?`. FORM is two letters, `n` or `t`, for how each factor is stored.
"""

import sys

element, form, m, n, k = sys.argv[1:]
total = {"f16": "f32", "bf16": "f32", "f8E4M3FN": "f32", "i8": "i32"}.get(element, element)
a = f"tensor<{k}x{m}x{element}>" if form[0] == "t" else f"tensor<{m}x{k}x{element}>"
b = f"tensor<{n}x{k}x{element}>" if form[1] == "t" else f"tensor<{k}x{n}x{element}>"
c = f"tensor<{m}x{n}x{total}>"
sizes = ", ".join(name for name, size in (("%m", m), ("%n", n)) if size == "?")
print(f"""
func.func @matmul(%a: {a}, %b: {b}) -> {c} {{
  %rows_at = arith.constant {int(form[0] == "t")} : index
  %columns_at = arith.constant {int(form[1] == "n")} : index
  %m = tensor.dim %a, %rows_at : {a}
  %n = tensor.dim %b, %columns_at : {b}
  %zero = arith.constant {"0" if total[0] == "i" else "0.0"} : {total}
  %empty = tensor.empty({sizes}) : {c}
  %zeros = linalg.fill ins(%zero : {total}) outs(%empty : {c}) -> {c}
  %c = linalg.matmul indexing_maps = [
      affine_map<(i, j, k) -> ({"k, i" if form[0] == "t" else "i, k"})>,
      affine_map<(i, j, k) -> ({"j, k" if form[1] == "t" else "k, j"})>,
      affine_map<(i, j, k) -> (i, j)>] {{sched.name = "C"}}
      ins(%a, %b : {a}, {b}) outs(%zeros : {c}) -> {c}
  return %c : {c}
}}""")
