selvage_library(SelvageFuzz
  Case.cpp
  Disable.cpp
  Draft.cpp
  Fuzz.cpp
  Isolate.cpp
  MatrixMoves.cpp
  Messages.cpp
  Moves.cpp
  Program.cpp
  ProgramBuilder.cpp
  Report.cpp
  Scalars.cpp
  Schedule.cpp
  Shrink.cpp
  Tester.cpp
  LINK SelvageExecution SelvagePipelines
)
