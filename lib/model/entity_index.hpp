#pragma once

#include <optional>
#include <set>
#include <string_view>
#include <tuple>
#include <vector>

#include "model/id_set.hpp"
#include "model/ids.hpp"

namespace satchel::core {

class World;

enum class IndexKind : std::uint8_t {
    /// Entities that are not carried, by place.
    place,
    /// Loot, by place and then by x.
    loot,
    /// By the name that the tree shows, folded.
    name,
    /// Loot and portable entities, by item.
    item,
    timed,
    ticking,
};
constexpr std::size_t indexKindCount = 6;

struct IndexKey {
    std::uint64_t group = 0;
    double rank = 0;

    static IndexKey of(EntityId place) { return {place.index()}; }
    static IndexKey of(ItemId item) { return {item.index()}; }
    /// Names that differ may share a key.
    static IndexKey ofName(std::string_view folded) { return {std::hash<std::string_view>{}(folded)}; }

    bool operator==(const IndexKey&) const = default;
};

/// Finds entities by a key without looking at the others. It is built when first asked, and catches up only
/// when asked again, so that a step that is tried and rolled back costs it next to nothing.
class EntityIndex {
public:
    void invalidate(EntityId entity) {
        if (isBuilt_) {
            stale_.insert(entity);
        }
    }

    template <class Visit>
    void forEachBetween(const World& world, IndexKind kind, IndexKey least, IndexKey most, Visit visit) {
        if (!isBuilt_ || !stale_.empty()) {
            catchUp(world, kind);
        }
        const Entry last = entryOf(most, EntityId());
        for (auto entry = entries_.lower_bound(entryOf(least, EntityId(0)));
             entry != entries_.end() && *entry < last; ++entry) {
            visit(EntityId(std::get<2>(*entry)));
        }
    }

private:
    using Entry = std::tuple<std::uint64_t, double, std::uint32_t>;

    static Entry entryOf(IndexKey key, EntityId entity) { return {key.group, key.rank, entity.index()}; }
    void catchUp(const World& world, IndexKind kind);

    bool isBuilt_ = false;
    IdSet<EntityId> stale_;
    std::vector<std::optional<IndexKey>> keys_;
    std::set<Entry> entries_;
};

}  // namespace satchel::core
