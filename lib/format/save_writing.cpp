#include "format/save.hpp"
#include "rules/access.hpp"
#include "rules/build.hpp"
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

class SaveWriter {
public:
    SaveWriter(const World& world, const WorldState& scene) : world_(world), scene_(world) {
        scene_.restore(scene);
    }

    Value recordOf(EntityId entity) {
        const EntityId baseline = baselineOf(entity);
        const Entity& saved = world_[entity];
        Value record = Value::map();
        if (saved.isMade) {
            record.add("made", true);
        }
        if (saved.item) {
            record.add("item", world_[saved.item.item].id);
        }
        addDefinition(entity, baseline, record);
        const Value state = stateOf(entity, baseline);
        const Persistence& persist = saved.traits().persist.orEmpty();
        for (const Member& member : state.members()) {
            const bool isWhereItIs =
                member.key == "heldBy" ||
                (saved.isMade && (member.key == "at" || member.key == "position" || member.key == "loot"));
            if (member.key == "fields") {
                record.addUnlessEmpty(member.key, keptFields(member.value, persist));
            } else if (isWhereItIs || persist.keeps(componentOfKey(member.key))) {
                record.addMember(member);
            }
        }
        return record;
    }

    /// Only how its definition has changed; the parts hold the rest.
    Value playerRecord(EntityId player) {
        Value record = Value::map();
        addDefinition(player, baselineOf(player), record);
        return record;
    }

    Value stateOf(EntityId entity) { return stateOf(entity, baselineOf(entity)); }

private:
    static std::string_view componentOfKey(std::string_view key) {
        if (key == "buffs" || key == "cooldowns") {
            return "stats";
        }
        return key == "weapons" ? equipmentName : key == "spawn" ? "at" : key;
    }

    static Value keptFields(Value fields, const Persistence& persist) {
        for (const std::string& component : fields.keys()) {
            if (!persist.keeps(component)) {
                fields.erase(component);
            }
        }
        return fields;
    }

    /// In `scene_`: what a load will start this entity from. None for a blank.
    EntityId baselineOf(EntityId entity) {
        const Entity& saved = world_[entity];
        if (!saved.isMade) {
            return scene_.findEntity(saved.id);
        }
        if (!saved.item || !scene_[saved.item.item].entity) {
            return {};
        }
        const auto [sample, isNew] = samples_.try_emplace(saved.item.item);
        if (isNew) {
            Outcome outcome;
            StepLog log;
            Act act(scene_, {}, outcome, log);
            sample->second = bringToLife(act, saved.item.withCount(1)).entity;
        }
        return sample->second;
    }

    static Value keysOf(const World& world, EntityId entity, Writer::Part part) {
        EntitySpec spec = specOf(world, entity, Stacks::without);
        spec.loot.reset();
        spec.item = {};
        spec.data = {};
        spec.at.clear();
        spec.history.reset();
        return writeBlueprint({&world.catalog(), part, world.now()}, spec);
    }

    void addDefinition(EntityId entity, EntityId baseline, Value& record) const {
        const Value before = baseline ? keysOf(scene_, baseline, Writer::Part::definition) : Value();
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
        record.addUnlessEmpty("defined", std::move(defined))
            .addUnlessEmpty("removed", Value::listOf(removed));
    }

    Value containerOf(ContainerId container) const {
        Value saved = dumpContainer(world_, container);
        if (world_[container].isGrid()) {
            saved.add("nextId", world_[container].dials.nextGridId);
        }
        return saved;
    }

    void addContainers(EntityId entity, Value& state) const {
        const Storage& storage = world_[entity].containers();
        Value sections;
        for (const ContainerId container : storage.all) {
            if (container == storage.inventory) {
                state.add(inventoryName, containerOf(container));
            } else if (container != storage.equipment) {
                sections.add(world_[container].name, containerOf(container));
            }
        }
        if (storage.equipment) {
            Value worn = Value::map();
            world_.forEachStack(storage.equipment, [&](int index, const Stack& stack) {
                worn.add(world_[storage.equipment].slotName(index), dumpStack(world_, stack));
            });
            state.add(equipmentName, std::move(worn));
        }
        state.addUnlessEmpty("sections", std::move(sections))
            .addUnlessEmpty("weapons", dumpWeapons(world_, entity));
    }

