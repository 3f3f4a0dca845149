#include "fuzzer/invariants.hpp"

#include <algorithm>

#include "fuzzer/conservation.hpp"
#include "rules/weight.hpp"
#include "serialization/json.hpp"

namespace satchel::core {
namespace {

using Fault = std::optional<std::string>;

Fault findUnsoundContainer(const World& world, ContainerId id) {
    const Container& container = world[id];
    Grid covered(container.grid().size());
    TotalWeight weight = 0;
    for (const int index : container.filledSlots()) {
        const Stack& stack = container[index];
        const auto faultHere = [&](std::string_view what) {
            return formatted("{} {} {} {}", world[container.owner].id, container.name,
                             container.slotName(index), what);
        };
        const Bulk bulk = world.bulkIn(container, stack.item);
        weight += TotalWeight{bulk.weight} * stack.count;
        if (stack.count > bulk.maxStack) {
            return faultHere("is over its maxStack");
        }
        if (container.isWorn() && world.catalog().hasGearRules() &&
            !rivalsOf(world, stack, {id, index}).empty()) {
            return faultHere("is worn together with what it blocks");
        }
        if (stack.entity &&
            (!world.exists(stack.entity) || world[stack.entity].heldIn != id || stack.count != 1)) {
            return faultHere("holds an entity that is elsewhere");
        }
        if (const Footprint shape = container.footprint(index); container.isGrid()) {
            if (shape != shape.shaped(bulk, shape.rotated) || !covered.isInBounds(index, shape) ||
                !covered.isFree(index, shape)) {
                return faultHere("overlaps another stack or the edge");
            }
            covered.write(index, shape);
        }
    }
    return weight == container.ownWeight()
               ? Fault()
               : formatted("{} {} has a wrong weight", world[container.owner].id, container.name);
}

Fault findUnsoundEntity(const World& world, EntityId id) {
    EntityId outer = id;
    for (int depth = 0; world[outer].heldIn; ++depth) {
        const ContainerId container = world[outer].heldIn;
        const auto isIt = [&](const Stack& stack) { return stack.entity == outer; };
        if (depth > limits::nesting + 1 || !world.exists(container) ||
            std::count_if(world[container].slots().begin(), world[container].slots().end(), isIt) != 1) {
            return world[id].id + " is inside itself, or not in its holder";
        }
        outer = world[container].owner;
    }
    const Entity& entity = world[id];
    const bool isSound = (!entity.at || world.exists(entity.at)) && (!entity.loot || *entity.loot) &&
                         (!entity.health || (entity.health->current >= 0 &&
                                             entity.health->current <= maximumHealth(world, id)));
    return isSound ? Fault() : entity.id + " has no place, an empty pile or health out of range";
}

using Weights = std::map<std::pair<std::string, std::string>, TotalWeight>;

Weights weightsOverLimit(const World& world) {
    Weights weights;
    for (std::size_t index = 0; index < world.state().containers.size(); ++index) {
        const ContainerId id(index);
        forEachLoadAround(world, world.exists(id) ? id : ContainerId(), [&](Load load) {
            if (load.container == id && weightOf(world, load) > limitOf(world, load)) {
                weights[{world[world[id].owner].id, load.isWhole ? "as a whole" : world[id].name}] =
                    weightOf(world, load);
            }
        });
    }
    return weights;
}

}  // namespace

Fault findUnsoundState(const World& world) {
    Fault fault;
    for (std::size_t index = 0; !fault && index < world.state().entities.size(); ++index) {
        fault = world.exists(EntityId(index)) ? findUnsoundEntity(world, EntityId(index)) : fault;
    }
    for (std::size_t index = 0; !fault && index < world.state().containers.size(); ++index) {
        fault = world.exists(ContainerId(index)) ? findUnsoundContainer(world, ContainerId(index)) : fault;
    }
    return fault;
}

Fault runAndCheck(Session& session, const std::string& step, Role role) {
    const World& world = session.world();

    Weights overweight = weightsOverLimit(world);
    const auto stateNow = [&] {
        return std::pair(session.hash(), static_cast<const GlobalState&>(world.globals()));
    };
    const auto before = stateNow();

    const Outcome& asked = session.runText("can " + step, role);
    const Value foretold = asked.value ? *asked.value : session.result();
    const bool hasAskingChanged = stateNow() != before;
    const Holdings holdings(world);
    session.keepAccounts();
    const bool isDone = session.runText(step, role).isDone();
    Value result = session.result();
    if (role == Role::player && session.hasRevealed()) {
        result.erase("changes").erase("events");
    }
    const bool areBothErrors = result.find("error") != nullptr && result["error"] == foretold["error"];

    if (hasAskingChanged || (result != foretold && !areBothErrors)) {
        return formatted("can gave {}, but the step gave {}", toJson(foretold), toJson(result));
    }
    if (!isDone) {
        return stateNow() == before ? Fault() : "a refusal changed the world";
    }
    for (const auto& [name, weight] : weightsOverLimit(world)) {
        if (weight > overweight[name]) {
            return formatted("the weight of {} {} rose past its limit", name.first, name.second);
        }
    }
    const Fault fault = findUnsoundState(world);
    return fault ? fault : findUnaccounted(world, holdings, session.accounts());
}

Session reopenedFromSnapshot(const Session& session) {
    SceneLoader loader(session.language());
    return {loader.buildOrThrow(loader.parse(toJson(session.snapshot()), "snapshot.json")),
            session.language()};
}

Fault findSnapshotFault(Session& session) {
    try {
        return reopenedFromSnapshot(session).hash() == session.hash() ? Fault()
                                                                      : "a snapshot gives another hash";
    } catch (const std::runtime_error& error) {
        return formatted("a snapshot does not load: {}", error.what());
    }
}

}  // namespace satchel::core
