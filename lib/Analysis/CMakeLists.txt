find_path(ISL_INCLUDE_DIR isl/set.h REQUIRED)
find_library(ISL_LIBRARY isl REQUIRED)

selvage_library(SelvageAnalysis
  Index/Abstraction.cpp
  Index/Clamp.cpp
  Index/Congruence.cpp
  Index/Definitions.cpp
  Index/Digits.cpp
  Index/Elimination.cpp
  Index/Facts.cpp
  Index/FactsCache.cpp
  Index/IndexWidth.cpp
  Index/Isl.cpp
  Index/Products.cpp
  Index/Prover.cpp
  Index/Queries.cpp
  Index/Ranges.cpp
  Index/Simplify.cpp
  Index/Thorough.cpp
  Memory/Access.cpp
  Memory/Coverage.cpp
  Memory/Dependence.cpp
  Memory/InPlace.cpp
  Memory/Region.cpp
  Memory/Scatter.cpp
  Memory/TensorCopy.cpp
  Reduction/Accumulator.cpp
  Reduction/Combiner.cpp
  Reduction/Contraction.cpp
  Reduction/Reduction.cpp
  Reduction/Segment.cpp
  Reduction/SegmentReduction.cpp
  Reduction/Selection.cpp
  Reduction/SelectionMerge.cpp
  Reduction/Updates.cpp
  Rolling/Attention.cpp
  Rolling/Chain.cpp
  Rolling/Correction.cpp
  Rolling/Inversion.cpp
  Rolling/Mask.cpp
  Rolling/Node.cpp
  Rolling/ReadSegments.cpp
  Rolling/ReadValues.cpp
  Scan/Neighbours.cpp
  Scan/Recurrence.cpp
  Scan/Scan.cpp
  Sort.cpp
  Threads/Placement.cpp
  LINK
  SelvageLoopDialect
)
target_include_directories(SelvageAnalysis SYSTEM PRIVATE ${ISL_INCLUDE_DIR})
# An option, so that it precedes libLLVM, which may export another version of isl.
target_link_options(SelvageAnalysis INTERFACE ${ISL_LIBRARY})
