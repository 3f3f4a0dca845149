#pragma once

#include <set>
#include <string>
#include "games/pack_tags.hpp"

namespace satchel::core {

/// Whether a load condition holds, as far as the packs can tell.
struct PackVerdict {
    enum class Truth : std::uint8_t { no, unknown, yes };

    Truth truth = Truth::yes;
    /// If the truth is unknown, the condition that could not be judged.
    Value obstacle = {};

    /// The reason, worded to follow "left out a recipe".
    std::string whyUnknown() const;
};

/// The facts that load conditions are evaluated against.
struct PackFacts {
    /// The namespaces in which a pack has recipes.
    std::set<std::string, std::less<>> mods = {"minecraft"};
    /// The items that the packs name unconditionally, and the items that they name only under a condition.
    std::set<std::string> certainItems;
    std::set<std::string> conditionalItems;
    /// Null until all tags and items are known. Conditions on either cannot be judged before then.
    PackTags* tags = nullptr;

    bool mayHaveItem(const std::string& id) const;
};

/// Whether Fabric, Forge or NeoForge keeps a file's load conditions under this key.
bool isConditionsKey(std::string_view key);
bool hasConditions(const Value& document);

/// Evaluates one condition, or a list of conditions that must all hold.
PackVerdict judgeCondition(const Value& condition, const PackFacts& facts);
/// Evaluates the conditions under all the document's keys that `isConditionsKey` accepts.
PackVerdict judgeConditionsOf(const Value& document, const PackFacts& facts);

}  // namespace satchel::core
