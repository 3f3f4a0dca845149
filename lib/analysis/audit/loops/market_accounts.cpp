#include "audit/loops/market_accounts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/specs.hpp"
#include "serialization/json.hpp"
#include "session/condition_judge.hpp"

namespace satchel::core {

namespace {

constexpr std::int64_t greatestScale = 1'000'000;

bool isWhole(double number) {
    return std::abs(number - std::round(number)) <= 1e-9 * std::max(1.0, std::abs(number));
}

/// The least number that makes the fraction whole, from its continued fraction, or `greatestScale` if none
/// does.
std::int64_t denominatorOf(double fraction) {
    double earlier = 0;
    double denominator = 1;
    for (double rest = fraction - std::floor(fraction); !isWhole(fraction * denominator);
         rest -= std::floor(rest)) {
        rest = 1 / rest;
        earlier = std::exchange(denominator, std::floor(rest) * denominator + earlier);
        if (denominator >= greatestScale) {
            return greatestScale;
        }
    }
    return static_cast<std::int64_t>(denominator);
}

/// Scales the means of loot to whole numbers. If that takes too great a factor, the changes are rounded up.
LoopProblem::Changes inWholeNumbers(const std::map<LoopProblem::Account, double>& changes) {
    std::int64_t scale = 1;
    for (const auto& [account, change] : changes) {
        scale = std::min(std::lcm(scale, denominatorOf(std::abs(change))), greatestScale);
    }
    LoopProblem::Changes whole;
    for (const auto& [account, change] : changes) {
        const double scaled = std::clamp(change * static_cast<double>(scale), -1e18, 1e18);
        if (const double rounded =
                isWhole(scaled) && std::round(scaled) != 0 ? std::round(scaled) : std::ceil(scaled);
            rounded != 0) {
            whole.emplace_back(account, static_cast<std::int64_t>(rounded));
        }
    }
    return whole;
}

bool isMetBy(const Clause& guard, const Value& value) {
    return compareJson(value, guard.comparison, guard.json) != guard.isNegated;
}

/// Whether a player's own step changes this flag both ways, with no hook's help.
bool isSwitchedByPlayer(std::string_view path) {
    return path.ends_with(".container.open") || path.ends_with(".sheathed");
}

}  // namespace

std::string nameOfParty(const World& world, Party party) {
    // No entity's id starts with this byte.
    return party.entity ? world[party.entity].id : formatted("\1{}", party.blueprint.index());
}

const Profile& profileOf(const World& world, Party party) {
    return party.entity ? world[party.entity].traits() : *world[party.blueprint].entity;
}

const EntityState& stateOf(const World& world, Party party) {
    return party.entity ? static_cast<const EntityState&>(world[party.entity])
                        : *world[party.blueprint].entity;
}

MarketAccounts::MarketAccounts(const World& world)
    : world_(world), odds_(world), isMade_(world.catalog().items.size()) {
    market_.problem.counts.assign(isMade_.size(), true);
    market_.problem.coins = addAccount(true);
    market_.anything = addAccount(true);
}

MarketAccounts::Account MarketAccounts::addAccount(bool counts) {
    market_.problem.counts.push_back(counts);
    return static_cast<Account>(market_.problem.counts.size() - 1);
}

MarketAccounts::Account MarketAccounts::accountOf(Limit limit, Party party, ItemId item) {
    const auto [found, isNew] = limits_.try_emplace({limit, party, item});
    return found->second = isNew ? addAccount(false) : found->second;
}

MarketAccounts::Account MarketAccounts::accountOf(const Ingredient& input) {
    const std::span<const ItemId> items = world_.catalog().itemsMatching(input);
    if (items.size() == 1) {
        return items.front().index();
    }
    const auto [pool, isNew] = pools_.try_emplace({input.tag, input.any});
    if (isNew) {
        pool->second = addAccount(true);
        for (const ItemId item : items) {
            add({{.item = item, .pool = pool->second}, {{item.index(), -1}, {pool->second, 1}}});
        }
    }
    return pool->second;
}

void MarketAccounts::take(DraftDeal& draft, const Ingredient& input) {
    draft.changes[accountOf(input)] -= input.count;
    draft.deal.needs.push_back(input);
}

void MarketAccounts::wearDown(DraftDeal& draft, const Ingredient& tool) {
    draft.deal.needs.push_back(tool);
    const std::span<const ItemId> items = world_.catalog().itemsMatching(tool);
    if (tool.wear == 0 ||
        !std::ranges::all_of(items, [&](ItemId item) { return world_[item].wearsDown(); })) {
        return;
    }
    const Account pool = addAccount(false);
    for (const ItemId item : items) {
        add({{}, {{accountOf(Limit::toolUses, {}, item), -1}, {pool, 1}}});
    }
    draft.changes[pool] -= tool.count;
}

void MarketAccounts::give(DraftDeal& draft, const StackRecord& stack, double times) {
    const ItemDef& item = world_[stack.item];
    const CopyData& data = stack.data.orEmpty();
    const double copies = times * stack.count;
    draft.changes[stack.item.index()] += copies;
    isMade_[stack.item.index()] = true;
    for (const StackRecord& gem : data.sockets) {
        give(draft, gem, copies);
    }
    if (item.maxCharges) {
        // A consumable's last charge takes the copy itself.
        const int charges = data.charges.value_or(*item.maxCharges) - (item.use.orEmpty().consume ? 1 : 0);
        draft.changes[accountOf(Limit::charges, {}, stack.item)] += copies * std::max(charges, 0);
    }
    if (item.maxDurability && !item.hooks.empty()) {
        draft.changes[accountOf(Limit::durability, {}, stack.item)] +=
            copies * std::ceil(item.durabilityOf(data).value_or(0));
    }
    if (item.wearsDown()) {
        draft.changes[accountOf(Limit::toolUses, {}, stack.item)] += copies * item.mostBatchesOf(data);
    }
    if (item.entity) {
        draft.changes[accountOf(Limit::fresh, {.blueprint = stack.item})] += copies;
    }
}

void MarketAccounts::giveAll(DraftDeal& draft, const Exchange& exchange) {
    const Catalog& catalog = world_.catalog();
    for (const StackRecord& stack : exchange.gives) {
        give(draft, stack);
        draft.deal.gives.push_back(stack);
    }
    for (const LootRolls& rolls : exchange.rolls) {
        const OddsByItem& odds = odds_.of(rolls.table);
        for (const auto& [item, one] : odds) {
            give(draft, {item, 1, {}, {}, {}}, one.mean * rolls.times);
        }
        if (!isCertain(catalog, rolls.table)) {
            draft.deal.doubt =
                exchange.recipe
                    ? formatted("the recipe {} gives by chance, and the loop gains on average",
                                catalog[exchange.recipe].id)
                    : formatted("it rolls the loot table {}, and gains on average", catalog[rolls.table].id);
        }
        forEachPossibleEntry(catalog, rolls.table, [&](const LootEntry& entry) {
            const double mean = odds.contains(entry.item) ? odds.at(entry.item).mean * rolls.times : 0;
            for (const StackRecord& gem : entry.data.orEmpty().sockets) {
                give(draft, gem, mean);
            }
            draft.deal.gives.push_back(
                {entry.item, static_cast<int>(std::min<double>(mean, limits::count)), entry.data, {}, {}});
        });
    }
}

/// A deal that needs a field to have some value, and then sets another, can only be made again after some
/// deal has set the field back. Each such clause gets an account.
void MarketAccounts::accountForGuards() {
    std::map<std::string, std::map<std::string, std::pair<Clause, Account>>> accounts;
    for (DraftDeal& draft : drafts_) {
        for (const auto& [path, guard] : draft.guards) {
            if (const auto setting = draft.settings.find(path); setting != draft.settings.end() &&
                                                                !isMetBy(guard, setting->second) &&
                                                                !isSwitchedByPlayer(path)) {
                const std::string text = formatted("{} {} {}", guard.isNegated,
                                                   static_cast<int>(guard.comparison), toJson(guard.json));
                const auto [found, isNew] = accounts[path].try_emplace(text, guard, 0);
                found->second.second = isNew ? addAccount(false) : found->second.second;
                draft.changes[found->second.second] = -1;
            }
        }
    }
    for (DraftDeal& draft : drafts_) {
        draft.possibleSettings.insert(draft.settings.begin(), draft.settings.end());
        for (const auto& [path, value] : draft.possibleSettings) {
            for (const auto& [text, guard] : accounts[path]) {
                draft.changes[guard.second] += isMetBy(guard.first, value) ? 1 : 0;
            }
        }
        // The fields of a new copy may have any value.
        const std::string prefix = draft.deal.kind == Deal::Kind::unpack && !draft.deal.item
                                       ? nameOfParty(world_, draft.deal.party) + '.'
                                       : "";
        for (auto field = accounts.lower_bound(prefix);
             !prefix.empty() && field != accounts.end() && field->first.starts_with(prefix); ++field) {
            for (const auto& [text, guard] : field->second) {
                draft.changes[guard.second] += 1;
            }
        }
    }
}

Market MarketAccounts::close() {
    accountForGuards();
    for (DraftDeal& draft : drafts_) {
        market_.problem.exchanges.push_back(inWholeNumbers(draft.changes));
        market_.problem.isAChoice.push_back(draft.deal.pool.has_value());
        market_.deals.push_back(std::move(draft.deal));
    }
    return std::move(market_);
}

}  // namespace satchel::core
