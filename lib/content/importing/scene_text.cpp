#include "importing/scene_text.hpp"

#include "base/formatted.hpp"
#include "serialization/json.hpp"
#include "serialization/yaml.hpp"
#include "view/hash.hpp"

namespace satchel::core {
namespace {

constexpr std::string_view importMark =
    "Guessed by satchel import, which overwrites it until you edit it. Checksum: ";

std::string checksumOf(const std::string& text) {
    return finishHash(hashEntity({}, text));
}

}  // namespace

std::string importedSceneText(const std::vector<CommentedSources>& tables, const Value& hero, bool isJson) {
    const Value entities = Value::map().add("hero", hero);
    std::string text = formatted("# {}\nsources:\n", importMark);
    Value sources;
    Value comments = Value::List{importMark};
    for (const CommentedSources& table : tables) {
        appendIndented(text, joinWith(table.comments, "\n"), "  # ");
        appendIndented(text, table.sources.empty() ? "" : toYaml(table.sources), "  ");
        for (const Value& source : table.sources) {
            sources.push(source);
        }
        for (const std::string& comment : table.comments) {
            comments.push(comment);
        }
    }
    text = isJson ? toPrettyJson(
                        Value::map().add("meta", comments).add("sources", sources).add("entities", entities))
                  : text + toYaml(Value::map().add("entities", entities));
    return text.insert(text.find(importMark) + importMark.size(), checksumOf(text));
}

bool isUneditedImport(const std::string& text) {
    const std::size_t mark = text.find(importMark);
    const std::size_t length = checksumOf("").size();
    const std::size_t start = mark + importMark.size();
    return mark != std::string::npos &&
           text.substr(start, length) == checksumOf(std::string(text).erase(start, length));
}

}  // namespace satchel::core
