#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "model/display_names.hpp"
#include "model/name_quoting.hpp"
#include "moves/offers.hpp"
#include "moves/phrasing.hpp"
#include "rules/filters.hpp"
#include "rules/ground.hpp"
#include "rules/ingredient_matching.hpp"
#include "rules/prices.hpp"
#include "rules/wallets.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"
#include "view/inspection.hpp"

namespace satchel::core {
namespace {

struct CraftRequest {
    RecipeId recipe;
    int batches = 1;
    /// The items to use first, in this order.
    std::span<const ItemId> preferred = {};
};

/// A player cannot tell that an unidentified copy would serve as an ingredient.
bool isOnOffer(const Act& act, const Stack& stack) {
    return !act.world[stack.item].retired && (act.role == Role::author || !isUnidentified(act.world, stack));
}

bool isSpared(const Act& act, SlotRef slot, const Stack& stack) {
    return stoppingFilter(act, slot, stack, Filter::When::remove) != nullptr ||
           ((stack.data || stack.entity) && !isExpendable(act.world, stack, true));
}

/// The copies that a craft will use up. Choosing them writes nothing.
class InputChoice {
public:
    struct Use {
        SlotRef slot;
        int count;
    };

    [[gnu::flatten]] InputChoice(const Act& act, const CraftRequest& request)
        : assignment(act.world.catalog(), act.world.catalog()[request.recipe], request.batches) {
        const Recipe& recipe = act.world.catalog()[request.recipe];
        const std::span<const ItemId> preferred = request.preferred;
        for (auto item = preferred.begin(); item != preferred.end(); ++item) {
            if (std::find(preferred.begin(), item, *item) == item) {
                offerEach(act, [&](ItemId carried) { return carried == *item; });
            }
        }
        offerEach(act,
                  [&](ItemId carried) { return recipe.mightTake(carried) && !contains(preferred, carried); });
    }

