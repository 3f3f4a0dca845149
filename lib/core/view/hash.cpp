#include "view/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>
#include "base/formatted.hpp"

#include "serialization/json.hpp"
#include "view/dump.hpp"

namespace satchel::core {

EntityHash hashEntity(std::string_view id, const Value& dump) {
    std::string text = inQuotes(id);
    appendCanonicalJson(text, dump);
    return XXH3_64bits(text.data(), text.size());
}

std::string finishHash(EntityHash sum) {
    // The sum is hashed as text, so that the result does not depend on the machine's byte order.
    const std::string digits = std::to_string(sum);
    return formatted("{:016x}", XXH3_64bits(digits.data(), digits.size()));
}

std::string WorldHash::of(const World& world) {
    byEntity_.resize(world.state().entities.size());
    for (IdSet<EntityId>& stale = world.staleFor(Watcher::hash); !stale.empty();) {
        const EntityId entity = stale.take();
        const EntityHash hash =
            world.exists(entity) ? hashEntity(world[entity].id, dumpEntity(world, entity)) : 0;
        sum_ += hash - std::exchange(byEntity_[entity.index()], hash);
    }
    return finishHash(sum_);
}

}  // namespace satchel::core
