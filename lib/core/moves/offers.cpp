#include "moves/offers.hpp"

#include <span>
#include <vector>

#include "rules/reach.hpp"

namespace satchel::core {

Offers::Offers(const World& played, EntityId player, const Attempt& attempt, const MoveVariants* variants)
    : world(played), actor(player), attempt_(attempt), variants_(variants), storage_(world[actor].storage) {
    constexpr std::size_t usualCount = 16;
    own_.reserve(usualCount);
    others_.reserve(usualCount);
    inReach_.reserve(usualCount);

    listThingsInView(world, actor, inReach_);
    if (const EntityId place = placeOf(world, actor)) {
        inReach_.insert(inReach_.begin(), place);
    }
    std::erase_if(inReach_, [&](EntityId thing) {
        return world[thing].heldIn && !perceives(world, actor, thing, Sense::touch);
    });

    collect(storage().carried, own_);
    if (variants_ != nullptr && variants_->borrows) {
        const Order all = containers(true);
        collect(std::span(all).subspan(storage().all.size()), own_);
    }
    carriedCount_ = own_.size();
    collect(std::span(&storage().equipment, storage().equipment ? 1 : 0), own_);
}

void Offers::offerAll(const World& world, EntityId actor, std::span<const MoveKind* const> kinds,
                      const Attempt& attempt, const MoveVariants* variants) {
    if (!world.exists(actor) || world[actor].isDead()) {
        return;
    }
    Offers offers(world, actor, attempt, variants);
    for (const MoveKind* kind : kinds) {
        offers.kind_ = kind;
        if (kind->offer != nullptr) {
            kind->offer(offers);
        }
    }
    // The variants come last, so that a search finds the plainer of two plans of equal length.
    if (variants == nullptr) {
        return;
    }
    for (const MoveKind* kind : kinds) {
        offers.kind_ = kind;
        if (kind->offerVariants != nullptr) {
            kind->offerVariants(offers);
        }
    }
}

bool Offers::varies(const HeldStack& held) const {
    if (variants_ == nullptr || !variants_->varies(held.stack.item)) {
        return false;
    }
    const Container& container = world[held.slot.container];
    const auto earlier = std::span(container.slots()).first(static_cast<std::size_t>(held.slot.index));
    const auto isOtherOfItsItem = [&](const Stack& stack) {
        return stack.item == held.stack.item && stack != held.stack;
    };
    return !variants_->ignoresOrder || !hasLikeSlots(container) || held.stack.count > 1 ||
           !contains(earlier, held.stack) || std::ranges::any_of(earlier, isOtherOfItsItem);
}

void Offers::offerCounts(Move move, int least, int most) {
    for (move.count = least; move.count <= most; ++move.count) {
        offer(move);
    }
}

void Offers::offerParts(std::span<const HeldStack> stacks, Move move) {
    for (const HeldStack& held : stacks) {
        move.stack = held.slot;
        offerCounts(move, 1, held.stack.count > 1 && varies(held) ? held.stack.count - 1 : 0);
    }
}

Order Offers::containers(bool alsoOthers) const {
    Order found = storage().all;
    if (alsoOthers) {
        for (const EntityId thing : inReach_) {
            std::ranges::copy_if(world[thing].containers().all, std::back_inserter(found),
                                 [&](ContainerId container) {
                                     return barrierTo(world, actor, container, Sense::touch) == Code::none;
                                 });
        }
    }
    return found;
}

std::vector<SlotRef> Offers::destinations() const {
    std::vector<SlotRef> slots;
    for (const ContainerId id : containers(variants_->borrows)) {
        const bool isOneEnough = variants_->ignoresOrder && hasLikeSlots(world[id]);
        bool hasEmptyOne = false;
        for (int index = 0; index < world[id].size(); ++index) {
            if (world[id][index] || !std::exchange(hasEmptyOne, isOneEnough)) {
                slots.push_back({id, index});
            }
        }
    }
    return slots;
}

void Offers::collect(std::span<const ContainerId> containers, std::vector<HeldStack>& stacks) const {
    for (const ContainerId container : containers) {
        world.forEachStack(container, [&](int index, const Stack& stack) {
            stacks.push_back({{container, index}, stack});
        });
    }
}

std::span<const HeldStack> Offers::stacksIn(std::span<const ContainerId> containers) {
    others_.clear();
    collect(containers, others_);
    return others_;
}

}  // namespace satchel::core
