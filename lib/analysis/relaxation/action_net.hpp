#pragma once

#include <memory_resource>
#include <unordered_map>

#include "relaxation/relaxation.hpp"

namespace satchel::core {

/// Collects a relaxation's quantities and actions, and keeps track of which can be reached.
class ActionNet {
public:
    using Kind = Quantity::Kind;

    explicit ActionNet(std::size_t items);

    /// Gives whether it is new, too.
    std::pair<QuantityId, bool> intern(Kind kind, EntityId entity = {}, ItemId item = {},
                                       std::uint32_t number = 0);
    /// None if there is no such quantity yet.
    QuantityId find(Kind kind, EntityId entity = {}, ItemId item = {}) const;
    /// One that no other call gives.
    QuantityId fresh(Kind kind) { return append({kind}); }
    std::pmr::memory_resource* arena() { return &arena_; }
    Quantity& operator[](QuantityId id) { return made_.quantities[id.index()]; }
    const Relaxation& soFar() const { return made_; }

    void startWith(QuantityId id, Amount amount);
    void addMember(QuantityId sum, QuantityId member);
    void add(RelaxedAction action);
    /// Makes each action that gives the one give the other too.
    void imply(QuantityId given, QuantityId implied);
    /// Follows all that has been added to its end, and gives the quantities that it has reached on the way.
    std::vector<QuantityId> spread();
    /// Without the actions that cannot be reached.
    Relaxation take();

private:
    struct Key {
        Kind kind;
        EntityId entity;
        ItemId item;
        std::uint32_t number;
        bool operator==(const Key&) const = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const {
            return ((std::size_t{key.entity.index()} * 1'000'003 + key.item.index()) * 1'000'003 +
                    key.number) *
                       31 +
                   static_cast<std::size_t>(key.kind);
        }
    };
    /// What waits for a quantity.
    struct Waiting {
        std::pmr::vector<std::size_t> actions;
        std::pmr::vector<QuantityId> sums;
        std::pmr::vector<QuantityId> implied;
    };

    QuantityId append(Quantity quantity);
    void reach(QuantityId id);

    /// A small search spends most of its time making its relaxation, and that in allocating.
    std::pmr::monotonic_buffer_resource arena_{1U << 15U};
    Relaxation made_;
    std::pmr::unordered_map<Key, QuantityId, KeyHash> ids_{&arena_};
    /// By item; these are not in `ids_`.
    std::vector<QuantityId> held_;
    std::vector<Waiting> waiting_;
    /// For each action, its needs that have not been reached.
    std::vector<std::size_t> unmet_;
    std::vector<QuantityId> reached_;
};

}  // namespace satchel::core
