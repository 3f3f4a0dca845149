#include "api/engine.hpp"

#include <cmath>
#include "serialization/json.hpp"

namespace satchel {

Stack toPublic(const core::World& world, const core::StackRecord& stack) {
    return {world[stack.item].id, stack.count, stack.data.orEmpty().json};
}

core::Value toValue(const Stack& stack) {
    core::Value value = core::Value::map().add("item", stack.item).add("count", stack.count);
    return stack.data.empty() ? value : value.add("data", core::parseJson(stack.data).canonical());
}

std::string Stack::toSave() const {
    return publicly([&] { return core::toJson(toValue(*this)); });
}

Stack Stack::fromSave(std::string_view json) {
    return publicly([&] {
        const core::Value value = core::parseJson(json);
        const double copies = value["count"].isNull() ? 1 : value["count"].number();
        const bool isCount = copies >= 1 && copies <= core::limits::count && copies == std::floor(copies);
        if (!value["item"].isText() || !isCount || !(value["data"].isNull() || value["data"].isMap())) {
            core::fail(core::Code::badArgument, "a saved stack is {{item, count, data}}, not {}",
                       core::cite(json));
        }
        return Stack{value["item"].text(), static_cast<int>(copies),
                     value["data"].isEmpty() ? "" : core::toJson(value["data"].canonical())};
    });
}

core::Catalog& World::Engine::growingCatalog() {
    requireOutsideCallback();
    return growingCatalog_ ? *growingCatalog_ : growingCatalog_.emplace(session_.world().catalog());
}

void World::Engine::adoptCatalog() {
    growingCatalog_->index();
    session_.world().extendCatalog(core::Shared(std::move(*growingCatalog_)));
    growingCatalog_.reset();
}

core::EntityId World::Engine::findEntity(std::string_view id) {
    lastEntity_ = session_.world().findEntity(id);
    if (!lastEntity_) {
        throw Error("unknown-entity",
                    "unknown entity " + core::cite(id) + session_.world().suggestEntity(id));
    }
    return lastEntity_;
}

core::ItemId World::Engine::item(std::string_view id) {
    const core::Catalog& catalog = session().world().catalog();
    const core::ItemId found = catalog.findItem(id);
    if (!found) {
        throw Error("unknown-item", "unknown item " + core::cite(id) + catalog.suggestItem(id));
    }
    return found;
}

Inventory World::Engine::inventoryOf(core::EntityId entity) {
    const core::World& world = session().world();
    const core::ContainerId bag = entity ? world[entity].containers().inventory : core::ContainerId();
    if (!bag) {
        return {};
    }
    Inventory slots(world[bag].isGrid() ? 0 : world[bag].slots().size());
    world.forEachStack(bag, [&](int index, const core::Stack& stack) {
        (world[bag].isGrid() ? slots.emplace_back() : slots[static_cast<std::size_t>(index)]) =
            toPublic(world, world.toRecord(stack));
    });
    return slots;
}

void World::Engine::describe(const core::Outcome& outcome, Result& result) {
    if (outcome.status == core::Status::error) {
        throw Error(std::string(outcome.reason()), outcome.message);
    }
    if (outcome.isDone()) {
        result.value = core::toJson(*outcome.value);
    } else {
        result = {false, 0, 0, std::string(outcome.reason()), outcome.message, {}};
    }
}

void World::Engine::notify() {
    const core::Timeline& timeline = session_.timeline();
    const core::Value result = session_.events().empty() ? core::Value() : session_.result();
    for (const core::Value& event : result["events"].elements()) {
        heldEvents_.push_back({event["type"].text(), event["entity"].text(), core::toJson(event)});
    }
    if (timeline.isInTransaction()) {
        return;
    }
    Commit commit{{}, std::exchange(heldEvents_, {})};
    const core::Timeline::Ending ending = timeline.lastEnding();
    if (ending == core::Timeline::Ending::undone) {
        return;
    }
    const core::World& world = session_.world();
    const auto sideOf = [&](const std::optional<core::Change::Side>& side) {
        return side ? std::optional(toPublic(world, side->stack)) : std::nullopt;
    };
    for (const core::Change& change : ending == core::Timeline::Ending::kept
                                          ? changesSince(world, timeline.transactionStart())
                                          : session_.changes()) {
        commit.changes.push_back(
            {change.entity, change.container, change.slotName, sideOf(change.before), sideOf(change.after)});
    }
    std::erase_if(listeners, [](const std::weak_ptr<Listener>& listener) { return listener.expired(); });
    isNotifying_ = true;
    try {
        // A callback may subscribe another callback, which is first called for the next commit.
        for (std::size_t index = 0, count = listeners.size(); index < count; ++index) {
            if (const std::shared_ptr<Listener> listener = listeners[index].lock()) {
                (*listener)(commit);
            }
        }
    } catch (...) {
        isNotifying_ = false;
        throw;
    }
    isNotifying_ = false;
}

}  // namespace satchel
