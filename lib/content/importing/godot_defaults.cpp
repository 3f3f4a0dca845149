#include "importing/godot_defaults.hpp"

#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "base/system.hpp"
#include "formats/file_patterns.hpp"
#include "formats/godot_resource.hpp"

namespace satchel::core {
namespace {

/// The word that follows a keyword in the line, without its quotes. Empty if the line has no such keyword.
std::string wordAfterKeyword(std::string_view line, std::string_view keyword) {
    const std::vector<std::string_view> words = splitAtBlanks(line);
    const auto found = std::ranges::find(words, keyword);
    const std::string_view word = line.starts_with('#') || words.end() - found < 2 ? "" : found[1];
    return std::string(word.starts_with('"') || word.starts_with('\'')
                           ? word.substr(1, word.size() - 2)
                           : word.substr(0, word.find_first_of(":=,")));
}

/// The default in a line such as `@export var count: int = 1`, or null if that is neither a plain value nor
/// one of the constants.
Value defaultIn(std::string_view declaration, const Value& constants) {
    const std::size_t equals = declaration.find('=');
    if (equals == std::string_view::npos) {
        const bool isFlag = declaration.find("bool") != std::string_view::npos;
        const std::string type =
            wordAfterKeyword(": " + std::string(declaration.substr(declaration.find(':') + 1)), ":");
        return isFlag ? Value(false) : type == "int" || type == "float" ? Value(0) : Value();
    }
    const std::string_view rest = trim(declaration.substr(equals + 1));
    if (rest.starts_with('"')) {
        const std::string_view text = rest.substr(1, rest.find('"', 1) - 1);
        return contains(text, '\\') || !isUtf8(text) ? Value() : Value(text);
    }
    std::string word(trim(rest.substr(0, std::min(rest.find_first_of(":#"), rest.find(" setget")))));
    if (const Value* constant = constants.find(word)) {
        return *constant;
    }
    std::erase(word, '_');
    return word == "true" || word == "false" ? Value(word == "true")
           : parseNumber(word)               ? Value(Value::Kind::number, word)
                                             : Value();
}

}  // namespace

std::filesystem::path GodotDefaults::scriptOfClass(const std::string& name) {
    if (!scriptByClass_) {
        scriptByClass_.emplace();
        for (const std::filesystem::path& script : filesMatching(project_, "**/*.gd")) {
            const std::string text = readFile(script, limits::engineFileBytes);
            for (const std::string_view line : splitAt(text, '\n')) {
                scriptByClass_->emplace(wordAfterKeyword(line, "class_name"), script);
            }
        }
    }
    const auto found = name.empty() ? scriptByClass_->end() : scriptByClass_->find(name);
    return found != scriptByClass_->end() ? found->second : "";
}

const Value& GodotDefaults::defaultsOf(const std::filesystem::path& script) {
    const auto [found, isNew] = byScript_.try_emplace(script);
    std::error_code problem;
    if (!isNew || script.extension() != ".gd" || !std::filesystem::is_regular_file(script, problem)) {
        return found->second;
    }
    Value defaults = Value::map();
    Value constants;
    const std::string text = readFile(script, limits::engineFileBytes);
    // An annotation may stand on the line above its variable.
    bool isExported = false;
    for (const std::string_view line : splitAt(text, '\n')) {
        isExported = isExported || line.starts_with("@export") || line.starts_with("export");
        const std::string parent = line.starts_with("extends") || line.starts_with("class_name")
                                       ? wordAfterKeyword(line, "extends")
                                       : "";
        if (!parent.empty()) {
            const bool isAPath = parent.starts_with("res:") || parent.ends_with(".gd");
            const Value& inherited = defaultsOf(
                isAPath ? resolveGodotPath(parent, project_, script.parent_path()) : scriptOfClass(parent));
            defaults = inherited.isMap() ? inherited : defaults;
        } else if (const std::string name = wordAfterKeyword(line, "var");
                   !name.empty() && std::exchange(isExported, false) && isUtf8(name)) {
            defaults.set(name, defaultIn(line.substr(line.find("var")), constants));
        } else if (line.starts_with("const ")) {
            constants.set(wordAfterKeyword(line, "const"), defaultIn(line, constants));
        }
    }
    return found->second = std::move(defaults);
}

bool GodotDefaults::collect(const Value& row, const std::string& prefix,
                            std::map<std::string, Value>& defaults) {
    const EngineReference* script = engine_.referenceOf(row[scriptColumn]);
    const Value own = script != nullptr ? defaultsOf(script->file) : Value();
    for (const Member& member : own.members()) {
        defaults.emplace(prefix + member.key, member.value);
    }
    for (const Member& member : row.members()) {
        if (!member.value.isScalar()) {
            collect(member.value, prefix + member.key + '/', defaults);
        }
    }
    for (const Value& element : row.elements()) {
        collect(element, prefix + "*/", defaults);
    }
    return own.isMap();
}

}  // namespace satchel::core
