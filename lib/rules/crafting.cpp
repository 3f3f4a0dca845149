#include "rules/crafting.hpp"

#include <algorithm>

#include "model/display_names.hpp"
#include "rules/filters.hpp"
#include "rules/ground.hpp"
#include "rules/ingredient_matching.hpp"
#include "rules/stowing.hpp"
#include "rules/supply.hpp"

namespace satchel::core {
namespace {

/// The stacks that could serve some input, the preferred first.
std::vector<SlotRef> candidatesFor(const Act& act, const CraftRequest& request) {
    const World& world = act.world;
    const std::vector<Ingredient>& inputs = world.catalog()[request.recipe].inputs;
    std::vector<SlotRef> candidates;
    for (const ContainerId container : act.self().containers().craft) {
        world.forEachStack(container, [&](int index, const Stack& stack) {
            const ItemDef& item = world[stack.item];
            const auto serves = [&](const Ingredient& input) { return input.matches(stack.item, item); };
            // A player cannot tell that an unidentified copy would serve.
            const bool isKnown = act.role == Role::author || !isUnidentified(world, stack);
            if (!item.retired && isKnown && std::any_of(inputs.begin(), inputs.end(), serves)) {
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
        if (stoppingFilter(act, slot, stack, Filter::When::remove) != nullptr ||
            !isExpendable(world, stack, true)) {
            passedOver.push_back(slot);
        } else if (const int used = assignment.offer(stack.item, stack.count);
                   used > 0 && !destroyCopies(act, slot, used)) {
            return false;
        }
    }
    if (assignment.isComplete()) {
        return true;
    }
    Assignment withTheRest = assignment;
    std::erase_if(passedOver,
                  [&](SlotRef slot) { return withTheRest.offer(world[slot].item, world[slot].count) == 0; });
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

}  // namespace

std::string describeIngredient(const World& world, const Ingredient& input) {
    if (!input.tag.empty()) {
        return "tagged " + input.tag;
    }
    Words names;
    for (const ItemId item : world.catalog().itemsMatching(input)) {
        names.push_back(world[item].displayName);
    }
    return listInProse(names, "or");
}

bool craft(Act& act, const CraftRequest& request) {
    const Recipe& recipe = act.world.catalog()[request.recipe];
    checkBatch(act.world, recipe, request.batches);
    if (recipe.mustLearn && !contains(act.self().recipes.orEmpty(), recipe.id)) {
        return act.refuse(Code::notLearned, "{} must be learned first, from an item that teaches it",
                          recipe.id);
    }
    if (!request.isRequirementMet) {
        return act.refuse(Code::requirementUnmet, "{} requires {}", recipe.id,
                          cite(recipe.requirement->source.text()));
    }
    if (!useUpInputs(act, request)) {
        return false;
    }
    const Shared<Storage> storage = act.self().storage;
    for (const StackRecord& output : recipe.outputs) {
        const Stack made = act.world.toStack(output).withCount(output.count * request.batches);
        if (!stowAll(act, made, Containers(storage.orEmpty().pickup))) {
            return false;
        }
    }
    act.emit(act.actor(), {.type = Event::Type::crafted, .recipe = request.recipe, .count = request.batches});
    return true;
}

}  // namespace satchel::core
