// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{object} = selvage compile %s --target cpu --emit object

// Only a header of Selvage's is replaced, whichever release wrote it.
// RUN: echo 'int mine;' > mine.h
// RUN: %exits 1 %{object} -o mine.o 2>&1 | FileCheck %s --check-prefix=MINE
// MINE: error: the header would replace 'mine.h', which Selvage did not write
// RUN: grep -x 'int mine;' mine.h && not ls mine.o
// RUN: echo '/* Written by Selvage, for the GPU.' > old.h
// RUN: %{object} -o old.o && grep negate_status old.h

// A link stays a link, whether or not its file exists, and the mode stays too.
// RUN: mkdir far && ln -s far/next link.o && ln -s real.o far/next
// RUN: %{object} -o link.o && test -L link.o && cmp far/real.o old.o
// RUN: chmod 750 far/real.o && %{object} -o link.o && stat -c %%a far/real.o | grep 750
// RUN: ln -s circle circle && %exits 1 selvage compile %s --emit loop -o circle
// RUN: ln -s far/text.mlir text && selvage-opt %s -o text && test -L text && grep negf far/text.mlir
// RUN: ln -s far/y.npy y && selvage run %s --target cpu --output y && test -L y && grep -a NUMPY far/y.npy

// Pipes and descriptors are written through, and the latter get no header.
// RUN: mkfifo pipe.o
// RUN: bash -c 'timeout 60 cmp pipe.o old.o & %{object} -o pipe.o && wait $!' && test -p pipe.o
// RUN: bash -c '%{object} -o >(cmp - old.o) && wait $!'
// RUN: bash -c 'selvage explain %s --target cpu -o >(grep negate) && wait $!'
// RUN: bash -c 'selvage-opt %s -o >(grep negf) && wait $!'
// RUN: bash -c '{ echo first; selvage compile %s --emit loop -o /dev/stdout; } > both'
// RUN: grep first both && grep negate both

// A failure leaves the old files.
// RUN: echo old > kept.o && mkdir kept.h && %exits 1 %{object} -o kept.o && grep -x old kept.o
// RUN: echo bad | %exits 1 selvage-opt -o text && grep negf text
// RUN: cp %s same.mlir && selvage-opt same.mlir -o same.mlir && grep negf same.mlir
// RUN: ls -A . far | not grep selvage-

func.func @negate(%a: tensor<4xf32>) -> tensor<4xf32> {
  %b = arith.negf %a : tensor<4xf32>
  return %b : tensor<4xf32>
}
