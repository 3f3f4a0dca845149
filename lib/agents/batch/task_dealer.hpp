#pragma once

#include <string>

#include "base/keyed_dice.hpp"

namespace satchel::core {

/// Picks a sequence of tasks. The same seed gives the same sequence.
class TaskDealer {
public:
    explicit TaskDealer(std::string_view seed = {}) : dice_(seed) {}

    std::size_t next(std::size_t tasks) { return dice_.below(tasks); }

private:
    KeyedDice dice_;
};

}  // namespace satchel::core
