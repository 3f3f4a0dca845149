#pragma once

#include <string>
#include <vector>

#include "base/errors.hpp"

namespace satchel::core {

/// What a step that does not work as written could mean.
struct Readings {
    /// As Satchel would write them. With more than one, it is in doubt.
    std::vector<std::string> steps = {};
    /// With no step: why the likeliest reading fails, if there is one.
    Code refusal = Code::none;
    std::string message = {};
    /// What it could not make out: nothing, a name, or words that may be more than a name.
    enum class Miss : std::uint8_t { none, name, words };
    Miss miss = Miss::none;
    /// Those words, as the message cites them.
    std::string missed = {};
    /// Unless there is just one step: the command without its wrapping, if it had any. It fails as written.
    std::string command = {};
    /// Whether the steps come from different commands of one reply.
    bool hasSeveralCommands = false;

    bool isEmpty() const { return steps.empty() && refusal == Code::none; }
};

}  // namespace satchel::core
