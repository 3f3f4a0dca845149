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

Exchange exchangeOfRecipe(const World& world, RecipeId id) {
    return {.takes = world.catalog()[id].inputs,
            .gives = world.catalog()[id].outputs,
            .coins = -world.catalog()[id].coins,

            .recipe = id};
}

/// A player cannot tell that an unidentified copy would serve.
bool isOnOffer(const Act& act, const Stack& stack) {
    return !act.world[stack.item].retired && (act.role == Role::author || !isUnidentified(act.world, stack));
}

bool isSpared(const Act& act, SlotRef slot, const Stack& stack) {
    return stoppingFilter(act, slot, stack, Filter::When::remove) != nullptr ||
           ((stack.data || stack.entity) && !isExpendable(act.world, stack, true));
}

/// The stacks that could serve some input, the preferred first.
std::vector<SlotRef> candidatesFor(const Act& act, const CraftRequest& request) {
    const World& world = act.world;
    const Recipe& recipe = world.catalog()[request.recipe];
    const std::vector<Ingredient>& inputs = recipe.inputs;
    std::vector<SlotRef> candidates;
    for (const ContainerId container : act.self().containers().craft) {
        world.forEachStack(container, [&](int index, const Stack& stack) {
            const ItemDef& item = world[stack.item];
            const auto serves = [&](const Ingredient& input) { return input.takes(stack, item); };
            if (recipe.mightTake(stack.item) && isOnOffer(act, stack) &&
                std::any_of(inputs.begin(), inputs.end(), serves)) {
                candidates.push_back({container, index});
            }
        });
    }
    if (!request.preferred.empty()) {
        const auto rank = [&](SlotRef slot) {
            return std::find(request.preferred.begin(), request.preferred.end(), world[slot].item);
        };
        std::stable_sort(candidates.begin(), candidates.end(),
                         [&](SlotRef left, SlotRef right) { return rank(left) < rank(right); });
    }
    return candidates;
}

/// For a trial: whether the craft would be done, where that shows without doing it.
[[gnu::flatten]] std::optional<bool> foreseeCraft(const Act& act, const CraftRequest& request) {
    const World& world = act.world;
    const Recipe& recipe = world.catalog()[request.recipe];
    const Storage& storage = act.self().containers();
    Assignment assignment(world.catalog(), recipe, request.batches);
    bool isPlain = request.preferred.empty() && recipe.coins == 0 && recipe.outputs.size() == 1;
    const std::uint64_t sieve = recipe.inputSieve;
    for (const ContainerId id : storage.craft) {
        const std::span<const Stack> slots = world[id].slotsInUse();
        for (auto stack = slots.begin(); stack != slots.end(); ++stack) {
            if ((sieve & Recipe::sieveBitOf(stack->item)) == 0 || !*stack || !isOnOffer(act, *stack)) {
                continue;
            }
            isPlain = isPlain && world[id].isInert() && !stack->entity &&
                      !isSpared(act, {id, static_cast<int>(stack - slots.begin())}, *stack);
            if (assignment.offer(*stack) > 0 && assignment.isComplete()) {
                const StackRecord& made = recipe.outputs.front();
                return isPlain && isSureToFit(act, {made.item, made.count * request.batches, {}, {}},
                                              Containers(storage.pickup))
                           ? std::optional(true)
                           : std::nullopt;
            }
        }
    }
    return assignment.isComplete() ? std::nullopt : std::optional(false);
}

bool refuseMissing(Act& act, const CraftRequest& request, const Assignment& assignment) {
    const Recipe& recipe = act.world.catalog()[request.recipe];
    Words lacks;
    for (std::size_t input = 0; input < recipe.inputs.size(); ++input) {
        const int need = recipe.inputs[input].count * request.batches;
        const int have = need - assignment.lackingFor(input);
        if (have < need && act.explains) {
            act.outcome.missing.push_back({request.recipe, input, need, have});
            lacks.push_back(
                formatted("{} {}, has {}", need, describeIngredient(act.world, recipe.inputs[input]), have));
        }
    }
    constexpr std::size_t mostNamed = 6;
    lacks.resize(std::min(lacks.size(), mostNamed));
    return act.refuse(Code::missingItems, "needs {}", joinWith(lacks, "; needs "));
}

bool useUpInputs(Act& act, const CraftRequest& request) {
    World& world = act.world;
    Assignment assignment(world.catalog(), world.catalog()[request.recipe], request.batches);
    std::vector<SlotRef> passedOver;
    for (const SlotRef slot : candidatesFor(act, request)) {
        const Stack stack = world[slot];
        if (isSpared(act, slot, stack)) {
            passedOver.push_back(slot);
        } else if (const int used = assignment.offer(stack); used > 0 && !destroyCopies(act, slot, used)) {
            return false;
        }
    }
    if (assignment.isComplete()) {
        return true;
    }
    Assignment withTheRest = assignment;
    std::erase_if(passedOver, [&](SlotRef slot) { return withTheRest.offer(world[slot]) == 0; });
    // Trying a stack that was passed over gives its reason.
    return withTheRest.isComplete() ? destroyCopies(act, passedOver.front(), 1, true)
                                    : refuseMissing(act, request, assignment);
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
    if (const std::optional<bool> isDone =
            act.mayStopWhenSure() ? foreseeCraft(act, request) : std::nullopt) {
        act.outcome.status = *isDone ? Status::done : Status::refused;
        return *isDone;
    }
    if (!useUpInputs(act, request) ||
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
    act.account([&] { return exchangeOfRecipe(act.world, request.recipe); }, request.batches);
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
    for (std::size_t index = 0; index < world.catalog().recipes.size(); ++index) {
        exchanges.push_back(exchangeOfRecipe(world, RecipeId(index)));
    }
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
