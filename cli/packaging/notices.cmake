# Installs into the folder the notices of the LIBRARIES that a package has linked in, and of the header
# libraries that every package has. The notices are Debian's own, so they match the versions that were linked.
# Other arguments go to `install`.
function(satchel_install_notices folder)
    cmake_parse_arguments(PARSE_ARGV 1 the "" "" LIBRARIES)
    install(FILES ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/copyright DESTINATION ${folder} ${the_UNPARSED_ARGUMENTS})
    foreach(package IN ITEMS libfast-float-dev libfmt-dev libxxhash0 nlohmann-json3-dev ${the_LIBRARIES})
        install(FILES /usr/share/doc/${package}/copyright DESTINATION ${folder}/notices RENAME ${package}
                OPTIONAL ${the_UNPARSED_ARGUMENTS})
    endforeach()
endfunction()

# What every build of the command line links in besides.
set(satchel_program_libraries libcli11-dev libcsv3 libminizip1 libpugixml1v5 libutf8proc-dev libyaml-cpp-dev zlib1g)
