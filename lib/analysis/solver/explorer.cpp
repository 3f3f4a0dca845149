#include "solver/explorer.hpp"

#include "base/numbers.hpp"
#include "model/undoing.hpp"
#include "rules/timers.hpp"
#include "solver/ingredient_choices.hpp"
#include "solver/walker.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace satchel::core {

namespace {

class Explorer {
public:
    Explorer(Session& session, EntityId actor, const Survey& survey, const Expedition& expedition,
             Budget& budget)
        : session_(session),
          world_(session.world()),
          actor_(actor),
          survey_(survey),
          expedition_(expedition),
          budget_(budget),
          trials_(session, actor, [&budget] { budget.checkTime(); }),
          keys_(world_, survey, session.settings().tick, expedition.ignoresOrder),
          walker_(session, actor, tree_, moves_, keys_, budget) {}

    Exploration run() {
        tree_.add({keys_.catchUp()});
        found_ = expedition_.isThere() ? 0 : found_;
        for (NodeId next = 0; !isOver() && (next < tree_.size() || !later_.empty());) {
            // Turns that count as several join when all that are cheaper have.
            if (!later_.empty() && (next == tree_.size() || tree_[next].cost >= later_.begin()->first)) {
                tryLater();
            } else if (tree_[next].cost >= expedition_.longest) {
                break;
            } else {
                result_.bound = tree_[next].cost + 1;
                expand(next++);
            }
        }
        result_.ending = found_ != SearchTree::none ? Ending::found
                         : budget_.isSpent()        ? Ending::gaveUp
                                                    : Ending::exhausted;
        if (result_.ending == Ending::found) {
            result_.bound = tree_[found_].cost;
            result_.plan = walker_.wordsFor(found_);
        }
        return std::move(result_);
    }

private:
    bool isOver() const { return found_ != SearchTree::none || budget_.isSpent(); }

    void doubt(std::size_t& from, std::size_t steps = 1) const {
        from = std::min<std::size_t>(from, tree_[node_].cost + steps);
    }

    /// `start` is where the node that is being expanded stands.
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

    /// The world is as the turn has left it. Gives its key. It rolls back a move, but lets a wait go on.
    StateKey arrive(const SearchTurn& turn, Mark start, std::uint32_t turns, bool isIdle) {
        const StateKey key = keys_.afterTrial(start);
        const bool isNew = tree_.find(key) == SearchTree::none;
        const bool isThere = isNew && turns == 1 && !(expedition_.wantsNoWayBack && hasWayBack(start)) &&
                             expedition_.isThere();
        world_.rollBackTo(turn.move.kind != nullptr ? start : world_.mark());
        const std::uint32_t cost = tree_[node_].cost + turns;
        if (isNew) {
            budget_.countState(cost);
            const SearchTree::Node node{key, node_, moves_.numberOf(world_, turn), cost,
                                        tree_[node_].note + (isIdle ? 1 : 0)};
            if (turns == 1) {
                const NodeId added = tree_.add(node);
                found_ = isThere ? added : found_;
            } else if (cost <= expedition_.longest) {
                later_.emplace(cost, node);
            }
        }
        return key;
    }

    void tryLater() {
        const SearchTree::Node node = later_.extract(later_.begin()).mapped();
        if (tree_.find(node.key) == SearchTree::none) {
            const NodeId added = tree_.add(node);
            walker_.visit(added);
            found_ = expedition_.isThere() ? added : found_;
        }
    }

    bool tryMove(const Move& move, bool isIdle) {
        budget_.countTrial();
        const Mark start = world_.mark();
        const bool isDone = trials_.play(move);
        const EntityId cramped = trials_.log().cramped;
        if (isDone && world_.mark() != start) {
            arrive({move}, start, static_cast<std::uint32_t>(trials_.log().turns), isIdle);
        }
        world_.rollBackTo(start);
        const Code code = trials_.outcome().code;
        noteLackOfRoom(cramped, code == Code::weightLimit || code == Code::idLimit ||
                                    code == Code::walletLimit || code == Code::limit);
        return isDone;
    }

    void noteLackOfRoom(EntityId cramped, bool isAtALimit) {
        if (expedition_.couldMakeRoomIn &&
            (isAtALimit || (cramped && (!world_.exists(cramped) || expedition_.couldMakeRoomIn(cramped))))) {
            doubt(result_.trickFrom);
        }
    }

    /// Gives false if it lacks the ingredients, or may not craft at all.
    bool tryRecipe(Move move, bool isIdle) {
        tryMove(move, isIdle);
        const Code code = trials_.outcome().code;
        if (code == Code::missingItems || code == Code::notLearned || code == Code::requirementUnmet ||
            code == Code::tooPoor || code == Code::badCount) {
            return false;
        }
        const IngredientChoices choices =
            listIngredientChoices(world_, actor_, move.recipe, std::max(move.count, 1), budget_);
        if (choices.hasOthers) {
            doubt(result_.trickFrom, 2);
        }
        if (choices.dependsOnSlots) {
            doubt(result_.orderFrom);
            doubt(result_.mixesFrom);
        }
        for (std::size_t index = 0; index < choices.orders.size() && !isOver(); ++index) {
            move.preferred = choices.orders[index];
            tryMove(move, isIdle);
        }
        return true;
    }

