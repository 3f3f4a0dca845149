#include "solver/plan_refiner.hpp"

#include "model/undoing.hpp"
#include "moves/phrasing.hpp"
#include "rules/name_lookup.hpp"
#include "session/trials.hpp"
#include "solver/explorer.hpp"

#include <algorithm>

namespace satchel::core {

namespace {

class PlanRefiner {
public:
    PlanRefiner(Session& session, EntityId actor, const PlanRefinerOptions& options, SearchBudget& budget)
        : session_(session),
          world_(session.world()),
          actor_(actor),
          options_(options),
          budget_(budget),
          trials_(session, actor, [&budget] { budget.checkTime(); }) {}

    std::optional<Words> run(std::span<const AbstractStep> abstractSteps) {
        const Undoing undoing(world_);
        Words steps;
        const std::function<bool()>& isDone = options_.isDone;
        for (remaining_ = abstractSteps; !remaining_.empty() && !isDone();
             remaining_ = remaining_.subspan(1)) {
            const auto isPossible = [&] {
                const Undoing trial(world_);
                return isDone() || carryOut(nullptr);
            };
            if (!carryOut(&steps) && !(makeDetour(isPossible, steps) && (isDone() || carryOut(&steps)))) {
                return std::nullopt;
            }
        }
        return isDone() || makeDetour(isDone, steps) ? std::optional(steps) : std::nullopt;
    }

    bool playAll(std::span<const AbstractStep> abstractSteps,
                 const std::function<void(const AbstractStep&)>& afterEach) {
        for (remaining_ = abstractSteps; !remaining_.empty(); remaining_ = remaining_.subspan(1)) {
            Words drops;
            if (!carryOut(nullptr) && !dropUntil([&] { return carryOut(nullptr); }, drops)) {
                return false;
            }
            afterEach(remaining_.front());
        }
        return true;
    }

private:
    /// Returns true if the player should not drop the item, because a remaining abstract step uses the item.
    /// If `options_.detours` is set, it supplies an analysis of the scene, and two more groups of items are
    /// kept:
    /// - the items that a condition counts or a hook removes (`SceneAnalysis::named`);
    /// - every item that matters to the RelevanceFilter, as long as a step that is given as text remains,
    ///   because such a step does not show which items it uses.
    bool isNeeded(ItemId item) const {
        const auto uses = [&](const AbstractStep& abstractStep) {
            const auto takesIt = [&](const Ingredient& input) { return input.matches(item, world_[item]); };
            return abstractStep.move.item == item ||
                   (abstractStep.move.recipe &&
                    std::ranges::any_of(world_.catalog()[abstractStep.move.recipe].exchange.inputs(),
                                        takesIt));
        };
        const bool isKnown = std::ranges::all_of(
            remaining_, [](const AbstractStep& abstractStep) { return abstractStep.text.empty(); });
        return std::ranges::any_of(remaining_, uses) ||
               (options_.detours != nullptr && (options_.detours->facts.named.contains(item) ||
                                                (!isKnown && options_.detours->relevance.matters(item))));
    }

    TotalWeight weightOf(const Stack& stack) const {
        return TotalWeight{world_[stack.item].weight} * stack.count;
    }

    bool makeDetour(const std::function<bool()>& isGoal, Words& steps) {
        using MoveRelevance = RealSearchOptions::MoveRelevance;
        if (options_.detours == nullptr) {
            return false;
        }
        const auto losesNothing = [&](const Move& move) {
            const Purpose purpose = move.kind->purpose;
            const bool isGear = (purpose == Purpose::wears || purpose == Purpose::altersGear) &&
                                options_.detours->relevance.helps(move);
            return isGear || (purpose == Purpose::setsDown && !isNeeded(itemOf(world_, move)))
                       ? MoveRelevance::helpful
                       : MoveRelevance::skipped;
        };
        const auto mayHelp = [&](const Move& move) {
            return move.kind->purpose == Purpose::setsDown || options_.detours->relevance.helps(move)
                       ? MoveRelevance::helpful
                       : MoveRelevance::skipped;
        };
        for (const bool isCareful : {true, false}) {
            constexpr std::size_t carefulShare = 10;
            budget_.allow(options_.detours->states / (isCareful ? carefulShare : 1));
            RealSearchOptions options{
                .isGoal = isGoal,
                .ignoresOrder = true,
                .maxEventsPerWait = isCareful ? RealSearchOptions().maxEventsPerWait : 1};
            options.relevanceOf = [&](const Move& move) {
                return isCareful ? losesNothing(move) : mayHelp(move);
            };
            if (const RealSearchResult result =
                    explore(session_, actor_, options_.detours->facts, options, budget_);
                result.ending == SearchOutcome::found) {
                steps.insert(steps.end(), result.plan.begin(), result.plan.end());
                return std::ranges::all_of(result.plan,
                                           [&](const std::string& step) { return trials_.playText(step); });
            }
            if (isCareful && dropUntil(isGoal, steps)) {
                return true;
            }
        }
        return false;
    }

