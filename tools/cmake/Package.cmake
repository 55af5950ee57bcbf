# `cpack` in the build folder makes a Debian package.

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_NAME selvage)
set(CPACK_PACKAGE_CONTACT "The Selvage project")
set(CPACK_PACKAGE_DESCRIPTION "Compiles MLIR's linalg ops, under a schedule, to GPU kernels and host code.
Holds the commands, the libraries, their headers and a CMake package.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# dpkg-shlibdeps finds what the programs load, but not these.
set(for_linking_kernels lld-22 libc6-dev libgcc-12-dev libgomp1)
# It takes LLVM for a part of llvm-22-dev, whose link the programs go through.
set(for_programs libllvm22)
set(for_kernel_headers libdlpack-dev)
set(for_cmake_package
  libboost-context-dev libisl-dev libmlir-22-dev llvm-22-dev mlir-22-tools)
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
  ${for_linking_kernels} ${for_programs} ${for_kernel_headers} ${for_cmake_package})

include(CPack)
