#include "games/rpg_maker_items.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include "games/rpg_maker_slots.hpp"
#include "schema/reader.hpp"

namespace satchel::core {

namespace {

// The numeric codes in this file come from RPG Maker's data format.

constexpr auto rpgMakerStats = std::to_array<std::string_view>(
    {"maxHealth", "maxMana", "attack", "defense", "magicAttack", "magicDefense", "agility", "luck"});

constexpr int recoverHpEffect = 11;
constexpr int growEffect = 42;
constexpr int parameterTrait = 21;
constexpr int extraParameterTrait = 22;
constexpr int sealTrait = 54;

using CodeName = std::pair<int, std::string_view>;

constexpr auto effectNames = std::to_array<CodeName>({{11, "Recover HP"},
                                                      {12, "Recover MP"},
                                                      {13, "Gain TP"},
                                                      {21, "Add State"},
                                                      {22, "Remove State"},
                                                      {31, "Add Buff"},
                                                      {32, "Add Debuff"},
                                                      {33, "Remove Buff"},
                                                      {34, "Remove Debuff"},
                                                      {41, "Special Effect"},
                                                      {42, "Grow"},
                                                      {43, "Learn Skill"},
                                                      {44, "Common Event"}});

constexpr auto traitNames = std::to_array<CodeName>(
    {{11, "Element Rate"},   {12, "Debuff Rate"},     {13, "State Rate"},   {14, "State Resist"},
     {21, "Parameter"},      {22, "Ex-Parameter"},    {23, "Sp-Parameter"}, {31, "Attack Element"},
     {32, "Attack State"},   {33, "Attack Speed"},    {34, "Attack Times"}, {35, "Attack Skill"},
     {41, "Add Skill Type"}, {42, "Seal Skill Type"}, {43, "Add Skill"},    {44, "Seal Skill"},
     {51, "Equip Weapon"},   {52, "Equip Armor"},     {53, "Lock Equip"},   {54, "Seal Equip"},
     {55, "Slot Type"},      {61, "Action Times"},    {62, "Special Flag"}, {63, "Collapse Effect"},
     {64, "Party Ability"}});

/// A code with its name, such as `12 (Recover MP)`.
std::string describeCode(const Value& code, std::span<const CodeName> names) {
    const auto found =
        std::ranges::find_if(names, [&](const CodeName& name) { return name.first == code.number(); });
    return found == names.end() ? describeValue(code) : formatted("{} ({})", found->first, found->second);
}

/// Returns `usual` if the key is missing.
double numberOr(const Value& value, double usual) {
    if (!value.isNull() && !value.isNumber()) {
        rejectKind(value, "a number");
    }
    return value.isNull() ? usual : value.number();
}

const Value::List& listOrNone(const Value& value) {
    if (!value.isNull() && !value.isList()) {
        rejectKind(value, "a list");
    }
    return value.elements();
}

/// The stat for a parameter's number, or empty if RPG Maker has no such parameter.
std::string_view statNumbered(double number) {
    const bool isKnown = number >= 0 && number < static_cast<double>(rpgMakerStats.size());
    return isKnown ? rpgMakerStats.at(static_cast<std::size_t>(number)) : std::string_view();
}

/// Whether an item of this scope can be used on its living user.
bool reachesUser(double scope) {
    constexpr std::array livingAllies = {7.0, 8.0, 11.0, 12.0, 13.0, 14.0};
    return contains(livingAllies, scope);
}

class RpgMakerRow {
public:
    RpgMakerRow(const Value& row, const RpgMakerSlots& slots, SourceFaults& faults)
        : row_(row), slots_(slots), faults_(faults) {}

    std::string id() const {
        if (!row_["id"].isNumber() || (!isGear() && row_.find("itypeId") == nullptr)) {
            failAt(
                row_.position(),
                "an item, a weapon or an armor of RPG Maker has an `id`, and an `itypeId` or an `etypeId`");
        }
        const char* kind = !isGear() ? "item" : row_.find("wtypeId") != nullptr ? "weapon" : "armor";
        return formatted("{}-{}", kind, row_["id"].text());
    }

