#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "model/display_names.hpp"
#include "model/name_quoting.hpp"
#include "moves/offers.hpp"
#include "moves/phrasing.hpp"
#include "rules/crafting_tools.hpp"
#include "rules/filters.hpp"
#include "rules/ground.hpp"
#include "rules/ingredient_matching.hpp"
#include "rules/loot.hpp"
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
    /// Null unless the recipe has tools.
    const ToolChoice* tools = nullptr;
};

/// A player cannot tell that an unidentified copy would serve as an ingredient.
bool isOnOffer(const Act& act, const Stack& stack) {
    return !act.world[stack.item].retired && (act.role == Role::author || !isUnidentified(act.world, stack));
}

bool wouldLoseContents(const World& world, const Stack& stack) {
    return (stack.data || stack.entity) && (!isExpendable(world, stack, true) || holdsCoins(world, stack));
}

/// Whether a filter holds the stack back, or its contents would be lost if it were spent.
bool isProtected(const Act& act, SlotRef slot, const Stack& stack) {
    return stoppingFilter(act, slot, stack, Filter::When::remove) != nullptr ||
           wouldLoseContents(act.world, stack);
}

/// Chooses the tools among what is in the crafter's `craft` order or is worn. `batches` is the number of
/// batches whose ingredients are yet to be spent.
ToolChoice toolsFor(const Act& act, const CraftRequest& request, int batches) {
    const Exchange& exchange = act.world.catalog()[request.recipe].exchange;
    const std::vector<Ingredient> inputs = exchange.inputs();
    const Storage& storage = act.self().containers();
    Order containers = storage.craft;
    std::ranges::copy_if(storage.worn, std::back_inserter(containers),
                         [&](ContainerId id) { return !contains(storage.craft, id); });
    std::vector<CraftingSupply> supplies;
    for (const ContainerId container : containers) {
        act.world.forEachStack(container, [&](int index, const Stack& stack) {
            const auto takesIt = [&](const Ingredient& input) {
                return input.takes(stack, act.world[stack.item]);
            };
            if (isOnOffer(act, stack) && std::ranges::any_of(inputs, takesIt)) {
                supplies.push_back(
                    {{container, index},
                     contains(storage.craft, container) && !isProtected(act, {container, index}, stack)});
            }
        });
    }
    return chooseTools(act.world, exchange, batches, std::move(supplies), request.preferred);
}

/// Offers the carried stacks of the wanted items to the assignment, until it is complete. Calls
/// `onUse(slot, count)` for the copies that it accepts, and `onProtected(slot)` for a protected stack.
[[gnu::flatten]] void offerStacks(const Act& act, const CraftRequest& request, Assignment& assignment,
                                  auto isWanted, const auto& onUse, const auto& onProtected) {
    if (assignment.isComplete()) {
        return;
    }
    for (const ContainerId container : act.self().containers().craft) {
        const std::span<const Stack> slots = act.world[container].slotsInUse();
        for (auto stack = slots.begin(); stack != slots.end(); ++stack) {
            if (!isWanted(stack->item) || !*stack || !isOnOffer(act, *stack)) {
                continue;
            }
            const SlotRef slot{container, static_cast<int>(stack - slots.begin())};
            const int free =
                stack->count - (request.tools != nullptr ? request.tools->copiesKeptIn(slot) : 0);
            if (isProtected(act, slot, *stack)) {
                onProtected(slot);
            } else if (const int used = free > 0 ? assignment.offer(stack->withCount(free)) : 0; used > 0) {
                onUse(slot, used);
                if (assignment.isComplete()) {
                    return;
                }
            }
        }
    }
}

