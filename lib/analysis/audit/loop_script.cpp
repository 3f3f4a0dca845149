#include "audit/loop_script.hpp"

#include "base/numbers.hpp"
#include "economy/census.hpp"
#include "language/parser.hpp"
#include "model/name_quoting.hpp"
#include "model/undoing.hpp"
#include "rules/components.hpp"
#include "rules/name_lookup.hpp"
#include "rules/prices.hpp"
#include "rules/reach.hpp"
#include "rules/stats.hpp"
#include "session/condition_judge.hpp"
#include "session/trials.hpp"

#include <algorithm>
#include <map>

namespace satchel::core {

namespace {

constexpr std::int64_t mostLoopSteps = 2'000;

std::string asWord(std::string_view name) {
    std::string word;
    appendName(word, name);
    return word;
}

/// Counts the player's belongings. Coins are listed under the null item id.
Census belongingsOf(const World& world, EntityId player) {
    Census census = {{ItemId(), world[player].wallet.value_or(Wallet{}).coins}};
    for (const ContainerId container : world[player].containers().all) {
        world.forEachStack(container,
                           [&](int /*index*/, const Stack& stack) { census[stack.item] += stack.count; });
    }
    return census;
}

class LoopScriptBuilder {
public:
    LoopScriptBuilder(AuditContext& context, const Market& market, const Loop& loop)
        : context_(context),
          session_(context.real),
          world_(session_.world()),
          player_(session_.player()),
          market_(market),
          loop_(loop) {}

    Finding run() {
        std::int64_t mostTimes = 0;
        for (const auto& [index, times] : loop_) {
            const Deal& deal = market_.deals[index];
            finding_.recipe =
                finding_.recipe.empty() && deal.recipe ? world_.catalog()[deal.recipe].id : finding_.recipe;
            finding_.item = finding_.item.empty() && deal.item ? world_[deal.item].id : finding_.item;
            mostTimes = std::max(mostTimes, times);
        }
        balanceTheBooks();
        for (const bool clearsTheBag : {false, true}) {
            if (finding_.message.empty() && mostTimes <= limits::count) {
                attempt(clearsTheBag);
            }
        }
        return finding_;
    }

private:
    /// Finds what a round needs to start with, and what it gains.
    void balanceTheBooks() {
        std::map<LoopProblem::Account, std::int64_t> balance;
        std::set<LoopProblem::Account> spent;
        for (const auto& [index, times] : loop_) {
            const Deal& deal = market_.deals[index];
            const auto draw = [&](LoopProblem::Account account, std::int64_t count) {
                spent.insert(account);
                stake_[account] = std::max(stake_[account], count - balance[account]);
            };
            for (const auto& [account, change] : market_.problem.exchanges[index]) {
                if (change < 0) {
                    draw(account, -change * std::min<std::int64_t>(times, limits::count));
                }
            }
            // An input that the deal spends and gives back does not show in its net changes.
            for (const Ingredient& input : inputsOf(deal)) {
                if (input.item) {
                    draw(input.item.index(), input.count * std::min<std::int64_t>(times, limits::count));
                }
            }
            for (const auto& [account, change] : market_.problem.exchanges[index]) {
                balance[account] += change * std::min<std::int64_t>(times, limits::count);
            }
            if (deal.purpose == Purpose::arranges) {
                choices_[deal.pool] = deal.item;
            }
        }
        const auto rank = [&](const auto& entry) {
            return std::tuple(entry.second > 0 && market_.problem.counts[entry.first],
                              entry.first == market_.problem.coins, spent.contains(entry.first));
        };
        const LoopProblem::Account gained = std::ranges::max_element(balance, {}, rank)->first;
        gain_ = itemOf(gained);
        finding_.subject = gain_ ? world_[gain_].id : "coins";
    }

    std::vector<Ingredient> inputsOf(const Deal& deal) const {
        if (deal.recipe) {
            return world_.catalog()[deal.recipe].exchange.takes;
        }
        if (deal.purpose == Purpose::converts) {
            return {Ingredient{deal.item}};
        }
        return {};
    }

