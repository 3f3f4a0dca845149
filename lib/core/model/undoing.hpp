#pragma once

#include "model/world.hpp"

namespace satchel::core {

/// A scope guard whose destructor rolls back everything written since its construction.
class Undoing {
public:
    explicit Undoing(World& world) : world_(world), start_(world.mark()) {}
    Undoing(const Undoing&) = delete;
    Undoing& operator=(const Undoing&) = delete;
    ~Undoing() {
        if (world_.mark() != start_) {
            world_.rollBackTo(start_);
        }
    }

private:
    World& world_;
    Mark start_;
};

}  // namespace satchel::core
