#pragma once

#include <unordered_map>

#include "relaxation/relaxation.hpp"

namespace satchel::core {

/// Collects a relaxation's quantities and actions, and keeps track of which can be reached.
class ActionNet {
public:
    using Kind = Quantity::Kind;

    /// Gives whether it is new, too.
    std::pair<QuantityId, bool> intern(Kind kind, EntityId entity = {}, ItemId item = {},
                                       std::uint32_t number = 0);
    /// None if there is no such quantity yet.
    QuantityId find(Kind kind, EntityId entity = {}, ItemId item = {}) const;
    /// One that no other call gives.
    QuantityId fresh(Kind kind) {
        return intern(kind, {}, {}, static_cast<std::uint32_t>(made_.quantities.size()) + 1).first;
    }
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
        std::vector<std::size_t> actions;
        std::vector<QuantityId> sums;
        std::vector<QuantityId> implied;
    };

    void reach(QuantityId id);

    Relaxation made_;
    std::unordered_map<Key, QuantityId, KeyHash> ids_;
    std::vector<Waiting> waiting_;
    /// For each action, its needs that have not been reached.
    std::vector<std::size_t> unmet_;
    std::vector<QuantityId> reached_;
};

}  // namespace satchel::core
