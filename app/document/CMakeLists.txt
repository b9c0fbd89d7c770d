find_package(Qt6 6.4 REQUIRED COMPONENTS Gui)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(document STATIC ${sources})
set_target_properties(document PROPERTIES AUTOMOC ON)
target_link_libraries(document PUBLIC jobs Qt6::Gui)
