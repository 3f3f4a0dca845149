#include "support/plain_search.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "model/undoing.hpp"
#include "rules/reach.hpp"
#include "session/trials.hpp"
#include "view/dump.hpp"
#include "view/hash.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

class StepLister {
public:
    StepLister(const World& world, EntityId player, Reach reach) : world_(world) {
        for (const EntityId entity : world.entitiesById()) {
            const bool isHere =
                entity == placeOf(world, player) || perceives(world, player, entity, Sense::sight);
            if (isHere || entity == player) {
                note(entity, entity == player || reach == Reach::anySlot);
            }
        }
        for (const auto& [name, exit] :
             (world[player].at ? world[world[player].at].traits().place : Shared<Place>()).orEmpty().exits) {
            add("go {}", name);
        }
    }

    Words list() {
        for (const char* step : {"wait 1", "wait 2", "wait 3", "sheathe", "draw", "select none"}) {
            add("{}", step);
        }
        for (const Recipe& recipe : world_.catalog().recipes) {
            add("craft \"{}\"", recipe.id);
            add("craft \"{}\" 2", recipe.id);
            for (const std::string& item : recipe.inputs.empty() ? std::set<std::string>() : items_) {
                add("craft \"{}\" using=\"{}\"", recipe.id, item);
            }
        }
        for (const auto& [slot, count] : stacks_) {
            addForStack(slot, count);
        }
        return std::move(steps_);
    }

private:
    template <class... Args>
    void add(fmt::format_string<const Args&...> format, const Args&... args) {
        steps_.push_back(fmt::format(format, args...));
    }

    void note(EntityId entity, bool namesSlots) {
        const Entity& thing = world_[entity];
        things_.push_back(thing.id);
        for (const char* verb : {"open", "close", "hit", "take", "walk to"}) {
            add("{} {}", verb, thing.id);
        }
        for (int count = 1; count < thing.loot.value_or(Stack{}).count; ++count) {
            add("take {} {}", thing.id, count);
        }
        std::set<ItemId> wares(thing.traits().shop.orEmpty().endless.begin(),
                               thing.traits().shop.orEmpty().endless.end());
        for (const ContainerId id : thing.containers().all) {
            const Container& container = world_[id];
            const std::string& name = containers_.emplace_back(thing.id + '.' + container.name);
            add("sort {}", name);
            for (int index = 0; index < container.size(); ++index) {
                const Cell cell = container.isGrid() ? container.grid().cellOf(index) : Cell{};
                const std::string slot =
                    name + ':' +
                    (container.isGrid() ? fmt::format("{},{}", cell.x, cell.y) : container.slotName(index));
                for (int count = 1; count <= container[index].count; ++count) {
                    add("take {} {}", slot, count);
                }
                if (namesSlots) {
                    slots_.push_back(slot);
                }
                if (container[index] && namesSlots) {
                    stacks_.emplace_back(slot, container[index].count);
                    items_.insert(world_[container[index].item].id);
                }
                if (container[index] && thing.traits().shop) {
                    wares.insert(container[index].item);
                }
            }
        }
        for (const ItemId ware : wares) {
            for (int count = 1; count <= 4; ++count) {
                add("buy \"{}\" {} from {}",
                    world_[ware].standIn.empty() ? world_[ware].id : world_[ware].standIn, count, thing.id);
            }
        }
        for (std::size_t index = 0; index < thing.traits().shop.orEmpty().endless.size(); ++index) {
            add("buy {0}:{1} from {0}", thing.id,
                world_[thing.containers().inventory].slots().size() + index);
        }
    }

    void addForStack(const std::string& slot, int copies) {
        for (const char* verb : {"use", "wear", "unequip", "salvage", "learn", "identify", "unsocket",
                                 "rotate", "select", "wield"}) {
            add("{} {}", verb, slot);
        }
        add("unsocket {} 1", slot);
        for (const std::string& thing : things_) {
            add("use {} on {}", slot, thing);
        }
        for (const auto& [host, count] : stacks_) {
            add("socket {} in {}", slot, host);
            add("merge {} to {}", slot, host);
        }
        for (const std::string& to : slots_) {
            add("move {} to {}", slot, to);
        }
        for (int count = 1; count <= copies; ++count) {
            add("drop {} {}", slot, count);
            for (const std::string& thing : things_) {
                add("put {} {} in {}", slot, count, thing);
                add("sell {} {} to {}", slot, count, thing);
            }
            for (const std::string& to : containers_) {
                add("transfer {} {} to {}", slot, count, to);
            }
            for (std::size_t index = 0; count < copies && index < slots_.size(); ++index) {
                add("split {} {} to {}", slot, count, slots_[index]);
            }
        }
    }