    /// Null for a row that is unused, or that divides the editor's list.
    Value definition() {
        constexpr int fullStack = 99;
        constexpr int keyItem = 2;
        const std::string_view name = trim(row_["name"].text());
        const bool hasPrice = numberOr(row_["price"], 0) != 0;
        if (isUnusedRpgMakerRow(name)) {
            const auto isSet = [](const Value& amount) { return amount.number() != 0; };
            if (!row_["effects"].isEmpty() || std::ranges::any_of(row_["params"].elements(), isSet)) {
                leaveOut(row_, "a row that has effects or parameters, but no name");
            }
            return {};
        }
        Value item = Value::map().add("displayName", Value(name).at(row_["name"].position()));
        item.addUnlessEmpty("description", row_["description"]).add("maxStack", fullStack);
        // RPG Maker's shops buy whatever has a price, even a key item, and nothing else.
        if (hasPrice) {
            item.add("price", row_["price"]);
        } else if (numberOr(row_["itypeId"], 1) == keyItem) {
            item.add("quest", true);
        }
        return item.addUnlessEmpty(isGear() ? "equip" : "use", isGear() ? equip() : use())
            .at(row_.position());
    }

private:
    bool isGear() const { return row_.find("etypeId") != nullptr; }

    void leaveOut(const Value& place, const std::string& what) {
        const std::string_view name = trim(row_["name"].text());
        faults_.warnings.push_back(
            {.position = place.position(),
             .message = formatted("{}: left out {}", name.empty() ? id() : cite(name), what),
             .cause = "left out " + what});
    }

    Value use() {
        constexpr int never = 3;
        constexpr int oneAlly = 7;
        constexpr int mostRepeats = 9;
        constexpr int always = 100;
        if (numberOr(row_["occasion"], 0) == never) {
            return {};
        }
        if (numberOr(row_["damage"]["type"], 0) != 0) {
            leaveOut(row_["damage"], "the damage formula");
        }
        Value::List once;
        for (const Value& effect : listOrNone(row_["effects"])) {
            addEffect(effect, reachesUser(numberOr(row_["scope"], oneAlly)), once);
        }
        if (once.empty()) {
            return {};
        }
        if (numberOr(row_["successRate"], always) < always) {
            leaveOut(row_["successRate"], "the chance that a use fails");
        }
        const double repeats = numberOr(row_["repeats"], 1);
        if (repeats < 1 || repeats > mostRepeats) {
            rejectKind(row_["repeats"], "a number of repeats from 1 to 9");
        }
        Value::List effects;
        for (int repeat = 0; repeat < static_cast<int>(repeats); ++repeat) {
            effects.insert(effects.end(), once.begin(), once.end());
        }
        return Value::map().addUnlessEmpty("consume", row_["consumable"]).add("effects", std::move(effects));
    }

    void addEffect(const Value& effect, bool isOnUser, Value::List& effects) {
        const double code = numberOr(effect["code"], 0);
        const double first = numberOr(effect["value1"], 0);
        const double second = numberOr(effect["value2"], 0);
        const std::string_view stat = statNumbered(numberOr(effect["dataId"], 0));
        const std::string what = "the effect " + describeCode(effect["code"], effectNames);
        if (code != recoverHpEffect && (code != growEffect || stat.empty())) {
            leaveOut(effect, what);
        } else if (!isOnUser) {
            leaveOut(effect, what + ", as its scope does not include the living user");
        } else if (code == growEffect) {
            effects.push_back(Value::map()
                                  .add("type", "raise")
                                  .add("stat", stat)
                                  .add("amount", first)
                                  .at(effect.position()));
        } else if (first < 0 || second < 0) {
            leaveOut(effect, what + " with a negative amount");
        } else {
            effects.push_back(Value::map()
                                  .add("type", "heal")
                                  .add("percent", std::min(first, 1.0))
                                  .add("amount", second)
                                  .at(effect.position()));
        }
    }

