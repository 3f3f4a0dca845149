#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "systems/program_start.hpp"

namespace satchel::core::cli {

Words startProgram(int argc, const char* const* argv) {
    // If a standard descriptor were closed, the next file to be opened would get its number, and so receive
    // what is printed.
    for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(standard, F_GETFD) < 0) {
            ::open("/dev/null", O_RDONLY);
        }
    }
    // A closed pipe or a file size limit is then a failed write, which is reported like any other.
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    return {argv + 1, argv + argc};
}

}  // namespace satchel::core::cli
