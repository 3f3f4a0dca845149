#include "fuzzer/conservation.hpp"

#include "rules/name_lookup.hpp"
#include "schema/copy_data.hpp"

namespace satchel::core {
namespace {

/// What a verb did to the number of copies of each item.
class Balance {
public:
    Balance(const World& world, Census after, const Census& before)
        : world_(world), change_(std::move(after)) {
        for (const auto& [item, count] : before) {
            change_[item] -= count;
        }
    }

    /// What is left to account for once these have been made.
    Balance without(std::span<const StackRecord> made, std::int64_t times = 1) const {
        Balance rest = *this;
        for (const StackRecord& stack : made) {
            countNewCopies(world_, stack, -times, rest.change_);
        }
        return rest;
    }

    std::int64_t gained() const { return sum(1, true); }
    std::int64_t lost(bool withGems = true) const { return sum(-1, withGems); }
    bool isLossOf(std::int64_t copies) const { return gained() == 0 && lost() == copies; }

    template <class Test>
    bool hasItem(Test test) const {
        return std::ranges::any_of(
            change_, [&](const auto& entry) { return test(world_[entry.first], entry.second); });
    }

    std::string text() const {
        Words changes;
        for (const auto& [item, change] : change_) {
            if (change != 0) {
                changes.push_back(formatted("{} {:+}", world_[item].id, change));
            }
        }
        return joinWith(changes, ", ");
    }

private:
    std::int64_t sum(int sign, bool withGems) const {
        std::int64_t total = 0;
        for (const auto& [item, change] : change_) {
            total += change * sign > 0 && (withGems || !world_.catalog()[item].gem) ? change * sign : 0;
        }
        return total;
    }

    const World& world_;
    Census change_;
};

const Event* findEvent(std::span<const Event> events, Event::Type type) {
    const auto found = std::ranges::find(events, type, &Event::type);
    return found == events.end() ? nullptr : &*found;
}

bool explainsAdding(const World& world, const Step& step, const Outcome& outcome, const Balance& balance) {
    StackRecord made;
    made.item = itemsCalled(world, step.find("item")->text).front();
    made.count = *outcome.count + (step.find("overflow") != nullptr ? *outcome.remainder : 0);
    if (const Argument* data = step.find("data")) {
        made.data = readData(world.catalog(), made.item, *data->json);
    }
    return balance.without(std::span(&made, 1)).isLossOf(0);
}

bool explainsCopies(const World& world, const Step& step, const Outcome& outcome,
                    std::span<const Event> events, const Balance& balance) {
    const std::string_view verb = step.verb->name;
    if (const Event* crafted = findEvent(events, Event::Type::crafted)) {
        const Recipe& recipe = world.catalog()[crafted->recipe];
        std::int64_t inputs = 0;
        std::ranges::for_each(recipe.inputs, [&](const Ingredient& input) { inputs += input.count; });
        return balance.without(recipe.outputs, *crafted->count).isLossOf(inputs * *crafted->count);
    }
    if (const Event* used = findEvent(events, Event::Type::used)) {
        return balance.isLossOf(0) || (world[used->item].use.orEmpty().consume && balance.isLossOf(1));
    }
    if (verb == "salvage") {
        return balance.hasItem([&](const ItemDef& item, std::int64_t /*change*/) {
            return !item.salvage.empty() && balance.without(item.salvage).isLossOf(1);
        });
    }
    if (verb == "transform") {
        const bool bringsContents = balance.hasItem(
            [](const ItemDef& item, std::int64_t change) { return change > 0 && item.entity; });
        return bringsContents ? balance.gained() >= balance.lost() : balance.gained() == balance.lost();
    }
    if (verb == "remove") {
        // The gems in what is removed go with it.
        return balance.gained() == 0 && balance.lost(false) <= *outcome.count &&
               balance.lost() >= *outcome.count;
    }
    if (verb == "clear" || verb == "despawn" || verb == "detach" || verb == "unregister") {
        return balance.gained() == 0;
    }
    if (verb == "spawn" || verb == "attach") {
        return balance.lost() == 0;
    }
    return verb == "add" ? explainsAdding(world, step, outcome, balance)
                         : balance.isLossOf(verb == "learn" ? 1 : 0);
}

std::int64_t coinsPaidBy(const World& world, const Step& step, std::span<const Event> events) {
    double coins = step.verb->name == "pay" ? step.find("amount")->number : 0;
    if (const Event* used = findEvent(events, Event::Type::used)) {
        for (const Effect& effect : world[used->item].use.orEmpty().effects) {
            coins += effect.type == Effect::Type::coins ? *effect.amount : 0;
        }
    }
    return static_cast<std::int64_t>(coins);
}

}  // namespace

ConservationCheck::ConservationCheck(Session& session)
    : session_(session), accepted_({holdingsNow()}), beforeVerb_(accepted_.front()) {
    session.watcher = this;
}

ConservationCheck::Holdings ConservationCheck::holdingsNow() const {
    const World& world = session_.world();
    Holdings holdings{world.mark(), world.now(), takeCensus(world), {}};
    for (const Shared<Entity>& entity : world.state().entities) {
        if (entity && entity->wallet) {
            holdings.wallets.emplace(entity->id, entity->wallet->coins);
        }
    }
    return holdings;
}

void ConservationCheck::compare(const Holdings& before, const Holdings& after, const Step* step,
                                const Outcome& outcome, std::span<const Event> events) {
    const World& world = session_.world();
    const Balance balance(world, after.copies, before.copies);
    if (!fault_ &&
        !(step != nullptr ? explainsCopies(world, *step, outcome, events, balance) : balance.isLossOf(0))) {
        fault_ = "copies were made or lost by no rule: " + balance.text();
    }
    // A wallet that comes or goes does so with its entity.
    std::int64_t unexplained = step != nullptr ? -coinsPaidBy(world, *step, events) : 0;
    for (const auto& [id, coins] : after.wallets) {
        const auto earlier = before.wallets.find(id);
        unexplained += earlier != before.wallets.end() ? coins - earlier->second : 0;
    }
    if (!fault_ && unexplained != 0) {
        fault_ = formatted("coins were made or lost by no rule: {:+}", unexplained);
    }
}

void ConservationCheck::onStart() {
    if (beforeVerb_.mark != session_.world().mark() || accepted_.size() > 1) {
        beforeVerb_ = holdingsNow();
    }
    while (accepted_.size() > 1 && accepted_.back().mark > beforeVerb_.mark) {
        accepted_.pop_back();
    }
    // Once the clock has moved, the marks no longer tell which hooks were undone.
    if (accepted_.size() == 1 || accepted_.front().time == beforeVerb_.time) {
        compare(accepted_.back(), beforeVerb_, nullptr, {}, {});
    }
}

void ConservationCheck::onDone(const Step& step, const Outcome& outcome, std::span<const Event> events) {
    const bool runsOthers =
        step.inner || step.verb->name == "wait" || step.verb->audience == Audience::question;
    if (!runsOthers) {
        compare(beforeVerb_, accepted_.emplace_back(holdingsNow()), &step, outcome, events);
    }
}

std::optional<std::string> ConservationCheck::finish() {
    onStart();
    return fault_;
}

}  // namespace satchel::core
