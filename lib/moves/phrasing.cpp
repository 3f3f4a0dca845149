#include "moves/phrasing.hpp"

#include "base/numbers.hpp"
#include "model/display_names.hpp"
#include "model/name_quoting.hpp"
#include "rules/entity_building.hpp"
#include "rules/ground.hpp"
#include "rules/name_lookup.hpp"
#include "rules/using.hpp"

namespace satchel::core {
namespace {

template <class Test>
std::optional<SlotRef> findFirst(const World& world, std::span<const ContainerId> containers, Test test) {
    for (const ContainerId container : containers) {
        if (const auto index =
                world.findStack(container, [&](int /*index*/, const Stack& stack) { return test(stack); })) {
            return SlotRef{container, *index};
        }
    }
    return std::nullopt;
}

Words particularsOf(const World& world, const ItemDef& item, const CopyData& data) {
    Words particulars;
    if (data.durability) {
        const auto maximum = data.maxDurability ? data.maxDurability : item.maxDurability;
        particulars.push_back("durability " + formatNumber(*data.durability) +
                              (maximum ? '/' + std::to_string(*maximum) : ""));
    }
    if (data.charges) {
        particulars.push_back("charges " + std::to_string(*data.charges) +
                              (item.maxCharges ? '/' + std::to_string(*item.maxCharges) : ""));
    }
    Words gems;
    for (const StackRecord& gem : data.sockets) {
        gems.push_back(nameOf(world[gem.item], gem.data));
    }
    if (!gems.empty()) {
        particulars.push_back("gems: " + joinWith(gems, ", "));
    }
    if (!data.enchantments.empty()) {
        particulars.push_back("enchantments: " + joinWith(data.enchantments, ", "));
    }
    return particulars;
}

}  // namespace

void Phrasing::appendWord(std::string& out, std::string_view name, bool isBare) const {
    const ContainerId equipment = world_[actor_].containers().equipment;
    if (isBare && !(equipment && world_[equipment].slotNamed(name))) {
        out += name;
    } else {
        appendQuoted(out, name);
    }
}

void Phrasing::appendSlot(std::string& out, SlotRef slot) const {
    const Container& container = world_[slot.container];
    const bool isInventory = container.name == inventoryName;
    if (container.owner != actor_) {
        out.append(world_[container.owner].id).append(".").append(container.name).append(":");
    } else if (slot.index < 0 || (!isInventory && !container.isEquipment())) {
        out.append(container.name).append(":");
    }
    out += slot.index < 0 ? "none" : container.slotName(slot.index);
}

bool Phrasing::appendStackName(std::string& out, SlotRef slot, std::span<const ContainerId> within) const {
    const Stack& stack = world_[slot];
    const ItemDef& item = world_[stack.item];
    // Only an entity's or a stand-in's name could get in the way of an item's own.
    const auto couldAnswer = [&](const Stack& other) { return other.item == stack.item || other.entity; };
    if (item.hasOwnName && !stack.entity && item.standIn.empty() &&
        findFirst(world_, within, couldAnswer) == slot) {
        appendWord(out, item.displayName, item.hasBareName);
        return true;
    }
    const std::string& shown = nameOf(world_, stack);
    const std::string& id = stack.entity ? world_[stack.entity].id : item.id;
    for (const std::string& name : {shown, isUnidentified(world_, stack) ? shown : id}) {
        const std::string folded = foldCase(name);
        const auto meansIt = [&](Role role) {
            const StackName meaning(world_, folded, role);
            return findFirst(world_, within, [&](const Stack& other) { return meaning.matches(other); }) ==
                   slot;
        };
        if (meansIt(Role::player) && meansIt(Role::author)) {
            appendWord(out, name, isBareName(name));
            return true;
        }
    }
    return false;
}

void Phrasing::appendOwnStack(std::string& out, SlotRef slot, bool isWornFirst) const {
    const Storage& storage = world_[actor_].containers();
    const bool isWorn = slot.container == storage.equipment;
    Order carriedThenWorn;
    if (isWorn && !isWornFirst) {
        carriedThenWorn = storage.carried;
        carriedThenWorn.push_back(storage.equipment);
    }
    const Order& within = isWornFirst               ? storage.worn
                          : carriedThenWorn.empty() ? storage.carried
                                                    : carriedThenWorn;
    if (!appendStackName(out, slot, within)) {
        appendSlot(out, slot);
    }
}

void Phrasing::appendEntity(std::string& out, EntityId entity) const {
    auto& [lastNamed, lastWord] = recentWords_.at(entity.index() % recentWords_.size());
    if (std::exchange(lastNamed, entity) != entity) {
        lastWord.clear();
        appendEntityAfresh(lastWord, entity);
    }
    out += lastWord;
}

void Phrasing::appendEntityAfresh(std::string& out, EntityId entity) const {
    const std::string& name = nameOf(world_, entity);
    const std::string folded = foldCase(name);
    // After `from` or `in`, the actor's own containers come first.
    const bool isOwn =
        findContainer(world_, actor_, folded) || world_[actor_].containers().orders.contains(folded);
    const bool isEnough = !isOwn && isOnlyOneCalled(world_, folded, entity, actor_);
    const std::string& word = isEnough ? name : world_[entity].id;
    const Stack& copy = world_[entity].loot ? *world_[entity].loot : world_[entity].item;
    const bool isItemsName = copy && &word == &world_[copy.item].displayName;
    appendWord(out, word, isItemsName ? world_[copy.item].hasBareName : isBareName(word));
}

void Phrasing::appendTaking(std::string& out, const Move& move) const {
    if (move.entity) {
        appendEntity(out, move.entity);
        return;
    }
    const Container& container = world_[move.stack.container];
    if (container.isEquipment() ||
        !appendStackName(out, move.stack, world_[container.owner].containers().carried)) {
        appendSlot(out, move.stack);
        return;
    }
    out += " from ";
    appendEntity(out, container.owner);
}

void Phrasing::appendMove(std::string& out, const Move& move) const {
    using Kind = Move::Kind;
    out.append(Move::verbs.at(static_cast<std::size_t>(move.kind))).push_back(' ');
    switch (move.kind) {
        case Kind::take:
            return appendTaking(out, move);
        case Kind::open:
        case Kind::close:
        case Kind::hit:
            return appendEntity(out, move.entity);
        case Kind::go:
            return appendName(out, move.exit);
        case Kind::craft:
            return appendName(out, world_.catalog()[move.recipe].id);
        case Kind::select:
            return appendSlot(out, move.stack);
        default:
            break;
    }
    // By name, `use` and `learn` pass over a stack whose gems or contents they would destroy.
    if ((move.kind == Kind::use || move.kind == Kind::learn) &&
        !isExpendable(world_, world_[move.stack], true) &&
        (move.kind == Kind::learn || isSpentByUse(world_, world_[move.stack]))) {
        appendSlot(out, move.stack);
    } else {
        appendOwnStack(out, move.stack, move.kind == Kind::unequip);
    }
    if (move.kind == Kind::socket) {
        out += " in ";
        appendOwnStack(out, move.host);
    } else if (move.entity) {
        out += move.kind == Kind::use || world_[move.entity].traits().supporter ? " on " : " in ";
        appendEntity(out, move.entity);
    }
}

std::string Phrasing::textOf(const Move& move) const {
    std::string text;
    appendMove(text, move);
    return text;
}

void appendStackInProse(std::string& out, const World& world, const Stack& stack, bool withCount) {
    out += nameOf(world, stack);
    if (withCount) {
        out += " ×";
        appendWhole(out, stack.count);
    }
    if (stack.data && !isUnidentified(world, stack)) {
        if (const Words particulars = particularsOf(world, world[stack.item], *world[stack.data]);
            !particulars.empty()) {
            out.append(" (").append(joinWith(particulars, "; ")).push_back(')');
        }
    }
}

}  // namespace satchel::core
