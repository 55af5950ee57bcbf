// A write that fails is a plain error.

// RUN: rm -rf %t && mkdir -p %t/tmp && cd %t
// DEFINE: %{says} = 2>&1 | FileCheck %s --implicit-check-not=LLVM --implicit-check-not=bug --check-prefix
// DEFINE: %{full} = %exits 1 sh -c '"$@" > /dev/full' --
// RUN: %{full} selvage compile %s --emit loop %{says}=STDOUT
// RUN: %{full} selvage run %s --target cpu %{says}=STDOUT
// RUN: %{full} selvage --version %{says}=STDOUT
// RUN: %{full} selvage-opt %s %{says}=STDOUT
// STDOUT: error: cannot write the standard output: No space left on device
// RUN: %exits 1 selvage compile %s --emit loop -o /dev/full %{says}=DEVICE
// RUN: %exits 1 selvage-opt %s -o /dev/full %{says}=DEVICE
// DEVICE: error: cannot write '/dev/full': No space left on device
// RUN: %exits 1 sh -c 'selvage compile missing.mlir --emit loop 2> /dev/full'

// DEFINE: %{limit} = env TMPDIR=%t/tmp SELVAGE_CACHE_DIR=%t/cache prlimit --fsize
// RUN: echo old > kept
// RUN: %exits 1 %{limit}=100 selvage compile %s --emit ptx -o kept %{says}=FILE
// RUN: %exits 1 %{limit}=100 selvage-opt %s -o kept %{says}=FILE
// FILE: error: cannot write 'kept': File too large
// RUN: grep -x old kept

// There is no room for the input of ptxas, for its output, or for that of lld.
// RUN: selvage compile %s --emit cubin -o whole.cubin
// RUN: selvage compile %s --emit shared --target cpu -o whole.so
// DEFINE: %{less} = bash -c '%{limit}=$(($(stat -c %%s $0) - 1)) "$@"'
// RUN: %exits 1 %{limit}=100 selvage compile %s --emit cubin %{says}=TEMPORARY
// RUN: %exits 1 %{less} whole.cubin selvage compile %s --emit cubin -o /dev/null %{says}=TEMPORARY
// RUN: %exits 1 %{less} whole.so selvage compile %s --emit shared --target cpu %{says}=TEMPORARY
// TEMPORARY: error: cannot write a temporary file in '{{.*}}tmp': File too large

// A cache that cannot be written fails nothing.
// RUN: rm -r cache && %{limit}=100 selvage run %s --target cpu 2>&1 | grep matches
// RUN: find cache tmp -type f -size +0 | count 0
// RUN: ls -A | not grep selvage-

func.func @negate(%a: tensor<4xf32>) -> tensor<4xf32> {
  %b = arith.negf %a : tensor<4xf32>
  return %b : tensor<4xf32>
}
