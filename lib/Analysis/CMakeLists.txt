find_path(ISL_INCLUDE_DIR isl/set.h REQUIRED)
find_library(ISL_LIBRARY isl REQUIRED)

selvage_library(SelvageAnalysis
  Access.cpp
  Accumulator.cpp
  AsyncCopy.cpp
  Combiner.cpp
  Coverage.cpp
  Contraction.cpp
  Dependence.cpp
  Facts/Congruence.cpp
  Facts/Definitions.cpp
  Facts/Digits.cpp
  Facts/Elimination.cpp
  Facts/Facts.cpp
  Facts/FactsCache.cpp
  Facts/Isl.cpp
  Facts/Products.cpp
  Facts/Prover.cpp
  Facts/Questions.cpp
  Facts/Ranges.cpp
  Facts/Simplify.cpp
  Placement.cpp
  Reduction.cpp
  Region.cpp
  Selection.cpp
  SelectionMerge.cpp
  LINK
  SelvageLoopDialect
)
target_include_directories(SelvageAnalysis SYSTEM PRIVATE ${ISL_INCLUDE_DIR})
# An option, so that it precedes libLLVM, which may export another version of isl.
target_link_options(SelvageAnalysis INTERFACE ${ISL_LIBRARY})
