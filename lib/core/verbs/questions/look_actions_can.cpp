#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "session/call.hpp"
#include "session/trials.hpp"
#include "verbs/rows.hpp"
#include "verbs/table.hpp"
#include "view/inspection.hpp"
#include "view/look.hpp"

namespace satchel::core {
namespace {

bool look(Call& call) {
    const World& world = call.world();
    const EntityId actor = call.act.actor();
    const ListHook listHook = [&](EntityId entity) {
        return call.runner.listed(entity, actor, call.frame.hookDepth);
    };
    const Argument* name = call.find("entity");
    if (name == nullptr) {
        return call.answerInProse(describeSurroundings(world, actor, listHook));
    }
    call.act.isBound = true;
    if (call.resolve.entitiesNamed(name->text).empty()) {
        if (const auto slot = StackName(world, name->text, Role::player).firstOn(actor, false)) {
            return call.answerInProse(describeCopy(world, world[*slot]));
        }
    }
    const EntityId thing = call.entity();
    return thing && mayReach(call.act, thing, Sense::sight) &&
           call.answerInProse(describeThing(world, actor, thing, listHook));
}

bool tree(Call& call) {
    const Tree& rendered = call.session().tree(call.act.actor());
    return call.answer(rendered.toValue(), rendered.text());
}

bool actions(Call& call) {
    if (call.frame.bindings != nullptr) {
        fail(Code::notAllowed, "a hook may not use actions");
    }
    const Words legal = legalActions(call.session(), call.act.actor());
    return call.answer(Value::listOf(legal), joinWith(legal, "\n"));
}

bool canSteer(Call& call) {
    Session copy = call.session();

    const Outcome& tried = copy.run(*call.step.inner, call.frame.role, call.frame.actor);
    if (tried.status == Status::error) {
        throw StepError(tried.code, tried.message);
    }
    return call.answerWithResult(copy.result(), copy.valueText());
}

bool can(Call& call) {
    const Step& step = *call.step.inner;
    if (step.innermost().verb->audience == Audience::flow && !call.isPlayers()) {
        return canSteer(call);
    }
    const Value result = call.runner.runApart(step, call.frame, Runner::Aftermath::undone);
    return call.answerWithResult(result, call.runner.valueText);
}

/// What a recipe makes is no secret, so any product may be suggested.
bool refuseUnknownProduct(Act& act, std::string_view name) {
    Suggester suggester(name);
    for (const Recipe& recipe : act.world.catalog().recipes) {
        for (const ItemId product : recipe.products) {
            suggester.offer(act.world[product].id);
            suggester.offer(act.world[product].displayName);
        }
    }
    return act.refuse(Code::notFound, "no recipe makes {}{}", cite(name), suggester.hint());
}

bool recipes(Call& call) {
    const World& world = call.world();
    std::vector<RecipeId> listed;
    if (const Argument* name = call.find("item")) {
        if (call.isPlayers() && !call.resolve.isKnownItem(name->text)) {
            return refuseUnknownProduct(call.act, name->text);
        }
        const std::optional<Wanted> wanted = call.resolve.wanted(name->text);
        if (!wanted) {
            return false;
        }
        for (const ItemId item : wanted->items) {
            listed.insert(listed.end(), world.catalog().recipesMaking(item).begin(),
                          world.catalog().recipesMaking(item).end());
        }
    } else {
        std::generate_n(std::back_inserter(listed), world.catalog().recipes.size(),
                        [&] { return RecipeId(listed.size()); });
    }
    std::sort(listed.begin(), listed.end());
    listed.erase(std::unique(listed.begin(), listed.end()), listed.end());
    Value described = Value::list();
    std::string text;
    for (const RecipeId recipe : listed) {
        described.push(describeRecipe(world, recipe));
        text += recipeText(world, recipe) + '\n';
    }
    return call.answer(std::move(described), std::move(text));
}

bool goal(Call& call) {
    const auto& goal = call.session().settings().goal;
    return call.answer(goal ? Value(goal->form->text) : Value());
}

bool help(Call& call) {
    const Argument* topic = call.find("topic");
    if (topic == nullptr) {
        return call.answerInProse(listVerbs(call.session().language(), call.isPlayers()));
    }
    const Verb& verb = call.session().language().require(topic->text);
    if (call.isPlayers()) {
        verb.requireForPlayers();
    }
    return call.answerInProse(explainVerb(verb));
}

}  // namespace

std::span<const VerbRow> playerQuestionVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"look [ENTITY]",
         Audience::question,
         look,
         "Describes the surroundings, or one thing, in prose.",
         "look chest",
         {.effect = VerbEffect::onStacks}},
        {"tree",
         Audience::question,
         tree,
         "`tree` returns a tree of what the actor can see and might do.",
         "tree",
         {.effect = VerbEffect::onStacks}},
        {"actions",
         Audience::question,
         actions,
         "Each player step that would succeed now.",
         "actions",
         {.effect = VerbEffect::onStacks}},
        {"can STEP",
         Audience::question,
         can,
         "`can` returns the result that the step would have, whether done or refused. The world does not "
         "change.",
         "can use potion",
         {.effect = VerbEffect::onStacks, .answersYesOrNo = true}},
        {"recipes [ITEM]",
         Audience::question,
         recipes,
         "`recipes` lists the recipes that make ITEM, or all recipes if no item is named.",
         "recipes stew",
         {.effect = VerbEffect::onStacks}},
        {"goal",
         Audience::question,
         goal,
         "The scene's goal, or null.",
         "goal",
         {.effect = VerbEffect::onStacks}},
        {"help [VERB]",
         Audience::question,
         help,
         "`help` lists the verbs that the current role can use, or explains one verb.",
         "help take",
         {.effect = VerbEffect::onStacks}},
    });
    return rows;
}

}  // namespace satchel::core
