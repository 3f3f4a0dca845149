#include "briefing/details.hpp"

#include <set>
#include <unordered_set>

#include "base/numbers.hpp"
#include "briefing/goal_words.hpp"
#include "briefing/hidden_facts.hpp"
#include "briefing/item_facts.hpp"
#include "briefing/recipe_facts.hpp"
#include "model/display_names.hpp"
#include "model/stack_kinds.hpp"
#include "model/undoing.hpp"
#include "moves/phrasing.hpp"
#include "rules/prices.hpp"
#include "rules/reach.hpp"
#include "rules/stats.hpp"
#include "session/trials.hpp"
#include "view/stack_prose.hpp"

namespace satchel::core {

Node nodeOfTask(const Session& session, EntityId actor) {
    Node node{"", "task"};
    if (const std::string instruction = instructionOf(session); !instruction.empty()) {
        node.facts.push_back(onOneLine(instruction));
    }
    if (const auto& task = session.settings().task; task && actor == session.player()) {
        if (task->maxSteps) {
            node.facts.push_back(formatted(
                "steps left {}", std::max<std::int64_t>(*task->maxSteps - session.progress.steps, 0)));
        }
        node.facts.emplace_back("if it cannot be done: give-up");
    }
    return node;
}

namespace {

std::string weightInWords(TotalWeight weight, Weight limit) {
    return formatted("weight {} of {}", formatNumber(inWeightUnits(weight)),
                     formatNumber(inWeightUnits(limit)));
}

class Detailer {
public:
    Detailer(Session& session, EntityId actor, Revealing revealing)
        : session_(session),
          world_(session.world()),
          actor_(actor),
          revealing_(revealing),
          phrasing_(world_, actor) {}

    Nodes write(Words& legal) {
        Tree tree;
        if (reveals()) {
            tree.renderWholeWorld(world_, actor_, session_.language().moves());
        } else {
            tree.render(world_, actor_, session_.language().moves());
        }
        nodes_ = tree.nodes();
        addActions(legal);
        for (Node& node : nodes_) {
            const EntityId thing = world_.findEntity(node.id);
            if (thing == actor_) {
                addActorFacts(node.facts);
            } else {
                addThingFacts(thing, node.facts);
            }
            if (reveals()) {
                std::ranges::move(hiddenFactsOfThing(world_, thing), std::back_inserter(node.facts));
            }
            addStackFacts(thing, node.facts);
        }
        if (Node task = nodeOfTask(session_, actor_); !task.facts.empty()) {
            const Words hidden = reveals() ? hiddenFactsOfTask(session_) : Words();
            task.facts.insert(task.facts.begin() + 1, hidden.begin(), hidden.end());
            nodes_.insert(nodes_.begin(), std::move(task));
        }
        if (Words recipes = factsOfRecipes(session_, actor_, craftable_, revealing_); !recipes.empty()) {
            nodes_.push_back({"", "recipes", std::move(recipes)});
        }
        return std::move(nodes_);
    }

private:
    bool reveals() const { return revealing_ == Revealing::everything; }

    /// Lists each legal action under the entity that it targets, or else under the actor.
    void addActions(Words& legal) {
        std::unordered_set<std::string> listed;
        TextMap<Node*> nodeById;
        for (Node& node : nodes_) {
            listed.insert(node.actions.begin(), node.actions.end());
            nodeById[node.id] = &node;
        }
        forEachLegalMove(session_, actor_, [&](const Move& move) {
            if (move.recipe) {
                craftable_.push_back(move.recipe);
            }
            const auto under = move.entity ? nodeById.find(world_[move.entity].id) : nodeById.end();
            if (const auto [text, isNew] = listed.insert(legal.emplace_back(phrasing_.textOf(move))); isNew) {
                (under != nodeById.end() ? *under->second : nodes_.front()).actions.push_back(*text);
            }
        });
        for (const std::string& action : listed) {
            for (const std::string_view word : splitAtBlanks(action)) {
                wordsOfActions_.emplace(word);
            }
        }
    }

    void addRoomFacts(ContainerId id, Words& facts) const {
        const Container& container = world_[id];
        const std::string where = container.name == inventoryName ? "" : " in " + container.name;
        facts.push_back(formatted("free {} {} of {}{}", container.isGrid() ? "cells" : "slots",
                                  container.freeSlots(), container.size(), where));
        if (container.rules->hasWeightLimit()) {
            facts.push_back(weightInWords(world_.weightOf(id), container.rules->maxWeight) + where);
        }
    }

