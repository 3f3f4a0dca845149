#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/text.hpp"
#include "io/status.hpp"

namespace satchel::core::cli {

/// A terminal prompt with history and completion. libedit's state is global, so only one LineEditor may exist
/// at a time.
class LineEditor {
public:
    /// A completer receives the part of the line before the word that is being completed.
    using Completer = std::function<Words(std::string_view before)>;

    explicit LineEditor(Completer completer);
    LineEditor(const LineEditor&) = delete;
    LineEditor& operator=(const LineEditor&) = delete;
    ~LineEditor();

    /// Returns nothing at the end of input.
    static std::optional<std::string> read(const std::string& prompt);

private:
    static char** complete(const char* word, int start, int end);
    static char* nextMatch(const char* word, int index);

    Completer completer_;
    Words matches_;
};

}  // namespace satchel::core::cli
