#include "audit/witnesses.hpp"

#include "model/undoing.hpp"
#include "rules/reach.hpp"
#include "rules/stats.hpp"
#include "session/trials.hpp"

#include <algorithm>
#include <cmath>

namespace satchel::core {

namespace {

bool hasPurpose(const RelaxedAction& action, Purpose purpose) {
    return action.move.kind != nullptr && action.move.kind->purpose == purpose && action.cost > 0;
}

}  // namespace

Witnesses::Witnesses(Session& session, const Relaxation& relaxation, Budget& budget)
    : session_(session),
      world_(session.world()),
      player_(session.player()),
      relaxation_(relaxation),
      budget_(budget),
      planner_(relaxation) {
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

void Witnesses::watch(const Words& plan) {
    const Undoing undoing(world_);
    Trials trials(session_, player_);
    for (auto step = plan.begin(); step != plan.end() && trials.playText(*step); ++step) {
        look();
    }
}

void Witnesses::attempt(std::span<const Need> needs, std::span<const std::size_t> actions,
                        const std::function<bool()>& isDone) {
    budget_.checkTime();
    if (const auto plan = isDone() ? std::nullopt : planner_.plan(needs, actions)) {
        const auto afterEach = [&](const AbstractStep& abstractStep) {
            seen_.crafted.insert(abstractStep.move.recipe);
            look();
        };
        refinePlan(session_, player_, abstractStepsOf(relaxation_, *plan),
                   {isDone, StepDetail::exact, nullptr, afterEach}, budget_);
    }
}

std::vector<QuantityId> Witnesses::costliestFirst(Quantity::Kind kind) const {
    std::vector<QuantityId> all = relaxation_.allOfKind(kind);
    std::erase_if(all, [&](QuantityId id) { return !relaxation_[id].isReachable; });
    std::ranges::stable_sort(all, std::greater<>(), [&](QuantityId id) { return planner_.costOf(id); });
    return all;
}

void Witnesses::tryHaving() {
    for (const QuantityId held : costliestFirst(Quantity::Kind::held)) {
        attempt(std::array{Need{held}}, {}, [&] { return seen_.had.contains(relaxation_[held].item); });
    }
}

void Witnesses::tryVisiting() {
    for (const QuantityId at : costliestFirst(Quantity::Kind::at)) {
        attempt(std::array{Need{at}}, {}, [&] { return seen_.visited.contains(relaxation_[at].entity); });
    }
}

void Witnesses::tryCrafting() {
    for (std::size_t index = relaxation_.actions.size(); index-- > 0;) {
        if (const RecipeId recipe = relaxation_.actions[index].move.recipe) {
            attempt({}, std::array{index}, [&] { return seen_.crafted.contains(recipe); });
        }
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
                    std::ranges::copy_if(dressings_.at(booster), std::back_inserter(actions),
                                         [&](std::size_t index) {
                                             return !hasPurpose(relaxation_.actions[index], Purpose::wears) ||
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

void Witnesses::tryWearing() {
    std::vector<std::size_t> left;
    for (std::size_t index = 0; index < relaxation_.actions.size(); ++index) {
        const RelaxedAction& action = relaxation_.actions[index];
        if (hasPurpose(action, Purpose::wears) && world_[action.move.item].equip) {
            left.push_back(index);
        }
        if (hasPurpose(action, Purpose::hasEffects) && !action.move.entity) {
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
        attempt({}, actions, [&] { return seen_.worn.contains(item); });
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
