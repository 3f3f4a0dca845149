#include "target.hpp"

namespace satchel::test {

/// Whatever is read loosely must do just what its `read` does, and what fails must change nothing.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const Environment start = openEnvironment({"fixtures/errand.yaml"}, Role::player);
    Environment loose = start.clone();
    Environment strict = start.clone();
    loose.setLooseness(Looseness::loose, Looseness::exact);
    const std::string lines = textOf(bytes, size);
    for (const std::string_view said : splitAt(lines, ';')) {
        const std::string reply = toJson(loose.answer(
            toJson(Value::map().add("step", said).add("observe", Value::List{"sentence", "details"}))));
        checkReply(reply);
        if (loose.session().outcome().isDone()) {
            const std::string& read = loose.lastRequest().read;
            strict.session().runText(read.empty() ? loose.lastRequest().said : read, Role::player);
        }
        requireNone(loose.session().hash() == strict.session().hash() ? std::nullopt : std::optional(reply));
    }
    return 0;
}

}  // namespace satchel::test
