#include "audit/dead_ends/abstract_search.hpp"

#include <algorithm>

#include "audit/dead_ends/move_filter.hpp"
#include "model/undoing.hpp"
#include "rules/stats.hpp"
#include "rules/timers.hpp"
#include "session/trials.hpp"
#include "solver/ingredient_choices.hpp"
#include "solver/relevance_filter.hpp"
#include "solver/state_key.hpp"

namespace satchel::core {

namespace {

/// Where a move has led.
enum class MoveResult : std::uint8_t { nowhereNew, knownState, newState, deadEnd };

struct AbstractState {
    Checkpoint scenery;
    StateKey sceneryKey = 0;
    Hoard hoard;
    AbstractMove move;
};

StateKey keyOfHoard(const Hoard& hoard) {
    StateKey key = 0;
    for (const auto& [asset, amount] : hoard) {
        const StateKey ofAsset =
            mixed(std::uint64_t{asset.item.index()} << 32U | asset.data.index(), asset.owner.index());
        key += mixed(static_cast<std::uint64_t>(ofAsset), static_cast<std::uint64_t>(amount));
    }
    return key;
}

class AbstractSearch {
public:
    AbstractSearch(const Session& played, const AbstractSearchOptions& options)
        : options_(options),
          hazards_(options.hazards),
          tracking_(options.tracking),
          revision_(tracking_.revision()),
          abstract_(played, hazards_, tracking_),
          session_(abstract_.session()),
          world_(session_.world()),
          player_(session_.player()),
          filter_(abstract_, hazards_, tracking_),
          trials_(session_, player_, [&options] { options.budget.checkTime(); }),
          keys_(world_, hazards_.facts, session_.settings().tick, true) {}

    std::string run() {
        // Short plays come first. Once they are many, a long play is likelier to end badly than another short
        // one.
        constexpr std::size_t expandedInOrder = 300;
        if (!isOver() && add({{}, keys_.catchUp(), abstract_.hoardAtStart(), {}}, 0) == MoveResult::deadEnd) {
            reportDeadEnd();
        }
        for (std::size_t count = 0; !open_.empty() && !isOver(); ++count) {
            const bool isInOrder = options_.depth || count < expandedInOrder;
            node_ = isInOrder ? open_.front() : open_.back();
            isInOrder ? open_.pop_front() : open_.pop_back();
            expand();
        }
        if (options_.budget.isSpent() || options_.judge.isSpent()) {
            abstract_.giveUp("there are too many choices that cannot be undone");
        }
        return abstract_.obstacle();
    }

private:
    bool isOver() const {
        return isStopped_ || tracking_.revision() != revision_ || options_.budget.isSpent() ||
               options_.judge.isSpent();
    }

    void reportDeadEnd() {
        std::vector<AbstractMove> moves;
        for (const NodeId step : tree_.pathTo(deadEnd_)) {
            moves.push_back(states_[step].move);
        }
        isStopped_ = options_.onDeadEnd(moves);
    }

    /// Adds the state that the world is in, and judges it.
    MoveResult add(AbstractState state, std::uint32_t cost) {
        options_.budget.countState(cost);
        state.scenery = world_.checkpoint();
        const NodeId id = tree_.add({state.sceneryKey + keyOfHoard(state.hoard), node_, 0, cost});
        states_.push_back(std::move(state));
        Solution::Status status = Solution::Status::impossible;
        if (world_.exists(player_)) {
            abstract_.withConcreteState(states_.back().hoard, [&] {
                status = options_.judge.judge(session_);
                if (status == Solution::Status::found &&
                    (options_.judge.isPlanNew() || options_.hasGenerousRolls)) {
                    tracking_.trackPlan(session_, options_.judge.plan());
                }
            });
        }
        if (status == Solution::Status::impossible) {
            deadEnd_ = id;
            return MoveResult::deadEnd;
        }
        if (status == Solution::Status::unknown) {
            abstract_.giveUp(options_.judge.obstacle());
        }
        const bool isFree = id != 0 && cost == tree_[node_].cost;
        open_.insert(isFree && options_.depth ? open_.begin() : open_.end(), id);
        return MoveResult::newState;
    }

