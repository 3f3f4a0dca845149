#include "target.hpp"
#include "verifier/verifier.hpp"

namespace satchel::test {
namespace {

/// A game that answers with the fuzzer's lines, and then dies.
class Replies final : public GameLink {
public:
    explicit Replies(std::string_view text) : lines_(splitAt(text, '\n')) {}

    std::string_view ask(std::string_view /*request*/, Seconds /*timeout*/) override {
        if (next_ == lines_.size()) {
            throw GameDown("the game exited", false);
        }
        return lines_[next_++];
    }
    void stop() override {}
    Words lastLogLines() override { return {}; }

private:
    std::vector<std::string_view> lines_;
    std::size_t next_ = 0;
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static Environment scene = openEnvironment({"tests/cli/verify/toy_scene.yaml"});
    static const GameLayout layout(scene.session());
    const std::string text = textOf(bytes, size);
    Replies game(text);
    const Verification verification =
        verify(scene.session(), layout, game,
               {.steps = 20, .seed = size, .comparison = static_cast<CompareMode>(size % 3)});
    checkReply(toJson(verification.toValue(layout)));
    for (const VerifyFinding& finding : verification.findings) {
        explain(layout, finding);
    }
    return 0;
}

}  // namespace satchel::test
