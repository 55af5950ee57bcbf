add_subdirectory(selvage-opt)
add_subdirectory(selvage EXCLUDE_FROM_ALL)
