#include <array>
#include <span>

#include "session/call.hpp"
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

}  // namespace

std::span<const VerbRow> authorQuestionVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"dump",
         Audience::author,
         dump,
         "The state of every entity.",
         "dump",
         {.effect = VerbEffect::onStacks}},
        {"hash",
         Audience::author,
         hash,
         "`hash` returns a hash of the world's state, as `dump` shows it.",
         "hash",
         {.effect = VerbEffect::onStacks}},
        {"save",
         Audience::author,
         save,
         "`save` returns the player's save as a value. No verb reads or writes a file.",
         "save",
         {.effect = VerbEffect::onStacks}},
    });
    return rows;
}

}  // namespace satchel::core
