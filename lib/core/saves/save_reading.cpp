#include "rules/timers.hpp"
#include "saves/apply_records.hpp"
#include "saves/part_keys.hpp"
#include "saves/save.hpp"
#include "saves/set_aside.hpp"
#include "schema/documents.hpp"
#include "schema/leaf_codecs.hpp"

namespace satchel::core {
namespace {

constexpr auto bagKeys =
    std::to_array<std::string_view>({"slots", "columns", "rows", "stacks", "nextId", "weight", "active"});

bool isKnownKeyOf(std::string_view part, std::string_view key) {
    if (part == "inventory") {
        return contains(bagKeys, key) || contains(keysBesideTheBag(), key) || key == "entities";
    }
    if (part == "health" || part == "wallet") {
        return shapeOf<EntityState>().findField(part)->shape.findField(key) != nullptr;
    }
    return part == "world" ? contains(worldKeys(), key)
                           : part != "character" || contains(characterKeys(), key);
}

Value foreignKeysOf(const Value& save) {
    Value engine;
    for (const Member& part : save["engine"].members()) {
        if (!contains(savePartNames, part.key)) {
            engine.addMember(part);
            continue;
        }
        Value unknown;
        for (const Member& member : part.value.members()) {
            if (!isKnownKeyOf(part.key, member.key)) {
                unknown.addMember(member);
            }
        }
        engine.addUnlessEmpty(part.key, std::move(unknown));
    }
    Value foreign = Value(save)
                        .erase("satchel")
                        .erase("engine")
                        .erase(guestsKey)
                        .erase(worldBundleKey)
                        .addUnlessEmpty("engine", std::move(engine));
    return foreign.isEmpty() ? Value() : foreign;
}

/// Rejects a key that differs from a known key only in case or style. Such a key would otherwise be taken for
/// the game's own data, and its contents would not be loaded.
void rejectNearMisses(const Value& map, std::span<const std::string_view> known) {
    for (const Member& member : map.members()) {
        const auto isMeant = [&](std::string_view key) {
            return withoutStyle(key) == withoutStyle(member.key);
        };
        const auto meant =
            contains(known, member.key) ? known.end() : std::find_if(known.begin(), known.end(), isMeant);
        if (meant != known.end()) {
            failAt(member.keyPosition(), "unknown key {}; did you mean {}?", cite(member.key), cite(*meant));
        }
    }
}

void rejectNearMissesIn(const Value& save) {
    constexpr auto otherKeys = std::to_array<std::string_view>(
        {"satchel", "engine", "made", "item", "data", "loot", "heldBy", "defined", "removed", "buffs",
         "modifiers", "raised", "current", "coins"});
    std::vector<std::string_view> keys(otherKeys.begin(), otherKeys.end());
    for (const std::span<const std::string_view> more :
         std::initializer_list<std::span<const std::string_view>>{savePartNames, bagKeys, keysBesideTheBag(),
                                                                  worldKeys(), characterKeys()}) {
        keys.insert(keys.end(), more.begin(), more.end());
    }
    rejectNearMisses(save, std::span(otherKeys).first(2));
    rejectNearMisses(save["engine"], savePartNames);
    for (const Member& part : save["engine"].members()) {
        const bool isByName = part.key == "stats" || part.key == "cooldowns";
        if (contains(savePartNames, part.key)) {
            rejectNearMisses(isByName ? Value() : part.value, keys);
            for (const Member& record : (isByName ? part.value : part.value["entities"]).members()) {
                rejectNearMisses(record.value, keys);
            }
        }
    }
}

/// The saved modifiers, except those from equipment, sets and the item in hand. Those always come from the
/// current definitions.
Value buffsOf(const Value& stats) {
    Value buffs = Value::map().at(stats.position());
    for (const Member& stat : stats.members()) {
        requireMap(stat.value);
        Value kept;
        for (const Value& modifier : stat.value["modifiers"].elements()) {
            if (const std::string& source = modifier["source"].text();
                !source.starts_with("equip:") && !source.starts_with("set:") && source != "hand") {
                kept.push(modifier);
            }
        }
        buffs.addUnlessEmpty(stat.key, std::move(kept));
    }
    return buffs;
}

Value raisesOf(const Value& stats) {
    Value raises;
    for (const Member& stat : stats.members()) {
        raises.addUnlessEmpty(stat.key, stat.value["raised"]);
    }
    return raises;
}

class SaveParts {
public:
    SaveParts(const Value& save, const SaveScope& scope)
        : save_(save), engine_(save["engine"]), scope_(scope) {}

    /// Null if the save lacks the part, or the scope does not include the part.
    Value valueOf(SavePart part) const {
        const Value& value = engine_[savePartNames.at(static_cast<std::size_t>(part))];
        if (scope_.has(part) && !value.isNull() && !value.isMap()) {
            failAt(value.position(), "engine.{}: must be a map, not {}",
                   savePartNames.at(static_cast<std::size_t>(part)), describeValue(value));
        }
        return scope_.has(part) ? value : Value();
    }

