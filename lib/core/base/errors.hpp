#pragma once

#include "base/formatted.hpp"

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/value.hpp"

namespace satchel::core {

/// Why a step was refused, or what was wrong with it. The names are stable; see errors.cpp.
enum class Code : std::uint8_t {
    none,
    // The reasons that keep a stack out of a container, in order of precedence.
    notEquippable,
    slotMismatch,
    requirementUnmet,
    cycle,
    weightLimit,
    filtered,
    blocked,
    idLimit,
    noSpace,
    // Other refusals.
    aborted,
    broken,
    closed,
    cooldown,
    dead,
    differentItems,
    emptySlot,
    expectFailed,
    invalidSplit,
    locked,
    missingItems,
    noChange,
    noCharges,
    noEffect,
    noEquipment,
    noExit,
    noSocket,
    noSuchSlot,
    notAGem,
    notEmpty,
    notForSale,
    notFound,
    notHere,
    notLearned,
    notPortable,
    notWanted,
    notYours,
    over,
    questItem,
    required,
    sameInventory,
    sameStack,
    slotOccupied,
    stackFull,
    tooPoor,
    unobtainable,
    // Errors.
    syntax,
    unknownVerb,
    unknownItem,
    unknownEntity,
    unknownContainer,
    unknownRecipe,
    badCount,
    badArgument,
    notAllowed,
    walletLimit,
    limit,
    // A reason that the scene defines and passes to `refuse`.
    custom,
};

struct CodeInfo {
    Code code;
    std::string_view name;
    std::string_view meaning;

    bool isError() const { return code >= Code::syntax; }
};

std::span<const CodeInfo> allCodes();
std::string_view codeName(Code code);

/// An error in a step itself, as opposed to a refusal by a rule of the game.
class StepError : public std::runtime_error {
public:
    StepError(Code code, const std::string& message) : std::runtime_error(message), code_(code) {}
    Code code() const { return code_; }

private:
    Code code_;
};

template <class... Args>
[[noreturn, gnu::cold, gnu::noinline]] void fail(Code code, fmt::format_string<const Args&...> format,
                                                 const Args&... args) {
    throw StepError(code, formatted(format, args...));
}

/// A fault at a place in a document. Inside a step it is the error `bad-argument` or `limit`.
class DocumentError : public StepError {
public:
    DocumentError(SourcePosition position, const std::string& message, Code code = Code::badArgument)
        : StepError(code, message), position_(position) {}
    SourcePosition position() const { return position_; }

private:
    SourcePosition position_;
};

template <class... Args>
[[noreturn]] void failAt(SourcePosition position, fmt::format_string<const Args&...> format,
                         const Args&... args) {
    throw DocumentError(position, formatted(format, args...));
}

/// A file that cannot be read, written or loaded. The message is complete, with a line for each problem.
class FileError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace satchel::core
