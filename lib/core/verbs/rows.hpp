#pragma once

#include <span>

#include "language/verb.hpp"

namespace satchel::core {

// The verb table's rows, with one function for each source file. table.cpp lists the functions.

std::span<const VerbRow> addVerbs();
std::span<const VerbRow> removeVerbs();
std::span<const VerbRow> containerVerbs();
std::span<const VerbRow> moveVerbs();
std::span<const VerbRow> sortVerbs();
std::span<const VerbRow> selectVerbs();
std::span<const VerbRow> craftVerbs();
std::span<const VerbRow> equipVerbs();
std::span<const VerbRow> wieldVerbs();
std::span<const VerbRow> useVerbs();
std::span<const VerbRow> dropVerbs();
std::span<const VerbRow> waitVerbs();
std::span<const VerbRow> durabilityVerbs();
std::span<const VerbRow> transformVerbs();
std::span<const VerbRow> identifyVerbs();
std::span<const VerbRow> socketVerbs();
std::span<const VerbRow> learnVerbs();
std::span<const VerbRow> salvageVerbs();
std::span<const VerbRow> takeVerbs();
std::span<const VerbRow> putVerbs();
std::span<const VerbRow> walkVerbs();
std::span<const VerbRow> openVerbs();
std::span<const VerbRow> goVerbs();
std::span<const VerbRow> hitVerbs();
std::span<const VerbRow> tradeVerbs();
std::span<const VerbRow> healthAndCoinVerbs();
std::span<const VerbRow> raiseVerbs();
std::span<const VerbRow> lootVerbs();
std::span<const VerbRow> spawnVerbs();
std::span<const VerbRow> attachVerbs();
std::span<const VerbRow> setVerbs();
std::span<const VerbRow> narrationVerbs();
std::span<const VerbRow> stackQuestionVerbs();
std::span<const VerbRow> playerQuestionVerbs();
std::span<const VerbRow> authorQuestionVerbs();
std::span<const VerbRow> conditionVerbs();
std::span<const VerbRow> historyVerbs();

}  // namespace satchel::core
