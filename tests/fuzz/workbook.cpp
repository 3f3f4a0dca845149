#include <minizip/zip.h>

#include "game_file.hpp"

namespace satchel::test {
namespace {

/// Zips parts that are given as a name, a line break and their text, with a zero byte between them. Otherwise
/// a checksum would refuse nearly every change.
std::string zipped(const std::string& parts) {
    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / formatted("satchel-fuzz-{}.zip", ::getpid());
    zipFile zip = zipOpen64(path.c_str(), APPEND_STATUS_CREATE);
    for (const std::string_view part : splitAt(parts, '\0')) {
        const std::string name(part.substr(0, part.find('\n')));
        const std::string_view text = part.substr(name.size());
        zipOpenNewFileInZip(zip, name.substr(0, limits::kibibyte).c_str(), nullptr, nullptr, 0, nullptr, 0,
                            nullptr, 0, 0);
        zipWriteInFileInZip(zip, text.data(), static_cast<unsigned>(text.size()));
    }
    zipClose(zip, nullptr);
    return readDocumentText(path);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    const std::string text = textOf(bytes, size);
    readGameFile(text.starts_with("PK") ? text : zipped(text), ".xlsx", "{Monster}",
                 R"({price: "{Chance}", tags: "{I*}"})");
    return 0;
}

}  // namespace satchel::test
