#pragma once

#include <map>

#include "audit/loops/market.hpp"
#include "economy/odds.hpp"

namespace satchel::core {

/// A deal that is being put together, with its changes by account. Loot counts with its mean.
struct DraftDeal {
    Deal deal = {};
    std::map<LoopProblem::Account, double> changes = {};
    /// The fields that the deal sets, by folded path, such as `chest.loot.taken`.
    std::map<std::string, Value> settings = {};
    /// The settings that the deal may or may not make.
    std::multimap<std::string, Value> possibleSettings = {};
    /// The clauses on fields that must hold, each with the path of its field.
    std::vector<std::pair<std::string, Clause>> guards = {};
};

/// Keeps the accounts while a market is built.
class MarketAccounts {
public:
    using Account = LoopProblem::Account;

    /// The things that can run out, but of which more is no gain.
    enum class Limit : std::uint8_t {
        purse,
        /// The copies of an item that a shop has bought.
        stock,
        /// New copies of an item with `entity`, and those among them that are still locked.
        fresh,
        locked,
        charges,
        durability,
        /// The batches for which copies can serve as tools that wear.
        toolUses,
        health,
        life,
        existence,
        attachment
    };

    explicit MarketAccounts(const World& world);

    Account coins() const { return market_.problem.coins; }
    Account anything() const { return market_.anything; }
    bool counts(Account account) const { return market_.problem.counts[account]; }
    Account accountOf(Limit limit, Party party, ItemId item = {});
    Account accountOf(const Ingredient& input);
    /// Whether some deal so far gives the item.
    bool isMade(ItemId item) const { return isMade_[item.index()]; }

    void take(DraftDeal& draft, const Ingredient& input);
    void wearDown(DraftDeal& draft, const Ingredient& tool);
    /// Gives new copies, with their gems, charges and durability.
    void give(DraftDeal& draft, const StackRecord& stack, double times = 1);
    void giveAll(DraftDeal& draft, const Exchange& exchange);
    void add(DraftDeal draft) { drafts_.push_back(std::move(draft)); }
    Market close();

private:
    Account addAccount(bool counts);
    void accountForGuards();

    const World& world_;
    OddsTable odds_;
    Market market_;
    std::vector<DraftDeal> drafts_;
    std::vector<bool> isMade_;
    std::map<std::tuple<Limit, Party, ItemId>, Account> limits_;
    std::map<std::pair<std::string, std::vector<ItemId>>, Account> pools_;
};

/// The name that stands for the party in a hook's steps and in the paths of fields.
std::string nameOfParty(const World& world, Party party);
const Profile& profileOf(const World& world, Party party);
const EntityState& stateOf(const World& world, Party party);

}  // namespace satchel::core
