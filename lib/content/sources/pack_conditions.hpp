#pragma once

#include <set>
#include <string>
#include "sources/pack_tags.hpp"

namespace satchel::core {

/// Whether a load condition holds, as far as the packs can tell.
struct PackVerdict {
    enum class Truth : std::uint8_t { no, unknown, yes };

    Truth truth = Truth::yes;
    /// If the truth is unknown, the condition that could not be judged.
    Value obstacle = {};

    /// Completes "left out a recipe".
    std::string whyUnknown() const;
};

/// What load conditions ask about.
struct PackFacts {
    /// The namespaces in which a pack has recipes.
    std::set<std::string, std::less<>> mods = {"minecraft"};
    /// The items that the packs name without any condition, and those that they name under one.
    std::set<std::string> certainItems;
    std::set<std::string> conditionalItems;
    /// Null until all tags and items are known. Conditions on either cannot be judged before then.
    PackTags* tags = nullptr;

    bool mayHaveItem(const std::string& id) const;
};

/// Whether Fabric, Forge or NeoForge keeps a file's load conditions under this key.
bool isConditionsKey(std::string_view key);
bool hasConditions(const Value& document);

/// Judges one condition, or a list of which all must hold.
PackVerdict judgeCondition(const Value& condition, const PackFacts& facts);
/// Judges all that the document has under the keys for conditions.
PackVerdict judgeConditionsOf(const Value& document, const PackFacts& facts);

}  // namespace satchel::core
