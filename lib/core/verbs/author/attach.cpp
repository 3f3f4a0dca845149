#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "rules/components.hpp"
#include "rules/ground.hpp"
#include "rules/health.hpp"
#include "rules/set_aside_rescue.hpp"
#include "scenes/entity_loading.hpp"
#include "schema/blueprint.hpp"
#include "schema/shape.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

void requireComponent(const Catalog& catalog, const std::string& name) {
    if (isComponent(catalog, name)) {
        return;
    }
    Words known;
    for (const FieldShape& field : shapeOf<EntitySpec>().fields) {
        known.emplace_back(field.key);
    }
    std::erase_if(known, [&](const std::string& key) { return !isComponent(catalog, key); });
    for (const auto& [id, component] : catalog.components) {
        known.push_back(id);
    }
    const std::string hint = didYouMean(name, known);
    fail(Code::badArgument, "unknown component {}{}", cite(name),
         hint.empty() ? "; there are " + listInProse(known, "and") : hint);
}

std::optional<std::string> findNeeder(const Catalog& catalog, const Value& keys,
                                      const std::string& component) {
    for (const Member& member : keys.members()) {
        if (contains(requirementsOf(catalog, member.key), component)) {
            return member.key;
        }
    }
    return std::nullopt;
}

double baseOfStat(const Value& written) {
    return written.isMap() ? written["base"].number() : written.number();
}

Value withoutBoundsOf(const Value& given, Value stat) {
    for (const std::string_view bound : {"min", "max"}) {
        if (stat[bound] == given[bound]) {
            stat.erase(bound);
        }
    }
    return stat;
}

/// Erases a key that a component provides, but keeps the stats and coins that are the entity's own.
void eraseWhatIsGiven(const Member& given, Value& keys) {
    if (given.key == "stats") {
        Value own = keys["stats"];
        for (const Member& stat : given.value.members()) {
            if (baseOfStat(own[stat.key]) == baseOfStat(stat.value)) {
                own.erase(stat.key);
            } else if (own[stat.key].isMap()) {
                own.set(stat.key, withoutBoundsOf(stat.value, own[stat.key]));
            }
        }
        keys.erase("stats").addUnlessEmpty("stats", std::move(own));
    } else if (given.key != "wallet" || keys["wallet"]["coins"].number() <= given.value["coins"].number()) {
        keys.erase(given.key);
    }
}

/// When a scene's component is detached, also removes the built-in components that it provided and that
/// nothing else needs.
void dropWhatItBrought(const Catalog& catalog, const ComponentDef& component, Value& keys) {
    constexpr auto leftInPlace =
        std::to_array<std::string_view>({"inventory", "sections", "equipment", "place"});
    for (const Member& given : component.keys.members()) {
        const std::string& key = given.key;
        const auto alsoBrings = [&](const auto& other) {
            return keys.find(other.first) && other.second->keys.find(key);
        };
        const bool isWanted = findNeeder(catalog, keys, key) ||
                              std::any_of(catalog.components.begin(), catalog.components.end(), alsoBrings);
        if (isComponent(catalog, key) && !catalog.components.contains(key) && !contains(leftInPlace, key) &&
            !isWanted) {
            eraseWhatIsGiven(given, keys);
        }
    }
}

/// Worn stacks are destroyed with the equipment. A bag's contents fall to the ground.
bool emptyDetached(Act& act, EntityId entity, const std::string& component) {
    World& world = act.world;
    const Shared<Storage> storage = world[entity].storage;
    for (const ContainerId container : storage.orEmpty().all) {
        const bool isSection = container != storage->inventory && container != storage->equipment;
        if (component != (isSection ? "sections" : world[container].name)) {
            continue;
        }
        for (const int index : world[container].filledSlots()) {
            const Stack stack = world[container][index];
            if (container == storage->equipment && !isExpendable(world, stack, false)) {
                return refuseNotEmpty(act, stack);
            }
            lift(act, {container, index}, stack.count);
            if (container != storage->equipment) {
                putOnGround(act, stack, entity);
                continue;
            }
            act.accountFor(stack, -1);
            rescueDormantGems(act, stack);
            if (stack.entity) {
                eraseEntity(act, stack.entity);
            }
        }
    }
    return true;
}

