#include "io/output.hpp"

#include <unistd.h>
#include <cstdio>

#include "base/system.hpp"

namespace satchel::core::cli {

void Output::flush() {
    print(pending_);
    pending_.clear();
}

void print(std::string_view text) {
    writeAll(STDOUT_FILENO, text, "standard output");
}

void complain(std::string_view line) {
    const std::string whole = std::string(line) + '\n';
    // There is nowhere left to report that this failed.
    static_cast<void>(std::fwrite(whole.data(), 1, whole.size(), stderr));
}

void complain(const Words& lines) {
    for (const std::string& line : lines) {
        complain(line);
    }
}

}  // namespace satchel::core::cli
