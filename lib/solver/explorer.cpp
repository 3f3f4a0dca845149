#include "solver/explorer.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "language/parser.hpp"
#include "moves/phrasing.hpp"
#include "rules/ingredient_matching.hpp"
#include "rules/timers.hpp"
#include "solver/conversions.hpp"

namespace satchel::core {
namespace {

/// Each order of preference among these supplies that makes a recipe take different copies.
class IngredientChoices {
public:
    using Supplies = std::vector<std::pair<ItemId, int>>;

    IngredientChoices(const Catalog& catalog, const Recipe& recipe, const Supplies& supplies, Budget& budget)
        : supplies_(supplies), budget_(budget), taken_(supplies.size()) {
        extend(Assignment(catalog, recipe, 1));
    }

    std::vector<std::vector<ItemId>> orders;

private:
    void extend(const Assignment& assignment) {
        // They can be too many to list, so all but a first few count as states.
        constexpr std::size_t freeOfCharge = 64;
        if (!tried_.insert(taken_).second ||
            (tried_.size() > freeOfCharge && !budget_.spend(order_.size()))) {
            return;
        }
        if (assignment.isComplete()) {
            orders.push_back(order_);
            return;
        }
        for (std::size_t index = 0; index < supplies_.size() && !budget_.isSpent(); ++index) {
            Assignment next = assignment;
            if (taken_[index] == 0 &&
                (taken_[index] = next.offer({supplies_[index].first, supplies_[index].second, {}, {}})) > 0) {
                order_.push_back(supplies_[index].first);
                extend(next);
                order_.pop_back();
                taken_[index] = 0;
            }
        }
    }

