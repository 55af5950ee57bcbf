add_subdirectory(selvage-opt)
add_subdirectory(selvage)
