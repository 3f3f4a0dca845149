#include "formats/engine_files.hpp"

#include "base/encoding.hpp"
#include "base/system.hpp"
#include "formats/godot_resource.hpp"
#include "formats/sheet.hpp"
#include "formats/source_file.hpp"

namespace satchel::core {

const std::filesystem::path& EngineFiles::rootOf(const std::filesystem::path& folder, bool isOfUnity) {
    const auto [found, isNew] = rootByFolder_.try_emplace({folder.generic_string(), isOfUnity}, folder);
    std::error_code problem;
    std::filesystem::path whole =
        isNew ? (std::filesystem::absolute(folder / "x", problem)).lexically_normal().parent_path() : "";
    // `spelt` names the same folder as `whole`, but starts as the user's path does, which messages show.
    for (std::filesystem::path spelt = folder; whole.has_relative_path();
         whole = whole.parent_path(), spelt = (spelt / "..").lexically_normal()) {
        if (isOfUnity ? whole.filename() == "Assets"
                      : std::filesystem::exists(whole / "project.godot", problem)) {
            found->second = spelt;
            break;
        }
    }
    return found->second;
}

EngineFile EngineFiles::parse(const std::filesystem::path& path, std::uint32_t number) {
    std::string bytes = readFile(path, limits::engineFileBytes);
    const bool isOfUnity = kindOfFile(path) == FileKind::unityAsset;
    constexpr std::size_t headerBytes = 16;
    if (isOfUnity && std::string_view(bytes).substr(0, headerBytes).find("%YAML") == std::string_view::npos) {
        if (isUnitysOwnAsset(path)) {
            return {};
        }
        failAt({number},
               "this asset is not saved as text; in Unity's Project Settings, under Editor, set Asset "
               "Serialization to \"Force Text\"");
    }
    const std::string text = withPlainLineEnds(decodeText(std::move(bytes), "UTF-8", number, {number}));
    const std::filesystem::path& root = rootOf(path.parent_path(), isOfUnity);
    if (!isOfUnity) {
        return parseGodotResource(text, number, root, path.parent_path());
    }
    auto guids = guidsByRoot_.find(root.generic_string());
    if (guids == guidsByRoot_.end()) {
        guids = guidsByRoot_.emplace(root.generic_string(), readUnityGuids(root)).first;
    }
    return parseUnityAsset(text, number, path, guids->second);
}

const EngineFile& EngineFiles::read(const std::filesystem::path& path) {
    const std::uint32_t number = documents_.registerFile(path);
    auto found = files_.find(number);
    if (found == files_.end()) {
        found = files_.emplace(number, parse(path, number)).first;
        if (Value& row = found->second.row; row.isMap()) {
            row.set(fileColumn, Value(path.stem().string()).at(row.position()));
        }
    }
    return found->second;
}

const EngineReference* EngineFiles::referenceOf(const Value& value) const {
    const auto file = value.isText() ? files_.find(value.position().file) : files_.end();
    if (file == files_.end()) {
        return nullptr;
    }
    const auto found = file->second.references.find({value.position().line, value.position().column});
    return found != file->second.references.end() ? &found->second : nullptr;
}

const Value& EngineFiles::opened(const Value& value) {
    const EngineReference* reference = referenceOf(value);
    if (reference == nullptr) {
        const std::optional<Value> numbers = unpackUnityNumbers(value);
        return numbers && kindOfFile(documents_.fileOf(value.position())) == FileKind::unityAsset
                   ? unpackedLists_.emplace_back(*numbers)
                   : value;
    }
    if (reference->file.empty()) {
        failAt(value.position(), "no .meta file of the project has the guid {}", value.text());
    }
    if (!isEngineFile(kindOfFile(reference->file))) {
        failAt(value.position(), "a path cannot go on into {}, which is neither a .tres nor an .asset file",
               inQuotes(reference->file.generic_string()));
    }
    std::error_code problem;
    if (!std::filesystem::is_regular_file(reference->file, problem)) {
        failAt(value.position(), "this refers to {}, and there is no such file",
               inQuotes(reference->file.generic_string()));
    }
    const EngineFile& target = read(reference->file);
    if (target.fault) {
        throw DocumentError(target.fault->position, target.fault->message);
    }
    const auto object = target.objects.find(reference->object);
    if (object == target.objects.end() && !reference->object.empty()) {
        failAt(value.position(),
               "this refers to the object {} of {}, and that file has no such MonoBehaviour",
               reference->object, inQuotes(reference->file.generic_string()));
    }
    const bool isMain =
        object == target.objects.end() || object->second.position().line == target.row.position().line;
    return isMain ? target.row : object->second;
}

}  // namespace satchel::core