    /// Whether an earlier state of the play has the same scenery and no more of anything. That state then
    /// stands for this one too, and its amounts become lower bounds.
    bool isCoveredByAnEarlierState(StateKey sceneryKey, const Hoard& hoard) {
        constexpr int mostCompared = 64;
        NodeId earlier = node_;
        for (int count = 0; earlier != SearchTree::none && count < mostCompared;
             earlier = tree_[earlier].parent, ++count) {
            const Hoard& less = states_[earlier].hoard;
            if (states_[earlier].sceneryKey == sceneryKey &&
                std::ranges::all_of(
                    less, [&](const auto& entry) { return amountOf(hoard, entry.first) >= entry.second; })) {
                for (const auto& [asset, amount] : hoard) {
                    if (amount > amountOf(less, asset)) {
                        noteSurplus(asset);
                    }
                }
                return true;
            }
        }
        return false;
    }

    void noteSurplus(const Asset& asset) {
        tracking_.noteSurplus(asset.item, asset.owner);
        if (asset.item && world_[asset.item].quest) {
            abstract_.giveUp(formatted("any number of {}, which cannot be dropped, may fill the bag",
                                       world_[asset.item].id));
        }
    }

    /// The player may have dropped anything before taking a way with no return.
    void leaveBehind(Hoard& hoard) {
        std::erase_if(hoard, [&](const auto& entry) {
            const Asset& asset = entry.first;
            if (asset.item && world_[asset.item].quest) {
                tracking_.track(asset.item, Tracked::exactly);
            } else if (asset.item) {
                noteSurplus(asset);
            }
            return static_cast<bool>(asset.item);
        });
        const auto isAPile = [&](EntityId id) { return world_[id].loot && world_[id].isMade; };
        const auto mayShut = [&](EntityId door) {
            return hazards_.mentions.guarded.contains(door) || hazards_.mentions.lids.contains(door);
        };
        if (std::ranges::any_of(hazards_.doors, mayShut) &&
            world_.findIndexed(IndexKind::place, IndexKey::of(region_.front()), isAPile)) {
            abstract_.giveUp("a door can shut for good between the player and what was dropped");
        }
    }

    void checkLooseAdding(const Hoard& amounts, Mark start) {
        for (const auto& [item, isAlwaysAtRisk] : hazards_.addedLoosely) {
            const bool isExact = tracking_.of(item) == Tracked::exactly;
            const bool isAdded =
                isExact ? std::ranges::any_of(world_.editsSince(start),
                                              [&, item = item](const Edit& edit) {
                                                  const auto* slot = std::get_if<SlotEdit>(&edit);
                                                  return slot != nullptr && world_.exists(slot->slot) &&
                                                         world_[slot->slot].item == item;
                                              })
                        : tracking_.of(item) == Tracked::byCount && amountOf(amounts, {item}) > 0;
            const bool mayHaveSome =
                isExact || amountOf(states_[node_].hoard, {item}) > 0 || tracking_.mayHaveSurplus(item, {});
            if (isAdded && (isAlwaysAtRisk || mayHaveSome) && !hazards_.prizes.contains(item)) {
                abstract_.giveUp(
                    formatted("a hook adds {} without `exact` or `overflow=drop`, so a full bag loses some",
                              world_[item].id));
            }
        }
    }

