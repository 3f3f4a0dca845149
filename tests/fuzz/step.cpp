#include "target.hpp"

namespace satchel::test {

namespace {

void runScript(Session session, const std::string& script) {
    for (const std::string_view line : splitAt(script, '\n')) {
        // A search or a long wait may rightly take longer than the fuzzer should.
        const std::string folded = foldCase(line);
        const bool isLongWait =
            folded.find("wait") != std::string::npos && line.size() > std::string_view("wait 1.5").size();
        if (folded.find("solve") == std::string::npos && !isLongWait) {
            session.runText(line);
            checkReply(toJson(session.result()));
        }
    }
    checkWorld(session);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    for (const Environment& start : richScenes()) {
        runScript(start.session(), textOf(bytes, size));
    }
    return 0;
}

}  // namespace satchel::test
