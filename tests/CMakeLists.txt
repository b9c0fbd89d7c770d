find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)

# Programs look for their helpers beside themselves, and tests stay out of bin/.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
foreach(program kernelpad kernelpad-runner kernelpad-analyser kernelpad-instrumenter)
    file(CREATE_LINK ../bin/${program} ${CMAKE_CURRENT_BINARY_DIR}/${program} SYMBOLIC)
endforeach()
set(CMAKE_AUTOMOC ON)
add_compile_options(-O0)

add_library(test_support STATIC)
add_folder(test_support support)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC KERNELPAD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC base Qt6::Test nlohmann_json::nlohmann_json rapidcheck)

# Makes the program FOLDER_tests, with the libraries named after FOLDER, and a test of each *_test.cpp in it.
function(add_suites folder)
    add_executable(${folder}_tests support/main.cpp)
    add_folder(${folder}_tests ${folder})
    target_link_libraries(${folder}_tests PRIVATE test_support ${ARGN})
    file(GLOB_RECURSE suites CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(suite ${suites})
        get_filename_component(name ${suite} NAME_WE)
        add_test(NAME ${folder}/${name} COMMAND ${folder}_tests ${name})
        set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
            "QT_QPA_PLATFORM=offscreen;XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache")
    endforeach()
endfunction()

add_suites(data data)
add_dependencies(data_tests kernelpad-codecs)
add_suites(protocol protocol)
add_suites(runner runner)
add_suites(setup jobs)
add_suites(jobs jobs)
add_suites(cli)
target_compile_definitions(cli_tests PRIVATE KERNELPAD_BUILD_DIR="${PROJECT_BINARY_DIR}")
add_suites(export setup)
add_suites(document document)

add_library(window_support STATIC)
add_folder(window_support window_support)
target_link_libraries(window_support PUBLIC test_support ui)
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
