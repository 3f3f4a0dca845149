#include "importing/rpg_maker.hpp"

namespace satchel::core {

bool isRpgMakerTable(const SourceFile& file, const Sample& sample) {
    const auto has = [&](std::string_view column) { return sample.find(column) != nullptr; };
    return isJsonPath(file.path) && sample.at.empty() && !has("$key") && has("id") && has("name") &&
           has("price") && (has("etypeId") || has("itypeId"));
}

}  // namespace satchel::core
