add_subdirectory(selvage-opt)
add_subdirectory(selvage)
add_subdirectory(selvage-lsp-server)
add_subdirectory(selvage-plugin)
