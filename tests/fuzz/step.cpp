#include "language/parser.hpp"
#include "target.hpp"

namespace satchel::test {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const Environment start = openEnvironment({richScene});
    Session session = start.session();
    const std::string script = textOf(bytes, size);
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
    return 0;
}

}  // namespace satchel::test
