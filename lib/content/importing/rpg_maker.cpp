#include "importing/rpg_maker.hpp"

#include "formats/file_patterns.hpp"
#include "sources/columns.hpp"

namespace satchel::core {

bool isRpgMakerTable(const SourceFile& file, const Sample& sample) {
    const auto has = [&](std::string_view column) { return sample.find(column) != nullptr; };
    return isJsonPath(file.path) && sample.keys["at"].isNull() && !has(keyColumn) && has("id") &&
           has("name") && has("price") && (has("etypeId") || has("itypeId"));
}

std::vector<std::filesystem::path> rpgMakerFilesIn(const std::filesystem::path& project) {
    for (const char* inner : {"", "data", "www/data"}) {
        const std::filesystem::path folder = project / inner;
        std::vector<std::filesystem::path> files;
        const auto addThoseThere = [&](std::initializer_list<const char*> names) {
            for (const char* name : names) {
                if (!filesMatching(folder, name).empty()) {
                    files.push_back(folder / name);
                }
            }
        };
        addThoseThere({"Items.json", "Weapons.json", "Armors.json"});
        if (!files.empty()) {
            addThoseThere({"Enemies.json", "CommonEvents.json", "Map*.json"});
            return files;
        }
    }
    return {};
}

}  // namespace satchel::core
