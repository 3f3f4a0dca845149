#pragma once

#include "schema/reader.hpp"
#include "schema/shape.hpp"

namespace satchel::core {

// Checks of the constraints between a record's fields. Each runs once the fields have been read without
// error.
void check(Reader& reader, const Value& value, StackRecord& stack);
void check(Reader& reader, const Value& value, Content& content);
void check(Reader& reader, const Value& value, LootEntry& entry);
void check(Reader& reader, const Value& value, LootTable& table);
void check(Reader& reader, const Value& value, ItemSet& set);
void check(Reader& reader, const Value& value, Shop& shop);
void check(Reader& reader, const Value& value, Place& place);
void check(Reader& reader, const Value& value, Effect& effect);
void check(Reader& reader, const Value& value, Ingredient& ingredient);
void check(Reader& reader, const Value& value, Filter& filter);
void check(Reader& reader, const Value& value, Stat& stat);
void check(Reader& reader, const Value& value, Wallet& wallet);
void check(Reader& reader, const Value& value, Timers& timers);
void check(Reader& reader, const Value& value, RecipeOutput& output);
void check(Reader& reader, const Value& value, ItemDef& item);
void check(Reader& reader, const Value& value, ContainerSpec& container);
void check(Reader& reader, const Value& value, EquipmentSpec& equipment);
void check(Reader& reader, const Value& value, EntitySpec& entity);

/// Throws DocumentError if the map has any of these keys; `why` completes the message.
void rejectKeys(const Value& map, std::initializer_list<std::string_view> keys, std::string_view why);

/// Sorts the recipes that an entity has learned. When a save is read, a recipe that no longer exists is
/// left out and counted in `Reader::namesLeftOut`, so that the save can set it aside.
void checkRecipesKnown(Reader& reader, const Value& value, Words& recipes);

void reportUnknownKeys(Reader& reader, const Value& map, const Shape& shape);

/// Splits a script's text into the lines that hold a step, each with its position.
Value linesOfScript(const Value& text);

}  // namespace satchel::core
