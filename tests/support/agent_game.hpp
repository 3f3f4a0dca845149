#pragma once

#include "environment/environment.hpp"

namespace satchel::test {

/// A scene as `serve --player` has it. Includes are relative to fixtures/.
core::Environment agentGame(const std::string& scene, core::Role role = core::Role::player);

}  // namespace satchel::test
