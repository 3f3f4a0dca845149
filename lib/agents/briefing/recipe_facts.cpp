#include "briefing/recipe_facts.hpp"

#include <set>

#include "briefing/goal_words.hpp"
#include "briefing/item_facts.hpp"
#include "model/display_names.hpp"
#include "rules/counting.hpp"
#include "session/whole_names.hpp"
#include "view/inspection.hpp"

namespace satchel::core {
namespace {

constexpr std::size_t mostRecipesShown = 40;

/// Searches back from the goal, nearest recipes first. Items that are already carried are not expanded.
std::set<RecipeId> recipesTowardsGoal(const Session& session, EntityId actor) {
    const World& world = session.world();
    const Containers carried(world[actor].containers().carried);
    std::vector<ItemId> wanted = itemsOfGoal(session);
    std::set<ItemId> seen(wanted.begin(), wanted.end());
    std::set<RecipeId> recipes;
    for (std::size_t next = 0; next < wanted.size(); ++next) {
        for (const RecipeId recipe : world.catalog().recipesMaking(wanted[next])) {
            if (recipes.size() == mostRecipesShown) {
                return recipes;
            }
            recipes.insert(recipe);
            for (const Ingredient& input : world.catalog()[recipe].exchange.inputs()) {
                const std::span<const ItemId> items = world.catalog().itemsMatching(input);
                if (countCopies(world, carried, {.items = items, .skipsUnidentified = true}) < input.count) {
                    std::ranges::copy_if(items, std::back_inserter(wanted),
                                         [&](ItemId item) { return seen.insert(item).second; });
                }
            }
        }
    }
    return recipes;
}

}  // namespace

std::vector<ItemId> itemsOfGoal(const Session& session) {
    const Catalog& catalog = session.world().catalog();
    std::vector<ItemId> items;
    if (const auto& goal = session.settings().goal) {
        forEachClause(*goal->form, [&](const Clause& clause) {
            if (clause.namesAnItem()) {
                const Clause read = withWholeName(catalog, clause);
                std::ranges::copy(catalog.itemsCalled(itemAndContainerOf(catalog, read).first),
                                  std::back_inserter(items));
            }
        });
    }
    return items;
}

Words factsOfRecipes(const Session& session, EntityId actor, std::span<const RecipeId> craftable,
                     Revealing revealing) {
    const World& world = session.world();
    const std::size_t total = world.catalog().recipes.size();
    std::set<RecipeId> shown = recipesTowardsGoal(session, actor);
    shown.insert(craftable.begin(), craftable.end());
    const bool showsAll = total <= mostRecipesShown || revealing == Revealing::everything;
    for (std::size_t index = 0; showsAll && index < total; ++index) {
        shown.emplace(index);
    }
    Words facts;
    for (const RecipeId recipe : shown) {
        const Recipe& listed = world.catalog()[recipe];
        const bool isToBeLearned = listed.mustLearn && !contains(world[actor].recipes.orEmpty(), listed.id);
        const std::string condition =
            listed.requirement ? " (to craft it, " + conditionInWords(world, *listed.requirement->form) + ')'
                               : "";
        facts.push_back(
            onOneLine(exchangeText(world, recipe) + (isToBeLearned ? " (must be learned)" : "") + condition));
    }
    std::set<ItemId> explained;
    if (shown.size() == total) {
        for (const RecipeId recipe : shown) {
            const std::vector<ItemId>& products = world.catalog()[recipe].products;
            const Stack made = products.empty() ? Stack{} : Stack{products.front(), 1, {}, {}};
            if (const Words said = made ? factsOfCopy(world, made, revealing) : Words();
                !said.empty() && !isUnidentified(world, made) && explained.insert(made.item).second) {
                facts.push_back(
                    formatted("about {}: {}", world[made.item].displayName, joinWith(said, "; ")));
            }
        }
    }
    if (shown.size() < total) {
        facts.push_back(
            formatted("and {} more: `recipes ITEM` lists those that make an item", total - shown.size()));
    }
    return facts;
}

}  // namespace satchel::core
