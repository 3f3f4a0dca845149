#include "verifier/game_step.hpp"

#include "base/numbers.hpp"
#include "model/name_quoting.hpp"
#include "rules/name_lookup.hpp"
#include "serialization/json.hpp"

namespace satchel::core {

namespace {

std::string itemInAStep(const GameLayout& layout, ItemId item) {
    const std::string& id = layout.world[item].id;
    const bool isASlotToo = layout.equipment && layout.world[layout.equipment].slotNamed(foldCase(id));
    return isASlotToo ? inQuotes(id) : asWord(id);
}

/// Turns the arguments of a step into those of a request.
class GameStepReader {
public:
    GameStepReader(const GameLayout& layout, const Step& step) : layout_(layout), step_(step) {}

    GameStep read(GameVerb verb) {
        const GameStep request = readArguments(verb);
        for (const Argument& argument : step_.arguments) {
            if (!contains(used_, argument.parameter->name)) {
                fail(Code::badArgument, "the protocol's `{}` has nothing like `{}`", nameOf(verb),
                     argument.parameter->name);
            }
        }
        return request;
    }

private:
    GameStep readArguments(GameVerb verb) {
        switch (verb) {
            case GameVerb::add:
                return {verb, item("item"), count(), data(), container("to")};
            case GameVerb::remove:
                return {verb, item("what"), count(), {}, container("from")};
            case GameVerb::move:
                return {.verb = verb, .from = slotOfABag("stack"), .to = slotOfABag("to")};
            case GameVerb::split:
                return {.verb = verb, .count = count(), .from = slotOfABag("stack"), .to = slotOfABag("to")};
            case GameVerb::transfer:
                take("partial");
                return {.verb = verb, .container = container("to"), .from = place("stack")};
            case GameVerb::sort:
                return {.verb = verb, .container = container("container")};
            case GameVerb::equip:
                return {.verb = verb, .from = place("stack")};
            case GameVerb::unequip:
                return {.verb = verb, .equipmentSlot = take("stack")->text};
            case GameVerb::craft:
                return {.verb = verb, .recipe = recipe()};
            case GameVerb::buy:
                requireTheShop("from");
                return {verb, item("item"), count()};
            case GameVerb::sell:
                requireTheShop("to");
                return {verb, item("stack"), count()};
            default:
                return {verb};
        }
    }

    const Argument* take(std::string_view name) {
        used_.push_back(name);
        return step_.find(name);
    }

    int count() {
        const Argument* count = take("count");
        return count != nullptr ? static_cast<int>(count->number) : 1;
    }

    std::string data() {
        const Argument* data = take("data");
        return data != nullptr && !data->json->isEmpty() ? toJson(data->json->canonical()) : "";
    }

    ItemId item(std::string_view parameter) {
        const Argument* name = take(parameter);
        if (name == nullptr) {
            fail(Code::badArgument, "name an item; the protocol has no tags");
        }
        const Catalog& catalog = layout_.world.catalog();
        const std::span<const ItemId> items = catalog.itemsCalled(name->text);
        if (items.size() != 1) {
            fail(Code::unknownItem, "{} is not the id of an item{}", cite(name->text),
                 catalog.suggestItem(name->text));
        }
        return items.front();
    }

    RecipeId recipe() {
        const std::string& name = take("recipe")->text;
        const RecipeId recipe = layout_.world.catalog().findRecipe(name);
        if (!recipe) {
            fail(Code::unknownRecipe, "unknown recipe {}{}", cite(name),
                 layout_.world.catalog().suggestRecipe(name));
        }
        return recipe;
    }

    void requireTheShop(std::string_view parameter) {
        const Argument* name = take(parameter);
        if (!layout_.shop) {
            fail(Code::unknownEntity, "the scene has no shop");
        }
        if (name != nullptr && layout_.world.findEntity(name->text) != layout_.shop) {
            fail(Code::unknownEntity, "the protocol trades only with the scene's first shop, {}",
                 layout_.world[layout_.shop].id);
        }
    }

    /// An empty name means the player's first container.
    GameContainerId containerNamed(std::string_view name) const {
        const GameContainerId own = layout_.find(layout_.world[layout_.player].id + '.' + std::string(name));
        if (const GameContainerId found = name.empty() ? GameContainerId(0)
                                          : own        ? own
                                                       : layout_.find(name)) {
            return found;
        }
        Words names;
        std::ranges::transform(layout_.containers, std::back_inserter(names), &GameContainer::name);
        fail(Code::unknownContainer, "the game has no container {}, only {}", cite(name),
             listInProse(names, "and"));
    }

