#include "base/errors.hpp"

#include <array>

namespace satchel::core {
namespace {

constexpr auto codeTable = std::to_array<CodeInfo>({
    {Code::aborted, "aborted", "An earlier step of this transaction failed."},
    {Code::blocked, "blocked", "The rectangle does not fit at that cell; `detail` is `bounds` or `overlap`."},
    {Code::broken, "broken", "Its durability is 0."},
    {Code::closed, "closed", "A container or door is in the way."},
    {Code::cooldown, "cooldown", "The item or its group is cooling down."},
    {Code::cycle, "cycle", "It would put a container inside itself."},
    {Code::dead, "dead", "The actor is dead."},
    {Code::differentItems, "different-items", "The two stacks differ in item or data."},
    {Code::emptySlot, "empty-slot", "The slot holds nothing."},
    {Code::expectFailed, "expect-failed", "The condition is false."},
    {Code::filtered, "filtered", "A filter, `canTakeFrom` or `canPutInto` forbids it."},
    {Code::idLimit, "id-limit", "The grid has used its last stack id."},
    {Code::invalidSplit, "invalid-split", "A split must leave at least one copy."},
    {Code::locked, "locked", "A lock is in the way."},
    {Code::missingItems, "missing-items", "There are too few copies."},
    {Code::noChange, "no-change", "It is so already."},
    {Code::noCharges, "no-charges", "Its charges are spent."},
    {Code::noEffect, "no-effect", "The verb does nothing to that."},
    {Code::noEquipment, "no-equipment", "The actor has nowhere to wear or wield it."},
    {Code::noExit, "no-exit", "No exit of this place leads there."},
    {Code::noSocket, "no-socket", "It has no free socket."},
    {Code::noSpace, "no-space", "There is no room."},
    {Code::noSuchSlot, "no-such-slot", "The container has no such slot."},
    {Code::notAGem, "not-a-gem", "It cannot be socketed."},
    {Code::notEmpty, "not-empty", "It would destroy what an entity or a socket holds."},
    {Code::notEquippable, "not-equippable", "It cannot be worn."},
    {Code::notForSale, "not-for-sale", "No shop in reach, or not the one named, sells it."},
    {Code::notFound, "not-found", "There is no such grid stack or carried item."},
    {Code::notHere, "not-here", "It is out of reach."},
    {Code::notLearned, "not-learned", "The recipe must be learned first."},
    {Code::notPortable, "not-portable", "It cannot be carried."},
    {Code::notWanted, "not-wanted", "No shop in reach, or not the one named, buys it."},
    {Code::notYours, "not-yours", "The container is another's."},
    {Code::over, "over", "The task has ended."},
    {Code::questItem, "quest-item", "A quest item cannot be dropped, salvaged or sold."},
    {Code::required, "required", "Another component needs this one."},
    {Code::requirementUnmet, "requires",
     "The recipe's condition is false, or the wearer's stats are too low."},
    {Code::sameInventory, "same-inventory", "The stack is in that container already."},
    {Code::sameStack, "same-stack", "The source and the destination are one stack."},
    {Code::slotMismatch, "slot-mismatch", "It is not worn in that slot."},
    {Code::slotOccupied, "slot-occupied", "The slot is not empty."},
    {Code::stackFull, "stack-full", "The destination stack is at its `maxStack`."},
    {Code::tooPoor, "too-poor", "The buyer or the crafter has too few coins."},
    {Code::unobtainable, "unobtainable", "`cost` has found no way to get the item."},
    {Code::weightLimit, "weight-limit", "It would raise a container or an entity past its `maxWeight`."},
    {Code::syntax, "syntax", "The step does not follow the verb's usage."},
    {Code::unknownVerb, "unknown-verb", "There is no such verb."},
    {Code::unknownItem, "unknown-item", "The catalog has no such item, or it is retired."},
    {Code::unknownEntity, "unknown-entity", "There is no such entity."},
    {Code::unknownContainer, "unknown-container", "There is no such container or order."},
    {Code::unknownRecipe, "unknown-recipe", "There is no such recipe."},
    {Code::badCount, "bad-count", "A count is not a whole number from 1 to its limit."},
    {Code::badArgument, "bad-argument", "Another argument has a value that it cannot have."},
    {Code::notAllowed, "not-allowed", "The verb is not for this role, or not for here."},
    {Code::walletLimit, "wallet-limit",
     "The wallet is missing or cannot hold that. For `pay` it is a refusal."},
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
