#pragma once

#include <string>

#include "language/verb.hpp"
#include "scenes/scene.hpp"

namespace satchel::core {

/// Every verb, and through their rows every kind of move.
const Language& satchelLanguage();

/// The usage of each verb, by group. With a session, only those that are listed there.
std::string listVerbs(bool isForPlayer, const Session* session = nullptr);
/// Its usage, what it does and an example.
std::string explainVerb(const Verb& verb);

/// A loader for scenes whose hooks have Satchel's verbs.
SceneLoader makeLoader();

}  // namespace satchel::core
