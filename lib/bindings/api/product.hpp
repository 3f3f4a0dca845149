#pragma once

#include <memory>

#include "language/verb.hpp"
#include "scenes/scene.hpp"

// Puts the groups together into the whole of Satchel.

namespace satchel::core {

/// The verbs of every group.
const Language& satchelLanguage();

/// A loader for scenes with those verbs, which also reads a game's own files.
SceneLoader makeLoader();
std::shared_ptr<SceneLoader> makeSharedLoader();

}  // namespace satchel::core
