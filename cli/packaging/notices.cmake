# Installs copyright notices into the folder: those of LIBRARIES, which a package links, and those of the header
# libraries in every package. The notices are Debian's own, so they match the versions that were linked.
# Other arguments go to `install`.
function(satchel_install_notices folder)
    cmake_parse_arguments(PARSE_ARGV 1 the "" "" LIBRARIES)
    install(FILES ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/copyright DESTINATION ${folder} ${the_UNPARSED_ARGUMENTS})
    foreach(package IN ITEMS libfast-float-dev libfmt-dev libxxhash0 nlohmann-json3-dev ${the_LIBRARIES})
        install(FILES /usr/share/doc/${package}/copyright DESTINATION ${folder}/notices RENAME ${package}
                OPTIONAL ${the_UNPARSED_ARGUMENTS})
    endforeach()
endfunction()

# The further libraries that every build of the command line links.
set(satchel_program_libraries libcli11-dev libcsv3 libminizip1 libpugixml1v5 libutf8proc-dev libyaml-cpp-dev zlib1g)
