#pragma once

#include "base/text.hpp"
#include "base/value.hpp"
#include "schema/settings.hpp"

#include <vector>

namespace satchel::core {

struct Finding {
    FindingKind kind = FindingKind::unobtainable;
    /// An id, `coins`, or the goal.
    std::string subject;
    /// Empty if the finding is undecided.
    std::string message = {};
    /// The author's steps that make the script playable.
    Words setup = {};
    Words script = {};
    /// For a loop, `recipe` is its first recipe. If the loop has no recipe, `item` is the first item that it
    /// trades.
    std::string recipe = {};
    std::string item = {};

    std::string_view kindName() const { return findingKindNames.at(static_cast<std::size_t>(kind)); }
};

/// Each list is sorted by kind, and then by subject.
struct AuditReport {
    std::vector<Finding> findings;
    std::vector<Finding> undecided;

    Value toValue() const;
};

/// Returns the scene key that defines the finding's subject, and the subject's id under that key, if the key
/// has ids.
std::pair<std::string_view, std::string_view> definitionOf(const Finding& finding);

}  // namespace satchel::core
