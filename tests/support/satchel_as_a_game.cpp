#include "support/satchel_as_a_game.hpp"

#include "rules/ground.hpp"
#include "serialization/json.hpp"
#include "session/session.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

std::string fullNameOf(const std::string& name) {
    return name.find('.') == std::string::npos ? name + ".inventory" : name;
}

/// Null if a hook has removed the container's owner.
ContainerId containerCalled(const World& world, const std::string& name) {
    const std::string full = fullNameOf(name);
    const EntityId owner = world.findEntity(full.substr(0, full.find('.')));
    for (const ContainerId id : owner ? world[owner].containers().all : Order()) {
        if (world[id].name == full.substr(full.find('.') + 1)) {
            return id;
        }
    }
    return {};
}

std::string slotOfRequest(const World& world, const Value& place) {
    const ContainerId id = containerCalled(world, place["container"].text());
    const auto slot = static_cast<std::size_t>(place["slot"].number());
    const std::string label = id && world[id].isGrid() ? world[id].slotName(world[id].filledSlots().at(slot))
                                                       : std::to_string(slot);
    return formatted("{}:{}", fullNameOf(place["container"].text()), label);
}

Value stackOfReply(const World& world, const Stack& stack) {
    return stack ? Value::map()
                       .add("item", world[stack.item].id)
                       .add("count", stack.count)
                       .add("data", world[stack.data].orEmpty().sealed)
                 : Value();
}

}  // namespace

void SatchelAsAGame::start(const Value& request) {
    Session& session = game_.session();
    containers_ = request["containers"].keys();
    session.runText("reset");
    session.performBare([&](Act& act) {
        Words emptied = containers_;
        emptied.push_back(session.playerId() + ".equipment");
        for (const std::string& name : emptied) {
            const ContainerId id = containerCalled(act.world, name);
            if (id &&
                (act.world[act.world[id].owner].isClosed() || act.world[act.world[id].owner].isLocked())) {
                act.world.update(act.world[id].owner, [](Entity& holder) {
                    holder.lid = Lid{true};
                    holder.lock = {};
                });
            }
            for (const int index : id ? act.world[id].filledSlots() : std::vector<int>()) {
                const Stack stack = act.world[id][index];
                stack.entity ? vanish(act, stack.entity) : act.world.setSlot({id, index}, {});
            }
        }
    });
}

std::string SatchelAsAGame::stepFor(const Value& request) {
    const World& world = game_.session().world();
    const std::string& verb = request["verb"].text();
    const bool isATrade = verb == "buy" || verb == "sell";
    std::string step = verb;
    for (const char* key : {"item", "recipe", "slot"}) {
        step += request[key].isNull()
                    ? ""
                    : " " + (verb == "unequip" ? request[key].text() : inQuotes(request[key].text()));
    }
    step += request["from"].isNull() ? "" : " " + slotOfRequest(world, request["from"]);
    step += request["count"].isNull() ? "" : " " + request["count"].text();
    step += request["to"].isNull() ? "" : " to " + slotOfRequest(world, request["to"]);
    if (const Value& container = request["container"]; !container.isNull()) {
        step += (verb == "sort" ? " " : verb == "remove" ? " from " : " to ") + fullNameOf(container.text());
    }
    for (const EntityId id : isATrade ? world.entitiesById() : std::vector<EntityId>()) {
        if (world[id].traits().shop && !world[id].heldIn) {
            return step + (verb == "buy" ? " from " : " to ") + world[id].id;
        }
    }
    return step + (verb == "transfer" ? " partial" : "") +
           (request["data"].isNull() ? "" : " data=" + toJson(request["data"]));
}

std::string_view SatchelAsAGame::ask(std::string_view request, Seconds /*timeout*/) {
    Session& session = game_.session();
    const Value asked = parseJson(request);
    Value reply = Value::map();
    if (asked["verb"].text() == "start") {
        start(asked);
        reply.add("ok", true).add("data", true);
        reply.add(
            "verbs",
            yaml("[add, remove, move, split, transfer, sort, equip, unequip, craft, buy, sell, reload]"));
    } else {
        const Outcome& outcome = session.runText(stepFor(asked));
        reply.add("ok", outcome.isDone()).add("count", outcome.count.value_or(0));
    }
    const World& world = session.world();
    Value containers = Value::map();
    for (const std::string& name : containers_) {
        Value slots = Value::list();
        if (const ContainerId id = containerCalled(world, name); id && world[id].isGrid()) {
            world.forEachStack(
                id, [&](int /*index*/, const Stack& stack) { slots.push(stackOfReply(world, stack)); });
        } else if (id) {
            std::ranges::for_each(world[id].slots(),
                                  [&](const Stack& stack) { slots.push(stackOfReply(world, stack)); });
        }
        containers.add(name, slots);
    }
    Value equipment = Value::map();
    if (const ContainerId id = containerCalled(world, session.playerId() + ".equipment")) {
        world.forEachStack(id, [&](int index, const Stack& stack) {
            equipment.add(world[id].slotName(index), stackOfReply(world, stack));
        });
    }
    reply.add("containers", containers).add("equipment", equipment);
    reply_ = toJson(reply.add("coins", session.player() ? world[session.player()].coins() : 0));
    return reply_;
}

}  // namespace satchel::test
