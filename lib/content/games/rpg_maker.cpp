#include "games/rpg_maker.hpp"

#include <array>
#include "games/rpg_maker_items.hpp"
#include "model/name_quoting.hpp"

namespace satchel::core {

namespace {

// An event's command that opens a shop with its first ware, and the command for each further ware.
constexpr double shopCommand = 302;
constexpr double wareCommand = 605;

/// A command's parameter, or null.
const Value& parameterOf(const Value& command, std::size_t index) {
    const Value::List& parameters = command["parameters"].elements();
    return index < parameters.size() ? parameters[index] : command["parameters"][""];
}

bool hasRowWith(const Value& rows, std::string_view key) {
    return std::ranges::any_of(rows.elements(), [&](const Value& row) { return row.find(key) != nullptr; });
}

}  // namespace

Value RpgMakerProject::itemOf(double kind, const Value& number, std::string_view usedAs) {
    const std::string id = formatted("{}-{}",
                                     kind == 0   ? "item"
                                     : kind == 1 ? "weapon"
                                                 : "armor",
                                     number.text());
    if (!prices_.contains(id)) {
        faults_.warnings.push_back(
            {number.position(), formatted("left out {} that no earlier source defines", usedAs)});
        return {};
    }
    return Value(id).at(number.position());
}

Value RpgMakerProject::readEnemies(const Value& rows) {
    Value tables = Value::map();
    Value entities = Value::map();
    TextMap<std::uint32_t> lineById;
    for (const Value& row : rows.elements()) {
        const std::string_view name = trim(row["name"].text());
        if (isUnusedRpgMakerRow(name)) {
            const auto isADrop = [](const Value& drop) { return drop["kind"].number() > 0; };
            if (row["gold"].number() > 0 || std::ranges::any_of(row["dropItems"].elements(), isADrop)) {
                faults_.warnings.push_back(
                    {row.position(), "left out an enemy that has gold or drops, but no name"});
            }
            continue;
        }
        const std::string id = "enemy-" + row["id"].text();
        claimRpgMakerId(lineById, id, row.position());
        Value entries = Value::list();
        for (const Value& drop : row["dropItems"].elements()) {
            const Value item = drop["kind"].number() > 0
                                   ? itemOf(drop["kind"].number() - 1, drop["dataId"], "a drop")
                                   : Value();
            if (!item.isNull()) {
                entries.push(Value::map()
                                 .add("item", item)
                                 .add("chance", 1 / std::max(drop["denominator"].number(), 1.0))
                                 .at(drop.position()));
            }
        }
        const double health =
            row["params"].elements().empty() ? 1 : row["params"].elements().front().number();
        Value enemy = Value::map().add("name", name).add("health", std::max(health, 1.0)).add("drops", id);
        if (row["gold"].number() > 0) {
            enemy.add("wallet", Value::map().add("coins", row["gold"]));
        }
        tables.add(id, Value::map().add("entries", entries).at(row.position()));
        entities.add(id, enemy.at(row.position()));
    }
    return Value::map().add("lootTables", tables).add("entities", entities);
}

void RpgMakerProject::addWare(const Value& command, Value& wares) {
    const Value item = itemOf(parameterOf(command, 0).number(), parameterOf(command, 1), "a ware");
    if (item.isNull() || contains(wares.elements(), item)) {
        return;
    }
    const Value& price = prices_[item.text()];
    if (price.isNull()) {
        return faults_.warnings.push_back({command.position(), "left out a ware whose item has no price"});
    }
    if (parameterOf(command, 2).number() != 0 && parameterOf(command, 3) != price) {
        faults_.warnings.push_back(
            {command.position(), "left out a shop's own price for a ware, and took the item's"});
    }
    wares.push(item);
}

void RpgMakerProject::addShops(const Value& commands, const std::string& id, const Value& name,
                               Value& entities) {
    const Value::List& list = commands.elements();
    for (auto command = list.begin(); command != list.end(); ++command) {
        if ((*command)["code"].number() != shopCommand) {
            continue;
        }
        Value wares = Value::list();
        for (auto ware = command;
             ware == command || (ware != list.end() && (*ware)["code"].number() == wareCommand); ++ware) {
            addWare(*ware, wares);
        }
        Value shop = Value::map().addUnlessEmpty("endless", wares);
        if (const bool onlySells = parameterOf(*command, 4).isTrue(); onlySells) {
            shop.add("buys", Value::list());
        }
        std::string own = id;
        for (int number = 2; entities.find(own) != nullptr; ++number) {
            own = formatted("{}-{}", id, number);
        }
        entities.add(own, Value::map()
                              .add("name", trim(name.text()).empty() ? own : trim(name.text()))
                              .add("shop", shop)
                              .at(command->position()));
    }
}

Value RpgMakerProject::read(const SourceFile& file) {
    const Value document = game_.documentOf(file);
    if (hasRowWith(document, "dropItems")) {
        return readEnemies(document);
    }
    const bool isOfCommonEvents = hasRowWith(document, "list");
    if (isOfCommonEvents || document["events"].isList() || hasRowWith(document, "parentId")) {
        Value entities = Value::map();
        for (const Value& event : (isOfCommonEvents ? document : document["events"]).elements()) {
            const std::string id =
                formatted("shop-{}-{}", plainFormOf(file.path.stem().string()), event["id"].text());
            addShops(event["list"], id, event["name"], entities);
            for (const Value& page : event["pages"].elements()) {
                addShops(page["list"], id, event["name"], entities);
            }
        }
        return Value::map().addUnlessEmpty("entities", entities);
    }
    const Value items =
        readRpgMakerItems(document, RpgMakerSlots(game_.documents, file.path.parent_path()), faults_);
    for (const Member& item : items.members()) {
        prices_[item.key] = item.value["price"];
    }
    return Value::map().add("items", items);
}

}  // namespace satchel::core
