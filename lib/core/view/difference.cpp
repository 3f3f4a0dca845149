#include "view/difference.hpp"

#include <algorithm>
#include <set>
#include "base/formatted.hpp"

#include "base/text.hpp"
#include "schema/shape.hpp"
#include "serialization/json.hpp"
#include "view/dump_text.hpp"

namespace satchel::core {
namespace {

bool isStackValue(const Value& value) {
    return value["item"].isText() && value["count"].isNumber();
}

/// Rewrites a container's dump so that each slot or grid stack has its own key.
Value bySlot(const Value& container) {
    Value keyed = Value(container).erase("slots").erase("stacks");
    const Value::List& slots = container["slots"].elements();
    if (container["slots"].isList()) {
        keyed.add("slots", slots.size());
    }
    for (std::size_t index = 0; index < slots.size(); ++index) {
        keyed.addUnlessEmpty(std::to_string(index), slots[index]);
    }
    for (const Value& stack : container["stacks"].elements()) {
        keyed.add(stack["id"].text(), Value(stack).erase("id"));
    }
    return keyed;
}

Value withContainersBySlot(const Value& entity) {
    Value flat = Value(entity).erase("sections");
    if (const Value* inventory = entity.find("inventory")) {
        flat.set("inventory", bySlot(*inventory));
    }
    for (const Member& section : entity["sections"].members()) {
        // A section's name may clash with one of the entity's keys, such as `wallet`.
        flat.set(entity.find(section.key) != nullptr ? "section " + section.key : section.key,
                 bySlot(section.value));
    }
    return flat;
}

/// Calls `visit(key, before, after)` for each key of either map.
template <class Visit>
void forEachKeyOfEither(const Value& before, const Value& after, Visit visit) {
    TextMap<const Value*> unmatched;
    for (const Member& member : after.members()) {
        unmatched.emplace(member.key, &member.value);
    }
    for (const Member& member : before.members()) {
        const auto match = unmatched.extract(member.key);
        visit(member.key, member.value, match ? *match.mapped() : Value());
    }
    for (const Member& member : after.members()) {
        if (unmatched.contains(member.key)) {
            visit(member.key, Value(), member.value);
        }
    }
}

/// Lists of maps are compared entry by entry, so that one changed entry of a long table is reported alone.
void compareDefinitions(const Difference& here, std::vector<Difference>& differences) {
    const auto descend = [&](const std::string& key, const Value& before, const Value& after) {
        const std::string word = hasControlCharacter(key) ? inQuotes(key) : key;
        compareDefinitions({here.entity, here.where.empty() ? word : here.where + ' ' + word, before, after},
                           differences);
    };
    const Value::List& before = here.before.elements();
    const Value::List& after = here.after.elements();
    if (here.before.isMap() && here.after.isMap()) {
        forEachKeyOfEither(here.before, here.after, descend);
    } else if (!before.empty() && !after.empty() && before.front().isMap()) {
        // Entries that both lists start or end with are matched up, so that an inserted entry does not make
        // the entries after it look changed.
        std::size_t ends = 0;
        while (ends < std::min(before.size(), after.size()) &&
               before[before.size() - 1 - ends] == after[after.size() - 1 - ends]) {
            ++ends;
        }
        for (std::size_t index = 0; index + ends < std::max(before.size(), after.size()); ++index) {
            descend(std::to_string(index), index + ends < before.size() ? before[index] : Value(),
                    index + ends < after.size() ? after[index] : Value());
        }
    } else if (here.before != here.after) {
        differences.push_back(here);
    }
}

void compareValues(Difference here, std::vector<Difference>& differences) {
    const auto isBranch = [](const Value& value) {
        return value.isNull() || (value.isMap() && !isStackValue(value));
    };
    if (here.before == here.after) {
        return;
    }
    const std::size_t count = differences.size();
    if (isBranch(here.before) && isBranch(here.after)) {
        forEachKeyOfEither(
            here.before, here.after, [&](const std::string& key, const Value& before, const Value& after) {
                const std::string word = hasControlCharacter(key) ? inQuotes(key) : key;
                compareValues(
                    {here.entity, here.where.empty() ? word : here.where + ' ' + word, before, after},
                    differences);
            });
    }
    if (differences.size() == count) {
        differences.push_back(std::move(here));
    }
}

}  // namespace

std::vector<Difference> differencesBetween(const Value& beforeDump, const Value& afterDump) {
    std::vector<Difference> differences;
    for (const FieldShape& global : shapeOf<GlobalState>().fields) {
        compareValues({"", std::string(global.key), beforeDump[global.key], afterDump[global.key]},
                      differences);
    }
    forEachKeyOfEither(beforeDump["entities"], afterDump["entities"],
                       [&](const std::string& id, const Value& before, const Value& after) {
                           if (before.isNull() || after.isNull()) {
                               differences.push_back({id, "", before, after});
                           }
                           if (!before.isEmpty() || !after.isEmpty()) {
                               compareValues({id, "", Value::map().addAll(withContainersBySlot(before)),
                                              Value::map().addAll(withContainersBySlot(after))},
                                             differences);
                           }
                       });
    std::stable_sort(
        differences.begin(), differences.end(),
        [](const Difference& left, const Difference& right) { return left.entity < right.entity; });
    return differences;
}

std::vector<Difference> differencesOfDefinitions(const Value& before, const Value& after) {
    std::vector<Difference> differences;
    forEachKeyOfEither(before, after, [&](const std::string& id, const Value& was, const Value& is) {
        compareDefinitions({id, "", was, is}, differences);
    });
    std::ranges::stable_sort(differences, {}, &Difference::entity);
    return differences;
}

std::string differenceText(const Difference& difference) {
    if (difference.where.empty()) {
        return difference.entity + (difference.before.isNull() ? ": added" : ": removed");
    }
    const bool isSlot = isStackValue(difference.before) || isStackValue(difference.after);
    const auto sideText = [&](const Value& side) -> std::string {
        if (isStackValue(side) || (isSlot && side.isNull())) {
            return stackText(side);
        }
        return side.isNull() ? "none" : toJson(side);
    };
    return formatted("{}{}{}: {} -> {}", difference.entity, difference.entity.empty() ? "" : " ",
                     difference.where, sideText(difference.before), sideText(difference.after));
}

}  // namespace satchel::core
