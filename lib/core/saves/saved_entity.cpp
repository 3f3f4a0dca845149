#include "saves/saved_entity.hpp"

#include "saves/record_stacks.hpp"
#include "schema/copy_data.hpp"
#include "schema/leaf_codecs.hpp"

namespace satchel::core {
namespace {

/// Converts a container from the dump's form, which saves use, to the scene's form, and reads it.
ContainerSpec readSavedContainer(Reader& reader, const Value& saved) {
    requireMap(saved);
    Value keys = Value(saved).erase("weight").erase("columns").erase("rows");
    if (saved.find("columns") != nullptr || saved.find("stacks") != nullptr) {
        keys.add(
            "grid",
            Value::map().add("columns", saved["columns"]).add("rows", saved["rows"]).at(saved.position()));
    }
    ContainerSpec spec;
    readRecord(reader, keys, spec);
    return spec;
}

void readSavedContainers(Reader& reader, const Value& record, EntitySpec& stacks) {
    if (!record[inventoryName].isNull()) {
        reader.within(inventoryName,
                      [&] { stacks.inventory = readSavedContainer(reader, record[inventoryName]); });
    }
    requireMap(record["sections"]);
    for (const Member& section : record["sections"].members()) {
        reader.within(section.key,
                      [&] { stacks.sections[section.key] = readSavedContainer(reader, section.value); });
    }
    if (const Value& worn = record[equipmentName]; !worn.isNull()) {
        readRecord(reader, Value::map().add("worn", worn).at(worn.position()), stacks.equipment.emplace());
    }
}

/// Moves to `loose` the gems that no longer fit the item's sockets, or all the gems if the item is unknown.
void loosenGems(Reader& reader, ItemId item, Shared<CopyData>& data, std::vector<StackRecord>& loose) {
    const Catalog& catalog = *reader.catalog;
    if (!data || data->sockets.empty()) {
        return;
    }
    CopyData revised = *data;
    revised.sockets.clear();
    for (StackRecord gem : data->sockets) {
        if (item && catalog[gem.item].gem &&
            std::ssize(revised.sockets) < catalog[item].sockets.value_or(0)) {
            revised.sockets.push_back(gem);
        } else {
            loose.push_back(std::move(gem));
        }
    }
    data = item ? sealData(catalog, item, std::move(revised)) : Shared<CopyData>();
}

}  // namespace

SavedEntity readSavedEntity(Reader& reader, const Member& record) {
    SavedEntity saved;
    saved.id = record.key;
    saved.record = record.value;
    const std::size_t leftOutBefore = reader.namesLeftOut;
    const Value& keys = record.value;
    requireId(record.key, record.keyPosition());
    requireMap(keys);
    if (keys.find("item") != nullptr) {
        kind::read(reader, keys["item"], saved.item, kind::Item{});
    }
    if (!keys["data"].isNull()) {
        CopyData data = readUnsealedData(reader, keys["data"]);
        saved.stacks.data =
            saved.item ? sealData(*reader.catalog, saved.item, std::move(data)) : Shared(std::move(data));
        loosenGems(reader, saved.item, saved.stacks.data, saved.looseGems);
    }
    if (!keys["loot"].isNull()) {
        readRecord(reader, keys["loot"], saved.stacks.loot.emplace());
        loosenGems(reader, saved.stacks.loot->item, saved.stacks.loot->data, saved.looseGems);
    }
    readSavedContainers(reader, keys, saved.stacks);
    for (const Value& stack : keys[looseKey].elements()) {
        readRecord(reader, stack, saved.returning.emplace_back());
    }
    saved.namesUnknownItems = reader.namesLeftOut > leftOutBefore;
    saved.forEachStack(
        [&](StackRecord& stack) { loosenGems(reader, stack.item, stack.data, saved.looseGems); });
    return saved;
}

}  // namespace satchel::core
