#include "rules/entity_building.hpp"
#include "rules/reach.hpp"
#include "saves/part_keys.hpp"
#include "saves/record_parts.hpp"
#include "saves/record_stacks.hpp"
#include "saves/restocked_entities.hpp"
#include "saves/save.hpp"
#include "saves/set_aside.hpp"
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

/// Adds the game's own keys to a save, except those inside a part that the save lacks.
Value withForeignKeys(Value save, Value foreign) {
    Value engine = foreign["engine"];
    for (const std::string_view part : savePartNames) {
        if (save["engine"].find(part) == nullptr) {
            engine.erase(part);
        }
    }
    return withMissingKeys(std::move(save), foreign.set("engine", std::move(engine)), 2);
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
    scope.isAtPlay = true;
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
    const Value before = baseline.entity
                             ? blueprintKeysOf(*baseline.world, baseline.entity, Writer::Part::definition)
                             : Value();
    const Value now = blueprintKeysOf(world_, entity, Writer::Part::definition);
    if (before == now || (before.isEmpty() && now.isEmpty())) {
        return;
    }
    const Value whole = blueprintKeysOf(world_, entity, Writer::Part::all);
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

Value SaveWriter::stateOf(EntityId entity) {
    const Baseline baseline = baselineOf(entity);
    static const Entity blank;
    Value state = ownStateOf(world_, entity, baseline.entity ? (*baseline.world)[baseline.entity] : blank);
    addSavedContainers(world_, entity, state);
    return state;
}

EntityId SaveWriter::originalOf(EntityId entity) const {
    // A save made from a snapshot may be applied to the snapshot's original scene, so it leaves nothing out.
    const EntityId original = settings_.isSnapshot ? EntityId() : scene_.findEntity(world_[entity].id);
    return original && scene_[original].isMade == world_[entity].isMade ? original : EntityId();
}

std::string SaveWriter::restockedOriginOf(const std::string& id) const {
    EntityId origin = scene_.findEntity(id);
    ContainerId container;
    while (scene_[origin].isMade && scene_[origin].heldIn) {
        container = scene_[origin].heldIn;
        origin = scene_[container].owner;
    }
    const bool isKept = !container || isPersisted(scene_, container);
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
        // Without this key, a load would assume that a patch had changed the entity's item.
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
    return record.addUnlessEmpty(bundleKey, saved.saveNotes.orEmpty().setAside);
}

std::vector<EntityId> SaveWriter::entitiesSavedWithin(EntityId holder, const Order& leftOut) const {
    std::vector<EntityId> entities;
    for (const ContainerId container : world_[holder].containers().all) {
        if (world_[container].holdsEntities() && !contains(leftOut, container)) {
            world_.forEachStack(container, [&](int /*index*/, const Stack& stack) {
                if (stack.entity) {
                    entities.push_back(stack.entity);
                    listEntitiesWithin(world_, stack.entity, entities);
                }
            });
        }
    }
    return entities;
}

void SaveWriter::addWorldRecords(EntityId outermost, const Value& earlier, const EntityTest& isWanted,
                                 Records& records) {
    const Entity& saved = world_[outermost];
    const EntityId original = originalOf(outermost);
    if (original && earlier.isNull() && changes_.isUnchanged(outermost, original)) {
        return;
    }
    Value record = recordOf(outermost);
    Order leftOut;
    // A pile, and an entity that play has made or redefined, is saved whole.
    if (original && !saved.isMade && !saved.loot && record.find("defined") == nullptr &&
        record.find("removed") == nullptr) {
        Words keptKeys = savedKeysOf(earlier);
        std::ranges::copy(saved.saveNotes.orEmpty().savedKeys, std::back_inserter(keptKeys));
        leftOut = changes_.unchangedContainers(outermost, original, keptKeys);
        record =
            changes_.withoutUnchangedState(changes_.withoutContainers(record, leftOut), original, keptKeys);
    }
    if (saved.traits().persist.orEmpty().isKept && !record.isEmpty()) {
        records[saved.id] = std::move(record);
    }
    for (const EntityId held : entitiesSavedWithin(outermost, leftOut)) {
        if ((world_[held].isMade || world_[held].traits().persist.orEmpty().isKept) && isWanted(held)) {
            records[world_[held].id] = recordOf(held);
        }
    }
}

Value SaveWriter::playerParts(EntityId player) {
    Value engine = Value::map();
    Value state = stateOf(player);
    Order leftOut;
    const Words& keptKeys = world_[player].saveNotes.orEmpty().savedKeys;
    const EntityId pattern = settings_.isSnapshot ? EntityId() : scene_.findEntity(settings_.player);
    if (pattern && (originalOf(player) || world_.hasGuest(world_[player].id))) {
        state = changes_.withoutUnchangedFields(state, pattern, keptKeys);
    }
    if (const EntityId original = originalOf(player)) {
        // A save has all the player's containers, even if a patch changes what new players start with. Only a
        // section that still has its starting contents is left out, because a patch that renames the section
        // would duplicate them.
        const Storage& storage = world_[player].containers();
        leftOut = changes_.unchangedContainers(player, original, keptKeys);
        std::erase_if(leftOut, [&](ContainerId container) {
            return container == storage.inventory || container == storage.equipment ||
                   scene_[findContainer(scene_, original, world_[container].name)].stackCount() == 0;
        });
        state = changes_.withoutContainers(state, leftOut);
    }
    if (scope_.has(SavePart::inventory)) {
        Value carried;
        std::vector<EntityId> entities = entitiesSavedWithin(player, leftOut);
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
    const EntityId guest = world_.findEntity(name);
    Value save = Value::map().add("satchel", formatVersion).add("engine", playerParts(guest));
    return save.addUnlessEmpty(worldBundleKey,
                               Value().addUnlessEmpty("player", world_[guest].saveNotes.orEmpty().setAside));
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
    Records records;
    for (const EntityId entity : world_.entitiesById()) {
        if (entity == player) {
            // This record has only the changes to the player's definition. The other parts hold the rest.
            addDefinition(player, records[world_[player].id]);
        } else if (!world_[entity].heldIn && !isSavedApart(entity)) {
            const auto isWanted = [&](EntityId held) {
                return !player || (held != player && !isWithin(world_, held, player));
            };
            addWorldRecords(entity, {}, isWanted, records);
        }
    }
    Value entities = Value::map();
    for (auto& [id, record] : records) {
        if (!record.isNull()) {
            entities.add(id, std::move(record));
        }
    }
    Value part = writeGlobals(world_.globals(), Visibility::nobody);
    return part.add("entities", std::move(entities)).addUnlessEmpty("gone", Value::listOf(gone));
}

Value SaveWriter::save() {
    const EntityId player = world_.findEntity(scope_.player);
    Value engine = player ? playerParts(player) : Value::map();
    Value bundle = world_.globals().setAside.orEmpty();
    if (scope_.has(SavePart::world)) {
        const Words gone = goneEntities(world_, scene_, settings_.gone);
        engine.add("world", worldPart(player, gone));
        Value::List goneOnlyInBundle = bundle["gone"].elements();
        std::erase_if(goneOnlyInBundle,
                      [&](const Value& id) { return std::ranges::binary_search(gone, id.text()); });
        bundle.erase("gone").addUnlessEmpty("gone", std::move(goneOnlyInBundle));
    }
    if (player) {
        bundle.addUnlessEmpty("player", world_[player].saveNotes.orEmpty().setAside);
    }
    Value save = Value::map().add("satchel", formatVersion).add("engine", std::move(engine));
    save.addUnlessEmpty(guestsKey, guestsPart()).addUnlessEmpty(worldBundleKey, std::move(bundle));
    return withForeignKeys(std::move(save), settings_.foreignSaveKeys);
}

}  // namespace satchel::core
