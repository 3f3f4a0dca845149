#include "solver/state_key.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <bit>

#include "model/slot_changes.hpp"
#include "rules/entity_building.hpp"
#include "schema/writer.hpp"
#include "serialization/json.hpp"

namespace satchel::core {
namespace {

StateKey hashOf(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return StateKey{hash.high64} << 64U | hash.low64;
}

}  // namespace

StateKeys::StateKeys(const World& world, const Survey& survey, Millis tick, bool ignoresOrder)
    : world_(world),
      survey_(survey),
      tick_(tick),
      ignoresOrder_(ignoresOrder),
      start_(world.mark()),
      atStart_(world.state()),
      idsDecideRolls_(
          !world.catalog().lootTables.empty() &&
          std::ranges::any_of(world.catalog().items, [](const ItemDef& item) { return !!item.entity; })) {
    for (std::size_t index = 0; index < atStart_.entities.size(); ++index) {
        keysAtStart_.push_back(keyOf(EntityId(index)));
    }
}

void StateKeys::addNumber(std::int64_t number) {
    const auto bytes = std::bit_cast<std::array<char, sizeof(number)>>(number);
    bytes_.append(bytes.data(), bytes.size());
}

void StateKeys::addText(std::string_view text) {
    bytes_.append(text).push_back('\0');
}

void StateKeys::addStack(const Stack& stack) {
    addNumber(std::int64_t{stack.item.index()} << 24U | stack.count);
    addNumber(stack.data.index());
    addText(stack.entity ? world_[stack.entity].id : "");
}

void StateKeys::addContainer(const Container& container) {
    addNumber(container.size());
    addNumber(container.hasSelection ? container.selectedSlot().value_or(-1) : 0);
    std::vector<int> slots = container.filledSlots();
    const bool isUnordered = ignoresOrder_ && !container.isEquipment();
    if (isUnordered) {
        // Stacks of one item keep their order, which decides the one that is used first.
        std::stable_sort(slots.begin(), slots.end(),
                         [&](int left, int right) { return container[left].item < container[right].item; });
    }
    for (const int index : slots) {
        addNumber(isUnordered ? 0 : index * 2 + (container.footprint(index).rotated ? 1 : 0));
        addNumber(survey_.readsNames ? container.footprint(index).id : 0);
        addStack(container[index]);
    }
    addNumber(survey_.readsNames ? container.state.nextGridId : -1);
}

StateKey StateKeys::keyOf(EntityId id) {
    if (!world_.exists(id)) {
        return 0;
    }
    const Entity& entity = world_[id];
    const Writer writer{&world_.catalog(), Writer::Part::all, world_.now()};
    const Entity* original =
        id.index() < atStart_.entities.size() ? atStart_.entities[id.index()].get() : nullptr;
    bool isAsDefined =
        original != nullptr && original->id == entity.id && original->profile == entity.profile;
    bytes_.clear();
    addText(entity.loot && !entity.profile && !survey_.readsNames ? "" : entity.id);
    addText(entity.at ? world_[entity.at].id : "");
    addStack(entity.loot.value_or(entity.item));
    appendJson(bytes_, writeRecord<EntityState>(writer, entity));
    appendJson(bytes_, entity.fields.orEmpty());
    appendJson(bytes_, entity.timers ? writeRecord(writer, *entity.timers) : Value());
    for (const ContainerId container : entity.containers().all) {
        addContainer(world_[container]);
        isAsDefined = isAsDefined && container.index() < atStart_.containers.size() &&
                      atStart_.containers[container.index()].orEmpty().rules == world_[container].rules;
    }
    addText(entity.stance.orEmpty().wielded + (entity.stance.orEmpty().sheathed ? "+" : ""));
    if (!isAsDefined && (entity.profile || entity.storage)) {
        const EntitySpec spec = specOf(world_, id, Stacks::without);
        appendJson(bytes_, writeBlueprint({&world_.catalog(), Writer::Part::definition}, spec));
        appendJson(bytes_, writeRecord(writer, *spec.history));
    }
    return hashOf(bytes_);
}

StateKey StateKeys::now() {
    auto changed = entitiesEditedSince(world_, start_);
    world_.forEachIndexed(IndexKind::timed, {}, {}, [&](EntityId entity) { changed[entity]; });
    StateKey key = 0;
    for (const auto& [entity, record] : changed) {
        key += keyOf(entity) - (entity.index() < keysAtStart_.size() ? keysAtStart_[entity.index()] : 0);
    }
    bytes_.clear();
    GlobalState globals = static_cast<const GlobalState&>(world_.globals());
    addNumber(survey_.readsClock ? world_.now().count()
              : survey_.hasTicks ? (world_.now() % tick_).count()
                                 : 0);
    addNumber(survey_.readsNames || idsDecideRolls_ ? globals.nextEntityNumber : 0);
    // Those two count only as above.
    globals.time = GlobalState().time;
    globals.nextEntityNumber = GlobalState().nextEntityNumber;
    if (globals != GlobalState()) {
        appendJson(bytes_, writeGlobals(globals, Visibility::nobody));
    }
    world_.globals().retired.forEach(
        [&](std::size_t item, const ItemDef& /*husk*/) { addNumber(static_cast<std::int64_t>(item)); });
    return key + hashOf(bytes_);
}

}  // namespace satchel::core
