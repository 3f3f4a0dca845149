#include <array>
#include <span>

#include "session/call.hpp"
#include "solver/solver.hpp"
#include "verbs/rows.hpp"
#include "view/dump.hpp"
#include "view/dump_text.hpp"

namespace satchel::core {
namespace {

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
    Judge(call.act, call.session()).checkNames(*call.step.condition);
    return call.answer(solve(call.session(), call.act.actor(), *call.step.condition,
                             {.onProgress = call.session().onSearchProgress})
                           .toValue());
}

}  // namespace

std::span<const VerbRow> authorQuestionVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"dump",
         Audience::author,
         dump,
         "The state of every entity.",
         "dump",
         {.effect = VerbEffect::onStacks}},
        {"hash", Audience::author, hash, "The dump's hash.", "hash", {.effect = VerbEffect::onStacks}},
        {"save",
         Audience::author,
         save,
         "The save, as a value. No verb touches a file.",
         "save",
         {.effect = VerbEffect::onStacks}},
        {"solve CONDITION", Audience::flow, solveFor,
         "A shortest plan: `{status, plan}`, where status is found, impossible or unknown.", "solve has key"},
    });
    return rows;
}

}  // namespace satchel::core
