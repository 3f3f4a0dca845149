#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace satchel::core {

/// A line of a model's reply that may be its command.
struct Candidate {
    enum class Source : std::uint8_t {
        /// The line follows a label such as `Action:`, and may end in a remark.
        label,
        /// The first or the last line of a reply that has no label.
        outerLine,
        /// Any other line of such a reply. An inner line is never played, but it can make the reply
        /// ambiguous.
        innerLine,
    };

    std::string text;
    Source source;
};

/// Finds where the command may be in a reply that has thoughts, tags, labels, JSON or several lines. The list
/// is empty if the reply holds no command. Nothing is returned for a plain line, which has none of those.
std::optional<std::vector<Candidate>> candidatesIn(std::string_view reply);

/// Returns the steps of a reply that holds a whole plan: the lines of its last answer block or code fence, or
/// else of all that is not a thought. List markers are removed.
std::vector<std::string> planIn(std::string_view reply);

}  // namespace satchel::core
