#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/limits.hpp"
#include "io/status.hpp"

namespace satchel::core::cli {

/// Splits bytes into lines. To bound memory, it keeps only enough of an overlong line for the line to be
/// refused as too long.
class LineSplitter {
public:
    static constexpr std::size_t longestLine = limits::requestBytes;

    /// Invalidates the lines that were returned earlier.
    void feed(std::string_view bytes);
    /// Marks the end of the input, so that a last line without a line break is returned too.
    void finish();
    std::optional<std::string_view> next();
    std::size_t pendingBytes() const { return buffer_.size() - start_; }

private:
    std::string buffer_;
    std::size_t start_ = 0;
    /// The offset at which the search for the next line break resumes.
    std::size_t searched_ = 0;
    bool isFirst_ = true;
};

/// Reads lines from a file descriptor. Throws FileError.
class LineReader {
public:
    /// `beforeWaiting` is called before each read, which may block.
    LineReader(int descriptor, std::string name, std::function<void()> beforeWaiting = {})
        : descriptor_(descriptor), name_(std::move(name)), beforeWaiting_(std::move(beforeWaiting)) {}

    /// The line is valid until the next call.
    std::optional<std::string_view> next();

private:
    int descriptor_;
    std::string name_;
    std::function<void()> beforeWaiting_;
    LineSplitter splitter_;
    bool hasEnded_ = false;
};

}  // namespace satchel::core::cli
