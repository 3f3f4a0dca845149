#include "session/namesakes.hpp"

#include "model/display_names.hpp"
#include "model/stack_kinds.hpp"
#include "moves/move_table.hpp"
#include "moves/phrasing.hpp"
#include "rules/name_lookup.hpp"
#include "rules/reach.hpp"
#include "view/stack_prose.hpp"

namespace satchel::core {
namespace {

std::string describeNamesake(const Act& act, const Stack& chosen, SlotRef slot) {
    const World& world = act.world;
    const Stack& stack = world[slot];
    std::string text;
    appendStackInProse(text, world, stack, false);
    if (!isUnidentified(world, stack) && (stack.item != chosen.item || isUnidentified(world, chosen))) {
        text += " (" + world[stack.item].id + ")";
    }
    text += " in slot ";
    Phrasing(world, act.actor()).appendSlot(text, slot);
    return text;
}

std::string mentionNamesakes(const Act& act, const Act::Choice& choice) {
    const World& world = act.world;
    const Stack chosen = world[choice.slot];
    const StackName meaning(world, choice.name, act.role);
    // Identical stacks are listed only if a filter refused, since nothing else tells them apart. Unidentified
    // stacks are always listed, since a player cannot know which of them are identical.
    const bool listsAll = act.outcome.code == Code::filtered;
    KindSet listed;
    listed.insert(chosen);
    Words others;
    for (const ContainerId container : world[world[choice.slot.container].owner].containers().all) {
        if (barrierTo(world, act.actor(), container, Sense::sight) != Code::none) {
            continue;
        }
        world.forEachStack(container, [&](int index, const Stack& stack) {
            const SlotRef slot{container, index};
            if (slot != choice.slot && meaning.matches(stack) &&
                (listsAll || isUnidentified(world, stack) || !listed.contains(stack))) {
                listed.insert(stack);
                others.push_back(describeNamesake(act, chosen, slot));
            }
        });
    }
    return others.empty() ? ""
                          : formatted("; {} also fits {}", cite(choice.name), listInProse(others, "and"));
}

}  // namespace

void addNamesakes(Act& act, Mark start) {
    act.world.rollBackTo(start);
    for (const Act::Choice& choice : act.choices) {
        act.outcome.message +=
            choice.name.empty() || act.outcome.code == Code::custom ? "" : mentionNamesakes(act, choice);
    }
}

}  // namespace satchel::core
