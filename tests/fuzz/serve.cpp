#include "serving/server.hpp"
#include "target.hpp"

namespace satchel::test {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    Server server({{"fixtures/basics.yaml"}, "", size % 2 == 0 ? Role::author : Role::player});
    const std::string lines = textOf(bytes, size);
    for (const std::string_view line : splitAt(lines, '\n')) {
        if (foldCase(line).find("solve") == std::string::npos) {
            std::string reply;
            server.answer(line, reply);
            checkReply(reply);
        }
    }
    return 0;
}

}  // namespace satchel::test
