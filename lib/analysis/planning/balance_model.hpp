#pragma once

#include "relaxation/relaxation.hpp"

#include <map>
#include <optional>
#include <span>
#include <vector>

namespace satchel::core {

/// The state equation of a relaxation, which ignores order and places. Each action is an entry that changes
/// some accounts, and a plan is a multiset of entries that leaves no account negative. Quantities that every
/// action treats alike share an account.
class BalanceModel {
public:
    using Account = std::uint32_t;
    using Balance = std::vector<Amount>;
    static constexpr std::size_t noAction = std::numeric_limits<std::size_t>::max();

    struct Entry {
        enum class Role : std::uint8_t {
            /// One run of the action.
            runs,
            /// One step, such as `buy` with a count, that can run its action many times. This entry bears the
            /// cost of the step, and grants the runs, which then cost nothing.
            paysForRuns,
            /// Reserves a copy for a need that several accounts can meet.
            earmarks,
            /// Shows that an amount which is required but not spent was present at some time.
            witnesses
        };
        Role role = Role::runs;
        std::size_t action = noAction;
        Amount cost = 0;
        /// The change to each account. An `earmarks` entry lists the source account first and the destination
        /// second.
        std::vector<std::pair<Account, Amount>> changes = {};
    };

    /// An entry, and how often it is made.
    using Posting = std::pair<std::size_t, Amount>;
    /// An entry, and the amount that it adds to some account.
    using Contribution = std::pair<std::size_t, Amount>;

    explicit BalanceModel(const Relaxation& relaxation);

    const std::vector<Entry>& entries() const { return entries_; }
    /// Returns the entries that add to the account.
    const std::vector<Contribution>& sourcesOf(Account account) const { return accounts_[account].sources; }
    Account accountOf(QuantityId quantity) const { return accountOf_[quantity.index()]; }
    /// The account that a need for this quantity spends.
    Account spentFor(QuantityId quantity) const { return spentFor_[quantity.index()]; }

    /// Returns the opening balance for these amounts, in which the goal is a debt.
    Balance opening(std::span<const Amount> amounts) const;
    void post(Balance& balance, Posting posting) const;
    /// Covers each overdraft that only one entry can cover. Returns the cost, or nothing if some overdraft
    /// cannot be covered.
    std::optional<Amount> postForced(Balance& balance, std::vector<Posting>& posted) const;
    /// The overdrawn account with the fewest sources.
    std::optional<Account> tightest(const Balance& balance) const;
    /// Zeroes the accounts that cannot help to cover any overdraft, even indirectly.
    void forgetSurplus(Balance& balance) const;

private:
    struct AccountInfo {
        /// The account's opening balance is the sum of these quantities.
        std::vector<QuantityId> quantities = {};
        /// If this is positive, the account opens with `plenty` when the sum is at least this, and with 0
        /// otherwise.
        Amount threshold = 0;
        std::vector<Contribution> sources = {};
    };

    /// The accounts for a need that is required but not spent.
    struct UnspentNeed {
        Account seen = 0;
        /// The account that collects gains towards the need. It differs from `seen` if the need's count is
        /// above 1.
        Account gathered = 0;
    };

    Account addAccount(AccountInfo account);
    void openAccounts();
    void openSpending(QuantityId quantity);
    const UnspentNeed& accountsFor(const Need& need);
    std::vector<Need> readsOf(const RelaxedAction& action) const;
    void addAction(std::size_t index);
    void addEntry(Entry entry);

    const Relaxation& relaxation_;
    std::vector<AccountInfo> accounts_;
    std::vector<Entry> entries_;
    std::vector<Account> accountOf_;
    std::vector<Account> spentFor_;
    std::map<std::pair<QuantityId, Amount>, UnspentNeed> unspentNeeds_;
    /// For each quantity, the unspent needs that it can meet.
    std::vector<std::vector<UnspentNeed>> readBy_;
    Account goal_ = 0;
};

}  // namespace satchel::core
