#pragma once

#include "relaxation/relaxation.hpp"

#include <map>
#include <optional>
#include <span>
#include <vector>

namespace satchel::core {

/// The state equation of a relaxation: a model that only counts what is gained and spent, and ignores order
/// and places. It uses the terms of bookkeeping. An account is a counter, and a balance holds the value of
/// every account. An entry is a fixed set of changes to accounts, such as one run of an action, and to post
/// an entry is to apply those changes. A plan is a multiset of entries that leaves no account negative
/// (overdrawn). Quantities that can meet exactly the same needs share an account.
class BalanceModel {
public:
    using Account = std::uint32_t;
    using Balance = std::vector<Amount>;
    static constexpr std::size_t noAction = std::numeric_limits<std::size_t>::max();

    struct Entry {
        enum class EntryKind : std::uint8_t {
            /// One run of the action.
            runs,
            /// One player step that can run its action many times, such as `buy` with a count. This entry
            /// carries the cost of the step. It permits up to `mostTimes` entries of kind `runs`, which then
            /// cost nothing.
            paysForRuns,
            /// Reserves one copy for a need that several accounts can meet, such as a need for any item with
            /// a tag. The entry moves the copy from the item's account to a pooled account, which pays for
            /// the need.
            earmarks,
            /// Records that a non-consuming need is met, once the total gained reaches the need's count. A
            /// non-consuming need is something that an action requires but does not use up, such as a tool.
            witnesses
        };
        EntryKind kind = EntryKind::runs;
        std::size_t action = noAction;
        Amount cost = 0;
        /// The change to each account. An `earmarks` entry lists the source account first and the destination
        /// second.
        std::vector<std::pair<Account, Amount>> changes = {};
    };

    /// An index into `entries()`, and the number of times that the entry is applied.
    using Posting = std::pair<std::size_t, Amount>;
    /// An index into `entries()`, and the amount that the entry adds to some account each time it is applied.
    using Contribution = std::pair<std::size_t, Amount>;

    explicit BalanceModel(const Relaxation& relaxation);

    const std::vector<Entry>& entries() const { return entries_; }
    /// Returns the entries that add to the account.
    const std::vector<Contribution>& sourcesOf(Account account) const { return accounts_[account].sources; }
    Account accountOf(QuantityId quantity) const { return accountOf_[quantity.index()]; }
    /// Returns the account from which an action pays when it spends this quantity. For an `anyOf` quantity
    /// this may be a pooled account, which `earmarks` entries fill.
    Account spentFor(QuantityId quantity) const { return spentFor_[quantity.index()]; }

    /// Returns the balance of a state with these amounts of the quantities. The goal's account is -1 unless
    /// the goal is met, so a plan has to produce the goal.
    Balance opening(std::span<const Amount> amounts) const;
    void post(Balance& balance, Posting posting) const;
    /// Applies the entries that every plan must contain. If only one entry adds to a negative account, that
    /// entry is applied often enough to cover the shortfall, and is appended to `posted`. Returns the total
    /// cost of the applied entries. Returns nothing if a negative account has no entry that adds to it.
    std::optional<Amount> postForced(Balance& balance, std::vector<Posting>& posted) const;
    /// Returns the negative account that the fewest entries add to, or nothing if no account is negative.
    std::optional<Account> tightest(const Balance& balance) const;
    /// Zeroes the accounts that cannot help to cover any negative account, even indirectly, so that balances
    /// which differ only in useless surplus become equal.
    void forgetSurplus(Balance& balance) const;

private:
    struct AccountInfo {
        /// The account's opening balance is the sum of these quantities.
        std::vector<QuantityId> quantities = {};
        /// If the threshold is positive, the account is a flag: it opens with `plenty` if the sum of
        /// `quantities` reaches the threshold, and with 0 otherwise.
        Amount threshold = 0;
        std::vector<Contribution> sources = {};
    };

    /// The accounts for a need that is required but not spent.
    struct NonConsumingNeedAccounts {
        /// The account that acts as a flag: it holds `plenty` once the need has been met.
        Account seen = 0;
        /// The account that adds up the gains towards the need. If the need's count is 1, this is the same
        /// account as `seen`.
        Account gathered = 0;
    };

    Account addAccount(AccountInfo account);
    void openAccounts();
    void openSpending(QuantityId quantity);
    const NonConsumingNeedAccounts& accountsFor(const Need& need);
    std::vector<Need> readsOf(const RelaxedAction& action) const;
    void addAction(std::size_t index);
    void addEntry(Entry entry);

    const Relaxation& relaxation_;
    std::vector<AccountInfo> accounts_;
    std::vector<Entry> entries_;
    std::vector<Account> accountOf_;
    std::vector<Account> spentFor_;
    std::map<std::pair<QuantityId, Amount>, NonConsumingNeedAccounts> nonConsumingNeeds_;
    /// For each quantity, the accounts of the needs that require the quantity without spending it.
    std::vector<std::vector<NonConsumingNeedAccounts>> readBy_;
    Account goal_ = 0;
};

}  // namespace satchel::core
