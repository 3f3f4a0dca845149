#include "solver/explorer.hpp"

#include "base/numbers.hpp"
#include "model/undoing.hpp"
#include "rules/timers.hpp"
#include "solver/ingredient_choices.hpp"
#include "solver/state_navigator.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace satchel::core {

namespace {

class RealGameSearch {
public:
    RealGameSearch(Session& session, EntityId actor, const SceneAnalysis& facts,
                   const RealSearchOptions& options, SearchBudget& budget)
        : session_(session),
          world_(session.world()),
          actor_(actor),
          facts_(facts),
          options_(options),
          budget_(budget),
          trials_(session, actor, [&budget] { budget.checkTime(); }),
          keys_(world_, facts, session.settings().tick, options.ignoresOrder),
          navigator_(session, actor, tree_, moves_, keys_, budget) {}

    RealSearchResult run() {
        tree_.add({keys_.catchUp()});
        found_ = options_.isGoal() ? 0 : found_;
        for (NodeId next = 0; !isOver() && (next < tree_.size() || !later_.empty());) {
            // A move can count as several steps, as a craft of several batches does. The node that such a
            // move reaches stays in `later_` until all cheaper nodes have been expanded, so that nodes are
            // still expanded in order of cost.
            if (!later_.empty() && (next == tree_.size() || tree_[next].cost >= later_.begin()->first)) {
                tryLater();
            } else if (tree_[next].cost >= options_.longest) {
                break;
            } else {
                result_.bound = tree_[next].cost + 1;
                expand(next++);
            }
        }
        result_.ending = found_ != SearchTree::none ? SearchOutcome::found
                         : budget_.isSpent()        ? SearchOutcome::gaveUp
                                                    : SearchOutcome::exhausted;
        if (result_.ending == SearchOutcome::found) {
            result_.bound = tree_[found_].cost;
            result_.plan = navigator_.wordsFor(found_);
        }
        return std::move(result_);
    }

private:
    bool isOver() const { return found_ != SearchTree::none || budget_.isSpent(); }

    /// Records that the search skips some plans which pass through the node being expanded. Each skipped plan
    /// has at least `steps` more steps after that node. `bound` is one of the bounds in `result_`, and is
    /// lowered if a skipped plan could be shorter than `bound`.
    void noteUntried(std::size_t& bound, std::size_t steps = 1) const {
        bound = std::min<std::size_t>(bound, tree_[node_].cost + steps);
    }

    /// Returns true if some move leads from the world's present state to a state that is already in the
    /// search tree. The present state must be one step after the node being expanded, and `start` must be the
    /// journal mark of that node.
    bool hasWayBack(Mark start) {
        Trials trials(session_, actor_);
        bool isFound = false;
        trials.forEachCandidate([&](const Move& move) {
            const Undoing undoing(world_);
            budget_.checkTime();
            isFound =
                isFound || (trials.play(move) && tree_.find(keys_.afterTrial(start)) != SearchTree::none);
            return true;
        });
        return isFound;
    }

    /// Records the state that the move or wait `turn` has just produced, and returns the state's key. `turns`
    /// is the number of steps that `turn` counts as. After a move, the world is rolled back to `start`. After
    /// a wait, the world is not rolled back, so that the caller can go on to try a longer wait.
    StateKey arrive(const MoveOrWait& turn, Mark start, std::uint32_t turns, bool isUnpromising) {
        const StateKey key = keys_.afterTrial(start);
        const bool isNew = tree_.find(key) == SearchTree::none;
        const bool isGoal =
            isNew && turns == 1 && !(options_.wantsNoWayBack && hasWayBack(start)) && options_.isGoal();
        world_.rollBackTo(turn.move.kind != nullptr ? start : world_.mark());
        const std::uint32_t cost = tree_[node_].cost + turns;
        if (isNew) {
            budget_.countState(cost);
            const SearchTree::Node node{key, node_, moves_.numberOf(world_, turn), cost,
                                        tree_[node_].note + (isUnpromising ? 1 : 0)};
            if (turns == 1) {
                const NodeId added = tree_.add(node);
                found_ = isGoal ? added : found_;
            } else if (cost <= options_.longest) {
                later_.emplace(cost, node);
            }
        }
        return key;
    }

    void tryLater() {
        const SearchTree::Node node = later_.extract(later_.begin()).mapped();
        if (tree_.find(node.key) == SearchTree::none) {
            const NodeId added = tree_.add(node);
            navigator_.visit(added);
            found_ = options_.isGoal() ? added : found_;
        }
    }

    bool tryMove(const Move& move, bool isUnpromising) {
        budget_.countTrial();
        const Mark start = world_.mark();
        const bool isDone = trials_.play(move);
        const EntityId cramped = trials_.log().cramped;
        if (isDone && world_.mark() != start) {
            arrive({move}, start, static_cast<std::uint32_t>(trials_.log().turns), isUnpromising);
        }
        world_.rollBackTo(start);
        const Code code = trials_.outcome().code;
        noteLackOfRoom(cramped, code == Code::weightLimit || code == Code::idLimit ||
                                    code == Code::walletLimit || code == Code::limit);
        return isDone;
    }