/// Offers the stacks that may serve as inputs, the preferred items first and spare tools last. Writes
/// nothing.
void chooseInputs(const Act& act, const CraftRequest& request, Assignment& assignment, const auto& onUse,
                  const auto& onProtected) {
    const auto offer = [&](auto isWanted) {
        offerStacks(act, request, assignment, isWanted, onUse, onProtected);
    };
    const std::span<const ItemId> preferred = request.preferred;
    for (auto item = preferred.begin(); item != preferred.end() && !assignment.isComplete(); ++item) {
        if (std::find(preferred.begin(), item, *item) == item) {
            offer([item](ItemId carried) { return carried == *item; });
        }
    }
    const std::uint64_t sieve = act.world.catalog()[request.recipe].inputSieve;
    const auto isAnotherInput = [sieve, preferred](ItemId carried) {
        return (sieve & Recipe::sieveBitOf(carried)) != 0 && !contains(preferred, carried);
    };
    // Most recipes have no tools, and a mask of legal actions tries hundreds of recipes.
    if (request.tools == nullptr) [[likely]] {
        return offer(isAnotherInput);
    }
    for (const bool wantsSpares : {false, true}) {
        offer([&](ItemId carried) {
            return isAnotherInput(carried) && contains(request.tools->spares, carried) == wantsSpares;
        });
    }
}

bool refuseMissing(Act& act, const CraftRequest& request, const Assignment& assignment) {
    if (!act.explains) {
        return act.refuse(Code::missingItems, "");
    }
    const Exchange& exchange = act.world.catalog()[request.recipe].exchange;
    Words lacks;
    for (std::size_t index = 0; index < exchange.takes.size() + exchange.keeps.size(); ++index) {
        const Ingredient& input = exchange.input(index);
        const int need = input.count * (input.keep ? 1 : request.batches);
        const int have = need - (input.keep ? request.tools->lacking[index - exchange.takes.size()]
                                            : assignment.lackingFor(index));
        if (have < need) {
            act.outcome.missing.push_back({request.recipe, index, need, have});
            lacks.push_back(formatted("{} {}{}, has {}", need, describeIngredient(act.world, input),
                                      input.keep ? " as an unbroken tool" : "", have));
        }
    }
    constexpr std::size_t mostNamed = 6;
    lacks.resize(std::min(lacks.size(), mostNamed));
    return act.refuse(Code::missingItems, "needs {}", joinWith(lacks, "; needs "));
}

bool refuseIncomplete(Act& act, const CraftRequest& request, const Assignment& assignment,
                      std::vector<SlotRef>& protectedSlots) {
    if (!protectedSlots.empty() && !assignment.isComplete()) {
        Assignment withTheRest = assignment;
        std::erase_if(protectedSlots, [&](SlotRef slot) { return withTheRest.offer(act.world[slot]) == 0; });
        if (withTheRest.isComplete()) {
            return mayLeave(act, protectedSlots.front()) &&
                   refuseNotEmpty(act, act.world[protectedSlots.front()]);
        }
    }
    return refuseMissing(act, request, assignment);
}

/// Whether the recipe's costs and outputs can neither be refused nor trigger a hook.
bool isSureToSucceed(const Act& act, const Recipe& recipe, int batches) {
    const RecipeOutput& made = recipe.outputs.front();
    return recipe.coins == 0 && recipe.outputs.size() == 1 && recipe.isSimple &&
           isSureToFit(act, {made.item, made.count.most * batches, {}, {}},
                       Containers(act.self().containers().pickup));
}

/// Destroys the ingredients, and appends the remainder of each to `remainders`.
bool useUpInputs(Act& act, const CraftRequest& request, std::vector<Stack>& remainders) {
    const Catalog& catalog = act.world.catalog();
    Assignment assignment(catalog, catalog[request.recipe].exchange.takes, request.batches);
    std::vector<std::pair<SlotRef, int>> uses;
    chooseInputs(
        act, request, assignment, [&](SlotRef slot, int count) { uses.emplace_back(slot, count); },
        [](SlotRef /*slot*/) {});
    for (const auto& [slot, count] : uses) {
        if (const ItemId left = catalog.remainderOf(act.world[slot].item)) {
            remainders.push_back({left, count, {}, {}});
        }
        if (!destroyCopies(act, slot, count)) {
            return false;
        }
    }
    return true;
}