    /// Takes the world from the end of a move to the abstract state that the move leads to.
    MoveResult arrive(AbstractMove move, Mark start, bool isOnlyAnExchange) {
        const AbstractState& parent = states_[node_];
        const AbstractChange change = abstract_.changeSince(start);
        const auto cost = static_cast<std::uint32_t>(tree_[node_].cost + (move.kind != nullptr ? 1 : 0));
        const auto resultFor = [&](StateKey sceneryKey, const Hoard& hoard) {
            const StateKey key = sceneryKey + keyOfHoard(hoard);
            if (std::exchange(lastKey_, key) == key || isCoveredByAnEarlierState(sceneryKey, hoard)) {
                return MoveResult::nowhereNew;
            }
            // A smaller count may lead to the very dead end that has just been found, and then replaces it.
            const bool isKnown =
                options_.depth ? !tree_.improvesOn(key, cost) : tree_.find(key) != SearchTree::none;
            return isKnown && !(isBisecting_ && tree_.find(key) == deadEnd_) ? MoveResult::knownState
                                                                             : MoveResult::newState;
        };
        Hoard hoard = abstract_.applied(parent.hoard, change.amounts);
        const bool isQuick = isOnlyAnExchange && !change.mayTouchScenery;
        if (const MoveResult result = isQuick ? resultFor(parent.sceneryKey, hoard) : MoveResult::newState;
            result != MoveResult::newState) {
            return result;
        }
        if (world_.exists(player_)) {
            if (trials_.log().hasRunHooks) {
                checkLooseAdding(change.amounts, start);
            }
            if (abstract_.isAtGoal(hoard)) {
                return MoveResult::nowhereNew;
            }
            abstract_.withdrawSupply();
            move.isOneWay = !std::ranges::includes(abstract_.region(), region_);
            if (move.isOneWay) {
                hoard = parent.hoard;
                leaveBehind(hoard);
                hoard = abstract_.applied(std::move(hoard), change.amounts);
            }
            abstract_.settle(hoard);
        }
        const StateKey sceneryKey = keys_.afterTrial(sceneryMark_);
        if (const MoveResult result = isQuick ? MoveResult::newState : resultFor(sceneryKey, hoard);
            result != MoveResult::newState || isOver()) {
            return isOver() ? MoveResult::nowhereNew : result;
        }
        for (const auto& [asset, amount] : change.amounts) {
            if (amount < 0 && (asset.item || asset.owner == player_)) {
                move.needs[asset] = -amount;
            }
        }
        return add({{}, sceneryKey, std::move(hoard), std::move(move)}, cost);
    }

    MoveResult tryMove(const Move& move) {
        // More than any shortened fight needs.
        constexpr double borrowedDamage = 1e6;
        options_.budget.countTrial();
        const Undoing undoing(world_);
        const Purpose purpose = move.kind->purpose;
        AbstractMove described = AbstractMove::of(world_, player_, move);
        if (abstract_.isSupply(move.stack.container)) {
            described.needs[{described.item}] = 1;
        }
        const Entity before = world_[player_];
        const bool borrowsGear =
            purpose == Purpose::hits && !hazards_.statsAreExact && !hazards_.facts.gear.empty();
        if (borrowsGear) {
            raiseStat(world_, player_, statCalled(world_, player_, "damage"), borrowedDamage);
        }
        const Mark start = world_.mark();
        if (!trials_.play(move)) {
            return MoveResult::nowhereNew;
        }
        const bool hasRunHooks = trials_.log().hasRunHooks;
        const bool isOnlyHelp =
            purpose == Purpose::hasEffects && tracking_.of(described.item) == Tracked::no &&
            !hazards_.mayWeaken(world_, described.item) && !(hasRunHooks && hazards_.statsAreExact);
        if ((borrowsGear || isOnlyHelp) && world_.exists(player_)) {
            world_.update(player_, [&](Entity& player) {
                player.raised = before.raised;
                player.timers = before.timers;
                player.health = before.health;
            });
        }
        const bool isAnExchange = purpose == Purpose::buys || purpose == Purpose::sells ||
                                  purpose == Purpose::followsARecipe || purpose == Purpose::converts;
        return arrive(std::move(described), start, isAnExchange && !hasRunHooks);
    }

    MoveResult tryWait(Millis duration) {
        options_.budget.countTrial();
        const Undoing undoing(world_);
        const Mark start = world_.mark();
        const EntityId place = world_[player_].at;
        return toSeconds(duration) <= limits::waitSeconds && trials_.wait(duration)
                   ? arrive({.wait = duration, .place = place}, start, false)
                   : MoveResult::nowhereNew;
    }

