#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/limits.hpp"
#include "io/status.hpp"

namespace satchel::core::cli {

/// Cuts bytes into lines. Of a line that is too long it keeps just enough to be refused for that, so memory
/// is bounded.
class LineSplitter {
public:
    static constexpr std::size_t longestLine = limits::requestBytes;

    /// Makes the lines that were given out void.
    void feed(std::string_view bytes);
    /// At the end of the input: a last line needs no line break.
    void finish();
    std::optional<std::string_view> next();
    std::size_t pendingBytes() const { return buffer_.size() - start_; }

private:
    std::string buffer_;
    std::size_t start_ = 0;
    /// Where the search for the next line break goes on.
    std::size_t searched_ = 0;
    bool isFirst_ = true;
};

/// Reads lines from a file descriptor. Throws FileError.
class LineReader {
public:
    /// `beforeWaiting` is called before each read, which may block.
    LineReader(int descriptor, std::string name, std::function<void()> beforeWaiting = {})
        : descriptor_(descriptor), name_(std::move(name)), beforeWaiting_(std::move(beforeWaiting)) {}

    /// Valid until the next call.
    std::optional<std::string_view> next();

private:
    int descriptor_;
    std::string name_;
    std::function<void()> beforeWaiting_;
    LineSplitter splitter_;
    bool hasEnded_ = false;
};

}  // namespace satchel::core::cli
