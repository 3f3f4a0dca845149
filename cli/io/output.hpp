#pragma once

#include <string>
#include <string_view>

#include "base/text.hpp"
#include "io/printable.hpp"
#include "io/status.hpp"

namespace satchel::core::cli {

/// Standard output. A write that fails throws FileError, so that no output is lost unnoticed.
class Output {
public:
    std::string& text() { return pending_; }
    void flush();

    void flushIfFull() {
        constexpr std::size_t worthWriting = 1U << 16U;
        if (pending_.size() >= worthWriting) {
            flush();
        }
    }

private:
    std::string pending_;
};

void print(const Printable& text);
/// Prints a line on standard error.
void complain(std::string_view line);
void complain(const Words& lines);

}  // namespace satchel::core::cli