    void noteLackOfRoom(EntityId cramped, bool isAtALimit) {
        if (options_.couldMakeRoomIn &&
            (isAtALimit || (cramped && (!world_.exists(cramped) || options_.couldMakeRoomIn(cramped))))) {
            noteUntried(result_.rearrangingBound);
        }
    }

    /// Tries the craft with each choice of ingredients. Returns false if trying more batches would be
    /// pointless: the player lacks the ingredients or the coins, the player may not craft the recipe, or the
    /// number of batches is invalid. Returns true otherwise, even if the craft is refused for another reason.
    bool tryRecipe(Move move, bool isUnpromising) {
        tryMove(move, isUnpromising);
        const Code code = trials_.outcome().code;
        if (code == Code::missingItems || code == Code::notLearned || code == Code::requirementUnmet ||
            code == Code::tooPoor || code == Code::badCount) {
            return false;
        }
        const IngredientChoices choices =
            listIngredientChoices(world_, actor_, move.recipe, std::max(move.count, 1), budget_);
        if (choices.hasOthers) {
            noteUntried(result_.rearrangingBound, 2);
        }
        if (choices.dependsOnSlots) {
            noteUntried(result_.stackOrderBound);
            noteUntried(result_.interleavingBound);
        }
        for (std::size_t index = 0; index < choices.orders.size() && !isOver(); ++index) {
            move.preferred = choices.orders[index];
            tryMove(move, isUnpromising);
        }
        return true;
    }

    /// Returns true if crafting several batches in one step may give a different result from crafting one
    /// batch at a time. The results can differ because a step checks the recipe's requirement and triggers
    /// hooks only once, however many batches the step crafts.
    bool mayBatchesDiffer(const Move& move) {
        if (facts_.readsNames || world_.mayHaveChangeHooks()) {
            return true;
        }
        const Mark start = world_.mark();
        const bool isDoneTwice = trials_.play(move) && trials_.play(move);
        world_.rollBackTo(start);
        const Code code = trials_.outcome().code;
        return !isDoneTwice && code != Code::missingItems && code != Code::tooPoor;
    }

    void tryBatches(Move move, bool isUnpromising) {
        if (!tryRecipe(move, isUnpromising) || !options_.variants || !mayBatchesDiffer(move)) {
            return;
        }
        const bool isFree = world_.catalog()[move.recipe].exchange.takes.empty();
        for (move.count = 2; move.count <= limits::craftBatch && !isOver() && tryRecipe(move, isUnpromising);
             ++move.count) {
            if (isFree && trials_.log().cramped) {
                break;
            }
        }
    }

    /// Tries one wait for each upcoming event, in order of time. An event is a moment at which a buff or a
    /// cooldown ends, or a tick fires. Stops when a wait repeats a state and no buff or cooldown is running.
    void tryWaits() {
        const Undoing undoing(world_);
        const Mark start = world_.mark();
        const Millis began = world_.now();
        std::set<StateKey> passed = {tree_[node_].key};
        const auto waitUntil = [&](Millis moment) {
            budget_.countTrial();
            if (toSeconds(moment - began) > limits::waitSeconds || !trials_.wait(moment - world_.now())) {
                return false;
            }
            noteLackOfRoom(trials_.log().cramped, false);
            return passed.insert(arrive({.wait = moment - began}, start, 1, false)).second ||
                   nextDeadline(world_);
        };
        for (std::size_t count = 0; const std::optional<Millis> moment = nextMoment(); ++count) {
            if (isOver() || count == options_.maxEventsPerWait ||
                toSeconds(*moment - began) > limits::waitSeconds) {
                result_.hasCutWaitsShort = result_.hasCutWaitsShort || count == options_.maxEventsPerWait;
                return noteUntried(result_.untriedWaitBound);
            }
            if (facts_.timingMatters) {
                noteUntried(result_.untriedWaitBound, 3);
            }
            if (facts_.timingMatters && options_.variants && *moment - world_.now() > Millis{1}) {
                waitUntil(*moment - Millis{1});
            }
            if (!waitUntil(*moment)) {
                return;
            }
        }
    }

    std::optional<Millis> nextMoment() const {
        const std::optional<Millis> deadline = nextDeadline(world_);
        const std::optional<Millis> tick =
            facts_.hasTicks ? nextTick(world_, session_.settings().tick) : std::nullopt;
        return deadline && tick ? std::min(deadline, tick) : deadline ? deadline : tick;
    }