    const World& world_;
    Words things_;
    Words containers_;
    Words slots_;
    std::vector<std::pair<std::string, int>> stacks_;
    std::set<std::string> items_;
    Words steps_;
};

/// Piles that play makes differ in nothing but their numbers.
EntityHash keyOf(const Session& session) {
    const World& world = session.world();
    auto key = static_cast<EntityHash>((world.now() % session.settings().tick).count());
    for (const EntityId entity : world.entitiesById()) {
        key += hashEntity(world[entity].loot && world[entity].isMade ? "" : world[entity].id,
                          dumpEntity(world, entity));
    }
    return key;
}

}  // namespace

Words everyStep(const World& world, EntityId player, Reach reach) {
    return world.exists(player) ? StepLister(world, player, reach).list() : Words();
}

bool searchPlainly(Session& session, Reach reach, std::size_t mostStates,
                   const std::function<void(std::size_t, const Words&)>& visit) {
    World& world = session.world();
    const EntityId player = session.player();
    Trials trials(session, player);
    std::multimap<std::size_t, Words> open = {{0, {}}};
    std::map<EntityHash, std::size_t> distances = {{keyOf(session), 0}};
    for (std::size_t seen = 0; !open.empty() && seen < mostStates; ++seen) {
        const auto node = open.extract(open.begin());
        const Undoing undoing(world);
        for (const std::string& step : node.mapped()) {
            trials.playText(step);
        }
        visit(node.key(), node.mapped());
        for (const std::string& step : everyStep(world, player, reach)) {
            const Undoing trial(world);
            if (!trials.playText(step)) {
                continue;
            }
            const std::size_t distance = node.key() + static_cast<std::size_t>(trials.log().turns);
            if (const auto [known, isNew] = distances.emplace(keyOf(session), distance);
                isNew || distance < known->second) {
                known->second = distance;
                open.emplace(distance, node.mapped())->second.push_back(step);
            }
        }
    }
    return open.empty();
}

bool PlainMap::isComplete() const {
    return std::ranges::all_of(states, [](const State& state) { return state.isGoal || state.isExpanded; });
}

bool PlainMap::reachesTheGoal() const {
    return std::ranges::any_of(states, &State::isGoal);
}

std::vector<std::size_t> PlainMap::deadEnds() const {
    std::vector<bool> hasHope(states.size());
    for (bool hasGrown = true; std::exchange(hasGrown, false);) {
        for (std::size_t index = states.size(); index-- > 0;) {
            const State& state = states[index];
            if (!hasHope[index] &&
                (!state.isExpanded ||
                 std::ranges::any_of(state.next, [&](std::size_t next) { return hasHope[next]; }))) {
                hasGrown = hasHope[index] = true;
            }
        }
    }
    std::vector<std::size_t> dead;
    for (std::size_t index = 0; index < states.size(); ++index) {
        if (!hasHope[index]) {
            dead.push_back(index);
        }
    }
    return dead;
}

PlainMap mapPlainly(Session& session, std::size_t mostStates) {
    World& world = session.world();
    const EntityId player = session.player();
    Trials trials(session, player);
    // A state is known by the player's coins, and by the key of everything else.
    const auto identity = [&] {
        const Undoing undoing(world);
        const Coins coins = world[player].wallet->coins;
        world.update(player, [](Entity& poor) { poor.wallet->coins = 0; });
        return std::pair(keyOf(session), coins);
    };
    PlainMap map{{{{}, session.isGoalReached()}}, {}};
    std::map<std::pair<EntityHash, Coins>, std::size_t> numbers = {{identity(), 0}};
    for (std::size_t index = 0; index < std::min(map.states.size(), mostStates); ++index) {
        const Undoing undoing(world);
        const Words plan = map.states[index].plan;
        std::map<EntityHash, Coins> passed = {identity()};
        for (const std::string& step : plan) {
            trials.playText(step);
            passed.insert(identity());
        }
        map.states[index].isExpanded = !map.states[index].isGoal;
        for (const std::string& step :
             map.states[index].isGoal ? Words() : everyStep(world, player, Reach::anySlot)) {
            const Undoing trial(world);
            if (const Mark start = world.mark(); !trials.playText(step) || world.mark() == start) {
                continue;
            }
            const auto [known, isNew] = numbers.emplace(identity(), map.states.size());
            map.states[index].next.push_back(known->second);
            if (isNew) {
                map.states.push_back({plan, session.isGoalReached()});
                map.states.back().plan.push_back(step);
            }
            const auto earlier = passed.find(known->first.first);
            if (isNew && earlier != passed.end() && earlier->second < known->first.second &&
                map.playThatPays.empty()) {
                map.playThatPays = map.states.back().plan;
            }
        }
    }
    return map;
}

}  // namespace satchel::test
