#include "solver/state_key.hpp"

#include "moves/offers.hpp"
#include "rules/entity_building.hpp"
#include "schema/blueprint.hpp"
#include "schema/writer.hpp"
#include "solver/state_bytes.hpp"

#include <algorithm>
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace satchel::core {

namespace {

StateKey hashOf(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return StateKey{hash.high64} << 64U | hash.low64;
}

std::uint64_t shortHashOf(std::string_view bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace

StateKeyHasher::StateKeyHasher(const World& world, const SceneAnalysis& facts, Millis tick, bool ignoresOrder)
    : world_(world),
      facts_(facts),
      tick_(tick),
      ignoresOrder_(ignoresOrder),
      isSpentInOrder_(world.catalog().items.size()),
      atStart_(world.state()),
      lastTime_(world.now()) {
    for (const ItemId item : facts.spentInOrder) {
        isSpentInOrder_[item.index()] = true;
    }
    for (std::size_t index = 0; index < atStart_.entities.size(); ++index) {
        staleEntities_.insert(EntityId(index));
    }
    for (std::size_t index = 0; index < atStart_.containers.size(); ++index) {
        staleContainers_.insert(ContainerId(index));
    }
}

void StateKeyHasher::noteEditsSince(Mark mark) {
    for (const Edit& edit : world_.editsSince(mark)) {
        if (const auto* slot = std::get_if<SlotEdit>(&edit)) {
            staleContainers_.insert(slot->slot.container);
        } else if (const auto* entity = std::get_if<EntityEdit>(&edit)) {
            staleEntities_.insert(entity->entity);
        } else if (const auto* state = std::get_if<ContainerStateEdit>(&edit)) {
            staleContainers_.insert(state->container);
        } else if (const auto* whole = std::get_if<ContainerEdit>(&edit)) {
            staleContainers_.insert(whole->container);
            // A container's rules are hashed into its owner's key, so the owner's key is stale too.
            if (whole->record) {
                staleEntities_.insert(whole->record->owner);
            }
        } else {
            areGlobalsStale_ = true;
        }
    }
}

template <class Use>
void StateKeyHasher::forEachStale(Use use) {
    if (world_.now() != lastTime_) {
        world_.forEachIndexed(IndexKind::timed, {}, {},
                              [&](EntityId entity) { staleEntities_.insert(entity); });
    }
    ofEntities_.resize(world_.state().entities.size());
    ofContainers_.resize(world_.state().containers.size());
    while (!staleEntities_.empty()) {
        const EntityId entity = staleEntities_.take();
        use(ofEntities_[entity.index()], keyOf(entity));
    }
    while (!staleContainers_.empty()) {
        const ContainerId container = staleContainers_.take();
        use(ofContainers_[container.index()], keyOf(container));
    }
    if (std::exchange(areGlobalsStale_, false)) {
        use(ofGlobals_, keyOfGlobals());
    }
}

StateKey StateKeyHasher::catchUp() {
    forEachStale([&](StateKey& kept, StateKey key) { sum_ += key - std::exchange(kept, key); });
    lastTime_ = world_.now();
    return sum_;
}

StateKey StateKeyHasher::afterTrial(Mark start) {
    noteEditsSince(start);
    StateKey sum = sum_;
    forEachStale([&](StateKey kept, StateKey key) { sum += key - kept; });
    return sum;
}

StateKey StateKeyHasher::keyOf(const Stack& stack, std::uint64_t where) const {
    const std::uint64_t kind = std::uint64_t{stack.item.index()} << 32U | stack.data.index();
    const StateKey placed = mixed(where, stack.entity ? shortHashOf(world_[stack.entity].id, 0)
                                                      : static_cast<std::uint64_t>(stack.count));
    return mixed(static_cast<std::uint64_t>(placed), kind);
}

StateKey StateKeyHasher::keyOf(ContainerId id) const {
    if (!world_.exists(id)) {
        return 0;
    }
    const Container& container = world_[id];
    const std::uint64_t name = shortHashOf(container.name, shortHashOf(world_[container.owner].id, 0));
    const int selected = container.hasSelection ? container.selectedSlot().value_or(-1) : 0;
    StateKey key =
        mixed(name + static_cast<std::uint64_t>(facts_.readsNames ? container.state.nextGridId : 0),
              static_cast<std::uint64_t>(std::int64_t{container.size()} << 32U) +
                  static_cast<std::uint64_t>(selected));
    const bool isUnordered = ignoresOrder_ && hasLikeSlots(container);
    std::int64_t rank = 0;
    world_.forEachStack(id, [&](int index, const Stack& stack) {
        const Footprint footprint = container.footprint(index);
        // The rules spend a grid's stacks oldest first, so the key includes a stack's age wherever that order
        // can matter. `forEachStack` visits a grid's stacks oldest first, so `rank` counts them in order of
        // age.
        const std::int64_t age = !container.isGrid()                                          ? 0
                                 : facts_.readsNames                                          ? footprint.id
                                 : facts_.orderMatters || isSpentInOrder_[stack.item.index()] ? ++rank
                                                                                              : 0;
        const auto earlier =
            std::span(container.slots())
                .first(isUnordered && isSpentInOrder_[stack.item.index()] ? static_cast<std::size_t>(index)
                                                                          : 0);
        const std::int64_t place = isUnordered
                                       ? std::ranges::count(earlier, stack.item, &Stack::item)
                                       : (age * limits::bagSlots + index) * 2 + (footprint.rotated ? 1 : 0);
        key += keyOf(stack, name + static_cast<std::uint64_t>(place));
    });
    return key;
}

bool StateKeyHasher::isAsDefined(EntityId id) const {
    const Entity& entity = world_[id];
    const Entity* original =
        id.index() < atStart_.entities.size() ? atStart_.entities[id.index()].get() : nullptr;
    const auto hasItsRules = [&](ContainerId container) {
        return container.index() < atStart_.containers.size() &&
               atStart_.containers[container.index()].orEmpty().rules == world_[container].rules;
    };
    return original != nullptr && original->profile == entity.profile && original->id == entity.id &&
           std::ranges::all_of(entity.containers().all, hasItsRules);
}

StateKey StateKeyHasher::keyOf(EntityId id) {
    if (!world_.exists(id)) {
        return 0;
    }
    static const std::string nameless;
    const Entity& entity = world_[id];
    bytes_.clear();
    StateBytesWriter bytes(bytes_, world_.now());
    bytes.add(entity.loot && !entity.profile && !facts_.readsNames ? nameless : entity.id);
    bytes.add(entity.at ? world_[entity.at].id : nameless);
    bytes.add(static_cast<const EntityState&>(entity));
    bytes.add(entity.fields);
    bytes.add(entity.timers);
    bytes.add(entity.stance && (entity.stance->sheathed || !entity.stance->wielded.empty())
                  ? entity.stance
                  : Shared<Stance>());
    if (const Stack lying = entity.asStack(); lying && !entity.heldIn) {
        bytes.add(lying.item);
        bytes.add(lying.count);
        bytes.add(lying.data);
    }
    if ((entity.profile || entity.storage) && !isAsDefined(id)) {
        const EntitySpec spec = specOf(world_, id, Stacks::without);
        bytes.add(writeBlueprint({&world_.catalog(), Writer::Part::definition}, spec));
    }
    return hashOf(bytes_);
}

StateKey StateKeyHasher::keyOfGlobals() {
    GlobalState globals = static_cast<const GlobalState&>(world_.globals());
    globals.time = facts_.readsClock ? globals.time : facts_.hasTicks ? globals.time % tick_ : Millis{0};
    globals.nextEntityNumber = facts_.readsNames || facts_.idsDecideRolls ? globals.nextEntityNumber : 0;
    bytes_.clear();
    StateBytesWriter bytes(bytes_, Millis{0});
    bytes.add(globals);
    world_.globals().retired.forEach([&](std::size_t item, const ItemDef& /*husk*/) { bytes.add(item); });
    return hashOf(bytes_);
}

}  // namespace satchel::core
