#pragma once

#include "model/world.hpp"

namespace satchel::core {

/// A player step with its names resolved: what the tree offers, `actions` lists and the solver plays.
struct Move {
    enum class Kind : std::uint8_t {
        use,
        wear,
        unequip,
        drop,
        take,
        put,
        open,
        close,
        go,
        hit,
        craft,
        learn,
        salvage,
        identify,
        socket,
        unsocket,
        select,
    };
    static constexpr auto verbs = std::to_array<std::string_view>(
        {"use", "wear", "unequip", "drop", "take", "put", "open", "close", "go", "hit", "craft", "learn",
         "salvage", "identify", "socket", "unsocket", "select"});

    Kind kind = Kind::use;
    /// For `select`, an index of -1 is none.
    SlotRef stack = {};
    /// A target, a holder, or what is taken, opened or hit.
    EntityId entity = {};
    /// What a gem goes into.
    SlotRef host = {};
    RecipeId recipe = {};
    /// It views the place's profile.
    std::string_view exit = {};
};

/// Calls `visit(slot, stack)` for the first stack of each item and data in these containers.
template <class Visit>
void forEachKindOfStack(const World& world, std::span<const ContainerId> containers, Visit visit) {
    // Most bags hold a few kinds, which a list finds sooner than a set.
    std::array<Stack, 32> firstKinds;
    std::size_t kindCount = 0;
    std::set<std::tuple<ItemId, DataId, EntityId>> laterKinds;
    for (const ContainerId container : containers) {
        world.forEachStack(container, [&](int index, const Stack& stack) {
            const auto isSameKind = [&](const Stack& seen) { return seen.isSameKindAs(stack); };
            if (std::any_of(firstKinds.begin(), firstKinds.begin() + kindCount, isSameKind)) {
                return;
            }
            if (kindCount < firstKinds.size()) {
                firstKinds.at(kindCount++) = stack;
            } else if (!laterKinds.emplace(stack.item, stack.data, stack.entity).second) {
                return;
            }
            visit(SlotRef{container, index}, stack);
        });
    }
}

}  // namespace satchel::core