    /// Returns the account's item, or a null id for coins and for a shop's accounts.
    ItemId itemOf(LoopProblem::Account account) const {
        const auto choice = choices_.find(account);
        return account < world_.catalog().items.size() ? ItemId(account)
               : choice != choices_.end()              ? choice->second
                                                       : ItemId();
    }

    /// Runs an author's step, and adds it to the setup if it succeeds.
    bool prepare(const std::string& step) {
        StepLog log;
        Outcome outcome;
        const Mark start = world_.mark();
        try {
            if (Runner(session_, world_, log, false)
                    .runWhole(parseStep(session_.language(), step), outcome, {Role::author, player_}) &&
                outcome.remainder.value_or(0) == 0) {
                finding_.setup.push_back(step);
                return true;
            }
        } catch (const StepError&) {
            // An error is treated like a refusal.
        }
        world_.rollBackTo(start);
        return false;
    }

    void provide(ItemId item, std::int64_t count) {
        const std::int64_t lacking = count - belongingsOf(world_, player_)[item];
        if (lacking > 0) {
            prepare(item ? formatted("add {} {}", asWord(world_[item].id), lacking)
                         : formatted("pay {}", lacking));
        }
    }

    void bringHere(EntityId entity) {
        if (const EntityId here = placeOf(world_, player_); here && placeOf(world_, entity) != here) {
            prepare(formatted("teleport {} to {}", world_[entity].id, world_[here].id));
        }
    }

    void makeTrue(const Clause& clause) {
        const auto least =
            static_cast<std::int64_t>(std::clamp(std::ceil(clause.number), 0.0, limits::magnitude)) +
            (clause.comparison == Comparison::greater ? 1 : 0);
        const std::span<const ItemId> items = !clause.countsCopies() ? std::span<const ItemId>()
                                              : clause.tag.empty()
                                                  ? itemsCalled(world_, clause.subject)
                                                  : world_.catalog().itemsMatching({.tag = clause.tag});
        if (!items.empty()) {
            provide(items.front(),
                    least + (stake_.contains(items.front().index()) ? stake_[items.front().index()] : 0));
            if (clause.kind == Clause::Kind::wearing) {
                prepare("wear " + asWord(world_[items.front()].id));
            }
        } else if (clause.kind == Clause::Kind::coins) {
            provide({}, least + stake_[market_.problem.coins]);
        } else if (clause.kind == Clause::Kind::stat) {
            prepare(formatted(
                "raise {} {}", clause.subject,
                formatNumber(static_cast<double>(least) -
                             statValue(world_, player_, statCalled(world_, player_, clause.subject)))));
        } else if (clause.kind == Clause::Kind::at) {
            prepare(formatted("teleport {} to {}", world_[player_].id, asWord(clause.subject)));
        } else if (clause.kind == Clause::Kind::near) {
            const std::vector<EntityId> entities = world_.entitiesById();
            const auto station = std::ranges::find_if(
                entities, [&](EntityId entity) { return hasTag(world_, entity, clause.subject); });
            if (station != entities.end()) {
                bringHere(*station);
            }
        }
    }

    void prepareFor(const Recipe& recipe, bool onlyPlaces) {
        if (!onlyPlaces && recipe.mustLearn && !contains(world_[player_].recipes.orEmpty(), recipe.id)) {
            const auto teacher = std::ranges::find(world_.catalog().items, recipe.id, &ItemDef::teaches);
            if (teacher != world_.catalog().items.end() && prepare("add " + asWord(teacher->id))) {
                prepare("learn " + asWord(teacher->id));
            }
        }
        if (!recipe.requirement) {
            return;
        }
        for (const Clause& clause : recipe.requirement->form->alternatives.front()) {
            if (!clause.isNegated && (clause.kind == Clause::Kind::at) == onlyPlaces &&
                !session_.isReached({{{clause}}, ""}, player_)) {
                makeTrue(clause);
            }
        }
    }

