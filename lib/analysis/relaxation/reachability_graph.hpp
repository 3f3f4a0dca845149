#pragma once

#include <memory_resource>
#include <unordered_map>

#include "relaxation/relaxation.hpp"

namespace satchel::core {

/// Collects the quantities and actions of a relaxation that is being built, and tracks which of them are
/// reachable. A quantity is reachable if it is positive at the start, or if a reachable action gives it. An
/// action is reachable once every quantity that it needs is reachable. Counts are ignored: one reachable coin
/// is enough for an action that needs 100 coins.
class ReachabilityGraph {
public:
    explicit ReachabilityGraph(std::size_t items);

    /// Finds the quantity that has this kind, entity, item and number, or creates it. Returns the quantity's
    /// id, and true if this call created the quantity.
    std::pair<QuantityId, bool> intern(QuantityKind kind, EntityId entity = {}, ItemId item = {},
                                       std::uint32_t number = 0);
    /// Returns the id of the quantity that has this kind, entity and item, and a `number` of 0. Returns a
    /// null id if that quantity has not been created.
    QuantityId find(QuantityKind kind, EntityId entity = {}, ItemId item = {}) const;
    /// Creates a new quantity on every call. `intern` and `find` never return that quantity.
    QuantityId fresh(QuantityKind kind) { return append({kind}); }
    std::pmr::memory_resource* arena() { return &arena_; }
    Quantity& operator[](QuantityId id) { return made_.quantities[id.index()]; }
    const Relaxation& soFar() const { return made_; }

    void startWith(QuantityId id, Amount amount);
    void addMember(QuantityId sum, QuantityId member);
    void add(RelaxedAction action);
    /// Records that every action that gives the quantity `given` also gives the quantity `implied`.
    void imply(QuantityId given, QuantityId implied);
    /// Propagates reachability to a fixed point. Returns the quantities that have become reachable since the
    /// previous call.
    std::vector<QuantityId> spread();
    /// Moves the relaxation out of the graph, leaving out the unreachable actions. Call it once, at the end.
    Relaxation take();

private:
    struct QuantityKey {
        QuantityKind kind;
        EntityId entity;
        ItemId item;
        std::uint32_t number;
        bool operator==(const QuantityKey&) const = default;
    };
    struct QuantityKeyHash {
        std::size_t operator()(const QuantityKey& key) const {
            return ((std::size_t{key.entity.index()} * 1'000'003 + key.item.index()) * 1'000'003 +
                    key.number) *
                       31 +
                   static_cast<std::size_t>(key.kind);
        }
    };
    /// The actions and quantities to update when a quantity becomes reachable.
    struct QuantityDependents {
        std::pmr::vector<std::size_t> actions;
        std::pmr::vector<QuantityId> sums;
        std::pmr::vector<QuantityId> implied;
    };

    QuantityId append(Quantity quantity);
    void reach(QuantityId id);

    /// The memory for the graph's lists and maps. An arena is used because, for a small problem, the solver
    /// would otherwise spend most of its time on these allocations.
    std::pmr::monotonic_buffer_resource arena_{1U << 15U};
    Relaxation made_;
    std::pmr::unordered_map<QuantityKey, QuantityId, QuantityKeyHash> ids_{&arena_};
    /// Maps an item's index to the item's quantity of kind `held`. These quantities are stored here instead
    /// of in `ids_`.
    std::vector<QuantityId> held_;
    std::vector<QuantityDependents> waiting_;
    /// For each action, the number of its needs whose quantities are not yet reachable.
    std::vector<std::size_t> unmet_;
    std::vector<QuantityId> reached_;
};

}  // namespace satchel::core
