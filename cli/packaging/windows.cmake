# satchel.exe, which needs no other file.

add_executable(satchel-program main.cpp)
set_target_properties(satchel-program PROPERTIES OUTPUT_NAME satchel)
target_link_libraries(satchel-program PRIVATE satchel-cli ws2_32)

install(TARGETS satchel-program)
satchel_install_manual(docs)
satchel_install_notices(. LIBRARIES ${satchel_program_libraries} gcc-mingw-w64-base mingw-w64-common)
install(FILES /usr/share/common-licenses/LGPL-2.1 DESTINATION notices)