    /// Several batches in one step are judged once, and set off hooks once.
    bool mayBatchesDiffer(const Move& move) {
        if (survey_.readsNames || world_.mayHaveChangeHooks()) {
            return true;
        }
        const Mark start = world_.mark();
        const bool isDoneTwice = trials_.play(move) && trials_.play(move);
        world_.rollBackTo(start);
        const Code code = trials_.outcome().code;
        return !isDoneTwice && code != Code::missingItems && code != Code::tooPoor;
    }

    void tryBatches(Move move, bool isIdle) {
        if (!tryRecipe(move, isIdle) || !expedition_.latitude || !mayBatchesDiffer(move)) {
            return;
        }
        const bool isFree = world_.catalog()[move.recipe].exchange.takes.empty();
        for (move.count = 2; move.count <= limits::craftBatch && !isOver() && tryRecipe(move, isIdle);
             ++move.count) {
            if (isFree && trials_.log().cramped) {
                break;
            }
        }
    }

    /// To each moment at which something ends or ticks, until that changes nothing more.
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
            if (isOver() || count == expedition_.mostMoments ||
                toSeconds(*moment - began) > limits::waitSeconds) {
                result_.hasCutWaitsShort = result_.hasCutWaitsShort || count == expedition_.mostMoments;
                return doubt(result_.waitFrom);
            }
            if (survey_.timingMatters) {
                doubt(result_.waitFrom, 3);
            }
            if (survey_.timingMatters && expedition_.latitude && *moment - world_.now() > Millis{1}) {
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
            survey_.hasTicks ? nextTick(world_, session_.settings().tick) : std::nullopt;
        return deadline && tick ? std::min(deadline, tick) : deadline ? deadline : tick;
    }

    /// Whether some stack has come to lie before or after another of its item by where a slot happened to be
    /// free.
    bool hasStacksInChanceOrder() const {
        std::map<std::pair<ContainerId, ItemId>, Stack> seen;
        if (world_.exists(actor_)) {
            for (const ContainerId id : world_[actor_].containers().carried) {
                const auto differs = [&](int /*index*/, const Stack& stack) {
                    if (!survey_.spentInOrder.contains(stack.item)) {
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
        walker_.visit(node_ = node);
        if (expedition_.isOver && expedition_.isOver()) {
            return;
        }
        if (expedition_.watchesOrder && result_.orderFrom == anyLength && hasStacksInChanceOrder()) {
            doubt(result_.orderFrom);
        }
        const auto attempt = [&](const Move& move) {
            const Expedition::Worth worth = isOver() ? Expedition::Worth::none : expedition_.worthOf(move);
            const bool isIdle = worth == Expedition::Worth::idle;
            if (worth == Expedition::Worth::none || (isIdle && tree_[node_].note >= expedition_.mostIdle)) {
                return false;
            }
            if (move.kind->purpose != Purpose::followsARecipe) {
                return tryMove(move, isIdle);
            }
            tryBatches(move, isIdle);
            return true;
        };
        trials_.forEachCandidate(attempt, expedition_.latitude ? &*expedition_.latitude : nullptr);
        // After a wait, every longer one has been tried in its place.
        if (node == 0 || !moves_.isAWait(tree_[node].move) || result_.waitFrom != anyLength) {
            tryWaits();
        }
        // A clock that is read can be wanted at any time.
        for (std::size_t index = 0; index < survey_.moments.size() && !isOver(); ++index) {
            const Mark start = world_.mark();
            const Millis duration = survey_.moments[index] - world_.now();
            if (duration > Millis{0} && toSeconds(duration) <= limits::waitSeconds &&
                trials_.wait(duration)) {
                arrive({.wait = duration}, start, 1, false);
            }
            world_.rollBackTo(start);
        }
        if (survey_.readsClock) {
            doubt(result_.waitFrom);
        }
    }

    Session& session_;
    World& world_;
    EntityId actor_;
    const Survey& survey_;
    const Expedition& expedition_;
    Budget& budget_;
    Trials trials_;
    /// A node's note is the number of idle moves on the way to it.
    SearchTree tree_;
    MoveStore moves_;
    StateKeys keys_;
    Walker walker_;
    /// By their cost.
    std::multimap<std::uint32_t, SearchTree::Node> later_;
    NodeId node_ = 0;
    NodeId found_ = SearchTree::none;
    Exploration result_;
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

Exploration explore(Session& session, EntityId actor, const Survey& survey, const Expedition& expedition,
                    Budget& budget) {
    return Explorer(session, actor, survey, expedition, budget).run();
}

}  // namespace satchel::core
