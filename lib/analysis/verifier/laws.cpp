#include "verifier/laws.hpp"

#include <cmath>

#include "base/numbers.hpp"
#include "serialization/json.hpp"
#include "verifier/conservation_law.hpp"
#include "verifier/craft_outcomes.hpp"

namespace satchel::core {

namespace {

std::string describeData(std::string_view data) {
    return data.empty() ? "no data" : formatted("the data {}", data);
}

std::optional<Breach> checkReload(const AnsweredStep& answered) {
    const auto breach = [](const std::string& what) {
        return Breach{BreachKind::reloadChanged, formatted("{} not the same after saving and loading", what)};
    };
    GameContainerId compared;
    for (const ChangedSlot& slot : answered.changed) {
        const GameContainerId id = slot.place.container;
        if (!id && answered.layout.saved.has(SavePart::inventory)) {
            return breach("the equipment is");
        }
        if (id && answered.layout[id].isSaved && std::exchange(compared, id) != id &&
            answered.before.sortedStacksOf(id) != answered.after.sortedStacksOf(id)) {
            return breach(formatted("the stacks in {} are", answered.layout[id].stepName));
        }
    }
    return answered.coinsGained() != 0 && answered.layout.saved.has(SavePart::wallet)
               ? std::optional(breach("the coins are"))
               : std::nullopt;
}

/// Whether a new copy has the data that was asked for. The game may have added keys of its own, or have made
/// the copy as good as new.
bool hasTheDataAskedFor(const std::string& data, const std::string& asked) {
    if (data == asked) {
        return true;
    }
    const Value given = parsedData(data);
    const Value wanted = parsedData(asked);
    return markersOf(data) == markersOf(asked) &&
           std::ranges::all_of(wanted.members(), [&](const Member& member) {
               return given[member.key] == member.value || member.key == "durability";
           });
}

/// Requires that the count of each item is right. Data has then changed if one item has both lost and gained
/// copies of some kinds.
std::optional<Breach> checkData(const AnsweredStep& answered) {
    const GameStep& step = answered.step;
    const Catalog& catalog = answered.layout.world.catalog();
    std::map<std::pair<std::string_view, std::string>, double> gains;
    for (const ChangedSlot& slot : answered.changed) {
        for (const auto& [stack, sign] : {std::pair(slot.before, -1), {slot.after, 1}}) {
            if (stack != nullptr && !(step.recipe && mayRemake(catalog, catalog[step.recipe], stack->item))) {
                const bool mayWear = step.recipe && mayWearDown(catalog, catalog[step.recipe], stack->item);
                gains[{stack->name, mayWear ? markersOf(stack->data) : stack->data}] += sign * stack->count;
            }
        }
    }
    std::erase_if(gains, [](const auto& entry) { return isSameCount(entry.second, 0); });
    for (auto kind = gains.begin(); kind != gains.end(); ++kind) {
        const auto& [name, data] = kind->first;
        if (const auto next = std::next(kind);
            next != gains.end() && next->first.first == name && (kind->second < 0) != (next->second < 0)) {
            const bool isLost = kind->second < 0;
            return Breach{BreachKind::dataChanged,
                          formatted("copies of {} that had {} now have {}", name,
                                    describeData(isLost ? data : next->first.second),
                                    describeData(isLost ? next->first.second : data))};
        }
        if (step.verb == GameVerb::add && kind->second > 0 && !hasTheDataAskedFor(data, step.data)) {
            return Breach{BreachKind::dataChanged,
                          formatted("copies of {} that were added with {} have {}", name,
                                    describeData(step.data), describeData(data))};
        }
    }
    return std::nullopt;
}

std::optional<Breach> checkStacks(const AnsweredStep& answered) {
    const GameLayout& layout = answered.layout;
    GameContainerId counted;
    for (const ChangedSlot& slot : answered.changed) {
        if (slot.after == nullptr) {
            continue;
        }
        const GameContainerId id = slot.place.container;
        const double count = slot.after->count;
        const int most = slot.after->item ? layout.maxStackIn(id, slot.after->item) : limits::count;
        if (count < 1 || count > most || count != std::floor(count)) {
            return Breach{BreachKind::badStack,
                          formatted("{} holds {} {}, whose maxStack there is {}", nameOfSlot(layout, slot),
                                    formatNumber(count), slot.after->name, most)};
        }
        if (id && std::exchange(counted, id) != id && std::ssize(answered.after[id]) > layout[id].slots) {
            if (const auto stacks = std::ssize(answered.after.sortedStacksOf(id));
                stacks > layout[id].slots) {
                return Breach{BreachKind::badStack, formatted("{} holds {} stacks in {} slots",
                                                              layout[id].stepName, stacks, layout[id].slots)};
            }
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Breach> findBreach(const AnsweredStep& answered, bool isHooked) {
    if (!answered.reply.isOk) {
        return answered.hasChanged()
                   ? std::optional(Breach{BreachKind::refusalChanged,
                                          "the game refused the step, but its state has changed"})
                   : std::nullopt;
    }
    std::optional<Breach> breach;
    if (answered.step.verb == GameVerb::reload) {
        breach = checkReload(answered);
    } else if (!isHooked) {
        breach = findImbalance(answered);
        breach = breach ? breach : checkData(answered);
    }
    return breach ? breach : checkStacks(answered);
}

}  // namespace satchel::core
