#include "moves/offers.hpp"

#include <span>
#include <vector>

#include "rules/reach.hpp"

namespace satchel::core {

Offers::Offers(const World& played, EntityId player, const Attempt& attempt)
    : world(played), actor(player), attempt_(attempt), storage_(world[actor].storage) {
    constexpr std::size_t usualCount = 16;
    own_.reserve(usualCount);
    others_.reserve(usualCount);
    inReach_.reserve(usualCount);
    collect(storage().carried, own_);
    carriedCount_ = own_.size();
    collect(std::span(&storage().equipment, storage().equipment ? 1 : 0), own_);
    listThingsInView(world, actor, inReach_);
    if (const EntityId place = placeOf(world, actor)) {
        inReach_.insert(inReach_.begin(), place);
    }
    std::erase_if(inReach_, [&](EntityId thing) { return !perceives(world, actor, thing, Sense::touch); });
}

void Offers::offerAll(const World& world, EntityId actor, const MoveTable& table, const Attempt& attempt) {
    if (!world.exists(actor) || world[actor].isDead()) {
        return;
    }
    Offers offers(world, actor, attempt);
    for (const MoveKind* kind : table.kinds) {
        offers.kind_ = kind;
        kind->offer(offers);
    }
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

void Offers::offerEach(std::span<const HeldStack> stacks, const Move& move) {
    if (!stacks.empty()) {
        offerEach(stacks, move, [](const ItemDef& /*item*/, const Stack& /*stack*/) { return true; });
    }
}

}  // namespace satchel::core
