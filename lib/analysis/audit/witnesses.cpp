#include "audit/witnesses.hpp"

#include "model/undoing.hpp"
#include "rules/reach.hpp"
#include "rules/stats.hpp"
#include "session/trials.hpp"

#include <algorithm>
#include <cmath>

namespace satchel::core {

namespace {

bool isAStepThat(const RelaxedAction& action, Purpose purpose) {
    return hasPurpose(action.move.kind, purpose) && action.cost > 0;
}

}  // namespace

Witnesses::Witnesses(Session& session, const Session& assumed, const Relaxation& relaxation,
                     SearchBudget& budget)
    : session_(session),
      world_(session.world()),
      player_(session.player()),
      relaxation_(relaxation),
      budget_(budget),
      planner_(relaxation),
      rivals_(assumed) {
    look();
}

void Witnesses::look() {
    if (!world_.exists(player_)) {
        return;
    }
    std::vector<EntityId> holders = {player_};
    listEntitiesWithin(world_, player_, holders);
    for (const EntityId holder : holders) {
        for (const ContainerId id : world_[holder].containers().all) {
            world_.forEachStack(id, [&](int /*index*/, const Stack& stack) {
                seen_.had.insert(stack.item);
                for (const StackRecord& gem : world_[stack.data].orEmpty().sockets) {
                    seen_.had.insert(gem.item);
                }
                if (holder == player_ && world_[id].isWorn()) {
                    seen_.worn.insert(stack.item);
                }
            });
        }
    }
    for (EntityId place = placeOf(world_, player_); place; place = placeOf(world_, place)) {
        seen_.visited.insert(place);
    }
}

bool Witnesses::watch(const Words& plan, const std::set<ItemId>& named) {
    const Undoing undoing(world_);
    Trials trials(session_, player_);
    bool isReal = std::ranges::all_of(named, [&](ItemId item) { return rivals_.use(item, 2); });
    for (auto step = plan.begin(); step != plan.end() && isReal; ++step) {
        const Mark start = world_.mark();
        isReal = trials.playText(*step);
        for (const Edit& edit : world_.editsSince(start)) {
            if (const auto* slot = std::get_if<SlotEdit>(&edit); slot != nullptr && isReal) {
                const bool isStill = world_.exists(slot->slot);
                const Stack stack = slot->stack || !isStill ? slot->stack : world_[slot->slot];
                isReal = !stack || rivals_.use(stack.item, stack.count);
            }
        }
        if (isReal) {
            look();
        }
    }
    rivals_.rollBackTo(0);
    return isReal;
}

void Witnesses::rollBackTo(const Savepoint& savepoint) {
    world_.rollBackTo(savepoint.world);
    planner_.rollBackTo(savepoint.planner);
    rivals_.rollBackTo(savepoint.rivals);
}

bool Witnesses::usesNoRivals(const PlannedAction& planned) {
    const auto isFine = [&](const Need& need) {
        return std::ranges::all_of(relaxation_.membersOf(need.quantity), [&](QuantityId member) {
            const ItemId item = relaxation_[member].item;
            const bool isPassedOver =
                need.isSpent && member != need.quantity && !contains(planned.preferred, item);
            return !item || isPassedOver || rivals_.use(item, need.count * planned.times);
        });
    };
    return std::ranges::all_of(relaxation_.actions[planned.action].needs, isFine);
}

void Witnesses::advance(std::span<const Need> needs, std::span<const std::size_t> actions) {
    budget_.checkTime();
    const Savepoint start = savepoint();
    const auto afterEach = [&](const AbstractStep& abstractStep) {
        seen_.crafted.insert(abstractStep.move.recipe);
        look();
    };
    const std::optional<std::vector<PlannedAction>> plan = planner_.advance(needs, actions);
    if (!plan ||
        !std::ranges::all_of(*plan, [&](const PlannedAction& planned) { return usesNoRivals(planned); }) ||
        !playAbstractSteps(session_, player_, abstractStepsOf(relaxation_, *plan), afterEach, budget_)) {
        rollBackTo(start);
    } else if (!needs.empty() && needs.front().quantity == relaxation_.goal) {
        seen_.hasReachedTheGoal = session_.isGoalReached();
    }
}

void Witnesses::advance(const Errand& errand) {
    if (errand.quantity) {
        advance(std::array{Need{errand.quantity}}, {});
    } else {
        advance({}, std::array{errand.action});
    }
}

std::vector<Witnesses::Errand> Witnesses::listErrands(bool crafts, bool wears) const {
    const CheapestAchievers& achievers = planner_.achievers();
    std::vector<Errand> errands;
    for (std::size_t index = 0; index < relaxation_.quantities.size(); ++index) {
        const QuantityKind kind = relaxation_.quantities[index].kind;
        if ((kind == QuantityKind::held || kind == QuantityKind::at || kind == QuantityKind::goal) &&
            achievers.costOf(QuantityId(index))) {
            errands.push_back({QuantityId(index)});
        }
    }
    // A costly errand achieves the most on its way.
    std::ranges::stable_sort(errands, std::greater<>(),
                             [&](const Errand& errand) { return achievers.costOf(errand.quantity); });
    for (std::size_t index = relaxation_.actions.size(); index-- > 0;) {
        const RelaxedAction& action = relaxation_.actions[index];
        if (((crafts && action.move.recipe) || (wears && isAStepThat(action, Purpose::wears))) &&
            achievers.costOfAction(index) < plenty) {
            errands.push_back({{}, index});
        }
    }
    return errands;
}

bool Witnesses::isDone(const Errand& errand) const {
    if (!errand.quantity) {
        const Move& move = relaxation_.actions[errand.action].move;
        return move.recipe ? seen_.crafted.contains(move.recipe) : seen_.worn.contains(move.item);
    }
    const Quantity& quantity = relaxation_[errand.quantity];
    return quantity.kind == QuantityKind::held ? seen_.had.contains(quantity.item)
           : quantity.kind == QuantityKind::at
               ? seen_.visited.contains(quantity.entity)
               : quantity.kind == QuantityKind::goal && seen_.hasReachedTheGoal;
}

QuantityId Witnesses::prerequisiteOf(const Errand& errand) const {
    if (!errand.quantity) {
        return planner_.prerequisiteOf(relaxation_.actions[errand.action]);
    }
    const CheapestAchievers& achievers = planner_.achievers();
    const RelaxedAction& action = achievers.achieverOf(errand.quantity);
    // An action that gives many things, such as the drops of a large table, is played once for all of them.
    const QuantityId first = action.gains.front().quantity;
    const bool comesWithTheFirst =
        first != errand.quantity && achievers.costOf(first) && &achievers.achieverOf(first) == &action;
    return comesWithTheFirst ? first : planner_.prerequisiteOf(action);
}

void Witnesses::playInTurn(const std::vector<Errand>& errands) {
    // The errands that follow each quantity. The last list has those that need no prerequisite.
    std::vector<std::vector<Errand>> followers(relaxation_.quantities.size() + 1);
    std::vector<bool> isListed(relaxation_.quantities.size());
    for (Errand errand : errands) {
        while (!errand.quantity || !isListed[errand.quantity.index()]) {
            if (errand.quantity) {
                isListed[errand.quantity.index()] = true;
            }
            const QuantityId first = prerequisiteOf(errand);
            (first ? followers[first.index()] : followers.back()).push_back(errand);
            if (!first) {
                break;
            }
            errand = {first};
        }
    }
    std::vector<std::pair<std::span<const Errand>, Savepoint>> path = {{followers.back(), savepoint()}};
    while (!path.empty()) {
        auto& [left, start] = path.back();
        rollBackTo(start);
        if (left.empty()) {
            path.pop_back();
            continue;
        }
        const Errand errand = left.front();
        left = left.subspan(1);
        const bool hasFollowers = errand.quantity && !followers[errand.quantity.index()].empty();
        if (hasFollowers || !isDone(errand)) {
            advance(errand);
        }
        if (hasFollowers) {
            path.emplace_back(followers[errand.quantity.index()], savepoint());
        }
    }
}

void Witnesses::tryEverything(bool crafts, bool wears) {
    const Undoing undoing(world_);
    const Savepoint start = savepoint();
    const std::vector<Errand> errands = listErrands(crafts, wears);
    playInTurn(errands);
    // The way to a prerequisite may have spent something else that the errand needs.
    for (const Errand& errand : errands) {
        if (!isDone(errand)) {
            advance(errand);
            rollBackTo(start);
        }
    }
    if (wears) {
        tryWearingWithHelp();
    }
}

std::vector<std::size_t> Witnesses::preparationsFor(ItemId item) const {
    constexpr double mostTonics = 1'000;
    std::vector<std::size_t> actions;
    std::set<Words> slots = {world_[item].equip->slots};
    for (const auto& [stat, least] : world_[item].equip->requirements) {
        double lacking = least - statValue(world_, player_, statCalled(world_, player_, stat));
        const auto boosters = boosters_.find(foldCase(stat));
        if (boosters != boosters_.end()) {
            for (const auto& [bonus, booster] : boosters->second) {
                if (lacking > 0 && slots.insert(world_[booster].equip->slots).second) {
                    std::ranges::copy_if(
                        dressings_.at(booster), std::back_inserter(actions), [&](std::size_t index) {
                            return !isAStepThat(relaxation_.actions[index], Purpose::wears) ||
                                   !contains(actions, index);
                        });
                    lacking -= bonus;
                }
            }
        }
        if (const auto tonic = tonics_.find(foldCase(stat)); tonic != tonics_.end() && lacking > 0) {
            actions.insert(
                actions.begin(),
                static_cast<std::size_t>(std::min(std::ceil(lacking / tonic->second.first), mostTonics)),
                tonic->second.second);
        }
    }
    return actions;
}

void Witnesses::tryWearingWithHelp() {
    std::vector<std::size_t> left;
    for (std::size_t index = 0; index < relaxation_.actions.size(); ++index) {
        const RelaxedAction& action = relaxation_.actions[index];
        if (isAStepThat(action, Purpose::wears) && world_[action.move.item].equip) {
            left.push_back(index);
        }
        if (isAStepThat(action, Purpose::hasEffects) && !action.move.entity) {
            for (const Effect& effect : world_[action.move.item].use.orEmpty().effects) {
                if (effect.type == Effect::Type::raise && effect.amount > 0) {
                    tonics_[foldCase(effect.stat)] =
                        std::max(tonics_[foldCase(effect.stat)], std::pair(*effect.amount, index));
                }
            }
        }
    }
    const auto isWorn = [&](std::size_t index) {
        const ItemId item = relaxation_.actions[index].move.item;
        std::vector<std::size_t> actions = preparationsFor(item);
        actions.push_back(index);
        if (const Savepoint start = savepoint(); !seen_.worn.contains(item)) {
            advance({}, actions);
            rollBackTo(start);
        }
        if (seen_.worn.contains(item)) {
            dressings_[item] = std::move(actions);
            for (const auto& [stat, modifier] : world_[item].equip->modifiers) {
                if (modifier.flat > 0) {
                    boosters_[foldCase(stat)].emplace(modifier.flat, item);
                }
            }
        }
        return seen_.worn.contains(item);
    };
    // Repeat, because an item that has been worn may raise a stat that another item requires.
    while (std::erase_if(left, isWorn) > 0) {
    }
}

}  // namespace satchel::core
