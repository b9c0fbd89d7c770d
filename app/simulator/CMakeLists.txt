# Optional: without it everything but Check works.
find_path(OCLGRIND_INCLUDE_DIR oclgrind/Plugin.h)
find_library(OCLGRIND_LIBRARY oclgrind)
if(OCLGRIND_INCLUDE_DIR AND OCLGRIND_LIBRARY)
    # The plugin reads Oclgrind's LLVM objects, so it needs the headers of that very LLVM.
    execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${OCLGRIND_LIBRARY} OUTPUT_VARIABLE needs)
    string(REGEX MATCH "libLLVM(-|\\.so\\.)([0-9]+)" found "${needs}")
    set(version ${CMAKE_MATCH_2})
    find_path(OCLGRIND_LLVM_INCLUDE_DIR llvm/IR/Instruction.h PATHS /usr/lib/llvm-${version}/include NO_DEFAULT_PATH)
    find_library(OCLGRIND_LLVM_LIBRARY LLVM-${version} HINTS /usr/lib/llvm-${version}/lib)
endif()
if(NOT OCLGRIND_LLVM_INCLUDE_DIR OR NOT OCLGRIND_LLVM_LIBRARY)
    message(STATUS "Check is left out: it needs the headers of Oclgrind and of its LLVM")
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(kernelpad-simulator MODULE ${sources})
target_include_directories(kernelpad-simulator SYSTEM PRIVATE ${OCLGRIND_INCLUDE_DIR} ${OCLGRIND_LLVM_INCLUDE_DIR})
target_link_libraries(kernelpad-simulator PRIVATE protocol ${OCLGRIND_LIBRARY} ${OCLGRIND_LLVM_LIBRARY})
# Oclgrind exports no type information for its classes.
target_compile_options(kernelpad-simulator PRIVATE -fno-rtti $<$<CONFIG:Release>:-O2>)
target_link_options(kernelpad-simulator PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic)
add_dependencies(kernelpad-runner kernelpad-simulator)
