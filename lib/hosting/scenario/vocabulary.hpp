#pragma once

#include <set>
#include <string>
#include "language/step.hpp"
#include "model/world.hpp"

namespace satchel::core {

/// The names that a scene has, or that its steps could bring about. It errs on the side of having too many.
struct Vocabulary {
    using Names = std::set<std::string, std::less<>>;

    /// `document` is the scene's; `steps` are those of its script and hooks.
    Vocabulary(const World& world, const Value& document, std::span<const Step> steps);

    /// Also an id that play could give, such as `loot-3`.
    bool hasEntity(std::string_view id) const;

    Names entities;
    Names stats = {"maxHealth"};
    Names sections;
    Names equipmentSlots;
    Names cooldowns;
    Names itemTags;
    /// What `near` may find, folded: every tag and component.
    Names entityTags;

private:
    /// From keys as a scene, a dump or a step's JSON has them, at any depth.
    void gather(const Value& value);
    void gather(const Step& step);

    Names stems_ = {"loot", "thing"};
};

}  // namespace satchel::core
