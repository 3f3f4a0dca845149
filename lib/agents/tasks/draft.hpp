#pragma once

#include "base/text.hpp"
#include "base/value.hpp"

namespace satchel::core {

/// A task that has yet to be proved.
struct Draft {
    /// The scene has a `goal`, but no `task` key.
    Value scene;
    /// The same scene with one small thing missing, which should make the task impossible. Null if nothing
    /// suitable can be removed.
    Value spoilt;
    Words milestones = {};
    /// The same scene with fewer choices, so that a plan for it is easy to find. Null in the default tier.
    Value narrowed = {};
};

/// A stack as a scene writes it.
inline Value stackOf(std::string_view item, int count) {
    return count == 1 ? Value(item) : Value::map().add("item", item).add("count", count);
}

}  // namespace satchel::core
