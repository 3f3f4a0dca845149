#pragma once

#include "base/value.hpp"

namespace satchel::core {

/// A task that has yet to be proved.
struct Draft {
    /// With its `goal`, and no `task`.
    Value scene;
    /// The same, but for one small lack that should make it impossible. Null if there is none to be had.
    Value spoilt;
};

/// A stack as a scene writes it.
inline Value stackOf(std::string_view item, int count) {
    return count == 1 ? Value(item) : Value::map().add("item", item).add("count", count);
}

}  // namespace satchel::core
