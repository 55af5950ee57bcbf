selvage_executable(selvage-lsp-server selvage-lsp-server.cpp
  LINK SelvagePipelines)
