#pragma once

#include "base/text.hpp"
#include "base/value.hpp"
#include "schema/settings.hpp"

#include <vector>

namespace satchel::core {

/// Where a scene defines something: a key such as `items`, and an id under that key if the key has ids.
struct Definition {
    std::string_view key;
    std::string id;
};

struct Finding {
    FindingKind kind = FindingKind::unobtainable;
    /// An id, `coins`, or the goal.
    std::string subject;
    /// For an undecided finding, this says what stood in the way and what the designer can do.
    std::string message = {};
    /// The author's steps that make the script playable.
    Words setup = {};
    Words script = {};
    /// For a loop: its first recipe or, if it has none, the first item or entity that it uses.
    Definition origin = {};

    std::string_view kindName() const { return findingKindNames.at(static_cast<std::size_t>(kind)); }
};

/// Each list is sorted by kind, and then by subject.
struct AuditReport {
    std::vector<Finding> findings;
    std::vector<Finding> undecided;
    /// Set if dead ends were only looked for among plays of at most so many steps.
    std::optional<std::size_t> depth;

    Value toValue() const;
};

Definition definitionOf(const Finding& finding);

}  // namespace satchel::core
