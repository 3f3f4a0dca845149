#include "moves/phrasing.hpp"

#include "model/display_names.hpp"
#include "model/name_quoting.hpp"
#include "rules/entity_building.hpp"
#include "rules/ground.hpp"
#include "rules/name_lookup.hpp"

namespace satchel::core {
namespace {

/// In a long container, only the stacks with the key `keyOf()` are tested.
template <class KeyOf, class Test>
std::optional<SlotRef> findFirst(const World& world, std::span<const ContainerId> containers, KeyOf keyOf,
                                 Test test) {
    for (const ContainerId container : containers) {
        if (const auto index = world.findStack(
                container, keyOf, [&](int /*index*/, const Stack& stack) { return test(stack); })) {
            return SlotRef{container, *index};
        }
    }
    return std::nullopt;
}

}  // namespace

void Phrasing::appendWord(std::string& out, std::string_view name, bool isBare) const {
    const ContainerId equipment = world[actor_].containers().equipment;
    // No slot has a space in its name.
    if (isBare &&
        !(equipment && name.find(' ') == std::string_view::npos && world[equipment].slotNamed(name))) {
        out += name;
    } else {
        appendQuoted(out, name);
    }
}

void Phrasing::appendSlot(std::string& out, SlotRef slot) const {
    const Container& container = world[slot.container];
    const bool isInventory = container.name == inventoryName;
    if (container.owner != actor_) {
        out.append(world[container.owner].id).append(".").append(container.name).append(":");
    } else if (slot.index < 0 || (!isInventory && !container.isEquipment())) {
        out.append(container.name).append(":");
    }
    out += slot.index < 0 ? "none" : container.slotName(slot.index);
}

void Phrasing::appendDestination(std::string& out, SlotRef slot, bool isCell) const {
    const Container& container = world[slot.container];
    if (!isCell) {
        return appendSlot(out, slot);
    }
    const Cell cell = container.grid().cellOf(slot.index);
    appendContainer(out, container.owner, container.name);
    out += formatted(":{},{}", cell.x, cell.y);
}

void Phrasing::appendContainer(std::string& out, EntityId owner, std::string_view name) const {
    out.append(owner == actor_ ? "" : world[owner].id + '.').append(name);
}

bool Phrasing::appendStackName(std::string& out, SlotRef slot, std::span<const ContainerId> within) const {
    const Stack& stack = world[slot];
    const ItemDef& item = world[stack.item];
    // Only an entity's name or a stand-in name could clash with an item's unique name.
    const auto couldAnswer = [&](const Stack& other) { return other.item == stack.item || other.entity; };
    if (item.hasOwnName && !stack.entity && item.standIn.empty() &&
        findFirst(
            world, within, [&] { return StackKey::ofName(foldCase(item.displayName)); }, couldAnswer) ==
            slot) {
        appendWord(out, item.displayName, item.hasBareName);
        return true;
    }
    const std::string& shown = nameOf(world, stack);
    const std::string& id = stack.entity ? world[stack.entity].id : item.id;
    for (const std::string& name : {shown, isUnidentified(world, stack) ? shown : id}) {
        const std::string folded = foldCase(name);
        const auto meansIt = [&](Role role) {
            const StackName meaning(world, folded, role);
            return findFirst(
                       world, within, [&] { return meaning.key(); },
                       [&](const Stack& other) { return meaning.matches(other); }) == slot;
        };
        if (meansIt(Role::player) && meansIt(Role::author)) {
            appendWord(out, name, isBareName(name));
            return true;
        }
    }
    return false;
}

void Phrasing::appendOwnStack(std::string& out, SlotRef slot, bool isSpent) const {
    const Storage& storage = world[actor_].containers();
    Order carriedThenWorn;
    if (slot.container == storage.equipment) {
        carriedThenWorn = storage.carried;
        carriedThenWorn.push_back(storage.equipment);
    }
    if ((isSpent && !isExpendable(world, world[slot], true)) ||
        !appendStackName(out, slot, carriedThenWorn.empty() ? storage.carried : carriedThenWorn)) {
        appendSlot(out, slot);
    }
}

void Phrasing::appendWornStack(std::string& out, SlotRef slot) const {
    if (!appendStackName(out, slot, world[actor_].containers().worn)) {
        appendSlot(out, slot);
    }
}

void Phrasing::appendEntity(std::string& out, EntityId entity) const {
    if (recent_ == nullptr) {
        return appendEntityAfresh(out, entity);
    }
    RecentWords::Entry& entry = recent_->entries.at(entity.index() % recent_->entries.size());
    if (entry.entity != entity || entry.actor != actor_ || entry.revision != world.entityRevision()) {
        entry.entity = entity;
        entry.actor = actor_;
        entry.revision = world.entityRevision();
        entry.word.clear();
        appendEntityAfresh(entry.word, entity);
    }
    out += entry.word;
}

void Phrasing::appendEntityAfresh(std::string& out, EntityId entity) const {
    const std::string& name = nameOf(world, entity);
    const std::string folded = foldCase(name);
    // After `from` or `in`, the actor's own containers come first.
    const bool isOwn =
        findContainer(world, actor_, folded) || world[actor_].containers().orders.contains(folded);
    const bool isEnough = !isOwn && isOnlyOneCalled(world, folded, entity, actor_);
    const std::string& word = isEnough ? name : world[entity].id;
    const Stack& copy = world[entity].loot ? *world[entity].loot : world[entity].item;
    const bool isItemsName = copy && &word == &world[copy.item].displayName;
    appendWord(out, word, isItemsName ? world[copy.item].hasBareName : isBareName(word));
}

std::string Phrasing::textOf(const Move& move) const {
    std::string text;
    appendMove(text, move);
    return text;
}

}  // namespace satchel::core
