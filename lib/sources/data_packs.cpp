#include "sources/data_packs.hpp"

#include <set>
#include "sources/pack_recipe.hpp"

namespace satchel::core {

bool DataPacks::isPack(const std::filesystem::path& folder) {
    std::error_code problem;
    return std::filesystem::is_directory(folder / "data", problem);
}

std::map<std::string, Value> DataPacks::readAll(const std::filesystem::path& folder, const std::string& space,
                                                SourcePosition naming) {
    if (!std::filesystem::is_directory(folder)) {
        return {};
    }
    // Sorted, so that the first fault is the same on every machine.
    std::set<std::filesystem::path> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.path().extension() == ".json" && entry.is_regular_file() &&
            !entry.path().filename().string().starts_with('.')) {
            paths.insert(entry.path());
        }
        if (++files_ > limits::packFiles) {
            failAt(naming, "the packs pass the limit of {} files", limits::packFiles);
        }
    }
    std::map<std::string, Value> documents;
    for (const std::filesystem::path& path : paths) {
        documents.emplace(
            withoutUsualNamespace(space + ':' +
                                  path.lexically_relative(folder).replace_extension().generic_string()),
            documents_.read(path));
    }
    return documents;
}

void DataPacks::add(const std::filesystem::path& folder, SourcePosition naming) {
    if (!isPack(folder)) {
        failAt(naming,
               "{} is no data pack, which is a folder with `data` in it; unpack a .zip or a .jar first",
               inQuotes(folder.string()));
    }
    try {
        const std::filesystem::directory_iterator listing(folder / "data");
        for (const std::filesystem::path& space :
             std::set<std::filesystem::path>(begin(listing), end(listing))) {
            // Since 1.21 the folders' names are singular.
            for (const char* plural : {"s", ""}) {
                for (const auto& [id, tag] :
                     readAll((space / "tags" / "item").concat(plural), space.filename().string(), naming)) {
                    tags_.add(id, tag);
                }
                for (auto& [id, recipe] :
                     readAll((space / "recipe").concat(plural), space.filename().string(), naming)) {
                    recipes_[id] = std::move(recipe);
                }
            }
        }
    } catch (const std::filesystem::filesystem_error& error) {
        failAt(naming, "cannot read {}: {}", inQuotes(error.path1().string()), error.code().message());
    }
}

Value DataPacks::definitions(SourceFaults& faults) {
    constexpr int usualStack = 64;
    std::map<std::string, Value> itemsById;
    const auto mention = [&](const std::string& id, SourcePosition position) {
        if (!itemsById.contains(id)) {
            itemsById[id].add("maxStack", usualStack).at(position);
        }
    };
    Value recipes = Value::map();
    for (const auto& [id, document] : recipes_) {
        PackRecipe recipe = readPackRecipe(document, tags_);
        for (const Value& item : recipe.mentioned) {
            mention(item.text(), item.position());
        }
        if (recipe.definition.isNull()) {
            faults.warnings.push_back({document.position(), "left out a recipe " + recipe.whyNot});
        }
        recipes.addUnlessEmpty(id, std::move(recipe.definition));
    }
    std::map<std::string, Value::List> tagsById;
    for (const auto& [tag, entries] : tags_.entries()) {
        for (const Value& entry : entries) {
            if (!entry.text().starts_with('#')) {
                mention(withoutUsualNamespace(entry.text()), entry.position());
            }
        }
        for (const std::string& item : tags_.itemsOf(tag)) {
            tagsById[item].push_back(Value(tag).at(entries.front().position()));
        }
    }
    Value items = Value::map();
    for (auto& [id, item] : itemsById) {
        items.add(id, item.addUnlessEmpty("tags", std::move(tagsById[id])));
    }
    return Value::map().add("items", std::move(items)).add("recipes", std::move(recipes));
}

}  // namespace satchel::core