    Value equip() {
        const std::string slot = slots_.slotOf(row_["etypeId"]);
        if (slot.empty()) {
            leaveOut(row_["etypeId"], "`equip`, as the project has no such equipment type");
            return {};
        }
        std::map<std::string_view, double> rates;
        Words blocks;
        for (const Value& trait : listOrNone(row_["traits"])) {
            const double code = numberOr(trait["code"], 0);
            const std::string_view stat = statNumbered(numberOr(trait["dataId"], 0));
            const std::string sealed = code == sealTrait ? slots_.slotOf(trait["dataId"]) : "";
            if (code == parameterTrait && !stat.empty()) {
                rates.try_emplace(stat, 1).first->second *= numberOr(trait["value"], 1);
            } else if (!sealed.empty() && sealed != slot) {
                if (!contains(blocks, sealed)) {
                    blocks.push_back(sealed);
                }
            } else if (code != extraParameterTrait || numberOr(trait["value"], 0) != 0) {
                leaveOut(trait, "the trait " + describeCode(trait["code"], traitNames));
            }
        }
        return Value::map()
            .add("slot", slot)
            .addUnlessEmpty("modifiers", modifiers(rates))
            .addUnlessEmpty("blocks", Value::listOf(blocks))
            .at(row_.position());
    }

    Value modifiers(const std::map<std::string_view, double>& rates) {
        // Round to 12 decimals, so that a rate of 1.1 gives 0.1 and not 0.10000000000000009.
        constexpr double decimals = 1e12;
        const Value::List& amounts = listOrNone(row_["params"]);
        if (amounts.size() > rpgMakerStats.size()) {
            leaveOut(row_["params"], "the parameters after the eighth");
        }
        Value modifiers;
        for (std::size_t index = 0; index < rpgMakerStats.size(); ++index) {
            Value modifier;
            if (index < amounts.size() && numberOr(amounts[index], 0) != 0) {
                modifier.add("flat", amounts[index]);
            }
            if (const auto rate = rates.find(rpgMakerStats.at(index));
                rate != rates.end() && rate->second != 1) {
                modifier.add("more", std::round((rate->second - 1) * decimals) / decimals);
            }
            modifiers.addUnlessEmpty(rpgMakerStats.at(index), modifier.at(row_.position()));
        }
        return modifiers;
    }

    const Value& row_;
    const RpgMakerSlots& slots_;
    SourceFaults& faults_;
};

}  // namespace

bool isUnusedRpgMakerRow(std::string_view name) {
    return name.empty() || name.starts_with("--") || name.starts_with("==");
}

void claimRpgMakerId(TextMap<std::uint32_t>& lineById, const std::string& id, SourcePosition position) {
    if (const auto [first, isNew] = lineById.emplace(id, position.line); !isNew) {
        failAt(position, "the id {} is on line {} already", cite(id), first->second);
    }
}

Value readRpgMakerItems(const Value& rows, const RpgMakerSlots& slots, SourceFaults& faults) {
    if (!rows.isList()) {
        rejectKind(rows, "a list of RPG Maker's items, weapons or armors");
    }
    Value items = Value::map();
    TextMap<std::uint32_t> lineById;
    for (const Value& written : rows.elements()) {
        if (written.isNull()) {
            continue;
        }
        RpgMakerRow row(written, slots, faults);
        const std::string id = row.id();
        Value definition = row.definition();
        if (definition.isNull()) {
            continue;
        }
        claimRpgMakerId(lineById, id, written.position());
        items.add(id, std::move(definition));
    }
    return items.at(rows.position());
}

}  // namespace satchel::core
