#include "loose/crafting_requests.hpp"

#include <map>

#include "model/slot_changes.hpp"
#include "model/undoing.hpp"
#include "moves/phrasing.hpp"
#include "rules/counting.hpp"
#include "session/trials.hpp"

namespace satchel::core {
namespace {

/// The ingredients that a crafting request names.
class IngredientList {
public:
    IngredientList(Scope& scope, WordSpan words) : scope_(scope) {
        for (auto start = words.begin(); start != words.end();) {
            const auto end = std::find_if(start, words.end(), [](const std::string& word) {
                return word == "," || word == "and" || word == "+";
            });
            // The request may also name a crafting station, which is not an ingredient.
            const auto stations =
                start == end ? std::vector<Meaning>() : scope.meaningsOf({start, end}, Hole::thing);
            const bool isAStation = !stations.empty() && !stations.front().referent->item &&
                                    !scope.world[stations.front().referent->entity].traits().tags.empty();
            if (start != end && !isAStation) {
                entries_.push_back(nounPhrasesIn({start, end}));
            }
            start = end == words.end() ? end : end + 1;
        }
    }

    /// Returns how many copies of the item may be spent.
    int allowanceOf(ItemId item) const {
        const Referent referent = scope_.referentOf(item);
        int allowance = entries_.empty() ? limits::count : 0;
        for (const std::vector<NounPhrase>& entry : entries_) {
            const auto phrase = std::ranges::find_if(
                entry, [&](const NounPhrase& some) { return names(some.noun, referent); });
            allowance += phrase == entry.end() ? 0 : phrase->count > 0 ? phrase->count : limits::count;
        }
        return allowance;
    }

    bool covers(const Recipe& recipe) const {
        return entries_.empty() || std::ranges::all_of(recipe.exchange.takes, [&](const Ingredient& input) {
                   return std::ranges::any_of(scope_.world.catalog().itemsMatching(input), [&](ItemId item) {
                       return scope_.knows(item) && allowanceOf(item) > 0;
                   });
               });
    }

    /// Returns the listed items that the actor carries and that fit an input for which the recipe allows a
    /// choice.
    std::vector<ItemId> preferredFor(const Recipe& recipe) const {
        std::vector<ItemId> preferred;
        for (const Referent& carried : scope_.referentsFor(Hole::carried)) {
            const auto isAChoice = [&](const Ingredient& input) {
                return !input.item && input.matches(carried.item, scope_.world[carried.item]);
            };
            const bool isKnown = carried.names.size() > 1;
            if (!entries_.empty() && isKnown && std::ranges::any_of(recipe.exchange.takes, isAChoice) &&
                allowanceOf(carried.item) > 0) {
                preferred.push_back(carried.item);
            }
        }
        return preferred;
    }

private:
    bool names(WordSpan noun, const Referent& referent) const {
        const auto isTag = [&](const std::string& tag) {
            return fitOf(noun, looseWordsOf(tag)) != Fit::none;
        };
        return std::ranges::any_of(referent.names,
                                   [&](const Words& name) { return fitOf(noun, name) != Fit::none; }) ||
               std::ranges::any_of(scope_.world[referent.item].tags, isTag);
    }

    Scope& scope_;
    std::vector<std::vector<NounPhrase>> entries_;
};

int batchesFor(const Recipe& recipe, const Meaning& product) {
    std::int64_t made = 0;
    for (const StackRecord& output : recipe.exchange.gives) {
        made += output.item == product.referent->item ? output.count : 0;
    }
    made = std::max<std::int64_t>(made, 1);
    return static_cast<int>((std::max(product.count, 1) + made - 1) / made);
}

/// Returns nothing if the move would be refused. Otherwise describes what the move would spend beyond the
/// list, or returns an empty string if it stays within the list.
std::optional<std::string> excessOf(Session& session, EntityId actor, const Move& move,
                                    const IngredientList& list) {
    const World& world = session.world();
    const Undoing undoing(session.world());
    const Mark start = world.mark();
    if (move.count > limits::craftBatch || !Trials(session, actor).play(move)) {
        return std::nullopt;
    }
    std::map<ItemId, std::int64_t> spent;
    for (const Change& change : changesSince(world, start)) {
        if (change.entity == world[actor].id && change.before) {
            spent[change.before->stack.item] += change.before->stack.count;
        }
        if (change.entity == world[actor].id && change.after) {
            spent[change.after->stack.item] -= change.after->stack.count;
        }
    }
    Words excess;
    for (const auto& [item, count] : spent) {
        const auto takesIt = [&, id = item](const Ingredient& input) { return input.matches(id, world[id]); };
        if (count > list.allowanceOf(item) &&
            std::ranges::any_of(world.catalog()[move.recipe].exchange.takes, takesIt)) {
            excess.push_back(formatted("{} {}", count, world[item].displayName));
        }
    }
    std::ranges::sort(excess);
    return listInProse(excess, "and");
}

int inputsAtHand(const Scope& scope, const Recipe& recipe) {
    const Containers carried(scope.world[scope.actor].containers().craft);
    return static_cast<int>(std::ranges::count_if(recipe.exchange.inputs(), [&](const Ingredient& input) {
        return countCopies(scope.world, carried,
                           {.items = scope.world.catalog().itemsMatching(input), .skipsUnidentified = true}) >
               0;
    }));
}

}  // namespace

Readings readCrafting(Session& session, Scope& scope, const Meaning& product, WordSpan words) {
    const Catalog& catalog = scope.world.catalog();
    const IngredientList list(scope, words);
    const Referent& named = *product.referent;
    Readings readings{
        .refusal = Code::missingItems,
        .message = formatted("no recipe makes {0} from just that; see `recipes {0}`", named.word)};
    // If no recipe can be crafted, the one with the most inputs at hand is returned, so that its refusal says
    // why.
    std::pair<int, std::string> nearest = {-1, ""};
    bool hasExcess = false;
    for (const RecipeId id : named.recipe ? std::vector{named.recipe} : catalog.recipesMaking(named.item)) {
        if (!list.covers(catalog[id])) {
            continue;
        }
        const std::vector<ItemId> preferred = list.preferredFor(catalog[id]);
        const int batches = batchesFor(catalog[id], product);
        const Move move{.kind = session.language().moves().withPurpose(Purpose::followsARecipe),
                        .recipe = id,
                        .count = batches > 1 ? batches : 0,
                        .preferred = preferred};
        const std::string step = Phrasing(scope.world, scope.actor).textOf(move);
        if (const std::optional<std::string> excess = excessOf(session, scope.actor, move, list); !excess) {
            const int atHand = inputsAtHand(scope, catalog[id]);
            nearest = atHand > nearest.first ? std::pair(atHand, step) : nearest;
        } else if (excess->empty()) {
            readings.steps.push_back(step);
        } else {
            hasExcess = true;
            readings.message =
                formatted("{} would spend {}, which is more than you list", cite(step), *excess);
        }
    }
    if (readings.steps.empty() && !hasExcess && !nearest.second.empty()) {
        readings.steps.push_back(nearest.second);
    }
    return readings;
}

}  // namespace satchel::core