    /// Drops unneeded stacks, heaviest first, until `isGoal` holds. If `isGoal` never holds, undoes the drops
    /// and returns false. Unlike a search that tries each combination of drops, this greedy method stays fast
    /// when the player has many stacks.
    bool dropUntil(const std::function<bool()>& isGoal, Words& steps) {
        std::vector<HeldStack> junk;
        if (world_.exists(actor_)) {
            for (const ContainerId container : world_[actor_].containers().carried) {
                world_.forEachStack(container, [&](int index, const Stack& stack) {
                    if (!isNeeded(stack.item)) {
                        junk.push_back({{container, index}, stack});
                    }
                });
            }
        }
        std::ranges::stable_sort(junk, std::greater<>(),
                                 [&](const HeldStack& held) { return weightOf(held.stack); });
        const MoveKind* drop = session_.language().moves().withPurpose(Purpose::setsDown);
        const Mark start = world_.mark();
        const std::size_t before = steps.size();
        for (std::size_t index = 0; drop != nullptr && index < junk.size(); ++index) {
            if (world_[junk[index].slot] == junk[index].stack &&
                play({.kind = drop, .stack = junk[index].slot}, &steps) && isGoal()) {
                return true;
            }
        }
        world_.rollBackTo(start);
        steps.resize(before);
        return false;
    }

    bool play(const Move& move, Words* steps) {
        budget_.checkTime();
        std::string text = steps != nullptr ? Phrasing(world_, actor_).textOf(move) : "";
        const Mark start = world_.mark();
        if (!trials_.play(move)) {
            world_.rollBackTo(start);
            return false;
        }
        if (steps != nullptr) {
            steps->push_back(std::move(text));
        }
        return true;
    }

    /// Plays the first of the remaining abstract steps, and appends the real steps to `steps` unless `steps`
    /// is null. On failure, returns false and leaves the world and `steps` unchanged.
    bool carryOut(Words* steps) {
        const Mark start = world_.mark();
        const std::size_t before = steps != nullptr ? steps->size() : 0;
        if (world_.exists(actor_) && attempt(remaining_.front(), steps)) {
            return true;
        }
        world_.rollBackTo(start);
        if (steps != nullptr) {
            steps->resize(before);
        }
        return false;
    }

    bool attempt(const AbstractStep& abstractStep, Words* steps) {
        Move move = abstractStep.move;
        if (!abstractStep.text.empty()) {
            if (steps != nullptr) {
                steps->push_back(abstractStep.text);
            }
            return trials_.playText(abstractStep.text) && trials_.outcome().remainder.value_or(0) == 0;
        }
        if (move.entity && !world_.exists(move.entity)) {
            return false;
        }
        switch (move.kind->purpose) {
            case Purpose::followsARecipe:
                move.preferred =
                    options_.mode == RefinementMode::exact ? abstractStep.preferred : move.preferred;
                return play(move, steps);
            case Purpose::goes:
                return placeOf(world_, actor_) == move.entity || (leadsThere(move) && play(move, steps));
            case Purpose::opens:
                return world_[move.entity].lid &&
                       (world_[move.entity].isClosed() != abstractStep.closes || play(move, steps)) &&
                       play(move, steps);
            case Purpose::hits:
                return hit(abstractStep, steps);
            default:
                return playWithCopies(move, steps);
        }
    }

