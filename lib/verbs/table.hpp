#pragma once

#include <string>

#include "language/verb.hpp"

namespace satchel::core {

/// Every verb. A new one is a row and a function in one of this folder's files, and a scenario in golden/.
const Language& satchelLanguage();

std::span<const VerbRow> stackVerbs();
std::span<const VerbRow> gearVerbs();
std::span<const VerbRow> copyVerbs();
std::span<const VerbRow> thingVerbs();
std::span<const VerbRow> stagingVerbs();
std::span<const VerbRow> questionVerbs();
std::span<const VerbRow> flowVerbs();
std::span<const VerbRow> roomVerbs();

/// The usage of each verb, by group.
std::string listVerbs(bool isForPlayer);
/// Its usage, what it does and an example.
std::string explainVerb(const Verb& verb);

}  // namespace satchel::core