    /// `scene` gives the aliases, and says which of the things that were set aside can come back.
    SavedRecords records(const World& scene) const {
        const Value worldPart = valueOf(SavePart::world);
        SavedRecords saved{.player = scope_.player};
        Value playerDefinition;
        for (const Value& entities : {worldPart["entities"], valueOf(SavePart::inventory)["entities"]}) {
            requireMap(entities);
            for (const Member& record : entities.members()) {
                const bool isPlayers =
                    record.key == scope_.player ||
                    (!record.value["made"].isTrue() && scene.idForAlias(record.key) == scope_.player);
                if (isPlayers) {
                    playerDefinition = playerDefinition.isNull() ? record.value : playerDefinition;
                } else {
                    saved.entities.push_back(record);
                }
            }
        }
        Reader reader(scene.catalog());
        reader.within("gone", [&] { kind::read(reader, worldPart["gone"], saved.gone, kind::WordList{}); });
        reader.throwFirstError();
        for (const std::string& id : saved.gone) {
            requireId(id, worldPart["gone"].position());
        }
        if (scope_.isAtPlay || (scene.findEntity(scope_.player) && !contains(saved.gone, scope_.player))) {
            saved.entities.push_back({scope_.player, playerRecord(playerDefinition)});
        }
        bringBackSetAside(scene, save_[worldBundleKey], saved);
        return saved;
    }

private:
    Value playerRecord(const Value& definition) const {
        const Value inventory = valueOf(SavePart::inventory);
        Value record = Value::map().addAll(definition).at(engine_.position());
        Value bag;
        for (const Member& member : inventory.members()) {
            if (contains(bagKeys, member.key) || contains(keysBesideTheBag(), member.key)) {
                (contains(bagKeys, member.key) ? bag : record).addMember(member);
            }
        }
        record.addUnlessEmpty(inventoryName, bag.at(inventory.position()));
        const Value character = valueOf(SavePart::character);
        for (const Member& member : character.members()) {
            if (contains(characterKeys(), member.key)) {
                record.addMember(member);
            }
        }
        record.addUnlessEmpty("health", valueOf(SavePart::health))
            .addUnlessEmpty("wallet", valueOf(SavePart::wallet));
        if (const Value stats = valueOf(SavePart::stats); stats.isMap()) {
            record.add("buffs", buffsOf(stats)).addUnlessEmpty(raisedKey, raisesOf(stats));
        }
        if (const Value cooldowns = valueOf(SavePart::cooldowns); cooldowns.isMap()) {
            record.add("cooldowns", cooldowns);
        }
        return record.addUnlessEmpty(bundleKey, save_[worldBundleKey]["player"]);
    }

    const Value& save_;
    const Value& engine_;
    const SaveScope& scope_;
};

void applyGlobals(Reader& reader, World& world, const Value& part) {
    Globals globals = world.globals();
    reader.readsOnlyState = true;
    readRecord<GlobalState>(reader, part, globals);
    reader.readsOnlyState = false;
    world.setGlobals(globals);
    advanceClock(world, globals.time);
    reader.now = globals.time;
}

void requireSave(const Value& save) {
    const auto has = [&](std::string_view key) { return save.find(key) != nullptr; };
    if (!save.isMap() || (!has("engine") && (has("entities") || has("items")))) {
        failAt(save.position(),
               "this is not a save, which is a map with `engine`; a scene or a snapshot is run, not loaded");
    }
    rejectNearMissesIn(save);
    if (!has("engine") && has(inventoryName)) {
        failAt(save[inventoryName].position(), "a save has its parts, such as `inventory`, under `engine`");
    }
    requireKnownVersion(save);
    if (!save["satchel"].isNull() && save["satchel"] != Value(formatVersion)) {
        failAt(save["satchel"].position(), "satchel: must be the format version, {}, not {}", formatVersion,
               describeValue(save["satchel"]));
    }
    requireMap(save["engine"]);
}

}  // namespace

GuestSaves guestsIn(const Value& save) {
    requireMap(save[guestsKey]);
    GuestSaves guests;
    for (const Member& guest : save[guestsKey].members()) {
        requireId(guest.key, guest.keyPosition());
        if (!guest.value.isNull()) {
            requireSave(guest.value);
        }
        guests.emplace(guest.key, guest.value);
    }
    return guests;
}

Value::Map recordsCarriedIn(const World& scene, const std::string& guest, const Value& save) {
    const SaveScope scope = SaveScope::ofGuest(guest);
    Value::Map records = SaveParts(save, scope).records(scene).entities;
    std::erase_if(records, [&](const Member& record) { return record.key == guest; });
    return records;
}

SaveReading applySave(World& world, const World& scene, const Value& save, const SaveScope& scope,
                      const Compiler& compiler) {
    requireSave(save);
    const SaveParts parts(save, scope);
    const Value worldPart = parts.valueOf(SavePart::world);
    const SavedRecords records = parts.records(scene);
    Reader reader(world.catalog(), &compiler);
    reader.leniency = Leniency::save;
    applyGlobals(reader, world, worldPart);
    try {
        applyRecords(reader, world, records,
                     worldPart.isMap() ? Coverage::wholeWorld
                     : scope.isAtPlay  ? Coverage::playerAtPlay
                                       : Coverage::player);
    } catch (const DocumentError&) {
        throw;
    } catch (const StepError& error) {
        throw DocumentError(save.position(), error.what(), error.code());
    }
    return {foreignKeysOf(save), std::move(reader.warnings)};
}

}  // namespace satchel::core
