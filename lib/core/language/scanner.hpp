#pragma once

#include <string>
#include <string_view>

#include "base/value.hpp"
#include "language/step.hpp"

namespace satchel::core {

/// Reads the words of one line. Throws the error `syntax` for malformed text.
class Scanner {
public:
    explicit Scanner(std::string_view line) : line_(line) { skipBlanks(); }

    /// At the end of the line, or at a comment.
    bool isDone() const { return position_ == line_.size() || line_[position_] == '#'; }
    bool isAtQuote() const { return !isDone() && line_[position_] == '"'; }
    bool isAtJson() const { return !isDone() && (line_[position_] == '{' || line_[position_] == '['); }

    std::string_view rest() const { return line_.substr(position_); }
    std::size_t position() const { return position_; }
    /// The text read since position `start`, without trailing spaces.
    std::string_view since(std::size_t start) const {
        return line_.substr(start, std::max(end_, start) - start);
    }

    /// The run of non-blanks that comes next.
    std::string_view peekWord() const { return {line_.data() + position_, wordEnd_ - position_}; }

    /// Requires at least `length` bytes to be left.
    std::string_view take(std::size_t length) {
        const std::string_view taken(line_.data() + position_, length);
        end_ = position_ += length;
        skipBlanks();
        return taken;
    }

    /// Consumes a prefix such as `name=`, without skipping any spaces after it.
    void takePrefix(std::size_t length) {
        position_ += length;
        findWordEnd();
    }

    bool takeIf(std::string_view word) {
        return equalsIgnoringCase(peekWord(), word) && !take(word.size()).empty();
    }

    /// Reads one word, quoted or not, and appends it to `name` without folding its case.
    void takeWord(Name& name);
    /// Reads a list, a map, a quoted string, a number, true, false or null. Any other word is read as a
    /// string.
    Value takeJson();
    /// Requires an opening parenthesis next. Returns the text between it and the matching closing
    /// parenthesis.
    std::string_view takeParenthesized();

private:
    void skipBlanks() {
        while (position_ < line_.size() && isBlank(line_[position_])) {
            ++position_;
        }
        findWordEnd();
    }

    void findWordEnd() {
        std::size_t end = position_;
        while (end < line_.size() && !isBlank(line_[end])) {
            ++end;
        }
        wordEnd_ = end;
    }

    std::string_view line_;
    std::size_t position_ = 0;
    std::size_t wordEnd_ = 0;
    std::size_t end_ = 0;
};

}  // namespace satchel::core
