#include "rules/care.hpp"
#include "session/call.hpp"
#include "verbs/table.hpp"

namespace satchel::core {
namespace {

bool degrade(Call& call) {
    const double amount = call.amount("amount");
    const Spot spot = call.stackAnywhere();
    return spot && changeDurability(call.act, spot, -amount);
}

bool repair(Call& call) {
    const double amount = call.find("amount") != nullptr ? call.amount("amount") : limits::magnitude;
    const Spot spot = call.stackAnywhere();
    return spot && changeDurability(call.act, spot, amount);
}

bool enchant(Call& call) {
    const Spot spot = call.stackAnywhere();
    return spot && enchantStack(call.act, spot, call["enchantment"].text);
}

bool transform(Call& call) {
    const auto slot = call.stack();
    return slot && transformStack(call.act, *slot, call["to"].text);
}

bool identify(Call& call) {
    const auto slot = call.stack();
    return slot && identifyStack(call.act, *slot);
}

bool socket(Call& call) {
    const auto gem = call.stack();
    const auto host = gem ? call.resolve.stack(call["in"]) : std::nullopt;
    return host && socketGem(call.act, *gem, *host);
}

bool unsocket(Call& call) {
    const auto host = call.stack();
    return host && unsocketGem(call.act, *host, call.whole("index").value_or(0));
}

bool learn(Call& call) {
    const auto slot = call.stack(Resolver::Preference::expendable);
    return slot && learnFrom(call.act, *slot);
}

bool salvage(Call& call) {
    const auto slot = call.stack();
    return slot && salvageStack(call.act, *slot);
}

constexpr auto copyRows = std::to_array<VerbRow>({
    {"degrade STACK AMOUNT", Audience::author, degrade,
     "Lowers its durability. At 0 it is broken: it stays, gives no modifiers and cannot be used.",
     "degrade sword 3"},
    {"repair STACK [AMOUNT]", Audience::author, repair, "Raises its durability; by default to the maximum.",
     "repair sword"},
    {"enchant STACK ENCHANTMENT", Audience::author, enchant, "Adds an enchantment.", "enchant sword keen"},
    {"transform STACK to STATE", Audience::author, transform,
     "Makes it the item that its `states` name, keeping its count, data and slot.", "transform torch to lit"},
    {"identify STACK", Audience::player, identify, "Reveals an unidentified item's name.",
     "identify Dull blade"},
    {"socket STACK in STACK", Audience::player, socket, "Puts one gem into a free socket.",
     "socket ruby in sword"},
    {"unsocket STACK [INDEX]", Audience::player, unsocket,
     "Takes a gem back into the bag; by default the first, number 0.", "unsocket sword"},
    {"learn STACK", Audience::player, learn, "Spends a copy and learns the recipe that it teaches.",
     "learn scroll"},
    {"salvage STACK", Audience::player, salvage, "Spends a copy for its parts and its gems, all or nothing.",
     "salvage sword"},
});

}  // namespace

std::span<const VerbRow> copyVerbs() {
    return copyRows;
}

}  // namespace satchel::core
