#pragma once

#include "base/value.hpp"

namespace satchel::core {

/// The JSON Schema of a scene, made from the declarations that the loader follows.
Value sceneSchema();

}  // namespace satchel::core
