#pragma once

#include <functional>

#include "rules/placement.hpp"
#include "rules/reach.hpp"

// Looks up what a name refers to. Steps resolve their names with these functions, and printed steps are
// checked against them. Every name here is case-folded.

namespace satchel::core {

/// The items that a name refers to. A retired item matches only by its id.
std::span<const ItemId> itemsCalled(const World& world, std::string_view name);

/// Tells which stacks match a name, by their item, their entity or their stand-in.
class StackName {
public:
    StackName(const World& world, std::string_view name, Role role)
        : world_(world), name_(name), items_(itemsCalled(world, name)), role_(role) {
        if (world.catalog().isAlias(name)) {
            giveWayToEntities();
        }
    }

    std::string_view name() const { return name_; }
    std::span<const ItemId> items() const { return items_; }
    StackKey key() const { return StackKey::ofName(name_); }
    bool isInCatalog() const { return !items_.empty(); }
    bool matches(const Stack& stack) const;

    template <class Test>
    std::optional<SlotRef> firstIn(const Containers& containers, Test isSuitable) const {
        for (const ContainerId container : containers) {
            const auto test = [&](int /*index*/, const Stack& stack) {
                return matches(stack) && isSuitable(stack);
            };
            if (const auto index = world_.findStack(
                    container, [&] { return key(); }, test)) {
                return SlotRef{container, *index};
            }
        }
        return std::nullopt;
    }
    std::optional<SlotRef> firstIn(const Containers& containers) const {
        return firstIn(containers, [](const Stack& /*stack*/) { return true; });
    }
    /// Searches the actor's carried containers and then the worn ones, or the reverse with `isWornFirst`.
    std::optional<SlotRef> firstOn(EntityId actor, bool isWornFirst) const;
    /// Searches only the holder's containers that the viewer can see or touch, according to `sense`.
    std::optional<SlotRef> firstHeldBy(EntityId holder, EntityId viewer, Sense sense) const;

private:
    void giveWayToEntities();

    const World& world_;
    std::string_view name_;
    std::span<const ItemId> items_;
    Role role_;
};

using EntityTest = std::function<bool(EntityId)>;

/// The first entity from entitiesCalled, for this viewer, that passes the test. The cost does not grow with
/// the number of entities that share the name.
EntityId firstEntityCalled(const World& world, std::string_view name, EntityId viewer,
                           const EntityTest& test);
/// The first, by id, of the loot and portable entities lying in the viewer's sight that answer to the name
/// and pass the test.
EntityId firstLyingCalled(const World& world, const StackName& name, EntityId viewer, const EntityTest& test);

/// Holders in the viewer's sight, sorted by id. They include the first holder in which the viewer can touch a
/// stack of that name or, failing that, can see such a stack. The cost does not grow with the number of
/// holders.
std::vector<EntityId> holdersToSearchFor(const World& world, const StackName& name, EntityId viewer);

/// The entity with this id; failing that, those with this name, sorted by id; failing that, the one with this
/// alias. With a viewer, only entities in sight count.
std::vector<EntityId> entitiesCalled(const World& world, std::string_view name, EntityId viewer);

/// Whether entitiesCalled would return only `entity`. Requires that the viewer sees `entity`, and that `name`
/// is its name.
bool isOnlyOneCalled(const World& world, std::string_view name, EntityId entity, EntityId viewer);

}  // namespace satchel::core
