#include "target.hpp"

namespace satchel::test {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const Environment start = openEnvironment({richScene});
    Session session = start.session();
    try {
        session.load(parseJson(textOf(bytes, size)));
    } catch (const DocumentError&) {
        return 0;
    }
    checkWorld(session);
    requireNone(session.runText("reload").isDone() ? std::nullopt : std::optional(session.outcome().message));
    return 0;
}

}  // namespace satchel::test