    /// Returns true if one of the player's containers holds two stacks of the same item, and it may matter
    /// which stack is spent first, as with a damaged sword and a new sword. Which stack comes first can
    /// depend on which slot was free when a stack arrived. A search with `ignoresOrder` does not track which
    /// slots are free, so that search may miss the opposite order.
    bool hasStacksInChanceOrder() const {
        std::map<std::pair<ContainerId, ItemId>, Stack> seen;
        if (world_.exists(actor_)) {
            for (const ContainerId id : world_[actor_].containers().carried) {
                const auto differs = [&](int /*index*/, const Stack& stack) {
                    if (!facts_.spentInOrder.contains(stack.item)) {
                        return false;
                    }
                    const auto [first, isNew] = seen.try_emplace({id, stack.item}, stack);
                    return !isNew && first->second != stack &&
                           (!first->second.isSameKindAs(stack) ||
                            first->second.count + stack.count >
                                world_.bulkIn(world_[id], stack.item).maxStack);
                };
                if (world_.findStack(id, differs)) {
                    return true;
                }
            }
        }
        return false;
    }

    void expand(NodeId node) {
        navigator_.visit(node_ = node);
        if (options_.isOver && options_.isOver()) {
            return;
        }
        if (options_.watchesOrder && result_.stackOrderBound == anyLength && hasStacksInChanceOrder()) {
            noteUntried(result_.stackOrderBound);
        }
        const auto attempt = [&](const Move& move) {
            const RealSearchOptions::MoveRelevance relevance =
                isOver() ? RealSearchOptions::MoveRelevance::skipped : options_.relevanceOf(move);
            const bool isUnpromising = relevance == RealSearchOptions::MoveRelevance::unpromising;
            if (relevance == RealSearchOptions::MoveRelevance::skipped ||
                (isUnpromising && tree_[node_].note >= options_.maxUnpromisingMoves)) {
                return false;
            }
            if (move.kind->purpose != Purpose::followsARecipe) {
                return tryMove(move, isUnpromising);
            }
            tryBatches(move, isUnpromising);
            return true;
        };
        trials_.forEachCandidate(attempt, options_.variants ? &*options_.variants : nullptr);
        // If this node was reached by a wait, waiting again is normally redundant, because the parent node
        // has already tried the longer waits. But once the search has left any wait untried, the parent may
        // have stopped early, so waits are tried from this node too.
        if (node == 0 || !moves_.isAWait(tree_[node].move) || result_.untriedWaitBound != anyLength) {
            tryWaits();
        }
        // Also try waiting until each clock time that a condition mentions (see `SceneAnalysis::moments`).
        for (std::size_t index = 0; index < facts_.moments.size() && !isOver(); ++index) {
            const Mark start = world_.mark();
            const Millis duration = facts_.moments[index] - world_.now();
            if (duration > Millis{0} && toSeconds(duration) <= limits::waitSeconds &&
                trials_.wait(duration)) {
                arrive({.wait = duration}, start, 1, false);
            }
            world_.rollBackTo(start);
        }
        if (facts_.readsClock) {
            noteUntried(result_.untriedWaitBound);
        }
    }

    Session& session_;
    World& world_;
    EntityId actor_;
    const SceneAnalysis& facts_;
    const RealSearchOptions& options_;
    SearchBudget& budget_;
    Trials trials_;
    /// Each node's `note` field counts the moves on the path from the root to the node that are not known to
    /// help (`MoveRelevance::unpromising`). `RealSearchOptions::maxUnpromisingMoves` limits that count.
    SearchTree tree_;
    MoveStore moves_;
    StateKeyHasher keys_;
    StateNavigator navigator_;
    /// The nodes that are waiting to be added to `tree_`, keyed by their cost from the root. Each was reached
    /// by a move that counts as several steps, such as a craft of several batches.
    std::multimap<std::uint32_t, SearchTree::Node> later_;
    NodeId node_ = 0;
    NodeId found_ = SearchTree::none;
    RealSearchResult result_;
};

}  // namespace

Words withWaitsJoined(const Words& steps) {
    constexpr std::string_view wait = "wait ";
    const auto lengthOf = [&](const std::string& step) {
        return toMillis(parseNumber(step.substr(wait.size())).value_or(0));
    };
    Words joined;
    for (const std::string& step : steps) {
        const bool areTwoWaits = !joined.empty() && joined.back().starts_with(wait) && step.starts_with(wait);
        const double seconds = areTwoWaits ? toSeconds(lengthOf(joined.back()) + lengthOf(step)) : 0;
        if (areTwoWaits && seconds <= limits::waitSeconds) {
            joined.back() = std::string(wait) + formatNumber(seconds);
        } else {
            joined.push_back(step);
        }
    }
    return joined;
}

RealSearchResult explore(Session& session, EntityId actor, const SceneAnalysis& facts,
                         const RealSearchOptions& options, SearchBudget& budget) {
    return RealGameSearch(session, actor, facts, options, budget).run();
}

}  // namespace satchel::core
