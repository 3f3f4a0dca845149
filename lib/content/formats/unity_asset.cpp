#include "formats/unity_asset.hpp"

#include <array>
#include <charconv>
#include "base/limits.hpp"
#include "base/system.hpp"
#include "formats/file_patterns.hpp"
#include "serialization/yaml.hpp"

namespace satchel::core {

namespace {

/// The `fileID` of an asset's main object, if that is a ScriptableObject.
constexpr std::string_view mainObject = "11400000";

/// The word that follows the first `key`.
std::string_view wordAfter(std::string_view text, std::string_view key) {
    const std::size_t start = text.find(key);
    const std::string_view rest = start == std::string_view::npos ? "" : text.substr(start + key.size());
    return rest.substr(0, rest.find_first_of(" ,}\r\n"));
}

/// Whether the line has one of the fields that Unity gives every object, and that say nothing of a game.
bool isUnitysOwnLine(std::string_view line) {
    constexpr auto keys = std::to_array<std::string_view>(
        {"  m_ObjectHideFlags:", "  m_CorrespondingSourceObject:", "  m_PrefabInstance:", "  m_PrefabAsset:",
         "  m_PrefabParentObject:", "  m_PrefabInternal:", "  m_GameObject:", "  m_Enabled:",
         "  m_EditorHideFlags:", "  m_EditorClassIdentifier:"});
    return !line.ends_with(',') &&
           std::ranges::any_of(keys, [&](std::string_view key) { return line.starts_with(key); });
}

/// Turns an asset into one YAML map from each `fileID` to its MonoBehaviour. Every line keeps its number.
std::string mapOfBehaviours(std::string_view text) {
    std::string yaml;
    std::string_view id;
    for (const std::string_view line : splitAt(text, '\n')) {
        if (line.starts_with("--- ")) {
            id = line.starts_with("--- !u!114 ") ? wordAfter(line, "&") : "";
        } else if (!id.empty() && line.starts_with("MonoBehaviour:")) {
            yaml += inQuotes(id) + ':';
        } else if (!id.empty() && !isUnitysOwnLine(line)) {
            yaml += line;
        }
        yaml += '\n';
    }
    return yaml;
}

/// Throws DocumentError if the text has no object, or ends before its last object names a script. Without
/// this check, `where` would silently skip such a file.
void rejectCutObject(std::string_view text, std::uint32_t file) {
    const std::string_view lastLine = text.substr(text.rfind('\n', text.size() - 2) + 1);
    const std::string_view lastObject = text.substr(std::min(text.rfind("\n--- "), text.size()));
    const bool isBare = lastObject.starts_with("\n--- !u!114 ") &&
                        lastObject.find("m_Script:") == std::string_view::npos &&
                        (lastLine.starts_with("MonoBehaviour:") || isUnitysOwnLine(lastLine));
    if (lastObject.empty() || lastLine.starts_with("--- ") || isBare) {
        failAt({file, static_cast<std::uint32_t>(std::ranges::count(text, '\n')), 1},
               "the file ends before its object's script and fields; it may be cut short");
    }
}

class UnityConverter {
public:
    UnityConverter(const std::filesystem::path& path, const FilesByGuid& files, EngineFile& file)
        : path_(path), files_(files), file_(file) {}

    void convertAll(const Value& behaviours) {
        for (const Member& object : behaviours.members()) {
            namesOfObjects_.emplace(object.key, object.value["m_Name"].text());
        }
        for (const Member& object : behaviours.members()) {
            Value converted = convert(object.value).at(object.keyPosition());
            if (converted.isMap() && (file_.row.isNull() || object.key == mainObject)) {
                file_.row = converted;
            }
            file_.objects.emplace(object.key, std::move(converted));
        }
    }

    /// A guid that no file has stands for itself, so that a lost reference is not taken for a null one.
    Value referenceTo(std::string_view guid, const std::string& object, SourcePosition position) {
        const auto found = files_.find(guid);
        return found != files_.end()
                   ? file_.addReference({found->second, object}, found->second.stem().string(), position)
                   : file_.addReference({}, guid, position);
    }

private:
    Value convertReference(const Value& reference) {
        const std::string& object = reference["fileID"].text();
        if (object == "0") {
            return Value().at(reference.position());
        }
        if (const Value* guid = reference.find("guid")) {
            return referenceTo(guid->text(), object, reference.position());
        }
        const std::string& name = namesOfObjects_[object];
        return file_.addReference({path_, object}, name.empty() ? object : name, reference.position());
    }

