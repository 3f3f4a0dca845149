#pragma once

#include <string>
#include <vector>

#include "language/verb.hpp"

namespace satchel::core {

/// The verbs that depend on no other group of the library. Their rows also define every kind of move.
std::vector<VerbGroup> coreVerbs();

/// The usage of each verb, under the title of its group.
std::string listVerbs(const Language& language, bool isForPlayer);
/// The verb's usage, what it does, and an example.
std::string explainVerb(const Verb& verb);

}  // namespace satchel::core
