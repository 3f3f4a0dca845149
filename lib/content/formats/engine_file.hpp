#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include "base/text.hpp"
#include "schema/reader.hpp"

namespace satchel::core {

/// The column that has the name of a row's file, without its extension.
inline constexpr std::string_view fileColumn = "$file";
/// The column that has the name of a row's script, without its extension.
inline constexpr std::string_view scriptColumn = "$script";

/// Both engines end every file with a line break. Throws DocumentError if the text ends without one, unless
/// its last character closes a value. `price = 12` may be what is left of `price = 120` and of the lines
/// after it.
void rejectCutLine(std::string_view text, std::uint32_t file);

/// What a reference in a file of Godot or Unity points to.
struct EngineReference {
    /// Empty if no file has the reference's guid.
    std::filesystem::path file;
    /// For Unity, the `fileID` of an object in that file.
    std::string object = {};
};

/// A `.tres` file of Godot or an `.asset` file of Unity, as plain data. A reference is a text, which is the
/// name of its file without the extension.
struct EngineFile {
    /// The main object. It is null if the file holds nothing that could be a row.
    Value row;
    /// Unity's objects, by `fileID`.
    TextMap<Value> objects;
    /// The texts that are references, by their line and column.
    std::map<std::pair<std::uint32_t, std::uint32_t>, EngineReference> references;
    /// Why the file's data cannot be read. `row` then has only the script, so that `where` can skip it.
    std::optional<Problem> fault;

    /// Records a reference, and returns the text that stands for it.
    Value addReference(EngineReference target, std::string_view text, SourcePosition position) {
        references.insert_or_assign({position.line, position.column}, std::move(target));
        return Value(text).at(position);
    }
};

}  // namespace satchel::core