    /// Tries a move once, and then with growing counts, so that wasting a fortune takes few moves. Reports
    /// the least count that leads to a dead end.
    void tryCounts(int most, bool skipsCounts, const std::function<MoveResult(int)>& tryWith) {
        lastKey_ = 0;
        int safe = 0;
        for (int count = 1; count <= most && !isOver(); count = skipsCounts ? 2 * count : count + 1) {
            const MoveResult result = tryWith(count);
            if (result == MoveResult::nowhereNew) {
                return;
            }
            if (result == MoveResult::deadEnd) {
                for (isBisecting_ = true; count - safe > 1;) {
                    const int middle = safe + (count - safe) / 2;
                    lastKey_ = 0;
                    (tryWith(middle) == MoveResult::deadEnd ? count : safe) = middle;
                }
                isBisecting_ = false;
                return reportDeadEnd();
            }
            safe = count;
        }
    }

    void tryWithCounts(Move move) {
        const Purpose purpose = move.kind->purpose;
        const ItemId item = itemOf(world_, move);
        const bool isStackable =
            move.stack.container && world_[move.stack].count > 1 && world_[item].maxStack > 1;
        const bool hasCount = purpose == Purpose::buys || purpose == Purpose::followsARecipe ||
                              (isStackable && (purpose == Purpose::sells || purpose == Purpose::putsAway ||
                                               purpose == Purpose::fetches));
        if (!hasCount || (item && tracking_.of(item) == Tracked::exactly)) {
            return tryCounts(1, false, [&](int /*count*/) { return tryMove(move); });
        }
        tryCounts(move.recipe ? limits::craftBatch : limits::count, !options_.depth, [&](int count) {
            // Without a count, `put` and `take` would move the whole stack.
            move.count = count > 1 || purpose == Purpose::putsAway || purpose == Purpose::fetches ? count : 0;
            return tryMove(move);
        });
    }

    void tryRecipe(Move move) {
        std::set<ItemId> chosen;
        for (const Ingredient& input : world_.catalog()[move.recipe].exchange.takes) {
            for (const ItemId item : world_.catalog().itemsMatching(input)) {
                const auto kind = states_[node_].hoard.lower_bound({item, DataId(0)});
                if (kind != states_[node_].hoard.end() && std::next(kind) != states_[node_].hoard.end() &&
                    std::next(kind)->first.item == item) {
                    abstract_.giveUp(
                        formatted("a recipe can take copies of {} that differ", world_[item].id));
                }
                if (!input.item && tracking_.of(item) != Tracked::no) {
                    chosen.insert(item);
                }
            }
        }
        const bool hasTools = !world_.catalog()[move.recipe].exchange.keeps.empty();
        const IngredientChoices choices =
            chosen.empty() && !hasTools
                ? IngredientChoices()
                : listIngredientChoices(world_, player_, move.recipe, 1, options_.budget);
        // By splitting stacks first, a player can make one ingredient take some copies of each of several
        // items.
        if (choices.hasOthers && chosen.size() > 1) {
            mixIngredients(move.recipe);
        } else if (choices.hasOthers && !chosen.empty() &&
                   tracking_.of(*chosen.begin()) == Tracked::byCount) {
            tracking_.noteSurplus(*chosen.begin(), {});
        }
        if (choices.orders.empty()) {
            tryWithCounts(move);
        }
        for (const std::vector<ItemId>& order : choices.orders) {
            move.preferred = order;
            tryWithCounts(move);
        }
    }

    void mixIngredients(RecipeId recipe) {
        const std::vector<Ingredient>& inputs = world_.catalog()[recipe].exchange.takes;
        if (std::ranges::any_of(inputs,
                                [](const Ingredient& input) { return !input.item && input.count > 1; })) {
            abstract_.giveUp(formatted("the recipe {} can mix several items in one ingredient",
                                       world_.catalog()[recipe].id));
        }
    }

