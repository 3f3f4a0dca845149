#include "planning/state_equation.hpp"

#include <algorithm>

namespace satchel::core {

namespace {

constexpr StateEquation::Account noAccount = std::numeric_limits<StateEquation::Account>::max();
/// Accounts are clamped at this negative value, so that sums cannot overflow. Clamping forgives part of a
/// debt, which only makes the goal easier to reach. A proof that the goal is unreachable therefore still
/// holds.
constexpr Amount deepestDebt = -(plenty / 4);

}  // namespace

StateEquation::StateEquation(const Relaxation& relaxation)
    : relaxation_(relaxation),
      accountOf_(relaxation.quantities.size(), noAccount),
      spentFor_(accountOf_),
      readBy_(accountOf_.size()) {
    openAccounts();
    goal_ = accountsFor({relaxation.goal}).seen;
    for (const RelaxedAction& action : relaxation.actions) {
        for (const Need& need : readsOf(action)) {
            accountsFor(need);
        }
    }
    for (std::size_t index = 0; index < relaxation.actions.size(); ++index) {
        addAction(index);
    }
}

StateEquation::Account StateEquation::addAccount(AccountDefinition account) {
    accounts_.push_back(std::move(account));
    return static_cast<Account>(accounts_.size() - 1);
}

void StateEquation::openAccounts() {
    std::vector<bool> isAsked(accountOf_.size());
    std::vector<bool> isSpent(accountOf_.size());
    for (const RelaxedAction& action : relaxation_.actions) {
        for (const Need& need : action.needs) {
            isAsked[need.quantity.index()] = true;
            isSpent[need.quantity.index()] = isSpent[need.quantity.index()] || need.isSpent;
        }
    }
    std::vector<std::vector<QuantityId>> askedAs(accountOf_.size());
    for (std::size_t index = 0; index < askedAs.size(); ++index) {
        const QuantityId asked(index);
        if (isAsked[index]) {
            for (const QuantityId member : relaxation_.membersOf(asked)) {
                askedAs[member.index()].push_back(asked);
            }
        }
    }
    std::map<std::vector<QuantityId>, Account> byUse;
    for (std::size_t index = 0; index < askedAs.size(); ++index) {
        if (std::ranges::any_of(askedAs[index], [&](QuantityId asked) { return isSpent[asked.index()]; })) {
            const auto [found, isNew] = byUse.try_emplace(std::move(askedAs[index]));
            accountOf_[index] = found->second = isNew ? addAccount({}) : found->second;
            accounts_[found->second].quantities.emplace_back(index);
        }
    }
    for (std::size_t index = 0; index < isSpent.size(); ++index) {
        if (isSpent[index]) {
            openSpending(QuantityId(index));
        }
    }
}

void StateEquation::openSpending(QuantityId quantity) {
    std::vector<Account> parts;
    for (const QuantityId member : relaxation_.membersOf(quantity)) {
        parts.push_back(accountOf(member));
    }
    std::ranges::sort(parts);
    parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
    const Account pool = spentFor_[quantity.index()] = parts.size() == 1 ? parts.front() : addAccount({});
    for (const Account part : parts) {
        if (part != pool) {
            addEntry({.kind = MultiAccountEntry::ModelledOperation::assignsToPool,
                      .changes = {{part, -1}, {pool, 1}}});
        }
    }
}

std::vector<Need> StateEquation::readsOf(const RelaxedAction& action) const {
    std::vector<Need> reads;
    for (const Need& need : action.needs) {
        // An action may spend a quantity and also give it, as when planting one seed yields two seeds. The
        // net change of +1 hides that the player must have a seed first. A spent need of this kind is
        // therefore also listed among the needs that must be met but are not used up, like the need for a
        // tool.
        const auto isGivenBack = [&](const Gain& gain) {
            return contains(relaxation_.membersOf(need.quantity), gain.quantity);
        };
        if (need.isSpent ? std::ranges::any_of(action.gains, isGivenBack)
                         : relaxation_[need.quantity].kind != QuantityKind::at) {
            reads.push_back(need);
        }
    }
    return reads;
}

const StateEquation::NonConsumingNeedAccounts& StateEquation::accountsFor(const Need& need) {
    const auto [found, isNew] = nonConsumingNeeds_.try_emplace({need.quantity, need.count});
    if (isNew) {
        const std::span<const QuantityId> members = relaxation_.membersOf(need.quantity);
        NonConsumingNeedAccounts& accounts = found->second;
        accounts.gathered = accounts.seen = addAccount({{members.begin(), members.end()}, need.count});
        if (need.count > 1) {
            accounts.gathered = addAccount({{members.begin(), members.end()}});
            addEntry({.kind = MultiAccountEntry::ModelledOperation::marksNeedMet,
                      .changes = {{accounts.gathered, -need.count}, {accounts.seen, plenty}}});
        }
        for (const QuantityId member : members) {
            readBy_[member.index()].push_back(accounts);
        }
    }
    return found->second;
}

void StateEquation::addAction(std::size_t index) {
    const RelaxedAction& action = relaxation_.actions[index];
    MultiAccountEntry run{.action = index, .cost = action.mostTimes > 1 ? 0 : action.cost};
    const auto change = [&](Account account, Amount by) {
        const auto same = std::ranges::find(run.changes, account, &std::pair<Account, Amount>::first);
        Amount& net = same != run.changes.end() ? same->second : run.changes.emplace_back(account, 0).second;
        net = std::max(net, by) >= plenty ? plenty : std::clamp(net + by, deepestDebt, plenty);
    };
    std::vector<Account> read;
    for (const Need& need : readsOf(action)) {
        change(read.emplace_back(accountsFor(need).seen), -1);
    }
    for (const Need& need : action.needs) {
        if (need.isSpent) {
            change(spentFor(need.quantity), -need.count);
        }
    }
    for (const Gain& gain : action.gains) {
        if (accountOf(gain.quantity) != noAccount) {
            change(accountOf(gain.quantity), gain.count);
        }
        for (const NonConsumingNeedAccounts& accounts : readBy_[gain.quantity.index()]) {
            // Do not count the gain towards something that this same action requires in order to run.
            // Otherwise an action that requires a seed and gives seeds would meet its own precondition.
            if (!contains(read, accounts.seen)) {
                change(accounts.gathered, accounts.gathered == accounts.seen ? plenty : gain.count);
            }
        }
    }
    if (action.mostTimes > 1) {
        const Account runs = addAccount({});
        change(runs, -1);
        addEntry({MultiAccountEntry::ModelledOperation::paysForRuns,
                  index,
                  action.cost,
                  {{runs, action.mostTimes}}});
    }
    addEntry(std::move(run));
}

void StateEquation::addEntry(MultiAccountEntry entry) {
    for (const auto& [account, by] : entry.changes) {
        if (by > 0) {
            accounts_[account].sources.emplace_back(entries_.size(), by);
        }
    }
    entries_.push_back(std::move(entry));
}

StateEquation::Balance StateEquation::opening(std::span<const Amount> amounts) const {
    Balance balance(accounts_.size());
    for (std::size_t index = 0; index < balance.size(); ++index) {
        Amount sum = 0;
        for (const QuantityId quantity : accounts_[index].quantities) {
            sum = sumOf(sum, amounts[quantity.index()]);
        }
        const Amount threshold = accounts_[index].threshold;
        balance[index] = threshold == 0 ? sum : sum >= threshold ? plenty : 0;
    }
    balance[goal_] -= balance[goal_] < plenty ? 1 : 0;
    return balance;
}

void StateEquation::post(Balance& balance, Posting posting) const {
    for (const auto& [account, by] : entries_[posting.first].changes) {
        const Amount total = by < 0 ? -productOf(-by, posting.second) : productOf(by, posting.second);
        Amount& amount = balance[account];
        amount = std::max(amount, total) >= plenty ? plenty : std::clamp(amount + total, deepestDebt, plenty);
    }
}

std::optional<Amount> StateEquation::postForced(Balance& balance, std::vector<Posting>& posted) const {
    std::vector<Account> overdrawn;
    for (Account account = 0; account < balance.size(); ++account) {
        if (balance[account] < 0) {
            overdrawn.push_back(account);
        }
    }
    Amount cost = 0;
    // The number of iterations is capped, because entries may form a cycle in which covering one account
    // always overdraws another. Stopping early is safe: some accounts just stay negative.
    for (std::size_t next = 0; next < overdrawn.size() && next < balance.size(); ++next) {
        const Account account = overdrawn[next];
        const std::vector<Contribution>& sources = sourcesOf(account);
        if (balance[account] >= 0 || sources.size() > 1) {
            continue;
        }
        if (sources.empty()) {
            return std::nullopt;
        }
        const Posting posting = posted.emplace_back(sources.front().first,
                                                    timesToCover(-balance[account], sources.front().second));
        post(balance, posting);
        cost = sumOf(cost, productOf(entries_[posting.first].cost, posting.second));
        for (const auto& [changed, by] : entries_[posting.first].changes) {
            if (balance[changed] < 0) {
                overdrawn.push_back(changed);
            }
        }
    }
    return cost;
}

std::optional<StateEquation::Account> StateEquation::tightest(const Balance& balance) const {
    std::optional<Account> best;
    for (Account account = 0; account < balance.size(); ++account) {
        if (balance[account] < 0 && (!best || sourcesOf(account).size() < sourcesOf(*best).size())) {
            best = account;
        }
    }
    return best;
}

void StateEquation::forgetSurplus(Balance& balance) const {
    std::vector<std::uint8_t> isLive(balance.size());
    std::vector<Account> open;
    for (Account account = 0; account < balance.size(); ++account) {
        if (balance[account] < 0) {
            open.push_back(account);
            isLive[account] = 1;
        }
    }
    while (!open.empty()) {
        const Account account = open.back();
        open.pop_back();
        for (const auto& [entry, gain] : sourcesOf(account)) {
            for (const auto& [drawn, by] : entries_[entry].changes) {
                if (by < 0 && std::exchange(isLive[drawn], 1) == 0 && balance[drawn] < plenty) {
                    open.push_back(drawn);
                }
            }
        }
    }
    for (Account account = 0; account < balance.size(); ++account) {
        balance[account] = isLive[account] != 0 ? balance[account] : 0;
    }
}

}  // namespace satchel::core
