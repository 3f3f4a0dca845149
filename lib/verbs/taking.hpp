#pragma once

#include "session/call.hpp"

namespace satchel::core {

/// The verb `take`, whose one name may mean loot, a portable entity, or a stack in something nearby.
bool takeNamed(Call& call);

}  // namespace satchel::core
