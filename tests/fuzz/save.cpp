#include "target.hpp"

namespace satchel::test {

namespace {

void loadSave(Session session, const std::string& text) {
    try {
        session.load(parseJson(text));
    } catch (const DocumentError&) {
        return;
    }
    checkWorld(session);
    requireNone(session.runText("reload").isDone() ? std::nullopt : std::optional(session.outcome().message));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    for (const Environment& start : richScenes()) {
        loadSave(start.session(), textOf(bytes, size));
    }
    return 0;
}

}  // namespace satchel::test