    /// A key that a save lacks leaves the scene's value, so an empty one is written where the scene's is not.
    Value stateOf(EntityId entity, EntityId baseline) const {
        static const Entity blank;
        const Entity& saved = world_[entity];
        const Entity& was = baseline ? scene_[baseline] : blank;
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
        state.addAll(writeRecord<Vitals>({&world_.catalog(), Writer::Part::state}, saved));
        if (saved.position == Point{} && was.position != Point{}) {
            state.add("position", Value::listOf(saved.position));
        }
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
        addContainers(entity, state);
        return state;
    }

    const World& world_;
    World scene_;
    std::map<ItemId, EntityId> samples_;
};

Value statsPart(const World& world, EntityId player) {
    Value part = Value::map();
    const Value stats = dumpStats(world, player);
    for (const Member& stat : stats.members()) {
        if (const Value* modifiers = stat.value.find("modifiers")) {
            part.add(stat.key, Value::map().add("modifiers", *modifiers));
        }
    }
    return part;
}

void addPlayerParts(const World& world, SaveWriter& writer, EntityId player, const SaveScope& scope,
                    Value& engine) {
    const Value state = writer.stateOf(player);
    if (scope.has(SavePart::inventory)) {
        constexpr auto besideTheBag = std::to_array<std::string_view>({"equipment", "sections", "weapons"});
        Value carried;
        std::vector<EntityId> entities;
        listEntitiesWithin(world, player, entities);
        world.sortById(entities);
        for (const EntityId entity : entities) {
            carried.add(world[entity].id, writer.recordOf(entity));
        }
        engine.add("inventory", Value::map()
                                    .addAll(state[inventoryName])
                                    .addAll(picked(state, besideTheBag))
                                    .addUnlessEmpty("entities", carried));
    }
    const auto addPart = [&](SavePart part, const Value& value) {
        if (scope.has(part) && !value.isNull()) {
            engine.add(savePartNames.at(static_cast<std::size_t>(part)), value);
        }
    };
    addPart(SavePart::stats, statsPart(world, player));
    addPart(SavePart::health, state["health"]);
    addPart(SavePart::wallet, state["wallet"]);
    addPart(SavePart::cooldowns, dumpCooldowns(world, player));
    addPart(SavePart::character, picked(state, characterKeys));
}

Value worldPart(const World& world, SaveWriter& writer, EntityId player, const Words& gone) {
    Value entities = Value::map();
    for (const EntityId entity : world.entitiesById()) {
        const Entity& saved = world[entity];
        if (entity == player) {
            entities.addUnlessEmpty(saved.id, writer.playerRecord(player));
        } else if (!(player && isWithin(world, entity, player)) &&
                   (saved.traits().persist.orEmpty().isKept || (saved.heldIn && saved.isMade))) {
            entities.add(saved.id, writer.recordOf(entity));
        }
    }
    Value part;
    part.add("time", toSeconds(world.now())).add("nextEntity", world.globals().nextEntityNumber);
    return part.add("entities", std::move(entities)).addUnlessEmpty("gone", Value::listOf(gone));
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

Words goneEntities(const World& world, const WorldState& scene, const Words& goneBefore) {
    std::set<std::string> gone(goneBefore.begin(), goneBefore.end());
    for (const Shared<Entity>& entity : scene.entities) {
        const Persistence& persist = entity.orEmpty().traits().persist.orEmpty();
        if (entity && (entity->loot ? persist.keeps("loot") : persist.isKept)) {
            gone.insert(entity->id);
        }
    }
    std::erase_if(gone, [&](const std::string& id) { return static_cast<bool>(world.findEntity(id)); });
    return {gone.begin(), gone.end()};
}

Value writeSave(const World& world, const WorldState& scene, const Settings& settings,
                const SaveScope& scope) {
    SaveWriter writer(world, scene);
    const EntityId player = world.findEntity(scope.player);
    Value engine = Value::map();
    if (player) {
        addPlayerParts(world, writer, player, scope, engine);
    }
    if (scope.has(SavePart::world)) {
        engine.add("world", worldPart(world, writer, player, goneEntities(world, scene, settings.gone)));
    }
    return withForeignKeys(Value::map().add("satchel", formatVersion).add("engine", std::move(engine)),
                           settings.foreignSaveKeys, 2);
}

}  // namespace satchel::core
