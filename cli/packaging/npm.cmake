# The WebAssembly modules of the npm package. The module for Node.js has the command line too, and uses the
# host's files. The module for browsers has only the C interface.

function(satchel_add_module name environment)
    set(exports ${SATCHEL_C_FUNCTIONS} malloc free ${ARGN})
    list(TRANSFORM exports PREPEND _)
    list(JOIN exports , exports)
    set_target_properties(${name} PROPERTIES SUFFIX .mjs LINKER_LANGUAGE CXX)
    target_link_options(${name} PRIVATE -sENVIRONMENT=${environment} -sEXPORTED_FUNCTIONS=${exports}
        -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB -sDYNAMIC_EXECUTION=0
        --js-library=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/node_calls.js)
    install(FILES ${PROJECT_BINARY_DIR}/${name}.mjs ${PROJECT_BINARY_DIR}/${name}.wasm DESTINATION dist)
endfunction()

set(helpers UTF8ToString,stringToNewUTF8,getValue)

add_executable(node-engine main.cpp)
target_link_libraries(node-engine PRIVATE satchel-cli)
target_link_options(node-engine PRIVATE -sNODERAWFS -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=${helpers},callMain,ENV)
satchel_add_module(node-engine node main)

add_executable(browser-engine $<TARGET_OBJECTS:satchel-bindings>)
target_link_libraries(browser-engine PRIVATE satchel)
target_link_options(browser-engine PRIVATE --no-entry -sEXPORTED_RUNTIME_METHODS=${helpers})
satchel_add_module(browser-engine web,worker)

satchel_install_manual(docs)
satchel_install_notices(. LIBRARIES ${satchel_program_libraries})
install(FILES ${EMSCRIPTEN_ROOT_PATH}/LICENSE DESTINATION notices RENAME emscripten)
install(FILES ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT DESTINATION notices RENAME musl)
install(FILES ${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT DESTINATION notices RENAME libc++)
install(FILES /usr/share/common-licenses/LGPL-2.1 DESTINATION notices)
