find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg)
get_target_property(qt_includes Qt6::Core INTERFACE_INCLUDE_DIRECTORIES)
find_path(QSCINTILLA_INCLUDE_DIR Qsci/qsciscintilla.h HINTS ${qt_includes} REQUIRED)
find_library(QSCINTILLA_LIBRARY qscintilla2_qt6 REQUIRED)

add_library(ui STATIC)
add_folder(ui ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(ui PROPERTIES AUTOMOC ON)
target_include_directories(ui PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(ui SYSTEM PUBLIC ${QSCINTILLA_INCLUDE_DIR})
target_link_libraries(ui PUBLIC document export Qt6::Widgets Qt6::Svg ${QSCINTILLA_LIBRARY})
target_precompile_headers(ui PRIVATE <QtWidgets> <Qsci/qsciscintilla.h> <filesystem> <future> <fmt/core.h>)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ../resources/icons/* ../resources/themes/* ../resources/manual/* ../kernels/*)
list(TRANSFORM resources PREPEND ${PROJECT_SOURCE_DIR}/)
qt_add_resources(ui resources PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${resources})

add_executable(kernelpad-window main.cpp)
target_link_libraries(kernelpad-window PRIVATE ui)
