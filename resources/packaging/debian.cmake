set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_CONTACT "The Kernelpad project <kernelpad@example.invalid>" CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_DIRECTORY ${CMAKE_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "workbench for writing and running OpenCL kernels")

# A server's driver often comes from its vendor and not from a package, so the runner only recommends one.
set(CPACK_DEBIAN_RUNNER_PACKAGE_NAME kernelpad-runner)
set(CPACK_DEBIAN_RUNNER_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_RUNNER_DESCRIPTION "This is the part of Kernelpad that calls the OpenCL driver. It is all that a
server needs for its devices to be used from another machine.")

# What is loaded at run time is beyond dpkg-shlibdeps: Clang's OpenCL header, Qt's plugins, and a driver.
string(REGEX MATCH "clang/([0-9]+)" found "${CLANG_HEADER_DIR}")
set(CPACK_DEBIAN_WORKBENCH_PACKAGE_NAME kernelpad)
string(JOIN ", " CPACK_DEBIAN_WORKBENCH_PACKAGE_DEPENDS "kernelpad-runner (= ${PROJECT_VERSION})"
       libclang-common-${CMAKE_MATCH_1}-dev qt6-qpa-plugins libqt6svg6 "pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_WORKBENCH_PACKAGE_RECOMMENDS "bubblewrap, fonts-dejavu-core")
set(CPACK_DEBIAN_WORKBENCH_PACKAGE_SUGGESTS "oclgrind, openssh-client, opencl-clhpp-headers, ocl-icd-opencl-dev, python3-pyopencl")
set(CPACK_DEBIAN_WORKBENCH_DESCRIPTION "Kernelpad runs OpenCL kernels without host code, from a window or the command
line. It shows their buffers, finds races and bad indices, compares and tunes
devices, and exports host programs in C, C++ and Python.")

include(CPack)
