find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)

# Programs look for their helpers beside themselves, and tests stay out of bin/.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
foreach(program kernelpad kernelpad-runner kernelpad-analyser)
    file(CREATE_LINK ../bin/${program} ${CMAKE_CURRENT_BINARY_DIR}/${program} SYMBOLIC)
endforeach()
set(CMAKE_AUTOMOC ON)
add_compile_options(-O0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC KERNELPAD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC base Qt6::Test nlohmann_json::nlohmann_json rapidcheck)
target_precompile_headers(test_support PRIVATE <QTest> <nlohmann/json.hpp> <filesystem> <future> <fmt/core.h>)

# Makes a test of each FOLDER/*_test.cpp, with the precompiled headers of SUPPORT and the libraries named after it.
function(add_suites folder support)
    file(GLOB suites CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(suite ${suites})
        get_filename_component(name ${suite} NAME_WE)
        add_executable(${name} ${suite})
        target_link_libraries(${name} PRIVATE ${support} ${ARGN})
        target_precompile_headers(${name} REUSE_FROM ${support})
        set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
        target_compile_options(${name} PRIVATE -fPIC)
        add_test(NAME ${folder}/${name} COMMAND ${name})
        set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
            "QT_QPA_PLATFORM=offscreen;XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache")
    endforeach()
endfunction()

add_suites(data test_support data)
add_suites(protocol test_support protocol)
add_suites(runner test_support runner)
add_suites(setup test_support jobs)
add_suites(jobs test_support jobs)
add_suites(cli test_support)
set_source_files_properties(cli/install_test.cpp PROPERTIES COMPILE_DEFINITIONS
                            KERNELPAD_BUILD_DIR="${PROJECT_BINARY_DIR}" SKIP_PRECOMPILE_HEADERS ON)

add_library(export_support STATIC export/support/exporting.cpp)
target_link_libraries(export_support PUBLIC test_support)
add_suites(export test_support export_support setup)

add_library(window_support STATIC ui/support/user.cpp)
target_link_libraries(window_support PUBLIC test_support ui)
target_precompile_headers(window_support PRIVATE <QTest> <QtWidgets> <Qsci/qsciscintilla.h> <nlohmann/json.hpp>
                                                 <filesystem> <future> <fmt/core.h>)
add_suites(ui window_support)

# Benchmarks are built with the tests, so that they keep compiling, but only ./dev bench runs them.
add_executable(plain_loop bench/plain_loop.cpp)
target_link_libraries(plain_loop PRIVATE runner)
target_compile_options(plain_loop PRIVATE -O2)
add_executable(memory_loop bench/memory_loop.cpp)
target_link_libraries(memory_loop PRIVATE data)
add_executable(window_loop bench/window_loop.cpp)
target_link_libraries(window_loop PRIVATE window_support)

# So are the fuzzers, which only fuzz/run links and runs.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(fuzzers OBJECT ${fuzzers})
target_link_libraries(fuzzers PRIVATE runner test_support)
