#include "games/data_packs.hpp"

#include "games/pack_recipe.hpp"

namespace satchel::core {

namespace {

/// Minecraft keeps these in its code, so no pack has them.
constexpr auto vanillaRemainders =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"dragon_breath", "glass_bottle"},
                                                                  {"honey_bottle", "glass_bottle"},
                                                                  {"lava_bucket", "bucket"},
                                                                  {"milk_bucket", "bucket"},
                                                                  {"water_bucket", "bucket"}});

bool isDataPack(const std::filesystem::path& folder) {
    std::error_code problem;
    return std::filesystem::is_directory(folder / "data", problem) ||
           std::filesystem::is_regular_file(folder / "pack.mcmeta", problem);
}

/// Whether this is Forge's wrapper for several recipes, which loads the first recipe whose conditions hold.
bool isChoiceOfRecipes(const Value& document) {
    const std::string& type = document["type"].text();
    return (type == "forge:conditional" || type == "neoforge:conditional") && document["recipes"].isList();
}

/// Makes items and recipes from the pack files that remain after overlays and filters.
class PackReader {
public:
    PackReader(Documents& documents, SourceFaults& faults) : documents_(documents), faults_(faults) {}

    Value read(std::span<const PackFolder> folders) {
        std::map<std::string, std::filesystem::path> recipeFiles;
        for (const PackFiles& pack : listPackFiles(documents_, folders, facts_, faults_)) {
            for (const auto& [id, file] : pack.tags) {
                addTag(id, documents_.read(file.path));
            }
            for (const auto& [id, file] : pack.recipes) {
                recipeFiles[id] = file.path;
            }
        }
        Value::Map documents;
        for (const auto& [id, path] : recipeFiles) {
            documents.push_back({id, documents_.read(path)});
            noteItemsOfRecipe(documents.back().value, true);
        }
        settleTags();
        Value recipes = Value::map();
        for (const Member& document : documents) {
            recipes.addUnlessEmpty(document.key, recipeOf(document.value));
        }
        return Value::map().add("items", items()).add("recipes", std::move(recipes));
    }

private:
    void warn(SourcePosition position, const std::string& what) {
        faults_.warnings.push_back({position, "left out " + what});
    }

    /// Evaluates the document's load conditions, and warns if the result is unknown.
    PackVerdict::Truth judge(const Value& document, const std::string& what) {
        const PackVerdict verdict = judgeConditionsOf(document, facts_);
        if (verdict.truth == PackVerdict::Truth::unknown) {
            warn(document.position(), what + ' ' + verdict.whyUnknown());
        }
        return verdict.truth;
    }

    void addTag(const std::string& id, const Value& document) {
        if (judge(document, "a tag's file") != PackVerdict::Truth::yes) {
            return;
        }
        tags_.add(id, document);
        for (const Member& member : document.members()) {
            if (!PackTags::readsKey(member.key) && !isConditionsKey(member.key) && !isRemarkKey(member.key)) {
                warn(member.keyPosition(),
                     formatted("the key {} of a tag, which Satchel does not read", cite(member.key)));
            }
        }
    }

    void noteItemsOfRecipe(const Value& document, bool isCertain) {
        if (isChoiceOfRecipes(document)) {
            for (const Value& choice : document["recipes"].elements()) {
                noteItemsOfRecipe(choice["recipe"], false);
            }
            return;
        }
        auto& noted = isCertain && !hasConditions(document) ? facts_.certainItems : facts_.conditionalItems;
        for (const Value& item : readPackRecipe(document).mentioned) {
            noted.insert(item.text());
        }
    }

    /// Decides which optional tag entries to keep. After this, conditions on tags and items can be evaluated.
    void settleTags() {
        for (const auto& [tag, entries] : tags_.entries()) {
            for (const PackTags::Entry& entry : entries) {
                if (!entry.isTag && !entry.isRemoval) {
                    (entry.isRequired ? facts_.certainItems : facts_.conditionalItems).insert(entry.id);
                }
            }
        }
        tags_.keepOptionalItemsIf([&](const std::string& id) { return facts_.mayHaveItem(id); });
        facts_.tags = &tags_;
    }

    /// Null if the recipe is left out.
    Value recipeOf(const Value& document) {
        if (judge(document, "a recipe") != PackVerdict::Truth::yes) {
            return {};
        }
        if (isChoiceOfRecipes(document)) {
            for (const Value& choice : document["recipes"].elements()) {
                if (const PackVerdict::Truth truth = judge(choice, "a recipe");
                    truth != PackVerdict::Truth::no) {
                    return truth == PackVerdict::Truth::yes
                               ? recipeOf(choice["recipe"].isMap() ? choice["recipe"] : choice)
                               : Value();
                }
            }
            return {};
        }
        PackRecipe recipe = readPackRecipe(document);
        for (const Value& item : recipe.mentioned) {
            firstMentions_.try_emplace(item.text(), item.position());
        }
        Value definition = recipe.whyNot.empty() ? definitionOf(recipe, tags_) : Value();
        if (definition.isNull()) {
            warn(document.position(), "a recipe " + recipe.whyNot);
            return {};
        }
        if (recipe.unreadTool) {
            warn(*recipe.unreadTool, "a recipe's tool, for which no pack names an item");
        }
        return definition.at(document.position());
    }

    Value items() {
        constexpr int usualStack = 64;
        std::map<std::string, Value::List> tagsById;
        for (const auto& [tag, entries] : tags_.entries()) {
            for (const PackTags::Entry& entry : entries) {
                if (!entry.isTag && !entry.isRemoval) {
                    firstMentions_.try_emplace(entry.id, entry.position);
                }
            }
            for (const std::string& item : tags_.itemsOf(tag)) {
                tagsById[item].push_back(Value(tag).at(entries.front().position));
            }
        }
        std::map<std::string, Value> remainders;
        for (const auto& [full, empty] : vanillaRemainders) {
            if (const auto mention = firstMentions_.find(std::string(full));
                mention != firstMentions_.end()) {
                remainders[mention->first] = Value(empty).at(mention->second);
                firstMentions_.try_emplace(std::string(empty), mention->second);
            }
        }
        Value items = Value::map();
        for (const auto& [id, position] : firstMentions_) {
            items.add(id, Value::map()
                              .add("maxStack", usualStack)
                              .addUnlessEmpty("tags", std::move(tagsById[id]))
                              .addUnlessEmpty("remainder", remainders[id])
                              .at(position));
        }
        return items;
    }

    Documents& documents_;
    SourceFaults& faults_;
    PackFacts facts_;
    PackTags tags_;
    std::map<std::string, SourcePosition> firstMentions_;
};

}  // namespace

void DataPacks::add(const std::filesystem::path& folder, SourcePosition naming) {
    if (!isDataPack(folder)) {
        failAt(naming,
               "{} is no data pack, which is a folder with `data` in it; unpack a .zip or a .jar first",
               inQuotes(folder.generic_string()));
    }
    folders_.push_back({folder, naming});
}

Value DataPacks::definitions(SourceFaults& faults) {
    return PackReader(documents_, faults).read(folders_);
}

}  // namespace satchel::core
