#include "io/output.hpp"

#include <cstdio>

#include "base/system.hpp"

namespace satchel::core::cli {

void Output::flush() {
    print(pending_);
    pending_.clear();
}

void print(const Printable& text) {
    writeAll(standardOutput, text.bytes(), "standard output");
}

void complain(std::string_view line) {
    const std::string whole = Printable(line).bytes() + '\n';
    // There is nowhere left to report that this failed.
    static_cast<void>(std::fwrite(whole.data(), 1, whole.size(), stderr));
}

void complain(const Words& lines) {
    for (const std::string& line : lines) {
        complain(line);
    }
}

}  // namespace satchel::core::cli