/// Merges a component's keys into an entity's own keys, which take precedence. Returns the keys that are new.
Value mergeInto(Value& own, const Value& brought) {
    Value added = Value::map();
    for (const Member& member : brought.members()) {
        if (own.find(member.key) == nullptr) {
            added.add(member.key, member.value);
        } else if (member.key == "stats") {
            own.set(member.key,
                    overlay(member.value, own[member.key], shapeOf<EntitySpec>().findField("stats")->shape));
        } else if (member.key == "sections") {
            Value sections = member.value;
            for (const Member& section : own["sections"].members()) {
                sections.set(section.key, section.value);
            }
            own.set("sections", std::move(sections));
        }
    }
    own.addAll(added);
    return added;
}

bool attachComponent(Act& act, EntityId entity, const std::string& component, const Value& keys,
                     const Compiler& compiler) {
    World& world = act.world;
    requireComponent(world.catalog(), component);
    Value whole = keysOf(world, entity);
    if (whole.find(component) != nullptr) {
        return act.refuse(Code::noChange, "{} has {} already", entity, component);
    }
    Value brought =
        withComponents(world.catalog(), Value::map().add(component, keys.isNull() ? Value::map() : keys));
    // Read the component alone first, to get the strict checks that are skipped for an entity with a history.
    readBlueprintOfStep(world, brought, compiler);
    if (world[entity].heldIn) {
        brought.erase("at");
    }
    const Value added = mergeInto(whole, brought);
    const EntitySpec spec = readBlueprintOfStep(world, whole, compiler);
    requireAllMakeable(world, world[entity], spec);
    // A scene's component may bring `item`, `data` or `loot`.
    accountForEntity(act, entity, -1);
    redefine(act, entity, spec);
    accountForEntity(act, entity, 1);
    fillContents(act, entity, spec);
    fillHealthIfUnset(world, entity);
    if (added.find("place") != nullptr || added.find("at") != nullptr) {
        checkReferences(world, entity, added);
    }
    for (const Shared<ComponentDef>& own : spec.components) {
        if (added.find(own->id) != nullptr && own->hooks.contains(Hook::attach)) {
            act.log.triggers.push_back({world[entity].id, own->hooks.at(Hook::attach), spec.item});
        }
    }
    if (spec.hooks.contains(Hook::attach)) {
        act.log.triggers.push_back({world[entity].id, spec.hooks.at(Hook::attach), spec.item});
    }
    return true;
}

bool detachComponent(Act& act, EntityId entity, const std::string& component, const Compiler& compiler) {
    World& world = act.world;
    const Catalog& catalog = world.catalog();
    requireComponent(catalog, component);
    Value keys = keysOf(world, entity);
    if (keys.find(component) == nullptr) {
        return act.refuse(Code::noChange, "{} has no {}", entity, component);
    }
    if (const auto needer = findNeeder(catalog, keys, component); needer && component != equipmentName) {
        return act.refuse(Code::required, "{} needs {}; detach that first", *needer, component);
    }
    if (component == "place" && !world.indexedById(IndexKind::place, IndexKey::of(entity)).empty()) {
        return act.refuse(Code::notEmpty, "{} has entities in it; move them out first", entity);
    }
    keys.erase(component);
    if (const auto own = catalog.components.find(component); own != catalog.components.end()) {
        dropWhatItBrought(catalog, *own->second, keys);
    }
    if (component == "stats" && world[entity].health && !world[entity].health->maximum) {
        keys.set("health",
                 Value(keys["health"]).set("maximum", declaredBaseOf(world[entity], maxHealthStat)));
    }
    if (!emptyDetached(act, entity, component)) {
        return false;
    }
    redefine(act, entity, readBlueprintOfStep(world, keys, compiler));
    return true;
}

bool attach(Call& call) {
    const EntityId entity = call.entity();
    if (!attachComponent(call.act, entity, call["component"].text, call.json("with"),
                         call.session().compiler())) {
        return false;
    }
    checkNamesApart(call.world(), entity, {});
    return true;
}

bool detach(Call& call) {
    return detachComponent(call.act, call.entity(), call["component"].text, call.session().compiler());
}

}  // namespace

std::span<const VerbRow> attachVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"attach ENTITY COMPONENT [JSON]", Audience::author, attach,
         "`attach` adds a component to the entity, along with any components that the new one requires.",
         R"(attach rat wallet {"coins": 3})"},
        {"detach ENTITY COMPONENT",
         Audience::author,
         detach,
         "`detach` removes a component that no other component needs. Detaching `equipment` destroys the "
         "worn stacks, but a detached bag's contents fall to the ground.",
         "detach rat health",
         {.effect = VerbEffect::onStacks}},
    });
    return rows;
}

}  // namespace satchel::core
