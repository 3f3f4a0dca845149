#pragma once

#include <variant>

#include "session/session.hpp"

namespace satchel::core {

/// One hook of an entity, of an item, or of the entity that each copy of an item is.
struct SceneHook {
    /// Exactly one of these two is set.
    EntityId entity;
    ItemId item;
    std::variant<Hook, ItemHook> event;
    HookSteps steps;

    bool is(std::variant<Hook, ItemHook> other) const { return event == other; }
};

/// Whether the steps change nothing and never refuse.
bool onlyTalks(const HookSteps& steps);

/// Lists the scene's hooks, whether or not play can set them off. Hooks that only talk are left out.
std::vector<SceneHook> listHooks(const World& world);

/// Calls `visit(step, doer)` for each of the hook's steps, and for the steps inside them. `doer` is the name
/// that the step acts as, such as `$self`.
void forEachStepOf(const SceneHook& hook, const std::function<void(const Step&, std::string_view)>& visit);

/// Returns the name of the entity that a step changes, such as `$actor` or `chest`.
std::string_view targetOf(const Step& step, std::string_view doer);

/// The entities that a name in the hook may mean. An entity that play creates is left out.
std::vector<EntityId> entitiesNamedIn(const World& world, EntityId player, const SceneHook& hook,
                                      std::string_view name);

/// Calls `visit(clause, hook, doer)` for each clause of the goal, of the recipes' requirements and of the
/// hooks. For the first two, the hook is an empty one of the player's.
void forEachClauseOfScene(
    const Session& session, std::span<const SceneHook> hooks,
    const std::function<void(const Clause&, const SceneHook&, std::string_view)>& visit);

/// The entity that a `spawn` step makes. Returns nullopt if that cannot be read, or has hooks or components.
std::optional<EntitySpec> plainSpecOfSpawning(const Session& session, const Step& step);

}  // namespace satchel::core