    void makeRoom() {
        const ContainerId bag = world_[player_].containers().inventory;
        std::int64_t slots = bag ? world_[bag].stackCount() : 0;
        for (const auto& [index, times] : loop_) {
            for (const auto& [account, change] : market_.problem.exchanges[index]) {
                // Allow enough slots for the starting stock and two rounds.
                slots += itemOf(account)
                             ? 2 * (std::abs(change) * times / world_[itemOf(account)].maxStack + 1)
                             : 0;
            }
        }
        if (bag) {
            for (const int index : world_[bag].filledSlots()) {
                if (world_[world_[SlotRef{bag, index}].item].weight > 0) {
                    prepare("remove inventory:" + world_[bag].slotName(index));
                }
            }
        }
        prepare(formatted("resize {}", std::min<std::int64_t>(slots, limits::bagSlots)));
    }

    void setUp(bool clearsTheBag) {
        finding_.setup.clear();
        if (clearsTheBag) {
            makeRoom();
        }
        if (!world_[player_].wallet && stake_.contains(market_.problem.coins)) {
            prepare(formatted("attach {} wallet", world_[player_].id));
        }
        for (const bool onlyPlaces : {true, false}) {
            for (const auto& [index, times] : loop_) {
                const Deal& deal = market_.deals[index];
                if (deal.recipe) {
                    prepareFor(world_.catalog()[deal.recipe], onlyPlaces);
                }
                if (deal.shop && !onlyPlaces) {
                    bringHere(deal.shop);
                }
            }
        }
        std::map<ItemId, std::int64_t> stakes;
        for (const auto& [account, count] : stake_) {
            stakes[itemOf(account)] += itemOf(account) || account == market_.problem.coins ? count : 0;
        }
        for (const auto& stake : stakes) {
            provide(stake.first, stake.second);
        }
        for (const auto& [index, times] : loop_) {
            stockUp(market_.deals[index], times);
        }
    }

    void stockUp(const Deal& deal, std::int64_t times) {
        if (deal.isFromStock) {
            prepare(formatted("add {} {} to {}", asWord(world_[deal.item].id), times, world_[deal.shop].id));
        }
        if (deal.purpose == Purpose::sells && world_[deal.shop].wallet) {
            const Coins lacking =
                priceOfAll(*offeredPrice(*world_[deal.shop].traits().shop, world_[deal.item]),
                           static_cast<int>(times)) -
                world_[deal.shop].wallet->coins;
            if (lacking > 0) {
                prepare(formatted("pay {} to {}", lacking, world_[deal.shop].id));
            }
        }
    }

    /// Returns a step that makes the deal `times` times, or as often as one step can, and the number that the
    /// step covers.
    std::pair<std::string, std::int64_t> stepFor(const Deal& deal, std::int64_t times,
                                                 bool sellsSingly) const {
        const auto counted = [](std::int64_t count) { return count > 1 ? formatted(" {}", count) : ""; };
        if (deal.recipe) {
            const Recipe& recipe = world_.catalog()[deal.recipe];
            Words chosen;
            for (const auto& [pool, item] : choices_) {
                const auto hasTheChoice = [&, item = item](const Ingredient& input) {
                    return !input.item && input.matches(item, world_[item]);
                };
                if (std::ranges::any_of(recipe.exchange.takes, hasTheChoice) &&
                    !contains(chosen, world_[item].id)) {
                    chosen.push_back(world_[item].id);
                }
            }
            times = std::min<std::int64_t>(times, limits::craftBatch);
            std::string step = "craft " + asWord(recipe.id) + counted(times);
            if (!chosen.empty()) {
                appendNameList(step += " using=", chosen);
            }
            return {step, times};
        }
        const std::string item = asWord(world_[deal.item].id);
        if (deal.purpose == Purpose::converts) {
            return {"salvage " + item, 1};
        }
        times = deal.purpose == Purpose::buys
                    ? times
                    : std::min<std::int64_t>(times, sellsSingly ? 1 : world_[deal.item].maxStack);
        return {
            formatted("{} {}{} {} {}", deal.purpose == Purpose::buys ? "buy" : "sell", item, counted(times),
                      deal.purpose == Purpose::buys ? "from" : "to", world_[deal.shop].id),
            times};
    }

