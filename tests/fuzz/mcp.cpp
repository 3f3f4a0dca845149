#include "serving/mcp.hpp"

#include "target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace satchel::test;
    static McpServer server({{"fixtures/adventure.yaml"}, "", Role::player});
    const std::string lines = textOf(bytes, size);
    for (const std::string_view line : splitAt(lines, '\n')) {
        checkReply(toJson(server.answerLine(line)));
    }
    return 0;
}