    GameContainerId container(std::string_view parameter) {
        const Argument* name = take(parameter);
        return containerNamed(name != nullptr ? name->text : "");
    }

    GamePlace place(std::string_view parameter) {
        const Argument* name = take(parameter);
        const std::string_view text = name != nullptr ? name->text : std::string_view();
        const std::size_t colon = text.rfind(':');
        const GameContainerId id =
            containerNamed(colon == std::string_view::npos ? "" : text.substr(0, colon));
        const std::string_view label = text.substr(colon + 1);
        const std::int64_t slot =
            layout_[id].isGrid ? parseGridId(label).value_or(0) - 1 : parseDigits(label).value_or(-1);
        if (slot < 0 || slot >= layout_[id].slots) {
            fail(Code::badArgument, "`{}` needs a slot from {} to {}, not {}", step_.verb->name,
                 textOf(layout_, GamePlace{id, 0}), textOf(layout_, GamePlace{id, layout_[id].slots - 1}),
                 cite(text));
        }
        return {id, static_cast<int>(slot)};
    }

    GamePlace slotOfABag(std::string_view parameter) {
        const GamePlace found = place(parameter);
        if (layout_[found.container].isGrid) {
            fail(Code::badArgument, "{} is a grid, which takes no `move` or `split`",
                 layout_[found.container].name);
        }
        return found;
    }

    const GameLayout& layout_;
    const Step& step_;
    std::vector<std::string_view> used_;
};

}  // namespace

std::string textOf(const GameLayout& layout, GamePlace place) {
    const GameContainer& container = layout[place.container];
    return container.isGrid ? formatted("{}:s{}", container.stepName, place.slot + 1)
                            : formatted("{}:{}", container.stepName, place.slot);
}

std::string nameOfSlot(const GameLayout& layout, const ChangedSlot& slot) {
    return slot.place.container ? textOf(layout, slot.place) : std::string(slot.wornAs);
}

std::string textOf(const GameLayout& layout, const GameStep& step) {
    const std::string copies =
        step.item ? formatted("{} {}", itemInAStep(layout, step.item), step.count) : "";
    const std::string container = step.container ? asWord(layout[step.container].stepName) : "";
    const std::string from = step.from.container ? textOf(layout, step.from) : "";
    const std::string to = step.to.container ? textOf(layout, step.to) : "";
    const std::string shop = layout.shop ? asWord(layout.world[layout.shop].id) : "";
    switch (step.verb) {
        case GameVerb::add:
            return formatted("add {} to {}{}{}", copies, container,
                             step.data.empty() ? "" : " data=", step.data);
        case GameVerb::remove:
            return formatted("remove {} from {}", copies, container);
        case GameVerb::move:
            return formatted("move {} to {}", from, to);
        case GameVerb::split:
            return formatted("split {} {} to {}", from, step.count, to);
        case GameVerb::transfer:
            return formatted("transfer {} to {} partial", from, container);
        case GameVerb::sort:
            return "sort " + container;
        case GameVerb::equip:
            return "equip " + from;
        case GameVerb::unequip:
            return "unequip " + asWord(step.equipmentSlot);
        case GameVerb::craft:
            return "craft " + asWord(layout.world.catalog()[step.recipe].id);
        case GameVerb::buy:
            return formatted("buy {} from {}", copies, shop);
        case GameVerb::sell:
            return formatted("sell {} to {}", copies, shop);
        default:
            return std::string(nameOf(step.verb));
    }
}

GameStep gameStepOf(const GameLayout& layout, const Step& step) {
    const auto last = gameVerbNames.end() - 1;
    const auto name = std::find(gameVerbNames.begin(), last, step.verb->name);
    if (name == last) {
        fail(Code::notAllowed, "the protocol has no `{}`, only {}", step.verb->name,
             joinWith(Words(gameVerbNames.begin(), last), ", "));
    }
    if (!step.actor.empty()) {
        fail(Code::notAllowed, "the protocol has no `as`; every step is the player's");
    }
    if (step.misreading) {
        throw StepError(*step.misreading);
    }
    return GameStepReader(layout, step).read(static_cast<GameVerb>(name - gameVerbNames.begin()));
}

}  // namespace satchel::core
