#include <algorithm>
#include <array>
#include <span>
#include "rules/stats.hpp"
#include "schema/leaf_codecs.hpp"
#include "session/call.hpp"
#include "session/session.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {

namespace {

bool raise(Call& call) {
    const EntityId entity = call.entityOrActor("to");
    Reader reader(call.world().catalog());
    std::string stat;
    reader.within("stat", [&] { kind::read(reader, call["stat"].text, stat, kind::Word{}); });
    reader.throwFirstError();
    stat = statCalled(call.world(), entity, stat);
    if ((stat == "health" || stat == "coins") && !hasStat(call.world(), entity, stat)) {
        fail(Code::badArgument, "{} is no stat; use {}", stat,
             stat == "coins" ? "`pay`" : "`heal`, or raise maxHealth");
    }
    raiseStat(call.world(), entity, stat, call["amount"].number);
    return true;
}

}  // namespace

std::span<const VerbRow> raiseVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"raise STAT AMOUNT [to ENTITY]",
         Audience::author,
         raise,
         "`raise` permanently adds AMOUNT to a stat's base value. A negative amount lowers the value.",
         "raise level 1",
         {.effect = VerbEffect::raises}},
    });
    return rows;
}

}  // namespace satchel::core
