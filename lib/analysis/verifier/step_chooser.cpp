#include "verifier/step_chooser.hpp"

#include <cmath>

#include "rules/prices.hpp"

namespace satchel::core {

namespace {

/// The usual weight of each verb, in the order of GameVerb.
constexpr auto usualWeights = std::to_array<std::size_t>({4, 2, 4, 3, 3, 1, 3, 2, 3, 2, 2, 1});
constexpr auto markers = std::to_array<std::string_view>(
    {"", "", R"({"mark":"a"})", R"({"mark":"b"})", R"({"maker":"c","mark":"a"})"});

bool isAnyStack(GamePlace /*place*/, const GameStack& /*stack*/) {
    return true;
}

}  // namespace

StepChooser::StepChooser(const GameLayout& layout, std::uint64_t seed)
    : layout_(layout), dice_(formatted("verify {}", seed)) {
    const World& world = layout.world;
    shares_.fill(1);
    forEachItem(world, [&](ItemId id, const ItemDef& item) {
        if (!item.retired) {
            allItems_.push_back(id);
        }
    });
    // The steps must not depend on the order in which the items were loaded.
    std::ranges::sort(allItems_, {}, [&](ItemId item) -> const std::string& { return world[item].id; });
    const auto select = [&](std::vector<ItemId>& items, const auto& test) {
        std::ranges::copy_if(allItems_, std::back_inserter(items),
                             [&](ItemId item) { return test(world[item]); });
    };
    select(stackables_, [](const ItemDef& item) { return item.maxStack > 1; });
    select(wearables_, [](const ItemDef& item) { return static_cast<bool>(item.equip); });
    select(blockers_, [](const ItemDef& item) { return item.equip && !item.equip->blocks.empty(); });
    select(priced_, [](const ItemDef& item) { return item.price.has_value(); });
    for (const Ware& ware : layout.shop ? waresOf(world, layout.shop) : std::vector<Ware>()) {
        wares_.push_back(ware.stack.item);
    }
}

/// Chooses a wearable item, and others that compete with it for a slot.
void StepChooser::chooseWearables() {
    constexpr int mostTries = 16;
    const World& world = layout_.world;
    if (wearables_.empty()) {
        return;
    }
    gear_ = {dice_.pick(!blockers_.empty() && dice_.oneIn(3) ? blockers_ : wearables_)};
    const Wearable& first = *world[gear_.front()].equip;
    for (const Words* slots : {&first.slots, &first.blocks}) {
        ItemId rival = dice_.pick(wearables_);
        const auto competes = [&](const std::string& slot) { return world[rival].equip->fits(slot); };
        for (int tries = slots->empty() ? 0 : mostTries; tries > 0 && std::ranges::none_of(*slots, competes);
             --tries) {
            rival = dice_.pick(wearables_);
        }
        gear_.push_back(rival);
    }
    items_.insert(items_.end(), gear_.begin(), gear_.end());
}

void StepChooser::chooseItems() {
    const Catalog& catalog = layout_.world.catalog();
    const auto has = [&](GameVerb verb) { return contains(verbs_, verb); };
    const auto addSome = [&](const std::vector<ItemId>& items, int most) {
        for (int count = items.empty() ? 0 : dice_.between(0, most); count > 0; --count) {
            items_.push_back(dice_.pick(items));
        }
    };
    items_ = {dice_.pick(stackables_.empty() || dice_.oneIn(4) ? allItems_ : stackables_)};
    addSome(allItems_, dice_.oneIn(2) ? 2 : 0);
    gear_.clear();
    if (has(GameVerb::equip)) {
        chooseWearables();
    }
    addSome(wares_, has(GameVerb::buy) ? 2 : 0);
    addSome(priced_, has(GameVerb::sell) ? 1 : 0);
    recipes_.clear();
    for (int count = has(GameVerb::craft) && !catalog.recipes.empty() ? dice_.between(1, 2) : 0; count > 0;
         --count) {
        const Recipe& recipe = catalog[recipes_.emplace_back(dice_.below(catalog.recipes.size()))];
        for (const std::vector<Ingredient>* inputs : {&recipe.exchange.takes, &recipe.exchange.keeps}) {
            for (const Ingredient& input : *inputs) {
                const std::span<const ItemId> matching = catalog.itemsMatching(input);
                for (std::size_t picks = std::min<std::size_t>(matching.size(), 2); picks > 0; --picks) {
                    items_.push_back(dice_.pick(matching));
                }
            }
        }
        if (!recipe.exchange.gives.empty()) {
            items_.push_back(dice_.pick(recipe.exchange.gives).item);
        }
    }
    std::erase_if(items_, [&](ItemId item) { return layout_.world[item].retired; });
}

void StepChooser::chooseVerbs(const GameAbilities& abilities) {
    constexpr auto factors = std::to_array<std::size_t>({0, 0, 0, 1, 2});
    // A game with few verbs needs no thinning out.
    const bool hasFew = abilities.verbs.size() <= 4;
    verbs_.clear();
    for (const GameVerb verb : abilities.verbs) {
        const auto index = static_cast<std::size_t>(verb);
        const std::size_t factor = hasFew ? dice_.below(3) : dice_.pick(factors);
        if (verb == GameVerb::add || dice_.fraction() < shares_.at(index)) {
            verbs_.insert(verbs_.end(), usualWeights.at(index) * (verb == GameVerb::add ? 1 : factor), verb);
        }
    }
    if (contains(verbs_, GameVerb::unequip) && abilities.verbs.contains(GameVerb::equip)) {
        verbs_.insert(verbs_.end(), 2, GameVerb::equip);
    }
}

std::set<ItemId> StepChooser::planEpisode(const GameAbilities& abilities) {
    constexpr int shortest = 10;
    constexpr int longest = 60;
    chooseVerbs(abilities);
    chooseItems();
    containers_ = {GameContainerId(0)};
    for (int count = dice_.between(0, 3); count > 0; --count) {
        containers_.emplace_back(dice_.below(layout_.containers.size()));
    }
    length_ = dice_.between(shortest, longest);
    canAdd_ = abilities.verbs.contains(GameVerb::add);
    canRemove_ = abilities.verbs.contains(GameVerb::remove);
    usesData_ = abilities.keepsData && !dice_.oneIn(3);
    addsInBulk_ = dice_.oneIn(2);
    postponed_.reset();
    crowds_ = canAdd_ && addsInBulk_ && !dice_.oneIn(3);
    std::set<ItemId> items(items_.begin(), items_.end());
    for (const RecipeId recipe : recipes_) {
        const std::vector<ItemId>& products = layout_.world.catalog()[recipe].products;
        items.insert(products.begin(), products.end());
    }
    return items;
}

std::string StepChooser::someData(ItemId item) {
    if (const int most = layout_.world[item].maxDurability.value_or(0);
        usesData_ && most > 1 && dice_.oneIn(3)) {
        return formatted(R"({{"durability":{}}})", dice_.oneIn(2) ? 1 : most - 1);
    }
    return std::string(usesData_ ? dice_.pick(markers) : "");
}

int StepChooser::countNear(std::initializer_list<double> counts) {
    const std::span choices(counts);
    const double count = dice_.pick(choices);
    const double nudged = dice_.oneIn(3) ? count + dice_.between(-1, 1) : count;
    return static_cast<int>(std::clamp<double>(nudged, 1, limits::count));
}

double StepChooser::roomFor(const GameState& state, GameContainerId container, ItemId item,
                            std::string_view data) const {
    const double most = layout_.maxStackIn(container, item);
    double room = most * layout_[container].slots;
    for (const std::optional<GameStack>& stack : state[container]) {
        room -= !stack ? 0 : stack->item == item && stack->data == data ? stack->count : most;
    }
    return room;
}

double StepChooser::carriedCopies(const GameState& state, ItemId item) const {
    double copies = 0;
    for (std::size_t index = 0; index < layout_.containers.size() && layout_.containers[index].isCarried;
         ++index) {
        copies += state.copiesIn(GameContainerId(index), item);
    }
    return copies;
}

GamePlace StepChooser::filledPlace(const GameState& state, const auto& test) {
    // This is reservoir sampling, in which a container's last slot counts twice.
    GamePlace chosen;
    int seen = 0;
    for (const GameContainerId id : containers_) {
        for (int slot = 0; slot < std::min<std::ptrdiff_t>(std::ssize(state[id]), layout_[id].slots);
             ++slot) {
            if (const GameStack* stack = state.stackAt({id, slot});
                stack != nullptr && test(GamePlace{id, slot}, *stack)) {
                const int weight = slot == layout_[id].slots - 1 ? 2 : 1;
                chosen = dice_.between(1, seen += weight) <= weight ? GamePlace{id, slot} : chosen;
            }
        }
    }
    return chosen;
}

GamePlace StepChooser::source(const GameState& state, const auto& test) {
    constexpr int rarityOfAnySlot = 16;
    const GameContainerId id = dice_.pick(containers_);
    // A game with plain lists has no slot past the end of a list.
    if (const auto listed = std::min<std::ptrdiff_t>(std::ssize(state[id]), layout_[id].slots);
        listed > 0 && !layout_[id].isGrid && dice_.oneIn(rarityOfAnySlot)) {
        return {id, dice_.between(0, static_cast<int>(listed) - 1)};
    }
    return filledPlace(state, test);
}

GamePlace StepChooser::destination(const GameState& state, GamePlace from, bool prefersEmpty) {
    enum Kind : std::uint8_t { itself, sameItem, filled, last, empty };
    constexpr auto kinds =
        std::to_array({itself, sameItem, sameItem, sameItem, filled, filled, last, empty, empty, empty});
    const Kind kind = prefersEmpty && dice_.oneIn(2) ? empty : dice_.pick(kinds);
    if (kind == itself) {
        return from;
    }
    const GameStack* moved = state.stackAt(from);
    const bool wantsRoom = !dice_.oneIn(3);
    const auto isWanted = [&](GamePlace place, const GameStack& stack) {
        const bool hasRoom = stack.item && stack.count < layout_.maxStackIn(place.container, stack.item);
        return place != from && !layout_[place.container].isGrid &&
               (kind == filled || moved == nullptr || (stack.item == moved->item && (hasRoom || !wantsRoom)));
    };
    if (const GamePlace place = kind <= filled ? filledPlace(state, isWanted) : GamePlace();
        place.container) {
        return place;
    }
    const GameContainerId other = dice_.pick(containers_);
    const GameContainerId id = layout_[other].isGrid || layout_[other].slots == 0 ? from.container : other;
    const int slots = layout_[id].slots;
    int slot = kind == last ? slots - 1 : dice_.between(0, slots - 1);
    for (int tried = 0; kind != last && tried < slots && state.stackAt({id, slot}) != nullptr; ++tried) {
        slot = (slot + 1) % slots;
    }
    return {id, slot};
}

GameStep StepChooser::adding(const GameState& state) {
    GameStep step{GameVerb::add, dice_.pick(items_)};
    step.container = dice_.pick(containers_);
    // A second small stack of an item that is there already is what a merge needs.
    if (const GameStack* twin = dice_.oneIn(3) ? state.stackAt(filledPlace(state, isAnyStack)) : nullptr;
        twin != nullptr && twin->item) {
        return {GameVerb::add, twin->item, 1, someData(twin->item), step.container};
    }
    step.data = someData(step.item);
    const int most = layout_.maxStackIn(step.container, step.item);
    const double room = roomFor(state, step.container, step.item, step.data);
    const double some = dice_.between(1, most);
    step.count = addsInBulk_ && dice_.oneIn(2)
                     ? countNear({most + 1.0, most + some, room, room + some, room - most, room - some})
                     : std::min(countNear({1, 2, some, some, 1.0 * most, std::fmod(room, most)}), most);
    return step;
}

/// Gives the player copies that another step needs. If the bag is full, it first removes a stack.
GameStep StepChooser::supplying(const GameState& state, ItemId item, int count) {
    const GameContainerId bag(0);
    const GameStep add{GameVerb::add, item, count, someData(item), bag};
    const GameStack* stack = state.stackAt({bag, dice_.between(0, std::max(layout_[bag].slots - 1, 0))});
    if (!canRemove_ || stack == nullptr || !stack->item || roomFor(state, bag, item, add.data) > 0) {
        return add;
    }
    postponed_ = add;
    return {GameVerb::remove, stack->item, countNear({1.0 * layout_.maxStackIn(bag, stack->item)}), "", bag};
}

GameStep StepChooser::removing(const GameState& state) {
    const GamePlace place = filledPlace(state, isAnyStack);
    const GameStack* stack = state.stackAt(place);
    const bool isAimed = stack != nullptr && stack->item && !dice_.oneIn(10);
    GameStep step{GameVerb::remove, isAimed ? stack->item : dice_.pick(items_)};
    step.container = isAimed ? place.container : dice_.pick(containers_);
    const double held = state.copiesIn(step.container, step.item);
    const double inTheStack = isAimed ? stack->count : 1;
    step.count =
        countNear({1, inTheStack, inTheStack + 1, held, held + 1, std::floor(held * dice_.fraction())});
    return step;
}

std::optional<GameStep> StepChooser::moving(GameVerb verb, const GameState& state) {
    const bool hasADestination = verb == GameVerb::move || verb == GameVerb::split;
    const bool isPicky = !dice_.oneIn(8);
    const bool wantsAStackable = verb == GameVerb::split ? isPicky : verb == GameVerb::move && dice_.oneIn(2);
    GameStep step{verb};
    const ItemId wanted = verb == GameVerb::equip && canAdd_ && !gear_.empty() ? dice_.pick(gear_) : ItemId();
    if (wanted && carriedCopies(state, wanted) == 0) {
        return supplying(state, wanted, dice_.between(1, layout_.world[wanted].maxStack));
    }
    step.from = source(state, [&](GamePlace place, const GameStack& stack) {
        const bool isWearable =
            stack.item && layout_.world[stack.item].equip && (!wanted || stack.item == wanted);
        const bool isStackable =
            verb == GameVerb::split ? stack.count > 1 : stack.item && layout_.world[stack.item].maxStack > 1;
        return verb == GameVerb::equip ? layout_[place.container].isCarried && (isWearable || !isPicky)
                                       : !(hasADestination && layout_[place.container].isGrid) &&
                                             (isStackable || !wantsAStackable);
    });
    if (!step.from.container || (verb == GameVerb::equip && !layout_[step.from.container].isCarried)) {
        return std::nullopt;
    }
    if (hasADestination) {
        step.to = destination(state, step.from, verb == GameVerb::split);
    }
    if (verb == GameVerb::split) {
        const GameStack* stack = state.stackAt(step.from);
        const double count = stack != nullptr ? stack->count : 1;
        step.count = countNear(
            {1, count / 2, (count + 1) / 2, count - 1, count, std::floor(count * dice_.fraction())});
    }
    for (int tries = 3; verb == GameVerb::transfer && tries > 0 &&
                        (!step.container || step.container == step.from.container);
         --tries) {
        step.container = dice_.pick(containers_);
    }
    return step;
}

std::optional<GameStep> StepChooser::unequipping(const GameState& state) {
    Words names;
    for (const auto& [name, stack] : state.equipment) {
        names.push_back(name);
    }
    if (layout_.equipment && dice_.oneIn(8)) {
        names = layout_.world[layout_.equipment].rules->slotNames;
    }
    return names.empty()
               ? std::nullopt
               : std::optional(GameStep{.verb = GameVerb::unequip, .equipmentSlot = dice_.pick(names)});
}

/// Usually adds a missing ingredient first.
GameStep StepChooser::crafting(const GameState& state) {
    const Catalog& catalog = layout_.world.catalog();
    const RecipeId recipe = dice_.pick(recipes_);
    for (const std::vector<Ingredient>* inputs :
         {&catalog[recipe].exchange.takes, &catalog[recipe].exchange.keeps}) {
        for (const Ingredient& input : *inputs) {
            std::set<ItemId> matching;
            std::ranges::copy_if(items_, std::inserter(matching, matching.end()),
                                 [&](ItemId item) { return input.matches(item, catalog[item]); });
            double lacking = input.count;
            for (const ItemId item : matching) {
                lacking -= carriedCopies(state, item);
            }
            if (lacking > 0 && !matching.empty() && canAdd_ && !dice_.oneIn(8)) {
                const ItemId item =
                    *std::next(matching.begin(), dice_.between(0, static_cast<int>(matching.size()) - 1));
                const int count = countNear({lacking, lacking, lacking / 2, lacking + input.count});
                return supplying(state, item, count);
            }
        }
    }
    return {.verb = GameVerb::craft, .recipe = recipe};
}

GameStep StepChooser::trading(GameVerb verb, const GameState& state) {
    const auto suits = [&](ItemId item) {
        return layout_.world[item].price &&
               (verb == GameVerb::buy ? contains(wares_, item) : carriedCopies(state, item) > 0);
    };
    GameStep step{verb, dice_.pick(items_)};
    for (int tries = 4; tries > 0 && !suits(step.item); --tries) {
        step.item = dice_.pick(items_);
    }
    const double some = dice_.between(1, std::max(layout_.world[step.item].maxStack, 3));
    if (verb == GameVerb::sell) {
        const double held = carriedCopies(state, step.item);
        step.count = countNear({1, 2, std::min(some, held), held, held + 1});
    } else {
        const auto cost = static_cast<double>(std::max<Coins>(layout_.costOf(step.item), 1));
        const double affordable = std::floor(state.coins.value_or(0) / cost);
        const double room = roomFor(state, GameContainerId(0), step.item, "");
        step.count = countNear({1, 2, some, std::min(affordable, room), std::min(affordable, room) + 1});
    }
    return step;
}

std::optional<GameStep> StepChooser::stepOf(GameVerb verb, const GameState& state) {
    switch (verb) {
        case GameVerb::add:
            return adding(state);
        case GameVerb::remove:
            return removing(state);
        case GameVerb::sort:
            return GameStep{.verb = verb, .container = dice_.pick(containers_)};
        case GameVerb::unequip:
            return unequipping(state);
        case GameVerb::craft:
            return recipes_.empty() ? std::nullopt : std::optional(crafting(state));
        case GameVerb::buy:
        case GameVerb::sell: {
            const GameStep step = trading(verb, state);
            return layout_.shop && layout_.world[step.item].price ? std::optional(step) : std::nullopt;
        }
        case GameVerb::reload:
            return GameStep{verb};
        default:
            return moving(verb, state);
    }
}

/// Returns an `add` that fills the free slots of the container that the step may put something into.
std::optional<GameStep> StepChooser::crowding(const GameState& state, const GameStep& step) {
    const GameContainerId id = step.container ? step.container : GameContainerId(0);
    const auto free = layout_[id].slots -
                      std::ranges::count_if(state[id], [](const auto& stack) { return stack.has_value(); });
    const ItemId item = dice_.pick(items_);
    const int most = layout_.maxStackIn(id, item);
    if (free <= 0 || step.verb < GameVerb::transfer) {
        return std::nullopt;
    }
    const double count = roomFor(state, id, item, "") - dice_.between(0, most - 1);
    return GameStep{GameVerb::add, item, static_cast<int>(std::clamp<double>(count, 1, limits::count)), "",
                    id};
}

std::optional<GameStep> StepChooser::next(const GameState& state) {
    constexpr int mostTries = 8;
    std::optional<GameStep> step = std::exchange(postponed_, {});
    if (step) {
        return step;
    }
    for (int tries = verbs_.empty() ? 0 : mostTries; tries > 0 && !step; --tries) {
        step = stepOf(dice_.pick(verbs_), state);
    }
    if (std::optional<GameStep> filling =
            step && !postponed_ && crowds_ && dice_.oneIn(2) ? crowding(state, *step) : std::nullopt) {
        postponed_ = step;
        return filling;
    }
    return step;
}

}  // namespace satchel::core