    Assignment assignment;
    std::vector<Use> uses;
    /// Stacks that a filter holds back, or that hold something which would be lost.
    std::vector<SlotRef> spared;

private:
    void offerEach(const Act& act, const auto& isWanted) {
        for (const ContainerId container : act.self().containers().craft) {
            act.world.findStack(container, [&](int index, const Stack& stack) {
                if (!isWanted(stack.item) || !isOnOffer(act, stack)) {
                    return false;
                }
                if (isSpared(act, {container, index}, stack)) {
                    spared.push_back({container, index});
                } else if (const int used = assignment.offer(stack); used > 0) {
                    uses.push_back({{container, index}, used});
                }
                return assignment.isComplete();
            });
        }
    }
};

bool refuseMissing(Act& act, const CraftRequest& request, const Assignment& assignment) {
    const Recipe& recipe = act.world.catalog()[request.recipe];
    Words lacks;
    for (std::size_t input = 0; act.explains && input < recipe.inputs.size(); ++input) {
        const int need = recipe.inputs[input].count * request.batches;
        const int have = need - assignment.lackingFor(input);
        if (have < need) {
            act.outcome.missing.push_back({request.recipe, input, need, have});
            lacks.push_back(
                formatted("{} {}, has {}", need, describeIngredient(act.world, recipe.inputs[input]), have));
        }
    }
    constexpr std::size_t mostNamed = 6;
    lacks.resize(std::min(lacks.size(), mostNamed));
    return act.refuse(Code::missingItems, "needs {}", joinWith(lacks, "; needs "));
}

bool refuseIncomplete(Act& act, const CraftRequest& request, InputChoice& choice) {
    if (!choice.spared.empty()) {
        Assignment withTheRest = choice.assignment;
        std::erase_if(choice.spared, [&](SlotRef slot) { return withTheRest.offer(act.world[slot]) == 0; });
        if (withTheRest.isComplete()) {
            // Trying to destroy a spared stack gives the reason why it was spared.
            return destroyCopies(act, choice.spared.front(), 1, true);
        }
    }
    return refuseMissing(act, request, choice.assignment);
}

/// Whether the rest of the craft can neither be refused nor trigger a hook.
bool isSureToSucceed(const Act& act, const CraftRequest& request, const InputChoice& choice) {
    const Recipe& recipe = act.world.catalog()[request.recipe];
    const auto isPlain = [&](const InputChoice::Use& use) {
        return act.world[use.slot.container].isInert() && !act.world[use.slot].entity;
    };
    const StackRecord& made = recipe.outputs.front();
    return recipe.coins == 0 && recipe.outputs.size() == 1 && std::ranges::all_of(choice.uses, isPlain) &&
           isSureToFit(act, {made.item, made.count * request.batches, {}, {}},
                       Containers(act.self().containers().pickup));
}

void checkBatch(const World& world, const Recipe& recipe, int batches) {
    const auto checkCount = [&](int count) {
        if (count * batches > limits::count) {
            fail(Code::badCount, "{} batches of {} pass the limit of {} copies", batches, count,
                 limits::count);
        }
    };
    for (const Ingredient& input : recipe.inputs) {
        checkCount(input.count);
    }
    for (const StackRecord& output : recipe.outputs) {
        checkCount(output.count);
        requireMakeable(world, output.item);
    }
}

bool craft(Act& act, const CraftRequest& request) {
    const Recipe& recipe = act.world.catalog()[request.recipe];
    checkBatch(act.world, recipe, request.batches);
    if (recipe.mustLearn && !contains(act.self().recipes.orEmpty(), recipe.id)) {
        return act.refuse(Code::notLearned, "{} must be learned first, from an item that teaches it",
                          recipe.id);
    }
    if (recipe.requirement && !act.holds(*recipe.requirement->form)) {
        return act.refuse(Code::requirementUnmet, "{} requires {}", recipe.id,
                          cite(recipe.requirement->source.text()));
    }
    InputChoice choice(act, request);
    if (!choice.assignment.isComplete()) {
        return refuseIncomplete(act, request, choice);
    }
    if (act.mayStopWhenSure() && isSureToSucceed(act, request, choice)) {
        return true;
    }
    const auto useUp = [&](const InputChoice::Use& use) { return destroyCopies(act, use.slot, use.count); };
    if (!std::ranges::all_of(choice.uses, useUp) ||
        (recipe.coins > 0 && !charge(act, act.actor(), priceOfAll(recipe.coins, request.batches)))) {
        return false;
    }
    const Shared<Storage> storage = act.self().storage;
    for (const StackRecord& output : recipe.outputs) {
        const Stack made = act.world.toStack(output).withCount(output.count * request.batches);
        if (!stowAll(act, made, Containers(storage.orEmpty().pickup))) {
            return false;
        }
    }
    act.account([&] { return recipe.exchange; }, request.batches);
    act.log.turns = act.isBound ? request.batches : act.log.turns;
    act.emit(act.actor(), {.type = Event::Type::crafted, .recipe = request.recipe, .count = request.batches});
    return true;
}

bool craftRecipe(Call& call) {
    const RecipeId recipe = call.resolve.recipe(call["recipe"].text);
    std::vector<ItemId> preferred;
    if (const Argument* listed = call.find("using"); listed != nullptr && listed->json) {
        for (const Value& name : listed->json->elements()) {
            preferred.push_back(call.resolve.ingredient(foldCase(name.text())));
        }
    } else if (listed != nullptr) {
        for (const std::string_view name : splitAt(listed->text, ',')) {
            preferred.push_back(call.resolve.ingredient(trim(name)));
        }
    }
    return !contains(preferred, ItemId()) &&
           craft(call.act, {recipe, call.whole("times").value_or(1), preferred});
}

void offerRecipes(Offers& offers) {
    const World& world = offers.world;
    if (world.catalog().recipes.empty()) {
        return;
    }
    std::vector<ItemId> items(offers.own().size());
    std::ranges::transform(offers.own(), items.begin(), [](const HeldStack& own) { return own.stack.item; });

    for (const RecipeId recipe : world.catalog().recipesOpenedBy(items)) {
        offers.offer({.recipe = recipe});
    }
}

void sayCraft(const Phrasing& say, std::string& out, const Move& move) {
    appendName(out += "craft ", say.world.catalog()[move.recipe].id);
    Phrasing::appendCount(out, move);
    if (!move.preferred.empty()) {
        Words ids;
        std::ranges::transform(move.preferred, std::back_inserter(ids),
                               [&](ItemId item) { return say.world[item].id; });
        appendNameList(out += " using=", ids);
    }
}

void listRecipes(const World& world, std::vector<Exchange>& exchanges) {
    std::ranges::transform(world.catalog().recipes, std::back_inserter(exchanges), &Recipe::exchange);
}

constexpr MoveKind craftMove = {
    .turn = 100,
    .purpose = Purpose::followsARecipe,
    .offer = offerRecipes,
    .rule =
        [](Act& act, const Move& move) {
            return craft(act, {move.recipe, std::max(move.count, 1), move.preferred});
        },
    .words = sayCraft,
    .listExchanges = listRecipes,
};

}  // namespace

std::span<const VerbRow> craftVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"craft RECIPE [TIMES] [using=ITEM,...]",
         Audience::player,
         craftRecipe,
         "Turns a recipe's inputs into its outputs, all or nothing. It prefers the items in `using`, then "
         "earlier stacks.",
         "craft stew",
         {.move = &craftMove}},
    });
    return rows;
}

}  // namespace satchel::core
