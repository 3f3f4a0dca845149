#include "view/player_dump.hpp"

#include "model/display_names.hpp"
#include "model/slot_changes.hpp"
#include "rules/reach.hpp"
#include "view/dump.hpp"

namespace satchel::core {
namespace {

template <class Change>
Value withEach(const Value& children, Change change) {
    Value changed = children.isList() ? Value::list() : Value::map();
    for (const Value& element : children.elements()) {
        changed.push(change(element));
    }
    for (const Member& member : children.members()) {
        changed.add(member.key, change(member.value));
    }
    return changed;
}

class Masker {
public:
    explicit Masker(const World& world) : world_(world) {}

    /// This also works on the dump of an entity that is a copy of an item, since that dump has the same keys.
    Value stack(Value shown) const {
        const std::string standIn = standInOf(shown["item"].text());
        if (!standIn.empty() && !shown["data"]["identified"].isTrue()) {
            return shown.set("item", standIn).erase("data");
        }
        const Value gems = shown["data"]["sockets"];
        return gems.isList() ? shown.set("data", Value(shown["data"]).set("sockets", stacks(gems))) : shown;
    }

    Value stacks(const Value& shown) const {
        return withEach(shown, [&](const Value& one) { return stack(one); });
    }

    Value container(Value shown) const {
        const std::string_view key = shown.find("slots") != nullptr ? "slots" : "stacks";
        return shown.set(key, stacks(shown[key]));
    }

    /// Nothing records which copy a buff or a cooldown came from, so the item is always given by its stand-in
    /// name, as in the tree.
    std::string cause(const std::string& key, std::string_view prefix) const {
        const std::string standIn = key.starts_with(prefix) ? standInOf(key.substr(prefix.size())) : "";
        return standIn.empty() ? key : std::string(prefix) + standIn;
    }

    Value cooldowns(const Value& shown) const {
        Value masked = Value::map();
        for (const Member& cooldown : shown.members()) {
            const std::string key = cause(cooldown.key, "item:");
            masked.set(key, std::max(masked[key].number(), cooldown.value.number()));
        }
        return masked.canonical();
    }

    Value stat(Value shown) const {
        const auto mask = [&](Value modifier) {
            return modifier.set("source", cause(modifier["source"].text(), "use:"));
        };
        return shown.find("modifiers") == nullptr
                   ? shown
                   : shown.set("modifiers", withEach(shown["modifiers"], mask));
    }

    Value attachment(const Value& item, const Container& equipment) const {
        const auto hidesIt = [&](const Stack& worn) {
            return worn && world_[worn.item].id == item.text() && isUnidentified(world_, worn);
        };
        return std::ranges::any_of(equipment.slots(), hidesIt) ? Value(standInOf(item.text())) : item;
    }

private:
    std::string standInOf(const std::string& id) const {
        const ItemId item = world_.catalog().findItem(id);
        return item ? world_[item].standIn : "";
    }

    const World& world_;
};

}  // namespace

Value dumpForPlayer(const World& world, EntityId entity, EntityId viewer) {
    const Order& containers = world[entity].containers().all;
    const auto isInSight = [&](ContainerId container) {
        return barrierTo(world, viewer, container, Sense::sight) == Code::none;
    };
    const bool showsAll = viewer && std::ranges::all_of(containers, isInSight);
    const Masker mask(world);
    Value dump = mask.stack(
        showsAll ? dumpEntity(world, entity, Visibility::owner)
                 : dumpEntityAlone(world, entity, viewer ? Visibility::owner : Visibility::everyone));
    const auto change = [&](std::string_view key, auto masked) {
        if (const Value* shown = dump.find(key)) {
            dump.set(key, masked(Value(*shown)));
        }
    };
    const auto changeEach = [&](std::string_view key, auto masked) {
        change(key, [&](const Value& shown) { return withEach(shown, masked); });
    };
    change("loot", [&](const Value& shown) { return mask.stack(shown); });
    change("cooldowns", [&](const Value& shown) { return mask.cooldowns(shown); });
    change(inventoryName, [&](const Value& shown) { return mask.container(shown); });
    changeEach("sections", [&](const Value& shown) { return mask.container(shown); });
    changeEach(equipmentName, [&](const Value& shown) { return mask.stack(shown); });
    changeEach("stats", [&](const Value& shown) { return mask.stat(shown); });
    changeEach("attachments", [&](const Value& shown) {
        return mask.attachment(shown, world[world[entity].containers().equipment]);
    });
    return dump;
}

}  // namespace satchel::core
