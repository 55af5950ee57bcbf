add_subdirectory(Dialect/Loop/IR)
