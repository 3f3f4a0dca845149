# Defines satchel-libraries for a system that has none of them, and links the target satchel to them.
# SATCHEL_LIBRARY_SOURCES has a folder for each of Debian's source packages, and `headers` for the libraries
# that are only headers.

enable_language(C)
set(from ${SATCHEL_LIBRARY_SOURCES})
file(GLOB yaml_sources ${from}/yaml-cpp/src/*.cpp)
set(zlib_sources adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c contrib/minizip/ioapi.c contrib/minizip/unzip.c)
list(TRANSFORM zlib_sources PREPEND ${from}/zlib/)

add_library(satchel-libraries STATIC ${yaml_sources} ${zlib_sources}
    ${from}/utf8proc/utf8proc.c ${from}/libcsv/libcsv.c ${from}/pugixml/src/pugixml.cpp)
# The projects answer for their own warnings.
target_compile_options(satchel-libraries PRIVATE -w)
target_compile_definitions(satchel-libraries PUBLIC UTF8PROC_STATIC PUGIXML_NO_XPATH PRIVATE NOUNCRYPT)
target_include_directories(satchel-libraries SYSTEM PUBLIC
    ${from}/yaml-cpp/include ${from}/zlib ${from}/zlib/contrib ${from}/utf8proc ${from}/libcsv ${from}/pugixml/src)
target_include_directories(satchel-header-libraries SYSTEM INTERFACE ${from}/headers)
target_compile_definitions(satchel-header-libraries INTERFACE FMT_HEADER_ONLY)

target_link_libraries(satchel PRIVATE satchel-libraries)
