add_subdirectory(Dialect/Loop/IR)
add_subdirectory(Dialect/Loop/Transforms)
add_subdirectory(Conversion)
add_subdirectory(Conversion/LinalgToLoop)
