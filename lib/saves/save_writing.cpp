#include "rules/entity_building.hpp"
#include "rules/reach.hpp"
#include "saves/part_keys.hpp"
#include "saves/restocked_entities.hpp"
#include "saves/save.hpp"
#include "schema/shape.hpp"
#include "schema/writer.hpp"
#include "view/dump.hpp"

namespace satchel::core {
namespace {

Value picked(const Value& record, std::span<const std::string_view> keys) {
    Value part = Value::map();
    for (const std::string_view key : keys) {
        if (const Value* value = record.find(key)) {
            part.add(key, *value);
        }
    }
    return part;
}

std::string_view componentOfKey(std::string_view key) {
    if (key == "buffs" || key == "cooldowns" || key == raisedKey) {
        return "stats";
    }
    return key == "weapons" ? equipmentName : key == "spawn" ? "at" : key;
}

Value keptFields(Value fields, const Persistence& persist) {
    for (const std::string& component : fields.keys()) {
        if (!persist.keeps(component)) {
            fields.erase(component);
        }
    }
    return fields;
}

Value keysOf(const World& world, EntityId entity, Writer::Part part) {
    EntitySpec spec = specOf(world, entity, Stacks::without);
    spec.loot.reset();
    spec.item = {};
    spec.data = {};
    spec.at.clear();
    spec.history.reset();
    // Revisions are a session's own, and no part of a save.
    for (auto& [name, section] : spec.sections) {
        section.revision = 0;
    }
    if (spec.inventory) {
        spec.inventory->revision = 0;
    }
    if (spec.equipment) {
        spec.equipment->revision = 0;
    }
    return writeBlueprint({&world.catalog(), part, world.now()}, spec);
}

/// Adds, from `whole`, what `was` has and `now` lacks.
Value withResets(Value now, const Value& was, const Value& whole) {
    for (const Member& member : was.members()) {
        const Value* present = now.find(member.key);
        if (present != nullptr && present->isMap() && member.value.isMap()) {
            now.set(member.key, withResets(*present, member.value, whole[member.key]));
        } else if (present == nullptr && whole.find(member.key) != nullptr &&
                   !(member.value.isMap() && whole[member.key].isNull())) {
            now.add(member.key, whole[member.key]);
        }
    }
    return now;
}

Value declaredStateOf(const World& world, const EntityState& now, const EntityState& was) {
    Writer writer{&world.catalog(), Writer::Part::state, world.now()};
    const Value state = writeRecord(writer, now);
    const Value before = writeRecord(writer, was);
    writer.showsUnset = true;
    return before.isEmpty() || before == state ? state : withResets(state, before, writeRecord(writer, now));
}

Value containerOf(const World& world, ContainerId container) {
    Value saved = dumpContainer(world, container);
    if (world[container].isGrid()) {
        saved.add("nextId", world[container].state.nextGridId);
    }
    return saved;
}

void addContainers(const World& world, EntityId entity, Value& state) {
    const Storage& storage = world[entity].containers();
    Value sections;
    for (const ContainerId container : storage.all) {
        if (container == storage.inventory) {
            state.add(inventoryName, containerOf(world, container));
        } else if (container != storage.equipment) {
            sections.add(world[container].name, containerOf(world, container));
        }
    }
    if (storage.equipment) {
        Value worn = Value::map();
        world.forEachStack(storage.equipment, [&](int index, const Stack& stack) {
            worn.add(world[storage.equipment].slotName(index), dumpStack(world, stack));
        });
        state.add(equipmentName, std::move(worn));
    }
    state.addUnlessEmpty("sections", std::move(sections))
        .addUnlessEmpty("weapons", dumpWeapons(world, entity));
}

Value statsPart(const World& world, EntityId player) {
    Value part = Value::map();
    const Value stats = dumpStats(world, player);
    for (const Member& stat : stats.members()) {
        if (const Value* modifiers = stat.value.find("modifiers")) {
            part.add(stat.key, Value::map().add("modifiers", *modifiers));
        }
    }
    for (const auto& [stat, amount] : world[player].raised.orEmpty()) {
        part.set(stat, Value::map().addAll(part[stat]).add("raised", amount));
    }
    return part;
}

/// Adds the keys of `foreign` that `own` lacks, at every depth that `foreign` has in common with it.
Value withForeignKeys(Value own, const Value& foreign, int levels) {
    for (const Member& member : foreign.members()) {
        if (const Value* existing = own.find(member.key); existing != nullptr && levels > 0) {
            own.set(member.key, withForeignKeys(*existing, member.value, levels - 1));
        } else if (existing == nullptr && !(levels == 1 && contains(savePartNames, member.key))) {
            own.addMember(member);
        }
    }
    return own;
}

}  // namespace

SaveScope SaveScope::of(const Settings& settings) {
    const std::vector all = {SavePart::inventory, SavePart::stats,     SavePart::health, SavePart::wallet,
                             SavePart::cooldowns, SavePart::character, SavePart::world};
    return {settings.player, settings.save.value_or(SaveSettings{}).include.value_or(all)};
}

SaveScope SaveScope::ofGuest(const std::string& name) {
    SaveScope scope = of({});
    scope.player = name;
    scope.isGuest = true;
    std::erase(scope.parts, SavePart::world);
    return scope;
}

bool isMissedBySaves(const Entity& entity) {
    const Persistence& persist = entity.traits().persist.orEmpty();
    return entity.loot ? persist.keeps("loot") : persist.isKept;
}

Words goneEntities(const World& world, const World& scene, const Words& goneBefore) {
    std::set<std::string> gone(goneBefore.begin(), goneBefore.end());
    for (const Shared<Entity>& entity : scene.state().entities) {
        if (entity && isMissedBySaves(*entity)) {
            gone.insert(entity->id);
        }
    }
    std::erase_if(gone, [&](const std::string& id) { return static_cast<bool>(world.findEntity(id)); });
    return {gone.begin(), gone.end()};
}

SaveWriter::Baseline SaveWriter::baselineOf(EntityId entity) {
    const Entity& saved = world_[entity];
    if (!saved.isMade) {
        return {&scene_, scene_.findEntity(saved.id)};
    }
    if (!saved.item || !scene_[saved.item.item].entity) {
        return {};
    }
    World& samples = samples_ ? *samples_ : samples_.emplace(scene_);
    const auto [sample, isNew] = sampleOf_.try_emplace(saved.item.item);
    if (isNew) {
        Outcome outcome;
        StepLog log;
        Act act(samples, {}, outcome, log);
        act.exempt.rolls = true;
        sample->second = instantiate(act, {saved.item.item, 1, {}, {}}).entity;
    }
    return {&samples, sample->second};
}

void SaveWriter::addDefinition(EntityId entity, Value& record) {
    const Baseline baseline = baselineOf(entity);
    const Value before =
        baseline.entity ? keysOf(*baseline.world, baseline.entity, Writer::Part::definition) : Value();
    const Value now = keysOf(world_, entity, Writer::Part::definition);
    if (before == now || (before.isEmpty() && now.isEmpty())) {
        return;
    }
    const Value whole = keysOf(world_, entity, Writer::Part::all);
    Value defined;
    for (const Member& member : now.members()) {
        if (before.find(member.key) == nullptr || before[member.key] != member.value) {
            defined.add(member.key, whole[member.key]);
        }
    }
    Words removed = before.keys();
    std::erase_if(removed, [&](const std::string& key) { return now.find(key) != nullptr; });
    record.addUnlessEmpty("defined", std::move(defined)).addUnlessEmpty("removed", Value::listOf(removed));
}

/// A key that a save lacks leaves the scene's value, so an empty one is written where the scene's is not.
Value SaveWriter::stateOf(EntityId entity) {
    const Baseline baseline = baselineOf(entity);
    static const Entity blank;
    const Entity& saved = world_[entity];
    const Entity& was = baseline.entity ? (*baseline.world)[baseline.entity] : blank;
    const Writer writer{&world_.catalog(), Writer::Part::all, world_.now()};
    Value state = Value::map();
    if (saved.heldIn) {
        state.add("heldBy", world_[world_[saved.heldIn].owner].id);
    } else if (saved.at || was.at || was.heldIn) {
        state.add("at", saved.at ? Value(world_[saved.at].id) : Value());
    }
    if (saved.item && !saved.heldIn && (saved.item.data || was.item.data)) {
        state.add("data", saved.item.data ? world_[saved.item.data]->sealed : Value::map());
    }
    state.addAll(declaredStateOf(world_, saved, was));
    const Value history = writeRecord(writer, *specOf(world_, entity, Stacks::without).history);
    state.addUnlessEmpty("loot", dumpStack(world_, saved.loot.value_or(Stack{})))
        .addUnlessEmpty("fields", saved.fields.orEmpty());
    if (saved.spawn) {
        state.add("spawn", history["spawn"]);
    }
    if (saved.timers || was.timers) {
        state.add("buffs", Value::map().addAll(history["buffs"]))
            .add("cooldowns", dumpCooldowns(world_, entity));
    }
    addContainers(world_, entity, state);
    return state;
}

std::string SaveWriter::restockedOriginOf(const std::string& id) const {
    EntityId origin = scene_.findEntity(id);
    ContainerId container;
    while (scene_[origin].isMade && scene_[origin].heldIn) {
        container = scene_[origin].heldIn;
        origin = scene_[container].owner;
    }
    const std::string_view name = container ? std::string_view(scene_[container].name) : inventoryName;
    const bool isKept = !container || scene_[origin].traits().persist.orEmpty().keeps(
                                          name == inventoryName || name == equipmentName ? name : "sections");
    const bool isPlayers = scene_[outermostHolder(scene_, origin)].id == scope_.player;
    const bool isCovered =
        isPlayers ? scope_.has(SavePart::inventory) : scope_.has(SavePart::world) && isKept;
    return isCovered ? "" : scene_[origin].id;
}

Value SaveWriter::recordOf(EntityId entity) {
    const Entity& saved = world_[entity];
    Value record = Value::map();
    if (saved.isMade) {
        record.add("made", true);
    }
    if (const EntityId namesake = saved.isMade ? scene_.findEntity(saved.id) : EntityId()) {
        if (!scene_[namesake].isMade) {
            record.add(replacesKey, true);
        } else if (const std::string origin = restockedOriginOf(saved.id); !origin.empty()) {
            record.add(originKey, origin);
        }
    }
    if (saved.item) {
        record.add("item", world_[saved.item.item].id);
    }
    addDefinition(entity, record);
    if (const EntityId original = saved.isMade ? EntityId() : scene_.findEntity(saved.id);
        original && saved.item && saved.item.item != scene_[original].item.item) {
        // Without this, a load would take the scene's item for a patch.
        record.set("defined", Value::map().addAll(record["defined"]).add("item", record["item"]));
        if (!scene_[original].item) {
            record.add(wasFixedKey, true);
        }
    }
    const Value state = stateOf(entity);
    const Persistence& persist = saved.traits().persist.orEmpty();
    for (const Member& member : state.members()) {
        const bool isWhereItIs =
            member.key == "heldBy" ||
            (saved.isMade && (member.key == "at" || member.key == "position" || member.key == "loot"));
        if (member.key == "fields") {
            record.addUnlessEmpty(member.key, keptFields(member.value, persist));
        } else if (isWhereItIs || member.key == rollsKey || persist.keeps(componentOfKey(member.key))) {
            record.addMember(member);
        }
    }
    return record;
}

Value SaveWriter::keptRecordOf(EntityId entity) {
    const Entity& saved = world_[entity];
    return saved.traits().persist.orEmpty().isKept || (saved.heldIn && saved.isMade) ? recordOf(entity)
                                                                                     : Value();
}

Value SaveWriter::playerParts(EntityId player) {
    Value engine = Value::map();
    const Value state = stateOf(player);
    if (scope_.has(SavePart::inventory)) {
        Value carried;
        std::vector<EntityId> entities;
        listEntitiesWithin(world_, player, entities);
        world_.sortById(entities);
        for (const EntityId entity : entities) {
            carried.add(world_[entity].id, recordOf(entity));
        }
        engine.add("inventory", Value::map()
                                    .addAll(state[inventoryName])
                                    .addAll(picked(state, keysBesideTheBag()))
                                    .addUnlessEmpty("entities", carried));
    }
    const auto addPart = [&](SavePart part, const Value& value) {
        if (scope_.has(part) && !value.isNull()) {
            engine.add(savePartNames.at(static_cast<std::size_t>(part)), value);
        }
    };
    addPart(SavePart::stats, statsPart(world_, player));
    addPart(SavePart::health, state["health"]);
    addPart(SavePart::wallet, state["wallet"]);
    addPart(SavePart::cooldowns, dumpCooldowns(world_, player));
    addPart(SavePart::character, picked(state, characterKeys()));
    return engine;
}

bool SaveWriter::isSavedApart(EntityId entity) const {
    const auto isCovered = [&](SavePart part) { return scope_.has(part); };
    return world_.hasGuest(world_[entity].id) &&
           (world_[entity].traits().persist || !std::ranges::all_of(SaveScope::of({}).parts, isCovered));
}

Value SaveWriter::guestSave(const std::string& name) {
    return Value::map().add("satchel", formatVersion).add("engine", playerParts(world_.findEntity(name)));
}

Value SaveWriter::guestsPart() {
    Value guests;
    for (const auto& [name, stored] : world_.globals().guests.all()) {
        const bool isApart = world_.hasGuest(name) && isSavedApart(world_.findEntity(name));
        guests.add(name, isApart ? guestSave(name).add(presentKey, true) : stored);
    }
    return guests;
}

Value SaveWriter::worldPart(EntityId player, const Words& gone) {
    Value entities = Value::map();
    for (const EntityId entity : world_.entitiesById()) {
        Value record;
        if (entity == player) {
            // Only how the player's definition has changed; the other parts hold the rest.
            addDefinition(player, record);
        } else if (!isSavedApart(outermostHolder(world_, entity)) &&
                   (!player || !isWithin(world_, entity, player))) {
            record = keptRecordOf(entity);
        }
        if (!record.isNull()) {
            entities.add(world_[entity].id, std::move(record));
        }
    }
    Value part = writeGlobals(world_.globals(), Visibility::nobody);
    return part.add("entities", std::move(entities)).addUnlessEmpty("gone", Value::listOf(gone));
}

Value SaveWriter::save() {
    const EntityId player = world_.findEntity(scope_.player);
    Value engine = player ? playerParts(player) : Value::map();
    if (scope_.has(SavePart::world)) {
        engine.add("world", worldPart(player, goneEntities(world_, scene_, settings_.gone)));
    }
    Value save = Value::map().add("satchel", formatVersion).add("engine", std::move(engine));
    return withForeignKeys(save.addUnlessEmpty(guestsKey, guestsPart()), settings_.foreignSaveKeys, 2);
}

}  // namespace satchel::core
