#pragma once

#include "model/world.hpp"

// The world's hash is made from the sum of its entities' hashes, so that after a step only the entities that
// the step touched are hashed again.

namespace satchel::core {

using EntityHash = std::uint64_t;

EntityHash hashEntity(std::string_view id, const Value& dump);
/// 16 hex digits.
std::string finishHash(EntityHash sum);

/// Keeps the hash of one world up to date.
class WorldHash {
public:
    std::string of(const World& world);

private:
    std::vector<EntityHash> byEntity_;
    EntityHash sum_ = 0;
};

}  // namespace satchel::core
