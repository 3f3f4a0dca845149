#pragma once

#include <string>
#include <vector>

#include "base/errors.hpp"

namespace satchel::core {

/// What a step that does not work as written could mean.
struct Readings {
    /// The steps, as Satchel would write them. More than one means that the text is ambiguous.
    std::vector<std::string> steps = {};
    /// If there is no step, the reason why the likeliest reading fails, if there is such a reading.
    Code refusal = Code::none;
    std::string message = {};
    /// What the reader could not resolve: nothing, a name, or words that may be more than a name.
    enum class Miss : std::uint8_t { none, name, words };
    Miss miss = Miss::none;
    /// The unresolved words, as the message cites them.
    std::string missed = {};
    /// The command without its wrapping, if it had any. It fails as written. Empty if there is exactly one
    /// step.
    std::string command = {};
    /// Whether the steps come from different commands of one reply.
    bool hasSeveralCommands = false;

    bool isEmpty() const { return steps.empty() && refusal == Code::none; }
};

}  // namespace satchel::core
