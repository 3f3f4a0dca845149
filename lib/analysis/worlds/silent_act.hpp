#pragma once

#include "rules/act.hpp"

namespace satchel::core {

/// Lets an analysis edit its own copy of a world through the rules. No hook runs, and nobody reads the
/// events.
struct SilentAct {
    explicit SilentAct(World& world) : act(world, {}, outcome, log) { act.explains = false; }
    SilentAct(const SilentAct&) = delete;
    SilentAct& operator=(const SilentAct&) = delete;
    ~SilentAct() = default;

    Outcome outcome;
    StepLog log;
    Act act;
};

}  // namespace satchel::core
