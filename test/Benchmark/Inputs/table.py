"""The ratios of the GPU's table, from times that are made up to be easy to check."""

from gpu_table import COMPILE_MODES, CUBLAS, EAGER, PADDED, SELVAGE, Measurement, tabulate
from suite import KERNELS


def measured(name, sizes, peers, microseconds):
    names = [*SELVAGE.values(), *peers]
    times = {each: time / 1e6 for each, time in zip(names, microseconds, strict=True)}
    return Measurement(KERNELS[name], sizes, times)


peers = [EAGER, *COMPILE_MODES]
measurements = [
    measured("add", (10**6,), peers, [10, 12, 6, 30, 40]),
    measured("transpose_odd", (1000, 1000), peers, [8, 5, 90, 16, 20]),
    measured("rgb_add", (1000, 1000), peers, [8, 8, 90, 80, 64]),
    measured("matmul_f16", (1000, 1000, 1000), [CUBLAS, PADDED], [20, 20, 10, 15]),
]
print(tabulate(measurements, bandwidth=1e12))

# CHECK: | add | 10.0 | 12.0 | 6.0 | 30.0 | 40.0 | 0.50× | 100% |
# CHECK: | transpose_odd | 8.0 | 5.0 | 90.0 | 16.0 | 20.0 | 2.00× | 50% |
# CHECK: | Over the best peer, least | 0.97× | 0.50× |
# CHECK: | Share of the copy, least | 80% | 50% |
# CHECK: | Share of the copy, mean | 90% | 75% |
# CHECK: | Dynamic over static, most | 1.05× | 1.20× |
# CHECK: | {{.+}} ragged | 1.4× | 4.00× |
# CHECK: | matmul_f16 | 20.0 | 20.0 | 10.0 | 15.0 | 0.50× | 100 |
