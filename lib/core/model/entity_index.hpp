#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/text.hpp"
#include "model/id_set.hpp"
#include "model/ids.hpp"

namespace satchel::core {

class World;

enum class IndexKind : std::uint8_t {
    /// Entities that are not carried, by place.
    place,
    /// Entities that are not carried and have a container, by place.
    holders,
    /// Loot, by place and then by x.
    loot,
    /// Entities by the case-folded name that the tree shows, and then by place.
    name,
    /// Loot and portable entities, by item and then by place.
    item,
    timed,
    ticking,
    /// Entities that can wear or hold something.
    geared,
};
constexpr std::size_t indexKindCount = 8;

struct IndexKey {
    std::uint64_t group = 0;
    double rank = 0;

    static IndexKey of(EntityId place) { return {place.index()}; }
    static IndexKey of(ItemId item) { return {item.index()}; }
    /// Names that differ may share a key.
    static IndexKey ofName(std::string_view folded) { return {TextHash{}(folded)}; }

    IndexKey at(EntityId place) const { return {group, static_cast<double>(place.index())}; }
    IndexKey carried() const { return {group, -1}; }

    bool operator==(const IndexKey&) const = default;
};

/// Finds entities by a key without scanning the others. The index is lazy: it is built at the first query and
/// updated only at later queries, so a step that is tried and rolled back costs it almost nothing.
class EntityIndex {
public:
    void invalidate(EntityId entity) {
        if (isBuilt_) {
            stale_.insert(entity);
        }
    }

    template <class Test>
    EntityId findBetween(const World& world, IndexKind kind, IndexKey least, IndexKey most, Test test) {
        if (!isBuilt_ || !stale_.empty()) {
            catchUp(world, kind);
        }
        for (auto entry = entries_.lower_bound(least); entry != entries_.end() && !ByKey()(most, entry->key);
             ++entry) {
            if (test(entry->entity)) {
                return entry->entity;
            }
        }
        return {};
    }

private:
    struct Entry {
        IndexKey key;
        std::string id;
        EntityId entity;
    };

    struct ByKey {
        using is_transparent = void;
        bool operator()(IndexKey left, IndexKey right) const {
            return std::tie(left.group, left.rank) < std::tie(right.group, right.rank);
        }
        bool operator()(const Entry& left, IndexKey right) const { return (*this)(left.key, right); }
        bool operator()(const Entry& left, const Entry& right) const {
            return left.key == right.key ? std::tie(left.id, left.entity) < std::tie(right.id, right.entity)
                                         : (*this)(left.key, right.key);
        }
    };
    void catchUp(const World& world, IndexKind kind);

    bool isBuilt_ = false;
    IdSet<EntityId> stale_;
    /// Each entity's current entry. If an entity is not in the index, its entry names no entity.
    std::vector<Entry> listed_;
    std::set<Entry, ByKey> entries_;
};

}  // namespace satchel::core
