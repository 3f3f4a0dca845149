#pragma once

#include "relaxation/relaxation.hpp"

#include <map>
#include <optional>
#include <span>
#include <vector>

namespace satchel::core {

/// The state equation of a relaxation: a model that only counts what is gained and spent, and ignores places
/// and the order of actions. The model uses the terms of bookkeeping:
/// - An account is a counter. Quantities that can meet exactly the same needs share an account.
/// - A balance holds the value of every account.
/// - An entry is a fixed set of changes to accounts. One run of a recipe might be "wood -2, plank +1".
/// - To post an entry is to apply its changes to a balance.
///
/// A solution is a multiset of entries that leaves no account negative (overdrawn). Every relaxed plan gives
/// a solution, so the cost of the cheapest solution is a lower bound on the length of plans.
class StateEquation {
public:
    using Account = std::uint32_t;
    using Balance = std::vector<Amount>;
    static constexpr std::size_t noAction = std::numeric_limits<std::size_t>::max();

    /// One entry of the state equation: the changes that it makes to accounts each time it is applied.
    struct MultiAccountEntry {
        enum class ModelledOperation : std::uint8_t {
            /// One run of the relaxed action whose index is `action`.
            runs,
            /// Pays for one step that can run its action many times, such as `buy` with a count. Each time
            /// this entry is applied, the action's `runs` entry may be applied up to `mostTimes` more times,
            /// and that entry itself costs nothing. For example, buying 5 arrows is one `paysForRuns` and
            /// five `runs`.
            paysForRuns,
            /// Assigns one copy to a need that several accounts can meet. For example, if a recipe takes any
            /// wood, one such entry moves a copy from the account "oak" to a pooled account "any wood". The
            /// recipe then spends from the pooled account.
            assignsToPool,
            /// Marks a non-consuming need as met. A non-consuming need is something that an action requires
            /// but does not use up, such as "hold 3 keys". The entry takes 3 from an account that counts the
            /// keys gathered, and sets a flag account that the action requires. A need with a count of 1 has
            /// no such entry, because any gain sets its flag directly.
            marksNeedMet
        };
        ModelledOperation kind = ModelledOperation::runs;
        std::size_t action = noAction;
        Amount cost = 0;
        /// The change to each account. An `assignsToPool` entry lists the source account first and the
        /// destination second.
        std::vector<std::pair<Account, Amount>> changes = {};
    };

    /// An index into `entries()`, and the number of times that the entry is applied.
    using Posting = std::pair<std::size_t, Amount>;
    /// An index into `entries()`, and the amount that the entry adds to some account each time it is applied.
    using Contribution = std::pair<std::size_t, Amount>;

    explicit StateEquation(const Relaxation& relaxation);

    const std::vector<MultiAccountEntry>& entries() const { return entries_; }
    /// Returns the entries that add to the account.
    const std::vector<Contribution>& sourcesOf(Account account) const { return accounts_[account].sources; }
    Account accountOf(QuantityId quantity) const { return accountOf_[quantity.index()]; }
    /// Returns the account from which an action pays when it spends this quantity. An `anyOf` quantity, such
    /// as "any wood", has an account of its own if its members are in different accounts. `assignsToPool`
    /// entries move copies from the members' accounts into that account.
    Account spentFor(QuantityId quantity) const { return spentFor_[quantity.index()]; }

    /// Returns the opening balance for a state in which the quantities have these amounts. If the state does
    /// not meet the goal, the goal's account opens at -1, so that every solution has to produce the goal.
    Balance opening(std::span<const Amount> amounts) const;
    void post(Balance& balance, Posting posting) const;
    /// Applies entries that every solution must contain. If only one entry adds to a negative account, that
    /// entry is applied often enough to cover the shortfall, and is appended to `posted`. Accounts that
    /// become negative as a result are treated in the same way. Returns the total cost of the applied
    /// entries. Returns nothing if it finds a negative account that no entry adds to, because then no
    /// solution exists.
    std::optional<Amount> postForced(Balance& balance, std::vector<Posting>& posted) const;
    /// Returns the negative account that has the fewest sources (entries that add to it), or nothing if no
    /// account is negative.
    std::optional<Account> tightest(const Balance& balance) const;
    /// Sets to zero each account that cannot help to cover any negative account, even indirectly. Two
    /// balances that differ only in useless leftovers then become equal, so a search treats them as one
    /// state.
    void forgetSurplus(Balance& balance) const;

private:
    struct AccountDefinition {
        /// The quantities whose amounts are summed to give the account's opening value.
        std::vector<QuantityId> quantities = {};
        /// If the threshold is positive, the account is a flag: it starts at `plenty` (unlimited) if the sum
        /// of `quantities` reaches the threshold, and at 0 otherwise.
        Amount threshold = 0;
        std::vector<Contribution> sources = {};
    };

    /// The two accounts that model a need which an action requires but does not spend, such as a tool.
    struct NonConsumingNeedAccounts {
        /// An account that works as a flag: it holds `plenty` (an unlimited amount) once the need has been
        /// met. Each action that has the need subtracts 1 from this account, so the account is negative if
        /// the need is never met.
        Account seen = 0;
        /// The account that adds up the starting amount and all gains of the needed quantity. If the need's
        /// count is 1, `gathered` is the same account as `seen`.
        Account gathered = 0;
    };

    Account addAccount(AccountDefinition account);
    void openAccounts();
    void openSpending(QuantityId quantity);
    const NonConsumingNeedAccounts& accountsFor(const Need& need);
    std::vector<Need> readsOf(const RelaxedAction& action) const;
    void addAction(std::size_t index);
    void addEntry(MultiAccountEntry entry);

    const Relaxation& relaxation_;
    std::vector<AccountDefinition> accounts_;
    std::vector<MultiAccountEntry> entries_;
    std::vector<Account> accountOf_;
    std::vector<Account> spentFor_;
    std::map<std::pair<QuantityId, Amount>, NonConsumingNeedAccounts> nonConsumingNeeds_;
    /// For each quantity, the accounts of the needs that require the quantity without spending it.
    std::vector<std::vector<NonConsumingNeedAccounts>> readBy_;
    Account goal_ = 0;
};

}  // namespace satchel::core
