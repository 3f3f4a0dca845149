#include "verifier/conservation_law.hpp"

#include "base/numbers.hpp"
#include "verifier/craft_outcomes.hpp"

namespace satchel::core {

namespace {

std::string describeChange(double change) {
    return isSameCount(change, 0)
               ? "stayed the same"
               : formatted("{} by {}", change > 0 ? "risen" : "fallen", formatNumber(std::abs(change)));
}

/// Compares what a step has changed with what it should have changed, and keeps the most serious difference.
class BalanceCheck {
public:
    /// A gain above `most` is a duplication, and a gain below `least` is a loss.
    void compare(double gain, double least, double most, const auto& describeSubject) {
        const bool isTooHigh = gain > most && !isSameCount(gain, most);
        const bool isTooLow = gain < least && !isSameCount(gain, least);
        const BreachKind kind = isTooHigh ? BreachKind::duplicated : BreachKind::lost;
        if ((isTooHigh || isTooLow) && (!breach || kind < breach->kind)) {
            breach = {kind, formatted("{} has {}, but should have {}", describeSubject(),
                                      describeChange(gain), describeChange(isTooHigh ? most : least))};
        }
    }

    void compareCoins(double gain, double expected) {
        compare(gain, expected, expected, [] { return "the number of coins"; });
    }

    std::optional<Breach> breach;
};

/// The net gain in copies of each item, by the item's name and, if `isByContainer`, by its container.
using CopyGains = std::map<std::pair<std::string_view, GameContainerId>, double>;

CopyGains gainsOf(const AnsweredStep& answered, bool isByContainer) {
    CopyGains gains;
    for (const ChangedSlot& slot : answered.changed) {
        for (const auto& [stack, sign] : {std::pair(slot.before, -1), {slot.after, 1}}) {
            if (stack != nullptr) {
                gains[{stack->name, isByContainer ? slot.place.container : GameContainerId()}] +=
                    sign * stack->count;
            }
        }
    }
    return gains;
}

void checkAddingOrRemoving(const AnsweredStep& answered, BalanceCheck& balance) {
    const GameLayout& layout = answered.layout;
    const GameStep& step = answered.step;
    const double reported = answered.reply.count;
    const double allowed = std::clamp<double>(reported, 0, step.count);
    const CopyGains::key_type named = {layout.world[step.item].id, step.container};
    CopyGains gains = gainsOf(answered, true);
    gains.try_emplace(named, 0);
    for (const auto& [key, gain] : gains) {
        const auto subject = [&, &key = key] {
            return formatted(
                "the count of {} in {}{}", key.first,
                key.second ? layout[key.second].stepName : "the equipment",
                key == named ? formatted(", for which the game reported {},", formatNumber(reported)) : "");
        };
        if (key != named) {
            balance.compare(gain, 0, 0, subject);
        } else if (step.verb == GameVerb::add) {
            balance.compare(gain, reported, std::min(allowed, reported), subject);
        } else {
            balance.compare(gain, -std::min(allowed, reported), -reported, subject);
        }
    }
    balance.compareCoins(answered.coinsGained(), 0);
}

/// A trade may be done in part. The copies that it moved decide how many coins it should have moved.
void checkOtherStep(const AnsweredStep& answered, BalanceCheck& balance) {
    const GameLayout& layout = answered.layout;
    const GameStep& step = answered.step;
    double coins = 0;
    for (const auto& [key, gain] : gainsOf(answered, false)) {
        const bool isTraded = step.item && key.first == layout.world[step.item].id;
        const bool isBought = isTraded && step.verb == GameVerb::buy;
        const double least = isTraded && !isBought ? -step.count : 0;
        const double most = isBought ? step.count : 0;
        balance.compare(gain, least, most,
                        [&, &key = key] { return formatted("the count of {}", key.first); });
        if (isTraded) {
            const Coins each = isBought ? layout.costOf(step.item) : layout.paymentFor(step.item);
            coins = -std::clamp(gain, least, most) * static_cast<double>(each);
        }
    }
    balance.compareCoins(answered.coinsGained(), coins);
}

std::optional<Breach> checkCrafting(const AnsweredStep& answered) {
    const Catalog& catalog = answered.layout.world.catalog();
    CraftResult result{.gains = {},
                       .coins = answered.after.coins ? std::optional(answered.coinsGained()) : std::nullopt};
    Words changes;
    bool hasAStrangeItem = false;
    for (const auto& [key, gain] : gainsOf(answered, false)) {
        if (!isSameCount(gain, 0)) {
            const ItemId item = catalog.findItemById(key.first);
            hasAStrangeItem = hasAStrangeItem || !item;
            result.gains[item] = gain;
            changes.push_back(formatted("{}{} {}", gain > 0 ? "+" : "", formatNumber(gain), key.first));
        }
    }
    if (answered.coinsGained() != 0) {
        changes.push_back(formatted("{}{} coins", answered.coinsGained() > 0 ? "+" : "",
                                    formatNumber(answered.coinsGained())));
    }
    const Recipe& recipe = catalog[answered.step.recipe];
    const CraftVerdict verdict =
        hasAStrangeItem ? CraftVerdict::tooMuch : judgeCraft(answered, recipe, result);
    if (verdict == CraftVerdict::allowed) {
        return std::nullopt;
    }
    const bool isTooMuch = verdict == CraftVerdict::tooMuch;
    return Breach{isTooMuch ? BreachKind::duplicated : BreachKind::lost,
                  formatted("the change is {}, which leaves {} than the recipe {} allows",
                            joinWith(changes, ", "), isTooMuch ? "more" : "less", recipe.id)};
}

}  // namespace

std::optional<Breach> findImbalance(const AnsweredStep& answered) {
    if (answered.after.coins < 0.0 && answered.coinsGained() < 0) {
        return Breach{BreachKind::duplicated,
                      formatted("the game spent coins that the player did not have, and {} are left",
                                formatNumber(*answered.after.coins))};
    }
    const GameVerb verb = answered.step.verb;
    if (verb == GameVerb::craft) {
        return checkCrafting(answered);
    }
    BalanceCheck balance;
    verb == GameVerb::add || verb == GameVerb::remove ? checkAddingOrRemoving(answered, balance)
                                                      : checkOtherStep(answered, balance);
    return balance.breach;
}

}  // namespace satchel::core
