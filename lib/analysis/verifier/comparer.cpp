#include "verifier/comparer.hpp"

#include <cmath>

#include "base/numbers.hpp"
#include "rules/ground.hpp"
#include "rules/stowing.hpp"
#include "schema/copy_data.hpp"
#include "serialization/json.hpp"

namespace satchel::core {

namespace {

void emptyContainer(Act& act, ContainerId container) {
    for (const int index : act.world[container].filledSlots()) {
        const Stack stack = act.world[container][index];
        stack.entity ? vanish(act, stack.entity) : act.world.setSlot({container, index}, {});
    }
}

/// Returns whether the slot now holds the stack. In a grid, the slot's number gives the stack's id.
bool putGameStack(Act& act, ContainerId container, int slot, const GameStack& stack) {
    const bool isGrid = act.world[container].isGrid();
    if (!stack.item || stack.count < 1 || stack.count > limits::count ||
        (!isGrid && slot >= act.world[container].size())) {
        return false;
    }
    const Shared<CopyData> data = stack.data.empty()
                                      ? Shared<CopyData>()
                                      : readData(act.world.catalog(), stack.item, parseJson(stack.data));
    const Stack copies{stack.item, static_cast<int>(stack.count), act.world.intern(data), {}};
    const StowOptions options{
        .merges = false,
        .onlySlot = isGrid ? std::nullopt : std::optional(slot),
        .isWhole = true,
        .displaces = false,
        .identity = isGrid ? Footprint{slot + 1, static_cast<std::uint32_t>(slot + 1)} : Footprint{}};
    return stow(act, copies, Containers(container), options).count == copies.count;
}

/// Gives each stack of a grid the id by which a step names it. Both lists have the grid's stacks.
void numberAsTheGameDoes(World& world, ContainerId grid, const GameSlots& own, GameSlots inGame) {
    for (auto stack = own.begin(); const int index : world[grid].filledSlots()) {
        const auto same = std::ranges::find(inGame, *stack++);
        Footprint footprint = world[grid].footprint(index);
        footprint.id = same - inGame.begin() + 1;
        same->reset();
        world.setSlot({grid, index}, world[grid][index], footprint);
    }
}

/// Keeps only what the comparison looks at. Data that a game adds by itself, such as a serial number, is left
/// out.
GameState reducedFor(CompareMode comparison, GameState state) {
    const auto reduce = [&](GameStack& stack) {
        stack.data = comparison == CompareMode::slots ? markersOf(stack.data) : "";
    };
    for (GameSlots& slots : state.containers) {
        for (std::optional<GameStack>& stack : slots) {
            if (stack) {
                reduce(*stack);
            }
        }
    }
    std::map<std::string, GameStack, std::less<>> equipment;
    for (auto& [slot, stack] : state.equipment) {
        reduce(stack);
        equipment.emplace(foldCase(slot), stack);
    }
    state.equipment = std::move(equipment);
    return state;
}

}  // namespace

Comparer::Comparer(const Session& scene, const GameLayout& layout, CompareMode comparison)
    : session_(scene.independentCopy()), layout_(layout), comparison_(comparison) {
    session_.performBare([&](Act& act) {
        for (const GameContainer& container : layout.containers) {
            act.world.update(act.world[container.id].owner, [](Entity& holder) {
                holder.lid = holder.lid ? std::optional(Lid{true}) : std::nullopt;
                holder.lock = {};
            });
        }
    });
    start_ = session_.world().checkpoint();
}

void Comparer::startEpisode() {
    session_.performBare([&](Act& act) { act.world.restore(start_); });
}

bool Comparer::adopt(Act& act, const GameState& state) const {
    World& world = act.world;
    const auto isStillThere = [&](const GameContainer& container) { return world.exists(container.id); };
    if (!world.exists(layout_.player) || !std::ranges::all_of(layout_.containers, isStillThere)) {
        return false;
    }
    act.exempt = {.filters = true, .weight = true, .capacity = true, .requirements = true};
    if (layout_.equipment) {
        emptyContainer(act, layout_.equipment);
    }
    const GameState own = stateOf(world, false);
    bool isWhole = true;
    for (std::size_t index = 0; index < layout_.containers.size(); ++index) {
        const GameContainerId id(index);
        // A game does not say where a grid's stacks lie, so they stay where Satchel has put them.
        if (layout_[id].isGrid && own.sortedStacksOf(id) == state.sortedStacksOf(id)) {
            numberAsTheGameDoes(world, layout_[id].id, own[id], state[id]);
        } else if (own[id] != state[id]) {
            emptyContainer(act, layout_[id].id);
            for (int slot = 0; const std::optional<GameStack>& stack : state[id]) {
                isWhole = isWhole && (!stack || putGameStack(act, layout_[id].id, slot, *stack));
                ++slot;
            }
        }
    }
    for (const auto& [name, stack] : state.equipment) {
        const std::optional<int> slot =
            layout_.equipment ? world[layout_.equipment].slotNamed(foldCase(name)) : std::nullopt;
        isWhole = isWhole && slot && putGameStack(act, layout_.equipment, *slot, stack);
    }
    if (state.coins && world[layout_.player].wallet) {
        world.update(layout_.player, [&](Entity& player) {
            player.wallet->coins =
                static_cast<Coins>(std::clamp<double>(*state.coins, 0, limits::exactWhole));
        });
    }
    return isWhole;
}

GameState Comparer::stateOf(const World& world, bool hasCoins) const {
    const auto asGameStack = [&](const Stack& stack) {
        return GameStack{world[stack.item].id, stack.item, static_cast<double>(stack.count),
                         world[stack.data].orEmpty().json};
    };
    GameState state;
    for (const GameContainer& container : layout_.containers) {
        GameSlots& slots = state.containers.emplace_back();
        for (const int index :
             world.exists(container.id) ? world[container.id].filledSlots() : std::vector<int>()) {
            slots.resize(container.isGrid ? slots.size() : static_cast<std::size_t>(index));
            slots.emplace_back(asGameStack(world[container.id][index]));
        }
    }
    if (world.exists(layout_.equipment)) {
        world.forEachStack(layout_.equipment, [&](int index, const Stack& stack) {
            state.equipment.emplace(world[layout_.equipment].slotName(index), asGameStack(stack));
        });
    }
    if (hasCoins && world.exists(layout_.player)) {
        state.coins = static_cast<double>(world[layout_.player].coins());
    }
    return state;
}

std::optional<GameState> Comparer::play(const GameStep& step, const GameState& before) {
    bool isAdopted = false;
    session_.performBare([&](Act& act) { isAdopted = adopt(act, before); });
    if (!isAdopted) {
        return std::nullopt;
    }
    session_.runText(textOf(layout_, step));
    return stateOf(session_.world(), before.coins.has_value());
}

std::optional<Breach> Comparer::compare(const GameState& game, const GameState& satchel) const {
    const std::string refusal = session_.outcome().isDone()
                                    ? ""
                                    : formatted(", which refused the step: {}", session_.outcome().message);
    const auto differ = [&](const std::string& subject, const std::string& inGame,
                            const std::string& inSatchel) {
        return Breach{BreachKind::differs, formatted("{} {} in the game, and {} in Satchel{}", subject,
                                                     inGame, inSatchel, refusal)};
    };
    const GameState ours = reducedFor(comparison_, satchel);
    const GameState theirs = reducedFor(comparison_, game);
    for (const ChangedSlot& slot : changedSlots(layout_, ours, theirs)) {
        const GameContainerId id = slot.place.container;
        if (comparison_ == CompareMode::slots) {
            return differ(nameOfSlot(layout_, slot) + " is", describeGameStack(slot.after),
                          describeGameStack(slot.before));
        }
        const auto copiesIn = [&](const GameState& state, ItemId item) {
            double copies = id ? state.copiesIn(id, item) : 0;
            for (const auto& [name, worn] : state.equipment) {
                copies += !id && worn.item == item ? worn.count : 0;
            }
            return formatNumber(copies);
        };
        for (const GameStack* stack : {slot.before, slot.after}) {
            if (stack != nullptr && copiesIn(ours, stack->item) != copiesIn(theirs, stack->item)) {
                return differ(formatted("the count of {} in {} is", stack->name,
                                        id ? layout_[id].stepName : "the equipment"),
                              copiesIn(theirs, stack->item), copiesIn(ours, stack->item));
            }
        }
    }
    if (game.coins && satchel.coins && game.coins != satchel.coins) {
        return differ("the coins are", formatNumber(*game.coins), formatNumber(*satchel.coins));
    }
    return std::nullopt;
}

}  // namespace satchel::core