    bool leadsThere(const Move& move) const {
        const Exit* exit = findExit(world_, world_[actor_].at, foldCase(move.exit));
        return exit != nullptr && exit->to == world_[move.entity].id;
    }

    bool hit(const AbstractStep& abstractStep, Words* steps) {
        constexpr int mostHits = 100'000;
        const EntityId victim = abstractStep.move.entity;
        for (int hits = 0; hits < (abstractStep.repeatsUntilDead ? mostHits : 1) && world_.exists(victim) &&
                           world_[victim].isAlive();
             ++hits) {
            const double before = world_[victim].health->current;
            if (!play(abstractStep.move, steps) ||
                (abstractStep.repeatsUntilDead && world_.exists(victim) &&
                 world_[victim].health.value_or(Health{}).current >= before)) {
                return false;
            }
        }
        return true;
    }

    std::optional<SlotRef> firstSlotWith(ItemId item, const Order& containers) const {
        const std::string id = foldCase(world_[item].id);
        return StackName(world_, id, Role::author).firstIn(Containers(containers), [&](const Stack& stack) {
            return stack.item == item;
        });
    }

    /// Turns an abstract `take`, `sell` or `buy` into a real move by looking up the stack directly. Returns
    /// nothing for any other move, or if the look-up fails. This shortcut avoids listing all the available
    /// moves, which is slow when many entities are in reach.
    std::optional<Move> obviousMove(Move move) const {
        const Purpose purpose = move.kind->purpose;
        if (purpose == Purpose::fetches && !move.entity) {
            const EntityId pile =
                world_.findIndexed(IndexKind::item, IndexKey::of(move.item).at(placeOf(world_, actor_)),
                                   [&](EntityId id) { return !world_[id].heldIn; });
            return pile ? std::optional(Move{.kind = move.kind, .entity = pile}) : std::nullopt;
        }
        if (purpose == Purpose::fetches || purpose == Purpose::sells) {
            const bool isSale = purpose == Purpose::sells;
            const std::optional<SlotRef> slot =
                firstSlotWith(move.item, world_[isSale ? actor_ : move.entity].containers().carried);
            return slot ? std::optional(Move{
                              .kind = move.kind, .stack = *slot, .entity = isSale ? move.entity : EntityId()})
                        : std::nullopt;
        }
        if (purpose != Purpose::buys || !world_[move.entity].isOpenForTrade() ||
            !perceives(world_, actor_, move.entity, Sense::touch)) {
            return std::nullopt;
        }
        const std::optional<SlotRef> slot =
            firstSlotWith(move.item, {world_[move.entity].containers().inventory});
        move.stack = slot.value_or(SlotRef{});
        return slot || world_[move.entity].traits().shop->endlessItems.contains(move.item)
                   ? std::optional(move)
                   : std::nullopt;
    }

    bool playWithCopies(const Move& wanted, Words* steps) {
        for (int left = std::max(wanted.count, 1); left > 0;) {
            if (const std::optional<Move> move = steps == nullptr ? obviousMove(wanted) : std::nullopt;
                move && play(wanted.count > 0 ? withCount(*move, left) : *move, steps)) {
                left -= wanted.count > 0 ? trials_.outcome().count.value_or(1) : 1;
                continue;
            }
            std::vector<Move> moves;
            const auto collect = [&](const Move& move) {
                if (fits(wanted, move)) {
                    moves.push_back(move);
                }
                return false;
            };
            Offers::offerAll(world_, actor_, std::span(&wanted.kind, 1), collect);
            if (!wanted.item) {
                std::ranges::stable_sort(moves, std::greater<>(),
                                         [&](const Move& move) { return weightOf(world_[move.stack]); });
            }
            if (std::ranges::none_of(moves, [&](const Move& move) {
                    return play(wanted.count > 0 ? withCount(move, left) : move, steps);
                })) {
                // The abstract plan may ask for more copies than really exist. An abstract `take` therefore
                // counts as done if the player got at least one copy and no more copies are available.
                return wanted.kind->purpose == Purpose::fetches && left < wanted.count && moves.empty();
            }
            left -= wanted.count > 0 ? trials_.outcome().count.value_or(1) : 1;
        }
        return true;
    }

