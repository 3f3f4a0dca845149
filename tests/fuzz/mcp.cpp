#include "serving/mcp.hpp"

#include "target.hpp"

namespace satchel::test {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static McpServer server({{"fixtures/adventure.yaml"}, "", Role::player});
    const std::string lines = textOf(bytes, size);
    for (const std::string_view line : splitAt(lines, '\n')) {
        checkReply(toJson(server.answerLine(line)));
    }
    return 0;
}

}  // namespace satchel::test
