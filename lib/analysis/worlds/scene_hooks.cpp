#include "worlds/scene_hooks.hpp"

#include <algorithm>

#include "language/condition.hpp"
#include "rules/entity_building.hpp"
#include "rules/name_lookup.hpp"
#include "schema/blueprint.hpp"
#include "schema/reader.hpp"

namespace satchel::core {

bool onlyTalks(const HookSteps& steps) {
    return std::ranges::all_of(steps, [](const Parsed<Step>& step) {
        const Step& inner = step.form->innermost();
        return inner.verb == nullptr ||
               (inner.verb->traits.effect == VerbEffect::none && !inner.condition && !inner.inner);
    });
}

std::vector<SceneHook> listHooks(const World& world) {
    std::vector<SceneHook> hooks;
    const auto addHooksOf = [&](const Profile& profile, EntityId entity, ItemId item) {
        for (std::size_t index = 0; index < hookNames.size(); ++index) {
            if (const auto hook = static_cast<Hook>(index); hook != Hook::list && profile.hasHook(hook)) {
                hooks.push_back({entity, item, hook, stepsOf(profile, hook)});
            }
        }
    };
    for (const EntityId entity : world.entitiesById()) {
        addHooksOf(world[entity].traits(), entity, {});
    }
    forEachItem(world, [&](ItemId id, const ItemDef& item) {
        if (item.entity) {
            addHooksOf(*item.entity, {}, id);
        }
        for (const auto& [hook, steps] : item.hooks) {
            hooks.push_back({{}, id, hook, steps});
        }
    });
    std::erase_if(hooks, [](const SceneHook& hook) { return onlyTalks(hook.steps); });
    return hooks;
}

void forEachStepOf(const SceneHook& hook, const std::function<void(const Step&, std::string_view)>& visit) {
    for (const Parsed<Step>& parsed : hook.steps) {
        std::string_view doer = "$self";
        for (const Step* step = parsed.form.get(); step != nullptr && step->verb != nullptr;
             step = step->inner.get()) {
            doer = step->actor.empty() ? doer : step->actor;
            visit(*step, doer);
        }
    }
}

std::string_view targetOf(const Step& step, std::string_view doer) {
    // In `teleport rat to hall` the entity is changed, and in `transform pot to full` the `to` is a state.
    const bool isToAnEntity = step.verb->traits.effect != VerbEffect::transforms;
    for (const std::string_view key : {"entity", "field", "container", "from", "to"}) {
        if (const Argument* argument = step.find(key); argument != nullptr && (key != "to" || isToAnEntity)) {
            return std::string_view(argument->text).substr(0, argument->text.find_first_of(".:"));
        }
    }
    return doer;
}

std::vector<EntityId> entitiesNamedIn(const World& world, EntityId player, const SceneHook& hook,
                                      std::string_view name) {
    const EntityId self = std::holds_alternative<ItemHook>(hook.event) ? player : hook.entity;
    if (name == "$actor") {
        return {player};
    }
    if (name == "$self" || name == "$container" ||
        (self && (findContainer(world, self, name) || world[self].containers().orders.contains(name)))) {
        return self ? std::vector{self} : std::vector<EntityId>();
    }
    return entitiesCalled(world, foldCase(name), {});
}

void forEachClauseOfScene(
    const Session& session, std::span<const SceneHook> hooks,
    const std::function<void(const Clause&, const SceneHook&, std::string_view)>& visit) {
    const SceneHook ofThePlayer{session.player(), {}, Hook::list, {}};
    const auto visitForThePlayer = [&](const std::optional<Parsed<Condition>>& condition) {
        if (condition) {
            forEachClause(*condition->form,
                          [&](const Clause& clause) { visit(clause, ofThePlayer, "$self"); });
        }
    };
    visitForThePlayer(session.settings().goal);
    for (const Recipe& recipe : session.world().catalog().recipes) {
        visitForThePlayer(recipe.requirement);
    }
    for (const SceneHook& hook : hooks) {
        forEachStepOf(hook, [&](const Step& step, std::string_view doer) {
            if (step.condition) {
                forEachClause(*step.condition, [&](const Clause& clause) { visit(clause, hook, doer); });
            }
        });
    }
}

std::optional<EntitySpec> plainSpecOfSpawning(const Session& session, const Step& step) {
    const World& world = session.world();
    const Value keys = step.find("with") != nullptr ? step.find("with")->json.orEmpty() : Value::map();
    Reader reader(world.catalog(), &session.compiler(), world.now());
    EntitySpec spec;
    reader.within("", [&] { readBlueprint(reader, keys, spec); });
    const bool isPlain = reader.errors.empty() && !world.findEntity(step.find("entity")->text) &&
                         spec.hooks.empty() && spec.components.empty();
    return isPlain ? std::optional(std::move(spec)) : std::nullopt;
}

}  // namespace satchel::core
