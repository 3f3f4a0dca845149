#pragma once

#include "audit/findings.hpp"
#include "model/world.hpp"

namespace satchel::core {

/// What the page of `satchel report` shows of items and recipes. Items go by their places in its list.
Value describeContent(const World& world, const Words& given);

}  // namespace satchel::core
