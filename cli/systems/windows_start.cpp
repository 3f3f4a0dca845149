#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <filesystem>

#include "base/system.hpp"
#include "systems/program_start.hpp"

// The C library has this function, and no header for it.
extern "C" int __wgetmainargs(int* count, wchar_t*** arguments, wchar_t*** environment, int expandsWildcards,
                              int* startUp);

namespace satchel::core::cli {

Words startProgram(int /*argc*/, const char* const* /*argv*/) {
    ::_setmode(standardError, _O_BINARY);
    // The console outlives the program, so its code page is put back.
    static const UINT codePageBefore = ::GetConsoleOutputCP();
    ::SetConsoleOutputCP(CP_UTF8);
    static_cast<void>(std::atexit([] { ::SetConsoleOutputCP(codePageBefore); }));
    for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
        if (DWORD mode = 0; ::GetConsoleMode(::GetStdHandle(stream), &mode) != 0) {
            ::SetConsoleMode(::GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }

    // `argv` has lost the letters outside the system's code page. Windows' shells leave wildcards to the
    // program.
    int count = 0;
    wchar_t** arguments = nullptr;
    wchar_t** environment = nullptr;
    int startUp = 0;
    __wgetmainargs(&count, &arguments, &environment, 1, &startUp);
    Words words;
    for (const wchar_t* argument : std::span(arguments, static_cast<std::size_t>(count)).subspan(1)) {
        words.push_back(std::filesystem::path(argument).string());
    }
    return words;
}

}  // namespace satchel::core::cli
