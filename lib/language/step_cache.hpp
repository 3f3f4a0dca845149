#pragma once

#include "language/step.hpp"

namespace satchel::core {

/// Parses lines, and keeps the short ones for when they come again, as those of scripts do. A step names
/// things in words, so it is good in any world.
class StepCache {
public:
    struct Entry {
        /// As it was given, and without blanks and comment.
        std::string line;
        std::string_view text;
        Step step;
    };

    /// Valid until the next call. Throws a StepError.
    const Entry& parse(const Language& language, std::string_view line);

private:
    /// By the hash of the line.
    std::vector<std::unique_ptr<Entry>> entries_ = std::vector<std::unique_ptr<Entry>>(1024);
    Entry other_;
};

}  // namespace satchel::core
