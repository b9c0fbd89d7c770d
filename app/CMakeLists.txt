find_package(fmt REQUIRED)
find_package(Imath REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(CLI11 REQUIRED)
find_package(OpenCL REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET stb libpng libexif libtiff-4>=4.5 netpbm sndfile libzip)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

file(GLOB llvm_roots /usr/lib/llvm-*)
list(SORT llvm_roots COMPARE NATURAL ORDER DESCENDING)
find_path(CLANG_INCLUDE_DIR clang-c/Index.h HINTS ${llvm_roots} PATH_SUFFIXES include REQUIRED)
find_library(CLANG_LIBRARY clang HINTS ${CLANG_INCLUDE_DIR}/../lib REQUIRED)
file(GLOB clang_resources ${CLANG_INCLUDE_DIR}/../lib*/clang/*)
find_path(CLANG_HEADER_DIR opencl-c-base.h HINTS ${clang_resources} PATH_SUFFIXES include REQUIRED)

# Makes the folder NAME a library that may use only the libraries named after it.
function(add_layer name)
    add_library(${name} STATIC)
    add_folder(${name} ${name})
    target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

function(add_program program layer)
    add_executable(${program} ${layer}/main.cpp)
    target_link_libraries(${program} PRIVATE ${layer})
endfunction()

# Lets the sources of LAYER include FILE as a string literal, from NAME.inc.
function(embed_text layer file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    get_filename_component(name ${file} NAME)
    string(REGEX REPLACE "\\.(txt|in)$" "" name ${name})
    file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"text(@text@)text\"" @ONLY)
    target_include_directories(${layer} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

add_layer(base fmt::fmt Threads::Threads PkgConfig::xxhash ${CMAKE_DL_LIBS})
target_include_directories(base PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(base PUBLIC KERNELPAD_VERSION="${PROJECT_VERSION}")

add_layer(data base Imath::Imath)
target_compile_definitions(data PUBLIC IMATH_HALF_NO_LOOKUP_TABLE)
# Without contraction, fills give the same bytes on processors with and without fused multiply-add.
target_compile_options(data PRIVATE $<$<CONFIG:Release>:-O3> -ffp-contract=off -fno-math-errno -fno-trapping-math)

# A module, since loading its libraries would slow the start of every program.
add_library(kernelpad-codecs MODULE)
add_folder(kernelpad-codecs codecs)
target_link_libraries(kernelpad-codecs PRIVATE data PkgConfig::codecs)
target_link_options(kernelpad-codecs PRIVATE LINKER:--exclude-libs,ALL LINKER:--gc-sections)

add_layer(protocol data nlohmann_json::nlohmann_json)
include(protocol/wire/digest.cmake)
digest_protocol(${CMAKE_CURRENT_SOURCE_DIR})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${digested})
target_compile_definitions(protocol PRIVATE KERNELPAD_PROTOCOL_DIGEST="${digest}")

add_layer(language protocol)
embed_text(language ${PROJECT_SOURCE_DIR}/resources/builtins.txt)

add_layer(runner protocol OpenCL::OpenCL ${CMAKE_DL_LIBS})
target_compile_definitions(runner PUBLIC CL_HPP_TARGET_OPENCL_VERSION=120 CL_HPP_MINIMUM_OPENCL_VERSION=120
                                         CL_TARGET_OPENCL_VERSION=300 CL_HPP_ENABLE_EXCEPTIONS)
target_precompile_headers(runner PRIVATE <CL/opencl.hpp> <filesystem> <thread> <fmt/core.h>)
add_program(kernelpad-runner runner)
add_dependencies(kernelpad-runner kernelpad-codecs)

add_subdirectory(simulator)

add_layer(analyser language ${CLANG_LIBRARY})
target_include_directories(analyser SYSTEM PUBLIC ${CLANG_INCLUDE_DIR})
target_compile_definitions(analyser PRIVATE CLANG_HEADER_DIR="${CLANG_HEADER_DIR}")
embed_text(analyser ${PROJECT_SOURCE_DIR}/resources/vendor_builtins.h.in)
add_program(kernelpad-analyser analyser)

add_layer(setup protocol tomlplusplus::tomlplusplus)
add_layer(workers protocol)
add_layer(jobs setup workers language)
add_layer(export jobs)
file(GLOB export_texts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/export/*)
foreach(text ${export_texts})
    embed_text(export ${text})
endforeach()
add_layer(cli export CLI11::CLI11)
add_program(kernelpad cli)
