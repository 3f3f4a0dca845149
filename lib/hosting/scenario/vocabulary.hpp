#pragma once

#include <set>
#include <string>
#include "language/step.hpp"
#include "model/world.hpp"

namespace satchel::core {

/// The names that a scene has, or that its steps could create. This is an over-approximation.
struct Vocabulary {
    using Names = std::set<std::string, std::less<>>;

    /// `document` is the scene's; `steps` are those of its script and hooks.
    Vocabulary(const World& world, const Value& document, std::span<const Step> steps);

    /// Also true for an id that play could generate, such as `loot-3`.
    bool hasEntity(std::string_view id) const;

    Names entities;
    Names stats = {"maxHealth"};
    Names sections;
    Names equipmentSlots;
    Names cooldowns;
    Names itemTags;
    /// The case-folded names that `near` can match: every tag and component.
    Names entityTags;

private:
    /// Collects names, at any depth, from a scene, a dump or a step's JSON.
    void gather(const Value& value);
    void gather(const Step& step);

    Names stems_ = {"loot", "thing"};
};

}  // namespace satchel::core