    void addActorFacts(Words& facts) const {
        const Entity& self = world_[actor_];
        for (const ContainerId container : self.containers().carried) {
            addRoomFacts(container, facts);
        }
        if (const std::optional<Weight> limit = self.traits().maxWeight) {
            facts.push_back(weightInWords(world_.weightHeldBy(actor_), *limit) + " in all");
        }
        const Words stats = statsOf(world_, actor_);
        for (const auto& [stat, sum] : statsWithout(world_, actor_, stats, idleSlotsOf(world_, actor_))) {
            if (stat != maxHealthStat) {
                facts.push_back(formatted("stat {} {}", stat, formatNumber(sum.value())));
            }
        }
    }

    std::string descriptionOf(EntityId thing) const {
        const Undoing undoing(session_.world());
        StepLog log;
        log.viewer = actor_;
        try {
            if (const auto said = Runner(session_, session_.world(), log, false).listed(thing, actor_, 0)) {
                return *said;
            }
        } catch (const StepError&) {
            // `look` reports a faulty hook; an observation must not fail.
            return "";
        }
        const Description& written = world_[thing].traits().description.orEmpty();
        const Description& secret = secretTraitsOf(world_, world_[thing].item).description.orEmpty();
        return written.look != secret.look ? written.look : written.list != secret.list ? written.list : "";
    }

    void addThingFacts(EntityId id, Words& facts) const {
        if (const std::string description = onOneLine(descriptionOf(id)); !description.empty()) {
            facts.push_back("description: " + description);
        }
        const Entity& thing = world_[id];
        if (thing.item && isUnidentified(world_, thing.item)) {
            return;
        }
        if (!thing.traits().tags.empty()) {
            facts.push_back("tagged " + listInProse(thing.traits().tags, "and"));
        }
        if (thing.isLocked() && !thing.lock->accepts.empty()) {
            facts.push_back("unlocks with an item tagged " + listInProse(thing.lock->accepts, "and"));
        }
        if (thing.isOpenForTrade()) {
            forEachKindOfStack(
                world_, world_[actor_].containers().carried, [&](SlotRef /*slot*/, const Stack& stack) {
                    const std::optional<Coins> price = offeredPrice(*thing.traits().shop, world_[stack.item]);
                    if (price && !isUnidentified(world_, stack)) {
                        facts.push_back(formatted("pays {} for each {}", *price, nameOf(world_, stack)));
                    }
                });
        }
    }

    /// Returns the slot's name as the actions spell it, or an empty string if no action names the slot.
    std::string slotInActions(SlotRef slot) const {
        std::string word;
        phrasing_.appendSlot(word, slot);
        const std::string ofWare =
            world_[world_[slot.container].owner].id + ':' + world_[slot.container].slotName(slot.index);
        return wordsOfActions_.contains(word) ? word : wordsOfActions_.contains(ofWare) ? ofWare : "";
    }

    /// Explains each kind of copy once. The explanation is repeated only for a slot that an action names.
    void explain(const Stack& stack, const std::string& slot, Words& facts) {
        const bool isNew = !explained_.contains(stack);
        explained_.insert(stack);
        const Words said = factsOfCopy(world_, stack, revealing_);
        std::string line;
        if (!slot.empty()) {
            appendStackInProse(line = "slot " + slot + " is ", world_, stack);
        } else if (isNew && !said.empty() && !isUnidentified(world_, stack)) {
            line = "about " + nameOf(world_, stack);
        } else {
            return;
        }
        facts.push_back(said.empty() ? line : line + ": " + joinWith(said, "; "));
    }

    void addStackFacts(EntityId id, Words& facts) {
        const Entity& thing = world_[id];
        if (const Stack lying = thing.asStack(); lying && !thing.heldIn) {
            explain(lying, "", facts);
        }
        for (const ContainerId container : thing.containers().all) {
            if (reveals() || barrierTo(world_, actor_, container, Sense::sight) == Code::none) {
                world_.forEachStack(container, [&](int index, const Stack& stack) {
                    explain(stack, slotInActions({container, index}), facts);
                });
            }
        }
        if (id != actor_ && thing.isOpenForTrade()) {
            for (const Ware& ware : waresOf(world_, id)) {
                explain(ware.stack, ware.isEndless() ? "" : slotInActions(ware.slot), facts);
            }
        }
    }

    Session& session_;
    const World& world_;
    EntityId actor_;
    Revealing revealing_;
    Phrasing phrasing_;
    Nodes nodes_;
    std::vector<RecipeId> craftable_;
    std::unordered_set<std::string> wordsOfActions_;
    KindSet explained_;
};

}  // namespace

Nodes detailsOf(Session& session, EntityId actor, Words* legal) {
    Words unused;
    const auto& task = session.settings().task;
    const Revealing revealing =
        task && task->reveal && actor == session.player() ? Revealing::everything : Revealing::whatIsSeen;
    return actor ? Detailer(session, actor, revealing).write(legal != nullptr ? *legal : unused) : Nodes();
}

Nodes revealedDetailsOf(Session& session) {
    Words unused;
    return Detailer(session, session.player(), Revealing::everything).write(unused);
}

}  // namespace satchel::core
