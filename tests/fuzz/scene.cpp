#include "target.hpp"

namespace satchel::test {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    const std::string text = textOf(bytes, size);
    SceneLoader loader = makeLoader();
    try {
        // It reads no file that the input names.
        const Value document =
            loader.documents().parse(text, text.starts_with('{') ? "scene.json" : "scene.yaml");
        if (document.find("include") == nullptr && document.find("load") == nullptr &&
            document.find("sources") == nullptr) {
            Words warnings;
            Session session = openScene(loader, loader.resolve(document, "scene"), {}, warnings);
            checkWorld(session);
        }
    } catch (const FileError& error) {
        requireNone(isUtf8(error.what()) ? std::nullopt : std::optional("a message is not UTF-8"));
    }
    return 0;
}

}  // namespace satchel::test
