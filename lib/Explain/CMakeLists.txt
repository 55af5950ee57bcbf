selvage_library(SelvageExplain
  BuildReport.cpp
  Costs.cpp
  DrawWarp.cpp
  Notes.cpp
  PrintHtml.cpp
  PrintJson.cpp
  PrintSummary.cpp
  PrintText.cpp
  Pseudocode.cpp
  SampleWarp.cpp
  SourceNames.cpp
  Wording.cpp
  LINK SelvageEmulator SelvagePipelines SelvageTarget
)
