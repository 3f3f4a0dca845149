#include "fuzzer/conservation.hpp"

#include <algorithm>
#include <optional>
#include <span>

namespace satchel::core {
namespace {

bool couldBeTaken(const World& world, ItemId item, std::span<const Account> accounts) {
    const auto takesIt = [&](const Ingredient& input) {
        return !input.item && input.matches(item, world.catalog()[item]);
    };
    return std::ranges::any_of(accounts, [&](const Account& account) {
        return std::ranges::any_of(account.exchange.takes, takesIt);
    });
}

}  // namespace

Holdings::Holdings(const World& world) : copies(takeCensus(world)) {
    for (const Shared<Entity>& entity : world.state().entities) {
        coins += entity && entity->wallet ? static_cast<std::uint64_t>(entity->wallet->coins) : 0;
    }
}

std::optional<std::string> findUnaccounted(const World& world, const Holdings& before,
                                           std::span<const Account> accounts) {
    Holdings rest(world);
    rest.coins -= before.coins;
    for (const auto& [item, count] : before.copies) {
        rest.copies[item] -= count;
    }
    std::int64_t taken = 0;
    for (const auto& [exchange, times] : accounts) {
        rest.coins -= static_cast<std::uint64_t>(exchange.coins * times);
        for (const StackRecord& stack : exchange.gives) {
            countWithGems(stack, -times, rest.copies);
        }
        for (const Ingredient& input : exchange.takes) {
            (input.item ? rest.copies[input.item] : taken) += input.count * times;
        }
    }
    // The remaining difference must equal the copies spent on inputs that have a choice of items.
    Words changes;
    bool isExplained = true;
    for (const auto& [item, change] : rest.copies) {
        taken += change;
        if (change != 0) {
            changes.push_back(formatted("{} {:+}", world[item].id, change));
            isExplained = isExplained && change < 0 && couldBeTaken(world, item, accounts);
        }
    }
    if (!isExplained || taken != 0) {
        return "copies were made or lost by no rule: " +
               (changes.empty() ? "an input was not spent" : joinWith(changes, ", "));
    }
    if (rest.coins != 0) {
        return formatted("coins were made or lost by no rule: {:+}", static_cast<std::int64_t>(rest.coins));
    }
    return std::nullopt;
}

}  // namespace satchel::core
