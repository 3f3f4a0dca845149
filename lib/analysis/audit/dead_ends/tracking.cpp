#include "audit/dead_ends/tracking.hpp"

#include <algorithm>

#include "audit/dead_ends/goal_judge.hpp"
#include "economy/odds.hpp"
#include "economy/side_exchanges.hpp"
#include "model/undoing.hpp"
#include "session/trials.hpp"

namespace satchel::core {

Tracking::Tracking(const World& world, const Hazards& hazards)
    : world_(world), hazards_(hazards), items_(world.catalog().items.size()) {
    for (const ItemId carrier : hazards.obtainable) {
        const Shared<EntitySpec>& blueprint = world[carrier].entity;
        Exchange inside = blueprint ? exchangeOfUnpacking(*blueprint) : Exchange();
        if (blueprint && blueprint->drops) {
            inside.rolls.push_back({blueprint->drops});
        }
        for (const StackRecord& stack : inside.gives) {
            carriers_.emplace(stack.item, carrier);
        }
        for (const LootRolls& rolls : inside.rolls) {
            forEachPossibleEntry(world.catalog(), rolls.table,
                                 [&](const LootEntry& entry) { carriers_.emplace(entry.item, carrier); });
        }
    }
    const SceneAnalysis& facts = hazards.facts;
    for (const ItemId id : hazards.obtainable) {
        const ItemDef& item = world[id];
        const bool actsWhenWorn = std::ranges::any_of(item.hooks, [](const auto& hook) {
            return hook.first != ItemHook::use && !onlyTalks(hook.second);
        });
        const bool actsAsAnEntity =
            item.entity && (facts.nonMonotonic.contains(id) || item.entity->lock || item.entity->target ||
                            (item.entity->holder && !item.entity->holder->canTakeFrom));
        if (actsWhenWorn || actsAsAnEntity || hazards.prizes.contains(id) ||
            (facts.named.contains(id) && facts.nonMonotonic.contains(id)) ||
            (hazards.statsAreExact && facts.gear.contains(id))) {
            track(id, Tracked::exactly);
        } else if (item.quest) {
            // The player cannot drop it, so it takes up room.
            track(id);
        }
    }
    trackPouches();
}

/// A prize in a pouch does not meet the goal, so a pouch can take it to where it is lost.
void Tracking::trackPouches() {
    const auto mayBeLostElsewhere = [&](const RelaxedAction& action) {
        return action.move.kind != nullptr && action.move.entity &&
               hazards_.prizes.contains(action.move.item) &&
               (action.move.kind->purpose == Purpose::sells ||
                action.move.kind->purpose == Purpose::hasEffects);
    };
    const std::vector<EntityId> entities = world_.entitiesById();
    const auto keepsThings = [&](EntityId id) {
        return world_[id].storage && id != hazards_.facts.actor && hazards_.guards(world_, id);
    };
    if (hazards_.prizes.empty() || (std::ranges::none_of(hazards_.relaxation.actions, mayBeLostElsewhere) &&
                                    std::ranges::none_of(entities, keepsThings))) {
        return;
    }
    for (const ItemId item : hazards_.obtainable) {
        if (world_[item].entity &&
            (world_[item].entity->inventory || !world_[item].entity->sections.empty())) {
            track(item, Tracked::exactly);
        }
    }
    for (const EntityId id : entities) {
        if (world_[id].item && world_[id].storage) {
            track(world_[id].item.item, Tracked::exactly);
        }
    }
}

Tracked Tracking::ofWallet(EntityId owner) const {
    if (hazards_.facts.wantsFewerCoins) {
        return Tracked::exactly;
    }
    if (!wallets_.contains(owner)) {
        return Tracked::no;
    }
    // A wallet with a limit refuses a payment when it is too full, so more coins are not always better.
    return isAllExact_ || world_[owner].wallet.value_or(Wallet{}).max < Wallet().max ? Tracked::exactly
                                                                                     : Tracked::byCount;
}

/// Whether a count cannot describe the item's copies, because they are entities, or change by the stack.
bool Tracking::needsExactCopies(ItemId id) const {
    const ItemDef& item = world_[id];
    const bool changesByTheStack =
        item.maxStack > 1 && (item.maxCharges || item.sockets || !item.standIn.empty() ||
                              (hazards_.facts.nonMonotonic.contains(id) && !item.equip));
    return isAllExact_ || item.entity || item.gem || item.wearsDown() || changesByTheStack;
}

void Tracking::track(ItemId item, Tracked least) {
    const Tracked level = needsExactCopies(item) ? Tracked::exactly : least;
    if (items_[item.index()] >= level) {
        return;
    }
    items_[item.index()] = level;
    ++revision_;
    for (auto [carrier, end] = carriers_.equal_range(item); carrier != end; ++carrier) {
        track(carrier->second, Tracked::exactly);
    }
    for (const ItemId host : world_[item].gem ? std::span(hazards_.obtainable) : std::span<const ItemId>()) {
        if (world_[host].sockets) {
            track(host, Tracked::exactly);
        }
    }
}

void Tracking::trackEdits(const World& world, EntityId player, Mark start) {
    for (const Edit& edit : world.editsSince(start)) {
        if (const auto* slot = std::get_if<SlotEdit>(&edit)) {
            const bool isStill = world.exists(slot->slot);
            const Stack now = isStill ? world[slot->slot] : Stack{};
            for (const Stack& stack : {slot->stack, now}) {
                if (stack) {
                    track(stack.item);
                }
            }
            const EntityId owner = isStill ? world[slot->slot.container].owner : player;
            if (owner != player && now.count > slot->stack.count &&
                (world[owner].traits().shop || hazards_.guards(world, owner) ||
                 hazards_.mentions.filled.contains(owner))) {
                revision_ += needingRoom_.insert(owner).second ? 1U : 0U;
            }
        } else if (const auto* change = std::get_if<EntityEdit>(&edit); change != nullptr && change->record &&
                                                                        !change->record->isMade &&
                                                                        world.exists(change->entity)) {
            const Entity& before = *change->record;
            const Entity& now = world[change->entity];
            if (before.wallet && now.wallet && before.wallet->coins != now.wallet->coins &&
                (before.wallet->coins > now.wallet->coins || now.wallet->max < Wallet().max)) {
                trackWallet(change->entity);
            }
            if (before.isLocked() != now.isLocked() || before.isAlive() != now.isAlive()) {
                follow(change->entity);
            }
        }
    }
}

void Tracking::trackPlan(Session& session, const Words& plan) {
    World& world = session.world();
    const EntityId player = session.player();
    {
        const Undoing undoing(world);
        Trials trials(session, player);
        for (const std::string& step : plan) {
            const Mark start = world.mark();
            trials.playText(step);
            trackEdits(world, player, start);
        }
    }
    // A plan may also need what it does not change, such as a key that is not used up, or coins to show.
    const auto failsAfter = [&](const auto& takeAway) {
        const Undoing undoing(world);
        takeAway();
        return !leadsToTheGoal(session, plan);
    };
    for (const ContainerId container : Order(world[player].containers().all)) {
        for (const int index : world[container].filledSlots()) {
            const Stack stack = world[container][index];
            if (of(stack.item) == Tracked::no && (stack.entity || failsAfter([&] {
                                                      world.setSlot({container, index}, {});
                                                  }))) {
                track(stack.item);
            }
        }
    }
    if (world[player].wallet && (hazards_.facts.readsCoins || failsAfter([&] {
                                     world.update(player, [](Entity& poor) { poor.wallet->coins = 0; });
                                 }))) {
        trackWallet(player);
    }
}

void Tracking::widen() {
    const Relaxation& relaxation = hazards_.relaxation;
    std::vector<QuantityId> wanted = {relaxation.goal};
    for (std::size_t index = 0; index < relaxation.quantities.size(); ++index) {
        const Quantity& quantity = relaxation.quantities[index];
        if ((quantity.kind == QuantityKind::held && of(quantity.item) != Tracked::no) ||
            (quantity.kind == QuantityKind::coins && wallets_.contains(quantity.entity))) {
            wanted.emplace_back(index);
        }
    }
    const std::size_t before = revision_;
    const std::vector<bool> isWanted = relaxation.leadingTo(wanted).first;
    for (std::size_t index = 0; index < isWanted.size(); ++index) {
        const Quantity& quantity = relaxation.quantities[index];
        if (isWanted[index] && quantity.isReachable && quantity.item) {
            track(quantity.item);
        } else if (isWanted[index] && quantity.kind == QuantityKind::coins) {
            trackWallet(quantity.entity);
        }
    }
    for (const ItemId item : hazards_.facts.gear) {
        track(item);
    }
    if (revision_ == before && !std::exchange(isAllExact_, true)) {
        ++revision_;
        std::ranges::replace(items_, Tracked::byCount, Tracked::exactly);
    }
}

}  // namespace satchel::core
