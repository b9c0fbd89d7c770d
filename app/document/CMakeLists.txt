find_package(Qt6 6.4 REQUIRED COMPONENTS Gui)

add_library(document STATIC)
add_folder(document ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(document PROPERTIES AUTOMOC ON)
target_link_libraries(document PUBLIC jobs Qt6::Gui)
