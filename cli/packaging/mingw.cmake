# The toolchain for Windows: Debian's MinGW-w64.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_CXX_FLAGS_INIT -Wa,-mbig-obj)

# GNU ld takes minutes, and this g++ ignores -fuse-ld. It does look for `ld` in a folder that -B names.
find_program(lld ld.lld REQUIRED)
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/linker)
file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/linker/ld CONTENT "#!/bin/sh\nexec ${lld} \"$@\"\n" @ONLY)
file(CHMOD ${CMAKE_BINARY_DIR}/linker/ld PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-B${CMAKE_BINARY_DIR}/linker -fno-use-linker-plugin -s")
set(CMAKE_SHARED_LINKER_FLAGS_INIT ${CMAKE_EXE_LINKER_FLAGS_INIT})
