selvage_library(SelvageExplain
  BuildReport.cpp
  DrawWarp.cpp
  Notes.cpp
  PrintHtml.cpp
  PrintJson.cpp
  PrintText.cpp
  Pseudocode.cpp
  SampleWarp.cpp
  SourceNames.cpp
  Wording.cpp
  LINK SelvageEmulator SelvagePipelines SelvageTarget
)
