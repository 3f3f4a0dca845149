#include <array>
#include <span>

#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

bool wait(Call& call) {
    const double seconds = call.amount("seconds");
    if (seconds > limits::waitSeconds) {
        fail(Code::limit, "one wait passes the limit of {} seconds", limits::waitSeconds);
    }
    call.runner.wait(call.act, toMillis(seconds));
    return true;
}

}  // namespace

std::span<const VerbRow> waitVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"wait SECONDS",
         Audience::player,
         wait,
         "`wait` advances the clock, with millisecond precision. Buffs and cooldowns that are due end before "
         "`tick` hooks run.",
         "wait 2.5",
         {.passesTime = true}},
    });
    return rows;
}

}  // namespace satchel::core
