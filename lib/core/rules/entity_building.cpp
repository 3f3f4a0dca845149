#include <map>
#include <numeric>

#include "model/display_names.hpp"
#include "model/name_quoting.hpp"
#include "rules/entity_building.hpp"
#include "rules/filters.hpp"
#include "rules/ground.hpp"
#include "rules/health.hpp"
#include "rules/reach.hpp"
#include "rules/stats.hpp"
#include "rules/stowing.hpp"
#include "schema/writer.hpp"

namespace satchel::core {
namespace {

int usualSlotCount(const EntitySpec& spec) {
    if (spec.character) {
        return spec.character->bagSlots;
    }
    return spec.holder.value_or(Holder{}).capacity.value_or(Character{}.bagSlots);
}

Container blankContainer(EntityId owner, std::string_view name, const ContainerSpec& spec,
                         const EntitySpec& entity) {
    ContainerRules rules = static_cast<const ContainerRules&>(spec);
    rules.capacity = name == inventoryName && entity.holder ? entity.holder->capacity : std::nullopt;
    static const Shared<ContainerRules> usualRules{ContainerRules()};
    const GridSize grid = spec.grid.value_or(GridSize{});
    const int bagSize = spec.slots ? spec.slots->size : usualSlotCount(entity);
    Container container(owner, std::string(name), spec.grid ? Layout::grid : Layout::bag,
                        rules.isUsual() ? usualRules : Shared(std::move(rules)),
                        spec.grid ? grid.columns * grid.rows : bagSize, grid);
    container.hasSelection = spec.active.has_value();
    container.state = {spec.revision, spec.nextId.value_or(1), spec.active.value_or(Selection{}).value};
    if (!spec.grid && container.state.selected >= bagSize) {
        failAt(spec.position, "active is slot {}, but {} has only {} slots", container.state.selected, name,
               bagSize);
    }
    return container;
}

Container blankEquipment(EntityId owner, const EquipmentSpec& spec) {
    ContainerRules rules = static_cast<const ContainerRules&>(spec);
    rules.slotsByName.resize(rules.slotNames.size());
    std::iota(rules.slotsByName.begin(), rules.slotsByName.end(), 0);
    std::sort(rules.slotsByName.begin(), rules.slotsByName.end(), [&](int left, int right) {
        return rules.slotNames[static_cast<std::size_t>(left)] <
               rules.slotNames[static_cast<std::size_t>(right)];
    });
    const auto size = static_cast<int>(rules.slotNames.size());
    Container container(owner, std::string(equipmentName), Layout::equipment, Shared(std::move(rules)), size);
    container.state.revision = spec.revision;
    return container;
}

ContainerId createOrRedefine(World& world, Container blank, SourcePosition position) {
    checkFilterSlots(blank, position);
    const ContainerId old = findContainer(world, blank.owner, blank.name);
    if (old && world[old].layout == blank.layout && world[old].grid().size() == blank.grid().size() &&
        world[old].rules->slotNames == blank.rules->slotNames) {
        world.update(old, [&](Container& container) {
            container.rules = blank.rules;
            container.hasSelection = blank.hasSelection;
        });
        return old;
    }
    world.checkRoomForSlots(blank.size());
    return world.create(std::move(blank));
}

Storage withOrders(const World& world, Storage storage, const EntitySpec& spec) {
    if (spec.orders.empty() && storage.all.size() == 1 && world[storage.all.front()].isInert()) {
        storage.carried = storage.pickup = storage.craft = storage.all;
        return storage;
    }
    const auto named = [&](const std::string& name) {
        const auto found = std::find_if(storage.all.begin(), storage.all.end(),
                                        [&](ContainerId id) { return world[id].name == name; });
        return found == storage.all.end() ? ContainerId() : *found;
    };
    for (const auto& [name, containers] : spec.orders) {
        Order& order = storage.orders[name];
        std::transform(containers.begin(), containers.end(), std::back_inserter(order), named);
        std::erase(order, ContainerId());
    }
    const auto special = [&](std::string_view name, const Order& usual) {
        const auto found = storage.orders.find(name);
        Order order = found == storage.orders.end() ? usual : found->second;
        std::erase(order, storage.equipment);
        return order;
    };
    Order bags;
    storage.worn.assign(storage.equipment ? 1 : 0, storage.equipment);
    for (const ContainerId container : special("", storage.all)) {
        (world[container].isWorn() ? storage.worn : bags).push_back(container);
    }
    storage.pickup = special("pickup", bags);
    Order others = special("", storage.all);
    std::erase_if(others, [&](ContainerId id) { return contains(storage.pickup, id); });
    std::sort(others.begin(), others.end(),
              [&](ContainerId left, ContainerId right) { return world[left].name < world[right].name; });
    storage.carried = storage.pickup;
    storage.carried.insert(storage.carried.end(), others.begin(), others.end());
    storage.craft = special("craft", storage.carried);
    storage.hand = special("hand", storage.carried);
    std::erase_if(storage.hand, [&](ContainerId id) { return !world[id].hasSelection; });
    return storage;
}

Shared<Storage> defineContainers(World& world, EntityId entity, const EntitySpec& spec) {
    Storage storage;
    const auto defineOne = [&](std::string_view name, const ContainerSpec& container) {
        return storage.all.emplace_back(
            createOrRedefine(world, blankContainer(entity, name, container, spec), container.position));
    };
    if (spec.inventory) {
        storage.inventory = defineOne(inventoryName, *spec.inventory);
    }
    for (const auto& [name, section] : spec.sections) {
        defineOne(name, section);
    }
    if (spec.equipment) {
        storage.equipment = storage.all.emplace_back(
            createOrRedefine(world, blankEquipment(entity, *spec.equipment), spec.equipment->position));
    }
    for (const ContainerId old : world[entity].containers().all) {
        if (!contains(storage.all, old)) {
            world.replace(old, {});
        }
    }
    return storage.all.empty() ? Shared<Storage>() : Shared(withOrders(world, std::move(storage), spec));
}

/// Most entities of a large scene are plain loot, which needs no profile.
bool isBlank(const Catalog& catalog, const Profile& profile) {
    return profile.name.empty() && profile.components.empty() && writeRecord({&catalog}, profile).isEmpty();
}

EntityId findPlace(const World& world, EntityId entity, const EntitySpec& spec) {
    const EntityId place =
        spec.at.empty() ? EntityId() : requirePlace(world, spec.at, spec.source["at"].position());
    if (isInPlace(world, place, entity)) {
        failAt(spec.source["at"].position(), "at: {} would be inside itself", world[entity].id);
    }
    return place;
}

void applyHistory(Entity& entity, const History& history) {
    entity.setTimers(static_cast<const Timers&>(history));
    entity.isMade = history.isMade;
    entity.stance = Shared<Stance>(static_cast<const Stance&>(history));
    entity.spawn = history.spawn ? Shared(*history.spawn) : Shared<Spawn>();
    if (!history.setAside.isNull()) {
        entity.saveNotes.edit().setAside = history.setAside;
    }
}

/// Returns the place with the aliases of its region, neighbours and doors replaced by ids.
Shared<Place> withIdsForAliases(const World& world, Shared<Place> place) {
    if (place && !world.entityAliases().empty()) {
        Place& edited = place.edit();
        edited.region = idNamedBy(world, edited.region);
        for (auto& [name, exit] : edited.exits) {
            exit = {idNamedBy(world, exit.to), idNamedBy(world, exit.door)};
        }
        edited.indexExits();
    }
    return place;
}

}  // namespace

std::string idNamedBy(const World& world, std::string_view name) {
    return std::string(world.entityAliases().empty() || world.findEntity(name) ? name
                                                                               : world.idForAlias(name));
}

EntityId requirePlace(const World& world, std::string_view id, SourcePosition position) {
    const EntityId place = world.findEntity(idNamedBy(world, id));
    if (!place) {
        failAt(position, "at: there is no place {}{}", cite(id), world.suggestEntity(id));
    }
    return place;
}

ContainerId findContainer(const World& world, EntityId entity, std::string_view name) {
    for (const ContainerId container : world[entity].containers().all) {
        if (equalsIgnoringCase(world[container].name, name)) {
            return container;
        }
    }
    return {};
}

void define(Act& act, EntityId entity, const EntitySpec& spec) {
    World& world = act.world;
    const EntityId at = findPlace(world, entity, spec);
    const Shared<Storage> storage = defineContainers(world, entity, spec);
    const Stack item = spec.item ? Stack{spec.item, 1, world.intern(spec.data), entity} : Stack{};
    const auto loot = spec.loot ? std::optional(world.toStack(*spec.loot)) : std::nullopt;
    Shared<Profile> profile;
    if (!isBlank(world.catalog(), spec)) {
        profile = Shared<Profile>(static_cast<const Profile&>(spec));
        profile.editUnshared().place = withIdsForAliases(world, spec.place);
    }
    act.accountFor(world[entity].wallet, -1);
    act.accountFor(spec.wallet);
    world.update(entity, [&](Entity& defined) {
        static_cast<EntityState&>(defined) = static_cast<const EntityState&>(spec);
        defined.profile = profile;
        defined.storage = storage;
        defined.at = at;
        defined.item = item;
        defined.loot = loot;
        if (spec.history) {
            applyHistory(defined, *spec.history);
        }
    });
}

void redefine(Act& act, EntityId entity, const EntitySpec& spec) {
    const Stack copy = act.world[entity].item;
    define(act, entity, spec);
    if (act.world[entity].heldIn) {
        act.world.update(entity, [&](Entity& carried) { carried.item = copy; });
    }
}

void requireAllMakeable(const World& world, const Entity& entity, EntitySpec spec) {
    if (spec.item && !entity.item) {
        requireMakeable(world, spec.item);
    }
    if (spec.loot && spec.loot->item && !entity.loot) {
        requireMakeable(world, spec.loot->item);
    }
    std::map<ItemId, std::int64_t> allowed;
    if (spec.item && world[spec.item].entity) {
        EntitySpec(*world[spec.item].entity).forEachStack([&](const StackRecord& stack) {
            allowed[stack.item] += stack.count;
        });
    }
    spec.forEachStack([&](const StackRecord& stack) {
        allowed[stack.item] -= stack.count;
        if (stack.item && stack.entity.empty() && allowed[stack.item] < 0) {
            requireMakeable(world, stack.item);
        }
    });
}

void build(Act& act, EntityId entity, const EntitySpec& spec) {
    define(act, entity, spec);
    fillContents(act, entity, spec);
    fillHealthIfUnset(act.world, entity);
    if (spec.history) {
        return;
    }
    for (const Shared<ComponentDef>& component : spec.components) {
        if (const auto found = component->hooks.find(Hook::attach); found != component->hooks.end()) {
            act.log.triggers.push_back({act.world[entity].id, found->second, spec.item});
        }
    }
}

Stack instantiate(Act& act, const Stack& stack) {
    World& world = act.world;
    if (act.entitiesInTheMaking > limits::nesting) {
        fail(Code::limit, "containers within containers would pass the limit of {} levels", limits::nesting);
    }
    world.checkRoomForEntities(world.catalog()[stack.item].entitiesInACopy);
    const Shared<EntitySpec> blueprint = world[stack.item].entity;
    Entity blank;
    // Every player can see the id, so it must not reveal what an unidentified copy is.
    blank.id =
        nextEntityId(world, isUnidentified(world, stack) ? "thing" : plainFormOf(world[stack.item].id));
    blank.isMade = true;
    const EntityId entity = world.create(std::move(blank));
    ++act.entitiesInTheMaking;
    build(act, entity, *blueprint);
    --act.entitiesInTheMaking;
    const Stack copy{stack.item, 1, stack.data, entity};
    world.update(entity, [&](Entity& made) { made.item = copy; });
    return copy;
}

}  // namespace satchel::core