/// Each batch chooses its tools anew, so a spare takes over from a tool that breaks.
bool wearTools(Act& act, const CraftRequest& request) {
    const std::vector<Ingredient>& tools = act.world.catalog()[request.recipe].exchange.keeps;
    const bool wears = std::ranges::any_of(tools, [](const Ingredient& tool) { return tool.wear > 0; });
    for (int batch = 0; wears && batch < request.batches; ++batch) {
        const ToolChoice choice = toolsFor(act, request, 0);
        for (std::size_t index = 0; index < tools.size(); ++index) {
            if (choice.lacking[index] > 0) {
                return act.refuse(Code::broken, "{} would break after {} of the {} batches",
                                  describeIngredient(act.world, tools[index]), batch, request.batches);
            }
        }
        if (!wearDown(act, choice.tools)) {
            return false;
        }
    }
    return true;
}

bool giveOutputs(Act& act, const CraftRequest& request, std::span<const Stack> remainders) {
    const Recipe& recipe = act.world.catalog()[request.recipe];
    const Shared<Storage> storage = act.self().storage;
    const Containers pickup(storage.orEmpty().pickup);
    for (const RecipeOutput& output : recipe.outputs) {
        if (!output.isRolled() &&
            !stowAll(act,
                     {output.item, output.count.most * request.batches, act.world.intern(output.data), {}},
                     pickup)) {
            return false;
        }
    }
    for (const Stack& left : remainders) {
        // The recipe's exchange includes the remainders only if they are certain. It does not know that a
        // step has since retired one, which is then not made.
        const bool isMade = !act.world[left.item].retired;
        act.accountFor(left, (isMade ? 1 : 0) - (recipe.exchange.mayLeave.empty() ? 1 : 0));
        if (!isMade) {
            continue;
        }
        requireMakeable(act.world, left.item);
        if (!stowAll(act, left, pickup)) {
            return false;
        }
    }
    act.account([&] { return recipe.exchange; }, request.batches);
    act.emit(act.actor(), {.type = Event::Type::crafted, .recipe = request.recipe, .count = request.batches});
    if (recipe.rolledOutputs) {
        rollIntoTheBag(act, recipe.rolledOutputs, request.batches);
    }
    return true;
}

void checkBatch(const World& world, const Recipe& recipe, int batches) {
    const auto checkCount = [&](int count) {
        if (count * batches > limits::count) {
            fail(Code::badCount, "{} batches of {} pass the limit of {} copies", batches, count,
                 limits::count);
        }
    };
    for (const Ingredient& input : recipe.exchange.takes) {
        checkCount(input.count);
    }
    for (const StackRecord& output : recipe.exchange.gives) {
        checkCount(output.count);
    }
    for (const RecipeOutput& output : recipe.outputs) {
        if (!output.isRolled()) {
            requireMakeable(world, output.item);
        }
    }
    if (recipe.rolledOutputs && !world.catalog()[recipe.rolledOutputs].size.isWithinLimits(batches)) {
        fail(Code::badCount, "{} batches could pass the limit of {} picks and tries, or of {} copies",
             batches, limits::drawsInARoll, limits::copiesInARoll);
    }
}

bool craft(Act& act, CraftRequest request) {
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
    std::optional<ToolChoice> tools;
    if (!recipe.exchange.keeps.empty()) {
        request.tools = &tools.emplace(toolsFor(act, request, request.batches));
    }
    Assignment assignment(act.world.catalog(), recipe.exchange.takes, request.batches);
    std::vector<SlotRef> protectedSlots;
    bool mayRunHooks = false;
    const auto noteHooks = [&](SlotRef slot, int /*count*/) {
        mayRunHooks = mayRunHooks || !act.world[slot.container].isInert() || act.world[slot].entity;
    };
    chooseInputs(act, request, assignment, noteHooks, [&](SlotRef slot) { protectedSlots.push_back(slot); });
    if (!assignment.isComplete() || (tools && !tools->isComplete())) {
        return refuseIncomplete(act, request, assignment, protectedSlots);
    }
    if (act.mayStopWhenSure() && !mayRunHooks && isSureToSucceed(act, recipe, request.batches)) {
        return true;
    }
    std::vector<Stack> remainders;
    if (!useUpInputs(act, request, remainders) ||
        (recipe.coins > 0 && !charge(act, act.actor(), priceOfAll(recipe.coins, request.batches))) ||
        !wearTools(act, request) || !giveOutputs(act, request, remainders)) {
        return false;
    }
    act.log.turns = act.isBound ? request.batches : act.log.turns;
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
