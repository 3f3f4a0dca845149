#pragma once

#include "relaxation/relaxation.hpp"

#include <map>
#include <optional>
#include <span>
#include <vector>

namespace satchel::core {

/// A relaxation as bookkeeping, in which order and places play no part: each action is an entry that changes
/// some accounts, and a plan is a set of entries that leaves none overdrawn. Quantities that every action
/// treats alike share an account.
class Tally {
public:
    using Account = std::uint32_t;
    using Balance = std::vector<Amount>;
    static constexpr std::size_t noAction = std::numeric_limits<std::size_t>::max();

    struct Entry {
        enum class Role : std::uint8_t {
            /// One run of the action.
            runs,
            /// A step that pays for as many runs as one step can do.
            paysForRuns,
            /// It sets a copy aside for a need that several accounts can meet.
            earmarks,
            /// It shows that an amount, which is asked for and not spent, was once there.
            witnesses
        };
        Role role = Role::runs;
        std::size_t action = noAction;
        Amount cost = 0;
        /// For one that earmarks: from which account, and then to which.
        std::vector<std::pair<Account, Amount>> changes = {};
    };

    /// An entry, and how often it is made.
    using Posting = std::pair<std::size_t, Amount>;

    explicit Tally(const Relaxation& relaxation);

    const std::vector<Entry>& entries() const { return entries_; }
    /// Those that add to it.
    const std::vector<Posting>& sourcesOf(Account account) const { return accounts_[account].sources; }
    Account accountOf(QuantityId quantity) const { return accountOf_[quantity.index()]; }
    /// The account that a need for this quantity spends.
    Account spentFor(QuantityId quantity) const { return spentFor_[quantity.index()]; }

    /// With the goal owed.
    Balance opening(std::span<const Amount> amounts) const;
    void post(Balance& balance, Posting posting) const;
    /// Covers each overdraft that only one entry can cover. Gives the cost, or nothing if one cannot be
    /// covered.
    std::optional<Amount> postForced(Balance& balance, std::vector<Posting>& posted) const;
    /// The overdrawn account with the fewest sources.
    std::optional<Account> tightest(const Balance& balance) const;
    /// Clears the accounts that no overdraft can come to draw on.
    void forgetSurplus(Balance& balance) const;

private:
    struct AccountInfo {
        /// It opens with the sum of these.
        std::vector<QuantityId> quantities = {};
        /// Above 0: it opens with plenty if that sum is at least this, and else with nothing.
        Amount threshold = 0;
        /// Each entry that adds to it, and how much.
        std::vector<Posting> sources = {};
    };

    /// What is asked for without being spent.
    struct Reading {
        Account seen = 0;
        /// What counts towards it: for a count above 1, not the same account.
        Account gathered = 0;
    };

    Account addAccount(AccountInfo account);
    void openAccounts();
    void openSpending(QuantityId quantity);
    const Reading& readingOf(const Need& need);
    std::vector<Need> readsOf(const RelaxedAction& action) const;
    void addAction(std::size_t index);
    void addEntry(Entry entry);

    const Relaxation& relaxation_;
    std::vector<AccountInfo> accounts_;
    std::vector<Entry> entries_;
    std::vector<Account> accountOf_;
    std::vector<Account> spentFor_;
    std::map<std::pair<QuantityId, Amount>, Reading> readings_;
    /// For each quantity, the readings that it counts for.
    std::vector<std::vector<Reading>> readBy_;
    Account goal_ = 0;
};

}  // namespace satchel::core