    void tryWaiting() {
        const Millis period = session_.settings().tick;
        const std::optional<Millis> tick = hazards_.facts.hasTicks ? nextTick(world_, period) : std::nullopt;
        if (const std::optional<Millis> deadline = nextDeadline(world_);
            deadline && (!tick || *deadline < *tick)) {
            tryCounts(1, false, [&](int /*count*/) { return tryWait(*deadline - world_.now()); });
        }
        if (tick) {
            tryCounts(limits::count, true,
                      [&](int count) { return tryWait(*tick - world_.now() + period * (count - 1)); });
        }
    }

    /// Whether the move does the same in every place, so that one place is enough.
    bool isSameEverywhere(const Move& move) const {
        const ItemId item = itemOf(world_, move);
        return !move.entity && move.exit.empty() && !move.host.container &&
               (move.recipe ? !world_.catalog()[move.recipe].requirement
                            : abstract_.isSupply(move.stack.container) && world_[item].hooks.empty());
    }

    void tryMovesAt(std::span<const EntityId> places, Supplied untracked) {
        if (places.empty()) {
            return;
        }
        const Undoing supplying(world_);
        abstract_.supply(states_[node_].hoard, untracked);
        const MoveVariants variants{[&](ItemId item) { return tracking_.of(item) == Tracked::exactly; }, true,
                                    true};
        for (auto place = places.begin(); place != places.end() && !isOver(); ++place) {
            const Undoing undoing(world_);
            const bool isFirst = *place == region_.front();
            abstract_.standAt(*place);
            const auto attempt = [&](const Move& move) {
                if (isOver() || !filter_.mayMatter(move, region_) || (!isFirst && isSameEverywhere(move))) {
                    return move.count == 0;
                }
                move.recipe ? tryRecipe(move) : tryWithCounts(move);
                // A variant with a count is offered again with a greater count for as long as this is true.
                return move.count == 0 || (trials_.outcome().isDone() && !isOver());
            };
            trials_.forEachCandidate(attempt, &variants);
            if (hazards_.facts.hasTicks || isFirst) {
                tryWaiting();
            }
        }
    }

    void expand() {
        if (options_.depth && tree_[node_].cost >= *options_.depth) {
            return;
        }
        const Mark base = world_.mark();
        world_.restore(states_[node_].scenery);
        keys_.noteEditsSince(base);
        keys_.catchUp();
        sceneryMark_ = world_.mark();
        region_ = abstract_.region();
        // An item that is neither tracked nor usable does no more in one plain place than in another.
        Region places = region_;
        const auto plain = std::stable_partition(places.begin() + 1, places.end(), [&](EntityId place) {
            return !abstract_.isPlain(place, region_);
        });
        const auto laterPlain = plain == places.end() ? plain : std::next(plain);
        tryMovesAt({places.begin(), laterPlain}, Supplied::all);
        tryMovesAt({laterPlain, places.end()}, Supplied::usableOnly);
        keys_.noteEditsSince(base);
        world_.rollBackTo(base);
    }

    const AbstractSearchOptions& options_;
    const Hazards& hazards_;
    Tracking& tracking_;
    const std::size_t revision_;
    AbstractWorld abstract_;
    Session& session_;
    World& world_;
    EntityId player_;
    MoveFilter filter_;
    Trials trials_;
    StateKeyHasher keys_;
    /// `states_` has an element for each node of the tree.
    SearchTree tree_;
    std::deque<AbstractState> states_;
    std::deque<NodeId> open_;
    NodeId deadEnd_ = 0;
    bool isBisecting_ = false;
    bool isStopped_ = false;

    // The state that is being expanded: its node, its region, and the mark at which the world is its scenery.
    NodeId node_ = SearchTree::none;
    Region region_;
    Mark sceneryMark_{};
    /// The key of the state that the same move with the last count led to.
    StateKey lastKey_ = 0;
};

}  // namespace

std::string searchAbstractStates(const Session& session, const AbstractSearchOptions& options) {
    return AbstractSearch(session, options).run();
}

}  // namespace satchel::core
