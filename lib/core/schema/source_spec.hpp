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
    enum class Target : std::uint8_t { items, recipes, lootTables, sets, entities };
    static constexpr auto targetNames =
        std::to_array<std::string_view>({"items", "recipes", "lootTables", "sets", "entities"});
    enum class Format : std::uint8_t { minecraft, rpgMaker };
    static constexpr auto formatNames = std::to_array<std::string_view>({"minecraft", "rpg-maker"});

    std::string file;
    std::optional<Format> format;
    std::string at;
    std::string sheet;
    int skip = 0;
    bool group = false;
    Target into = Target::items;
    Value id;
    Value fields;
    Value values;
    Value scale;
    Value blank;
    Value where;
    std::string encoding = "UTF-8";

    /// The entry as it was written, which is kept for source positions.
    Value written;

    /// The key of a scene that has such definitions.
    static std::string_view nameOf(Target target) { return targetNames.at(static_cast<std::size_t>(target)); }
    std::string_view targetName() const { return nameOf(into); }

    static void declare(auto& field) {
        field("file", &SourceSpec::file, kind::Text{}, Analysis::ignores,
              "A sheet, a workbook, JSON, YAML, a file of Godot or Unity, or a data pack's folder. It may "
              "have `*` and `**`.",
              {.isRequired = true});
        field("format", &SourceSpec::format, kind::Choice{formatNames}, Analysis::ignores,
              "For a data pack, or a file of RPG Maker.");
        field("at", &SourceSpec::at, kind::Text{}, Analysis::ignores, "A JSON pointer to the rows.");
        field("sheet", &SourceSpec::sheet, kind::Name{}, Analysis::ignores,
              "The name of a workbook's sheet.");
        field("skip", &SourceSpec::skip, kind::Whole{0, limits::count}, Analysis::ignores,
              "How many rows under a sheet's header are not data.");
        field("group", &SourceSpec::group, kind::Flag{}, Analysis::ignores,
              "Whether rows with one id make one definition.");
        field("into", &SourceSpec::into, kind::Choice{targetNames}, Analysis::ignores,
              "What each row defines.");
        field("id", &SourceSpec::id, kind::Any{}, Analysis::ignores,
              "A row's id, with a column's name in braces.");
        field("fields", &SourceSpec::fields, kind::Any{}, Analysis::ignores,
              "A row's definition, with a column's name in braces for each hole.");
        field("values", &SourceSpec::values, kind::Any{}, Analysis::ignores,
              "For a column, what its cells stand for.");
        field("scale", &SourceSpec::scale, kind::Any{}, Analysis::ignores,
              "For a column, a factor for its numbers.");
        field("blank", &SourceSpec::blank, kind::Any{}, Analysis::ignores, "Cell texts that mean none.");
        field("where", &SourceSpec::where, kind::Any{}, Analysis::ignores,
              "For a column, the values that a row must have to be read.");
        field("encoding", &SourceSpec::encoding, kind::Text{}, Analysis::ignores,
              "Such as windows-1252; by default UTF-8.");
    }
};

}  // namespace satchel::core
