#include "base/errors.hpp"

#include <array>

namespace satchel::core {
namespace {

constexpr auto codeTable = std::to_array<CodeInfo>({
    {Code::aborted, "aborted", "An earlier step of this transaction failed."},
    {Code::blocked, "blocked",
     "The stack does not fit at that grid cell. `detail` is `bounds` if it would cross the edge, or "
     "`overlap` if it would cover another stack."},
    {Code::broken, "broken",
     "The item's durability is 0, or a tool would break before the last batch of a `craft`."},
    {Code::closed, "closed", "A closed container or door is in the way."},
    {Code::cooldown, "cooldown", "The item or its group is cooling down."},
    {Code::cycle, "cycle", "The step would put a container inside itself."},
    {Code::dead, "dead", "The actor is dead."},
    {Code::differentItems, "different-items", "The two stacks differ in item or data."},
    {Code::emptySlot, "empty-slot", "The slot holds nothing."},
    {Code::expectFailed, "expect-failed", "The condition is false."},
    {Code::filtered, "filtered", "A filter, or a holder's `canTakeFrom` or `canPutInto`, forbids the step."},
    {Code::idLimit, "id-limit", "The grid has used its last stack id."},
    {Code::invalidSplit, "invalid-split", "A split must leave at least one copy."},
    {Code::locked, "locked", "A lock is in the way."},
    {Code::missingItems, "missing-items", "There are too few copies."},
    {Code::noChange, "no-change",
     "The step would change nothing, such as opening a door that is already open."},
    {Code::noCharges, "no-charges", "The item has no charges left."},
    {Code::noEffect, "no-effect", "The verb has no effect on this item or entity."},
    {Code::noEquipment, "no-equipment", "The actor has no slots in which to wear or wield an item."},
    {Code::noExit, "no-exit", "The current place has no exit with that name or destination."},
    {Code::noSocket, "no-socket", "The item has no free socket, or lacks a socket that the step needs."},
    {Code::noSpace, "no-space", "There is no room."},
    {Code::noSuchSlot, "no-such-slot", "The container has no such slot."},
    {Code::notAGem, "not-a-gem", "The item is not a gem, so it cannot go in a socket."},
    {Code::notEmpty, "not-empty", "The step would destroy the contents of an entity or a socket."},
    {Code::notEquippable, "not-equippable", "The item cannot be worn."},
    {Code::notForSale, "not-for-sale",
     "The named shop does not sell the item. If no shop is named, no shop in reach sells it."},
    {Code::notFound, "not-found", "There is no such grid stack or carried item."},
    {Code::notHere, "not-here", "The item or entity is out of the actor's reach."},
    {Code::notLearned, "not-learned", "The recipe must be learned first."},
    {Code::notPortable, "not-portable", "The entity cannot be carried."},
    {Code::notWanted, "not-wanted",
     "The named shop does not buy the item. If no shop is named, no shop in reach buys it."},
    {Code::notYours, "not-yours", "The container belongs to a shop, another character or a living entity."},
    {Code::over, "over", "The task has ended."},
    {Code::questItem, "quest-item", "A quest item cannot be dropped, salvaged or sold."},
    {Code::required, "required", "The component cannot be detached, because another component needs it."},
    {Code::requirementUnmet, "requires",
     "The recipe's condition is false, or the wearer's stats are too low."},
    {Code::sameInventory, "same-inventory", "The stack is in that container already."},
    {Code::sameStack, "same-stack", "The source and the destination are one stack."},
    {Code::slotMismatch, "slot-mismatch", "The item cannot be worn or wielded in that slot."},
    {Code::slotOccupied, "slot-occupied", "The slot is not empty."},
    {Code::stackFull, "stack-full", "The destination stack is at its `maxStack`."},
    {Code::tooPoor, "too-poor", "The buyer or the crafter has too few coins."},
    {Code::unobtainable, "unobtainable", "`cost` has found no way to get the item."},
    {Code::weightLimit, "weight-limit",
     "The step would raise the weight of a container or an entity above its `maxWeight`."},
    {Code::syntax, "syntax", "The step does not follow the verb's usage."},
    {Code::unknownVerb, "unknown-verb", "There is no such verb."},
    {Code::unknownItem, "unknown-item", "The catalog has no such item, or it is retired."},
    {Code::unknownEntity, "unknown-entity", "There is no such entity."},
    {Code::unknownContainer, "unknown-container",
     "No container, or order (a named list of containers), has that name."},
    {Code::unknownRecipe, "unknown-recipe", "There is no such recipe."},
    {Code::badCount, "bad-count", "A count is not a whole number from 1 to its limit."},
    {Code::badArgument, "bad-argument", "An argument other than a count has an invalid value."},
    {Code::notAllowed, "not-allowed",
     "The current role cannot use the verb, or the verb is not allowed here, such as in a hook or a "
     "transaction."},
    {Code::walletLimit, "wallet-limit",
     "The entity has no wallet, or the new total would be outside the wallet's range. For `pay` and for "
     "trades, this code is a refusal instead of an error."},
    {Code::limit, "limit", "One of Satchel's limits was passed; the message names it."},
});

}  // namespace

std::span<const CodeInfo> allCodes() {
    return codeTable;
}

std::string_view codeName(Code code) {
    for (const CodeInfo& info : codeTable) {
        if (info.code == code) {
            return info.name;
        }
    }
    return {};
}

}  // namespace satchel::core