    /// Returns the move with its count set to `copies`. Except in a purchase, the count is capped at the size
    /// of the source stack. The count is set to 0, which means the verb's default, in two cases: the default
    /// is the wanted number anyway, or the move is a `take` and `RefinementMode::plain` asks for whole
    /// stacks to be taken.
    Move withCount(Move move, int copies) const {
        const Purpose purpose = move.kind->purpose;
        const Stack source = move.stack.container ? world_[move.stack] : world_[move.entity].asStack();
        copies = purpose == Purpose::buys ? copies : std::min(copies, source.count);
        const int usual = purpose == Purpose::buys || purpose == Purpose::sells ? 1 : source.count;
        move.count =
            copies == usual || (options_.mode == RefinementMode::plain && purpose == Purpose::fetches)
                ? 0
                : copies;
        return move;
    }

    bool fits(const Move& wanted, const Move& move) const {
        const ItemId item = itemOf(world_, move);
        const bool isFromAHolder = wanted.kind->purpose == Purpose::fetches && move.stack.container;
        const EntityId other = isFromAHolder ? world_[move.stack.container].owner : move.entity;
        if (wanted.kind->purpose == Purpose::fetches && !wanted.entity) {
            return item == wanted.item && !isFromAHolder;
        }
        return other == wanted.entity &&
               (wanted.item ? item == wanted.item
                            : !world_[move.stack.container].isEquipment() && !isNeeded(item));
    }

    Session& session_;
    World& world_;
    EntityId actor_;
    const PlanRefinerOptions& options_;
    SearchBudget& budget_;
    Trials trials_;
    std::span<const AbstractStep> remaining_;
};

}  // namespace

std::vector<AbstractStep> abstractStepsOf(const Relaxation& relaxation, std::span<const PlannedAction> plan) {
    std::vector<AbstractStep> abstractSteps;
    for (const PlannedAction& planned : plan) {
        const RelaxedAction& action = relaxation.actions[planned.action];
        if (action.move.kind == nullptr || action.cost == 0) {
            continue;
        }
        AbstractStep abstractStep{action.move, planned.preferred};
        abstractStep.move.count =
            action.mostTimes > 1 ? static_cast<int>(std::min<Amount>(planned.times, limits::count)) : 0;
        for (const Need& need : action.needs) {
            if (const Quantity& asked = relaxation[need.quantity]; asked.entity == action.move.entity) {
                abstractStep.repeatsUntilDead =
                    abstractStep.repeatsUntilDead || (asked.kind == QuantityKind::alive && need.isSpent);
                abstractStep.closes = abstractStep.closes || asked.kind == QuantityKind::open;
            }
        }
        // A plan from a "small bag" stage may overfill the bag and drop a stack afterwards, as in "take ore,
        // drop rock". The real rules need the room first, so the drop is moved before the step that overfills
        // the bag.
        auto place = abstractSteps.end();
        if (action.makesRoom && !abstractSteps.empty() &&
            abstractSteps.back().move.kind->purpose != Purpose::goes &&
            (abstractSteps.back().move.item != abstractStep.move.item || !abstractStep.move.item)) {
            place =
                std::find_if(abstractSteps.rbegin(), abstractSteps.rend(), [](const AbstractStep& earlier) {
                    return earlier.move.kind->purpose != Purpose::setsDown;
                }).base();
            place -= place != abstractSteps.begin() ? 1 : 0;
        }
        abstractSteps.insert(place, std::move(abstractStep));
    }
    return abstractSteps;
}

std::optional<Words> refinePlan(Session& session, EntityId actor, std::span<const AbstractStep> abstractSteps,
                                const PlanRefinerOptions& options, SearchBudget& budget) {
    return PlanRefiner(session, actor, options, budget).run(abstractSteps);
}

bool playAbstractSteps(Session& session, EntityId actor, std::span<const AbstractStep> abstractSteps,
                       const std::function<void(const AbstractStep&)>& afterEach, SearchBudget& budget) {
    return PlanRefiner(session, actor, {}, budget).playAll(abstractSteps, afterEach);
}

}  // namespace satchel::core
