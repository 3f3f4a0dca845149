#include "room/scripted_room.hpp"
#include "rules/name_lookup.hpp"
#include "serialization/json.hpp"
#include "session/call.hpp"
#include "session/trials.hpp"
#include "solver/solver.hpp"
#include "verbs/table.hpp"
#include "view/dump.hpp"
#include "view/dump_text.hpp"
#include "view/inspection.hpp"
#include "view/look.hpp"
#include "view/result.hpp"

namespace satchel::core {
namespace {

bool countMatching(Call& call, bool givesNumber) {
    const std::optional<Wanted> wanted =
        call.either("item", "tag") == "tag"
            ? Wanted{.tag = call["tag"].text, .skipsUnidentified = call.isPlayers()}
            : call.resolve.wanted(call["item"].text);
    const auto holding = wanted ? call.holding("in", &Storage::carried) : std::nullopt;
    if (!holding) {
        return false;
    }
    const std::int64_t copies = countCopies(call.world(), holding->containers, *wanted);
    call.act.outcome.value = givesNumber ? Value(copies) : Value(copies >= call.whole("count").value_or(1));
    return true;
}

bool count(Call& call) {
    return countMatching(call, true);
}

bool has(Call& call) {
    return countMatching(call, false);
}

bool hand(Call& call) {
    const World& world = call.world();
    const std::optional<SlotRef> slot = slotInHand(world, call.act.actor());
    return call.answer(slot && world[*slot]
                           ? describeStack(world, world.toRecord(world[*slot]), call.isPlayers())
                           : Value());
}

bool inspectHolding(Call& call) {
    const auto holding = call.holding("what", &Storage::pickup);
    if (holding && holding->containers.empty()) {
        return call.act.refuse(Code::noEffect, "{} has no container to inspect; look at it", holding->owner);
    }
    return holding &&
           call.answer(inspectContainers(
               call.world(), {holding->containers.begin(), holding->containers.end()}, call.isPlayers()));
}

bool inspect(Call& call) {
    const World& world = call.world();
    const Argument& what = call["what"];
    const StackName meaning(world, what.text, call.act.role);
    const bool isCarriedItem =
        meaning.isInCatalog() && call.act.actorIfAny() && meaning.firstOn(call.act.actor(), false);
    if (!call.resolve.isSlot(what) && !isCarriedItem && call.resolve.isHolding(what.text)) {
        return inspectHolding(call);
    }
    const auto slot = call.resolve.stack(what);
    if (slot && !world[*slot]) {
        return call.act.refuse(Code::emptySlot, "{} is empty", *slot);
    }
    return slot && call.answer(inspectStack(world, *slot, call.isPlayers()));
}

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
    copy.rehearsal = copy.rehearsal ? std::make_shared<ScriptedRoom>(*copy.rehearsal) : nullptr;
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

bool recipes(Call& call) {
    const World& world = call.world();
    std::vector<RecipeId> listed;
    if (const Argument* name = call.find("item")) {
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
        return call.answerInProse(listVerbs(call.isPlayers()));
    }
    const Verb& verb = call.session().language().require(topic->text);
    if (call.isPlayers()) {
        verb.requireForPlayers();
    }
    return call.answerInProse(explainVerb(verb));
}

bool dump(Call& call) {
    const Value dumped = dumpWorld(call.world());
    std::string text;
    appendDumpText(text, dumped, call.world());
    return call.answer(dumped, std::move(text));
}

bool hash(Call& call) {
    return call.answer(call.session().hash());
}

bool save(Call& call) {
    return call.answer(call.session().save());
}

bool solveFor(Call& call) {
    Judge(call.act, call.session().lastStep()).checkNames(*call.step.condition);
    const Solution solution = solve(call.session(), call.act.actor(), *call.step.condition, {});
    Value answer =
        Value::map().add("status", solution.statusName()).add("plan", Value::listOf(solution.plan));
    return call.answer(solution.isProvedShortest ? answer : answer.add("provedShortest", false));
}

constexpr auto questionRows = std::to_array<VerbRow>({
    {"count ITEM|tag=TAG [in CONTAINER]", Audience::question, count,
     "How many copies the actor carries. Worn items and the insides of carried entities are not counted.",
     "count potion"},
    {"has ITEM|tag=TAG [COUNT] [in CONTAINER]", Audience::question, has,
     "Whether she carries that many; by default one.", "has potion"},
    {"hand", Audience::question, hand, "The stack in hand, or null.", "hand"},
    {"inspect STACK|CONTAINER", Audience::question, inspect,
     "A stack with its size and definition, or a container with its `weight`, `maxWeight` and `revision`, "
     "the number of steps that changed it.",
     "inspect 0"},
    {"look [ENTITY]", Audience::question, look, "Describes the surroundings, or one thing, in prose.",
     "look chest"},
    {"tree", Audience::question, tree, "What the actor sees and might do.", "tree"},
    {"actions", Audience::question, actions, "Each player step that would succeed now.", "actions"},
    {"can STEP", Audience::question, can, "The result that the step would have, done or refused.",
     "can use potion"},
    {"recipes [ITEM]", Audience::question, recipes, "The recipes that make it, or all.", "recipes stew"},
    {"goal", Audience::question, goal, "The scene's goal, or null.", "goal"},
    {"help [VERB]", Audience::question, help, "The verbs that this role has, or one verb's usage.",
     "help take"},
    {"dump", Audience::author, dump, "The state of every entity.", "dump"},
    {"hash", Audience::author, hash, "The dump's hash.", "hash"},
    {"save", Audience::author, save, "The save, as a value. No verb touches a file.", "save"},
    {"solve CONDITION", Audience::flow, solveFor,
     "A shortest plan: `{status, plan}`, where status is found, impossible or unknown.", "solve has key"},
});

}  // namespace

std::span<const VerbRow> questionVerbs() {
    return questionRows;
}

}  // namespace satchel::core