    /// C# calls the field of a property `<Name>k__BackingField`.
    static std::string keyOf(const std::string& field) {
        constexpr std::string_view ending = ">k__BackingField";
        return field == "m_Script" ? std::string(scriptColumn)
               : field.starts_with('<') && field.ends_with(ending)
                   ? field.substr(1, field.size() - ending.size() - 1)
                   : field;
    }

    /// Unpacks a run of digits that can only be a list. One that could also be a number or a guid stays,
    /// until a path leads into it.
    static Value convertScalar(const Value& scalar) {
        constexpr double mostInAList = 1 << 24;
        const std::string& text = scalar.text();
        const bool mayBeNumber = text.size() <= 8 && !text.starts_with('0') &&
                                 text.find_first_not_of("0123456789") == std::string::npos;
        const std::optional<Value> numbers = mayBeNumber ? std::nullopt : unpackUnityNumbers(scalar);
        const auto isSmall = [](const Value& number) { return std::abs(number.number()) < mostInAList; };
        return numbers && std::ranges::all_of(numbers->elements(), isSmall) ? *numbers : scalar;
    }

    Value convert(const Value& value) {
        if (value.find("fileID") != nullptr) {
            return convertReference(value);
        }
        Value converted = value.isList()  ? Value::list()
                          : value.isMap() ? Value::map()
                                          : convertScalar(value);
        for (const Value& element : value.elements()) {
            converted.push(convert(element));
        }
        for (const Member& member : value.members()) {
            converted.addMember({keyOf(member.key), convert(member.value), member.line, member.column});
        }
        return converted.at(value.position());
    }

    const std::filesystem::path& path_;
    const FilesByGuid& files_;
    EngineFile& file_;
    TextMap<std::string> namesOfObjects_;
};

}  // namespace

FilesByGuid readUnityGuids(const std::filesystem::path& folder) {
    FilesByGuid files;
    for (std::filesystem::path& meta : filesMatching(folder, "**/*.meta")) {
        const std::string text = readFile(meta, limits::engineFileBytes);
        files.emplace(wordAfter(text, "guid: "), std::move(meta.replace_extension()));
    }
    return files;
}

bool isUnitysOwnAsset(const std::filesystem::path& asset) {
    const std::filesystem::path meta = asset.generic_string() + ".meta";
    std::error_code problem;
    const std::string text =
        std::filesystem::is_regular_file(meta, problem) ? readFile(meta, limits::engineFileBytes) : "";
    return !contains(std::array<std::string_view, 4>{"", "0", "-1", mainObject},
                     wordAfter(text, "mainObjectFileID: "));
}

EngineFile parseUnityAsset(std::string_view text, std::uint32_t file, const std::filesystem::path& path,
                           const FilesByGuid& files) {
    rejectCutLine(text, file);
    rejectCutObject(text, file);
    EngineFile asset;
    UnityConverter converter(path, files, asset);
    try {
        converter.convertAll(parseYaml(mapOfBehaviours(text), file));
    } catch (const DocumentError& error) {
        const std::size_t script = text.find(
            "m_Script:", std::min(text.find(formatted("&{}\n", mainObject)), text.find("m_Script:")));
        const std::string_view guid = wordAfter(text.substr(std::min(script, text.size())), "guid: ");
        asset.fault = problemOf(error);
        asset.row =
            Value::map().add(scriptColumn, converter.referenceTo(guid, "", {file, 1, 1})).at({file, 1, 1});
    }
    return asset;
}

std::optional<Value> unpackUnityNumbers(const Value& value) {
    constexpr std::size_t digitsOfOne = 8;
    constexpr int hexadecimal = 16;
    const std::string& text = value.text();
    if (text.empty() || text.size() % digitsOfOne != 0 ||
        text.find_first_not_of("0123456789abcdef") != std::string::npos) {
        return std::nullopt;
    }
    Value numbers = Value::list();
    for (std::size_t start = 0; start < text.size(); start += digitsOfOne) {
        // The lowest byte comes first.
        std::string digits;
        for (std::size_t byte = digitsOfOne; byte > 0; byte -= 2) {
            digits.append(text, start + byte - 2, 2);
        }
        std::uint32_t bits = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), bits, hexadecimal);
        numbers.push(Value(static_cast<std::int32_t>(bits)).at(value.position()));
    }
    return numbers.at(value.position());
}

}  // namespace satchel::core
