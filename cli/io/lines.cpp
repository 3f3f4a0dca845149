#include "io/lines.hpp"

#include <array>

#include "base/system.hpp"
#include "base/text.hpp"

namespace satchel::core::cli {

void LineSplitter::feed(std::string_view bytes) {
    buffer_.erase(0, start_);
    searched_ -= std::exchange(start_, 0);
    const bool isOverlong = buffer_.size() > longestLine && searched_ == buffer_.size();
    buffer_ += bytes.substr(isOverlong ? std::min(bytes.find('\n'), bytes.size()) : 0);
}

void LineSplitter::finish() {
    if (pendingBytes() > 0 && buffer_.back() != '\n') {
        buffer_ += '\n';
    }
}

std::optional<std::string_view> LineSplitter::next() {
    const std::size_t end = std::string_view(buffer_).find('\n', searched_);
    if (end == std::string::npos) {
        searched_ = buffer_.size();
        return std::nullopt;
    }
    std::string_view line = std::string_view(buffer_).substr(start_, end - start_);
    searched_ = start_ = end + 1;
    if (std::exchange(isFirst_, false) && line.starts_with(byteOrderMark)) {
        line.remove_prefix(byteOrderMark.size());
    }
    return line;
}

std::optional<std::string_view> LineReader::next() {
    std::optional<std::string_view> line = splitter_.next();
    for (; !line && !hasEnded_; line = splitter_.next()) {
        if (beforeWaiting_) {
            beforeWaiting_();
        }
        std::array<char, 1U << 16U> chunk;  // NOLINT(cppcoreguidelines-pro-type-member-init): read fills it.
        const std::size_t count = readSome(descriptor_, chunk, name_);
        hasEnded_ = count == 0;
        if (hasEnded_) {
            splitter_.finish();
        } else {
            splitter_.feed({chunk.data(), count});
        }
    }
    return line;
}

}  // namespace satchel::core::cli