    /// Plays the step, after any steps needed to meet the recipe's requirement, such as going to a certain
    /// place.
    bool playFirstRound(Trials& trials, const Deal& deal, const std::string& step) {
        constexpr std::size_t statesForAWay = 5'000;
        const Recipe* recipe = deal.recipe ? &world_.catalog()[deal.recipe] : nullptr;
        const Condition home{{{{.kind = Clause::Kind::at, .subject = home_ ? world_[home_].id : ""}}}, ""};
        const Condition* needed = recipe != nullptr && recipe->requirement ? recipe->requirement->form.get()
                                  : home_                                  ? &home
                                                                           : nullptr;
        Words steps = needed != nullptr ? context_.search(session_, {needed}, statesForAWay).plan : Words();
        if (!step.empty()) {
            steps.push_back(step);
        }
        finding_.script.insert(finding_.script.end(), steps.begin(), steps.end());
        return std::ssize(finding_.script) <= mostLoopSteps &&
               std::ranges::all_of(steps, [&](const std::string& one) { return trials.playText(one); });
    }

    /// Returns the round's gain, provided that the player has lost nothing.
    std::int64_t gainSince(Census before) const {
        Census after = belongingsOf(world_, player_);
        return std::ranges::all_of(before,
                                   [&](const auto& entry) { return after[entry.first] >= entry.second; })
                   ? after[gain_] - before[gain_]
                   : 0;
    }

    bool paysTwice(bool sellsSingly) {
        const Undoing undoing(world_);
        Trials trials(session_, player_);
        finding_.script.clear();
        home_ = placeOf(world_, player_);
        Census before = belongingsOf(world_, player_);
        for (const auto& [index, times] : loop_) {
            for (std::int64_t left = market_.deals[index].purpose == Purpose::arranges ? 0 : times;
                 left > 0;) {
                const auto [step, done] = stepFor(market_.deals[index], left, sellsSingly);
                if (!playFirstRound(trials, market_.deals[index], step)) {
                    return false;
                }
                left -= done;
            }
        }
        if (!playFirstRound(trials, {}, "") || gainSince(before) <= 0) {
            return false;
        }
        before = belongingsOf(world_, player_);
        const bool replays = std::ranges::all_of(
            finding_.script, [&](const std::string& step) { return trials.playText(step); });
        if (const std::int64_t gain = replays ? gainSince(before) : 0; gain > 0) {
            finding_.message = formatted("each round of these steps gains {} {}, and loses nothing", gain,
                                         gain == 1 && !gain_ ? "coin" : finding_.subject);
        }
        return !finding_.message.empty();
    }

    void attempt(bool clearsTheBag) {
        const Undoing undoing(world_);
        setUp(clearsTheBag);
        if (!paysTwice(false)) {
            paysTwice(true);
        }
    }

    AuditContext& context_;
    Session& session_;
    World& world_;
    EntityId player_;
    const Market& market_;
    const Loop& loop_;
    Finding finding_{FindingKind::endless, ""};
    /// What a round must start with, by account.
    std::map<LoopProblem::Account, std::int64_t> stake_;
    /// The item that the loop takes for each ingredient that has a choice.
    std::map<LoopProblem::Account, ItemId> choices_;
    /// The item that the loop gains, or a null id for coins.
    ItemId gain_;
    /// Where a round starts and ends.
    EntityId home_;
};

}  // namespace

Finding demonstrate(AuditContext& context, const Market& market, const Loop& loop) {
    return LoopScriptBuilder(context, market, loop).run();
}

}  // namespace satchel::core
