#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include "base/text.hpp"
#include "base/value.hpp"
#include "model/declaration.hpp"

namespace satchel::core {

/// One entry of a scene's `sources`.
struct SourceSpec {
    enum class Target : std::uint8_t { items, recipes };
    static constexpr auto targetNames = std::to_array<std::string_view>({"items", "recipes"});
    enum class Format : std::uint8_t { minecraft, rpgMaker };
    static constexpr auto formatNames = std::to_array<std::string_view>({"minecraft", "rpg-maker"});

    std::string file;
    std::optional<Format> format;
    std::string at;
    Target into = Target::items;
    Value id;
    Value fields;
    Value values;
    Value blank;
    Value where;
    std::string encoding = "UTF-8";

    /// The entry as it was written, which is kept for source positions.
    Value written;

    std::string_view targetName() const { return targetNames.at(static_cast<std::size_t>(into)); }

    static void declare(auto& field) {
        field("file", &SourceSpec::file, kind::Text{}, Analysis::ignores,
              "A sheet, rows of JSON or YAML, or a data pack's folder.", {.isRequired = true});
        field("format", &SourceSpec::format, kind::Choice{formatNames}, Analysis::ignores,
              "For a data pack, or a file of RPG Maker.");
        field("at", &SourceSpec::at, kind::Text{}, Analysis::ignores, "A JSON pointer to the rows.");
        field("into", &SourceSpec::into, kind::Choice{targetNames}, Analysis::ignores,
              "What each row defines.");
        field("id", &SourceSpec::id, kind::Any{}, Analysis::ignores,
              "A row's id, with a column's name in braces.");
        field("fields", &SourceSpec::fields, kind::Any{}, Analysis::ignores,
              "A row's definition, with a column's name in braces for each hole.");
        field("values", &SourceSpec::values, kind::Any{}, Analysis::ignores,
              "For a column, what its cells stand for.");
        field("blank", &SourceSpec::blank, kind::Any{}, Analysis::ignores, "Cell texts that mean none.");
        field("where", &SourceSpec::where, kind::Any{}, Analysis::ignores,
              "For a column, the values that a row must have to be read.");
        field("encoding", &SourceSpec::encoding, kind::Text{}, Analysis::ignores,
              "Such as windows-1252; by default UTF-8.");
    }
};

}  // namespace satchel::core