    const Supplies& supplies_;
    Budget& budget_;
    std::vector<int> taken_;
    std::vector<ItemId> order_;
    std::set<std::vector<int>> tried_;
};

}  // namespace

bool playText(Session& session, EntityId actor, std::string_view text) {
    StepLog log;
    log.playing = Playing::forTheState;
    Outcome outcome;
    try {
        return Runner(session, session.world(), log, false)
            .runWhole(parseStep(session.language(), text), outcome, {Role::player, actor});
    } catch (const StepError&) {
        return false;
    }
}

Explorer::Explorer(Session& session, EntityId actor, const Condition& goal, const Survey& survey,
                   const Relevance& relevance, Moves moves, Budget& budget)
    : session_(session),
      world_(session.world()),
      actor_(actor),
      goal_(goal),
      relevance_(relevance),
      moves_(moves),
      budget_(budget),
      trials_(session, actor),
      keys_(world_, survey, session.settings().tick,
            moves == Moves::helpful || (moves == Moves::alsoMakingRoom && hasPlainBags(world_, actor))),
      crampedFrom_(survey.hasSilentAdds ? 0 : std::numeric_limits<std::size_t>::max()) {}

void Explorer::visit(std::size_t node) {
    std::vector<std::size_t> path;
    for (; node != 0; node = nodes_[node].parent) {
        path.insert(path.begin(), node);
    }
    const auto shared =
        std::mismatch(trail_.begin(), trail_.end(), path.begin(), path.end(),
                      [](const auto& passed, std::size_t next) { return passed.first == next; });
    if (shared.first != trail_.end()) {
        world_.rollBackTo(shared.first->second);
        trail_.erase(shared.first, trail_.end());
    }
    for (auto next = shared.second; next != path.end(); ++next) {
        trail_.emplace_back(*next, world_.mark());
        if (!playText(session_, actor_, nodes_[*next].step)) {
            throw std::logic_error("a step of the search does not replay: " + nodes_[*next].step);
        }
    }
}

bool Explorer::arrive(std::size_t depth) {
    if (isFound_ || budget_.isSpent() || !seen_.insert(keys_.now()).second) {
        return false;
    }
    budget_.spend(depth);
    isFound_ = session_.isReached(goal_, actor_);
    return true;
}

int Explorer::stacksCarried() const {
    int stacks = 0;
    for (const ContainerId container :
         world_.exists(actor_) ? world_[actor_].containers().carried : Order()) {
        stacks += world_[container].stackCount();
    }
    return stacks;
}

bool Explorer::tryMove(std::size_t node, const Move& move, int leastFreed) {
    const int mostStacks = leastFreed > 0 ? stacksCarried() - leastFreed : 0;
    const Mark start = world_.mark();
    const bool isDone = trials_.play(move);
    const bool isNew =
        isDone && (leastFreed == 0 || stacksCarried() <= mostStacks) && arrive(nodes_[node].depth + 1);
    world_.rollBackTo(start);
    const Outcome& outcome = trials_.outcome();
    const Order& own = world_[actor_].containers().all;
    const bool hasFilters = std::any_of(own.begin(), own.end(),
                                        [&](ContainerId id) { return !world_[id].rules->filters.empty(); });
    constexpr auto eased = std::to_array({Code::weightLimit, Code::idLimit, Code::noSpace, Code::notEmpty});
    if (outcome.remainder > 0 || contains(eased, outcome.code) ||
        (hasFilters && outcome.code == Code::filtered)) {
        note(crampedFrom_, node);
        isCrampedHere_ = true;
    }
    if (isNew) {
        nodes_.push_back({node, nodes_[node].depth + 1, Phrasing(world_, actor_).textOf(move)});
    }
    return isDone;
}

void Explorer::tryIngredientChoices(std::size_t node, const Move& move) {
    const Recipe& recipe = world_.catalog()[move.recipe];
    IngredientChoices::Supplies supplies;
    bool isSpread = false;
    bool hasVariants = false;
    for (const ContainerId container : world_[actor_].containers().craft) {
        world_.forEachStack(container, [&](int /*index*/, const Stack& stack) {
            const auto serves = [&](const Ingredient& input) {
                return input.matches(stack.item, world_[stack.item]);
            };
            const auto earlier = std::find_if(supplies.begin(), supplies.end(),
                                              [&](const auto& supply) { return supply.first == stack.item; });
            if (earlier != supplies.end()) {
                earlier->second = std::min(earlier->second + stack.count, Conversions::unlimited);
                isSpread = true;
            } else if (std::any_of(recipe.inputs.begin(), recipe.inputs.end(), serves)) {
                supplies.emplace_back(stack.item, stack.count);
            } else {
                return;
            }
            hasVariants = hasVariants || stack.data || stack.entity;
        });
    }
    const IngredientChoices choices(world_.catalog(), recipe, supplies, budget_);
    // Dropping one of an item's stacks changes which copies the recipe takes.
    if (isSpread && (hasVariants || choices.orders.size() > 1)) {
        note(doubtfulFrom_, node);
    }
    for (std::size_t index = 0;
         choices.orders.size() > 1 && index < choices.orders.size() && !budget_.isSpent(); ++index) {
        tryMove(node, {.kind = move.kind, .recipe = move.recipe, .preferred = choices.orders[index]});
    }
}

void Explorer::tryWaits(std::size_t node) {
    std::set<Millis> ends;
    world_.forEachIndexed(IndexKind::timed, {}, {}, [&](EntityId entity) {
        for (const auto& [key, deadline] : world_[entity].timers->cooldowns) {
            ends.insert(deadline);
        }
        for (const auto& [stat, buffs] : world_[entity].timers->buffs) {
            std::for_each(buffs.begin(), buffs.end(),
                          [&](const Buff& buff) { ends.insert(buff.until.value_or(world_.now())); });
        }
    });
    ends.insert(nextTick(world_, session_.settings().tick).value_or(world_.now()));
    ends.erase(world_.now());
    for (const Millis end : ends) {
        const Mark start = world_.mark();
        std::string step =
            "wait " + formatNumber(std::min(toSeconds(end - world_.now()), limits::waitSeconds));
        if (playText(session_, actor_, step) && arrive(nodes_[node].depth + 1)) {
            nodes_.push_back({node, nodes_[node].depth + 1, std::move(step)});
        }
        world_.rollBackTo(start);
    }
}

void Explorer::tryMakingRoom(std::size_t node, std::vector<Move> others) {
    for (const Move& move : relevance_.waysToMakeRoom(world_, actor_, std::move(others), isCrampedHere_)) {
        // A useless craft must do better than a drop.
        const bool isCraft = move.kind->purpose == Purpose::followsARecipe;
        if (tryMove(node, move, isCraft && hasPlainBags(world_, actor_) ? 2 : 0) && isCraft) {
            note(doubtfulFrom_, node);
        }
    }
}

void Explorer::expand(std::size_t node) {
    visit(node);
    isCrampedHere_ = false;
    std::vector<Move> others;
    trials_.forEachCandidate([&](const Move& move) {
        if (isFound_ || (moves_ != Moves::all && !relevance_.helps(world_, move))) {
            others.push_back(move);
            return moves_ == Moves::helpful;
        }
        const bool isDone = tryMove(node, move);
        if (move.kind->purpose == Purpose::followsARecipe && trials_.outcome().code != Code::missingItems) {
            tryIngredientChoices(node, move);
        }
        return isDone;
    });
    if (moves_ == Moves::alsoMakingRoom && !isFound_) {
        tryMakingRoom(node, std::move(others));
    }
    tryWaits(node);
}

Solution Explorer::run(std::size_t longest) {
    arrive(0);
    nodes_.push_back({0, 0, ""});
    for (std::size_t node = 0;
         node < nodes_.size() && !isFound_ && !budget_.isSpent() && nodes_[node].depth < longest; ++node) {
        expand(node);
    }
    visit(0);
    if (!isFound_) {
        return {budget_.isSpent() ? Solution::Status::unknown : Solution::Status::impossible};
    }
    Words plan;
    for (std::size_t node = nodes_.size() - 1; node != 0; node = nodes_[node].parent) {
        plan.insert(plan.begin(), nodes_[node].step);
    }
    return {Solution::Status::found, plan};
}

}  // namespace satchel::core
