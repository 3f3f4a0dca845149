#include "room/scripted_room.hpp"

#include "base/numbers.hpp"
#include "rules/name_lookup.hpp"
#include "serialization/json.hpp"
#include "session/guests.hpp"

namespace satchel::core {
namespace {

/// Every slot that a mirror shows, under each name that a step could give it.
std::vector<std::pair<std::string, Value>> slotsShownBy(const Value& self, bool isWornFirst) {
    std::vector<std::pair<std::string, Value>> slots;
    const auto addSlot = [&](const std::string& container, const std::string& label, const Value& stack) {
        slots.emplace_back(container + ':' + label, stack);
        if (!isSectionName(container)) {
            slots.emplace_back(label, stack);
        }
    };
    const Value containers = Value::map().add(inventoryName, self[inventoryName]).addAll(self["sections"]);
    for (const Member& container : containers.members()) {
        const Value::List& stacks = container.value["slots"].elements();
        for (std::size_t index = 0; index < stacks.size(); ++index) {
            addSlot(container.key, std::to_string(index), stacks[index]);
        }
        for (const Value& stack : container.value["stacks"].elements()) {
            addSlot(container.key, stack["id"].text(), stack);
        }
    }
    const auto carriedCount = std::ssize(slots);
    for (const Member& worn : self[equipmentName].members()) {
        addSlot(std::string(equipmentName), worn.key, worn.value);
    }
    std::rotate(slots.begin(), slots.begin() + (isWornFirst ? carriedCount : 0), slots.end());
    return slots;
}

/// Refuses a step only if the mirror shows that it cannot work. The room judges every other step.
bool passesMirror(Act& act, const Mirror& mirror, const Step& step) {
    const World& world = act.world;
    const bool isTakingOff = step.verb->traits.mirrorCheck == MirrorCheck::takesOff;
    const Name& name = *step.find("stack");
    const auto slots = slotsShownBy(mirror.self(), isTakingOff);
    const std::span<const ItemId> items = itemsCalled(world, name.text);
    auto found = std::find_if(slots.begin(), slots.end(),
                              [&](const auto& slot) { return !name.isQuoted && slot.first == name.text; });
    if (found == slots.end() && !items.empty() && !world.catalog().isStandIn(name.text)) {
        found = std::find_if(slots.begin(), slots.end(), [&](const auto& slot) {
            return contains(items, world.catalog().findItem(slot.second["item"].text()));
        });
        if (found == slots.end()) {
            return act.refuse(Code::notFound,
                              "the player's mirror shows no {}; sync first if it has just arrived",
                              cite(name.text));
        }
    }
    if (found == slots.end()) {
        return !parseDigits(name.text) ||
               act.refuse(Code::noSuchSlot, "the player's mirror shows no slot {}", name.text);
    }
    if (found->second.isNull()) {
        return act.refuse(Code::emptySlot,
                          "the player's mirror shows slot {} empty; sync first if it was just filled",
                          name.text);
    }
    const ItemId item = world.catalog().findItem(found->second["item"].text());
    return isTakingOff || !item || world[item].equip ||
           act.refuse(Code::notEquippable, "{} cannot be worn", item);
}

}  // namespace

void ScriptedRoom::post(const World& world, const Delivery* result) {
    std::vector<Delivery> deliveries;
    room_.publish(world, deliveries);
    if (result != nullptr) {
        deliveries.push_back(*result);
    }
    std::erase_if(clients_, [&](const auto& client) { return !world.hasGuest(client.first); });
    for (const Delivery& delivery : deliveries) {
        if (delivery.message["type"].text() == "welcome") {
            clients_[delivery.to] = {};
        }
        for (auto& [name, client] : clients_) {
            if (delivery.to.empty() || delivery.to == name) {
                client.inbox.push_back(delivery.message);
            }
        }
    }
}

void ScriptedRoom::greet(const World& world) {
    post(world);
    for (auto& [name, client] : clients_) {
        // A new player's mirror gets the welcome and the private state at once, without waiting for `sync`.
        for (std::size_t index = 0; !client.isGreeted && index < client.inbox.size(); ++index) {
            client.mirror.apply(client.inbox[index]);
        }
        client.isGreeted = true;
    }
}

const Mirror& ScriptedRoom::mirrorOf(const World& world, const std::string& name) {
    if (!clients_.contains(name)) {
        greet(world);
    }
    return clients_.at(name).mirror;
}

bool ScriptedRoom::send(Act& act, const std::string& name, std::shared_ptr<const Step> step) {
    if (step->verb->traits.mirrorCheck != MirrorCheck::none && step->text.empty() &&
        !passesMirror(act, mirrorOf(act.world, name), *step)) {
        return false;
    }
    queue_.emplace_back(name, std::move(step));
    return true;
}

Value ScriptedRoom::sync(Runner& runner) {
    const World& world = runner.world;
    post(world);
    for (const auto& [name, step] : std::exchange(queue_, {})) {
        if (world.hasGuest(name)) {
            const Delivery result = resultFor(
                name,
                runner.runApart(*step, {Role::player, world.findEntity(name)}, Runner::Aftermath::kept));
            post(world, &result);
        }
    }
    Value messages = Value::map();
    for (auto& [name, client] : clients_) {
        for (const Value& message : client.inbox) {
            client.mirror.apply(message);
        }
        client.isGreeted = true;
        messages.add(name, std::exchange(client.inbox, {}));
    }
    return messages;
}

Value ScriptedRoom::view(const World& world, const std::string& name) {
    return mirrorOf(world, name).dump();
}

std::string messagesText(const Value& messagesByName) {
    std::string text;
    for (const Member& client : messagesByName.members()) {
        for (Value message : client.value.elements()) {
            const std::string type = message["type"].text();
            // Leave out `message`: a refusal's wording may change, but the output of `run` must stay stable.
            text += formatted("{} {} {}\n", client.key, type, toJson(message.erase("type").erase("message")));
        }
    }
    return text;
}

}  // namespace satchel::core
