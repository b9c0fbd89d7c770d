cmake_minimum_required(VERSION 3.25)
project(Kernelpad VERSION 0.1.0 LANGUAGES C CXX)

option(KERNELPAD_WERROR "Treat compiler warnings as errors" OFF)
option(KERNELPAD_LINT "Configure for clang-tidy, which reads each library as one unit" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# Only app/data has hot loops, and it asks for more; elsewhere -O1 builds much sooner and runs as fast.
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")

# GCC 12 raises -Wrestrict falsely inside std::string, and takes the sources of a joined unit for headers.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-subobject-linkage>"
                    $<$<BOOL:${KERNELPAD_WERROR}>:-Werror>)
add_link_options(LINKER:--as-needed)

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
                                    CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()
find_program(MOLD mold)
if(MOLD)
    add_link_options(-fuse-ld=mold)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# So that the linter can have moc's output without building anything.
set(CMAKE_GLOBAL_AUTOGEN_TARGET ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)

# Gives TARGET the sources in and below FOLDER, but for main.cpp. Most of a file's time goes into the same headers and
# templates as its neighbours', so each folder is compiled as one unit.
function(add_folder target folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    target_sources(${target} PRIVATE ${sources})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(source ${sources})
        cmake_path(GET source PARENT_PATH parent)
        cmake_path(GET parent FILENAME unit)
        if(KERNELPAD_LINT)
            set(unit all)
        endif()
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
    endforeach()
endfunction()

add_subdirectory(app)
add_subdirectory(app/document)
add_subdirectory(ui)
add_subdirectory(resources/packaging)

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()

add_custom_target(programs DEPENDS kernelpad kernelpad-window kernelpad-runner kernelpad-analyser kernelpad-instrumenter)
