#include <algorithm>

#include "base/numbers.hpp"
#include "importing/guess.hpp"
#include "serialization/yaml.hpp"

namespace satchel::core {
namespace {

constexpr std::string_view rpgMakerCommon = R"(
fields: {displayName: "{name}", description: "{description}", price: "{price}", maxStack: 99}
where: {name: "*"}
)";

constexpr std::string_view rpgMakerGear = R"(
fields:
  equip:
    slot: "{etypeId}"
    modifiers:
      maxHealth: {flat: "{params/0}"}
      maxMana: {flat: "{params/1}"}
      attack: {flat: "{params/2}"}
      defense: {flat: "{params/3}"}
      magicAttack: {flat: "{params/4}"}
      magicDefense: {flat: "{params/5}"}
      agility: {flat: "{params/6}"}
      luck: {flat: "{params/7}"}
blank: ["0"]
)";

constexpr std::string_view rpgMakerKeyItems = R"(
fields: {quest: "{itypeId}"}
values: {itypeId: {"1": false, "2": true, "3": false, "4": false}}
)";

/// Effect 11 recovers health.
constexpr std::string_view rpgMakerHealing = R"(
fields:
  use:
    consume: "{consumable}"
    effects: [{type: heal, percent: "{effects/0/value1}", amount: "{effects/0/value2}"}]
where: {name: "*", effects/0/code: 11}
)";

Value slotsByEquipmentType(const SampleColumn& types) {
    constexpr auto usual = std::to_array<std::string_view>({"mainhand", "offhand", "head", "body", "neck"});
    Value slots;
    for (const std::string& type : types.cells) {
        const auto index = static_cast<std::size_t>(parseDigits(type).value_or(0) - 1);
        slots.add(type, index < usual.size() ? std::string(usual.at(index)) : "type" + type + "-slot");
    }
    return slots;
}

}  // namespace

std::optional<TableGuess> guessRpgMakerTable(const Sample& sample) {
    const SampleColumn* names = sample.find("name");
    const SampleColumn* types = sample.find("etypeId");
    if (names == nullptr || sample.find("id") == nullptr || sample.find("description") == nullptr ||
        sample.find("price") == nullptr || (types == nullptr && sample.find("itypeId") == nullptr)) {
        return std::nullopt;
    }
    const auto keys = [](std::string_view text) { return parseYaml(std::string(text)); };
    const std::string_view kind = types == nullptr                    ? "item"
                                  : sample.find("wtypeId") != nullptr ? "weapon"
                                                                      : "armor";
    TableGuess table;
    table.ids = {{{"id"}, Value::map().add("id", formatted("{}-{{id}}", kind))}};
    table.required = {{"name", "description", "price"}, keys(rpgMakerCommon)};
    // Such rows divide the editor's list.
    Words dividers;
    std::ranges::copy_if(names->cells, std::back_inserter(dividers), [](const std::string& name) {
        return name.starts_with("--") || name.starts_with("==");
    });
    table.required.keys.addUnlessEmpty("blank", Value::listOf(dividers));
    if (types != nullptr) {
        dividers.emplace_back("0");
        table.optional = {{{"etypeId", "params"},
                           keys(rpgMakerGear)
                               .set("blank", Value::listOf(dividers))
                               .add("values", Value::map().add("etypeId", slotsByEquipmentType(*types)))}};
        return table;
    }
    table.optional = {{{"itypeId"}, keys(rpgMakerKeyItems)}};
    if (sample.find("effects/0/code") != nullptr) {
        table.optional.push_back({{"consumable", "effects"}, keys(rpgMakerHealing), Guess::Layer::used});
    }
    return table;
}

}  // namespace satchel::core
