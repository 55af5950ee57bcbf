add_subdirectory(selvage-opt)
