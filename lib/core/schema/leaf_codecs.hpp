#pragma once

#include "schema/reader.hpp"
#include "schema/shape.hpp"
#include "schema/writer.hpp"

// The reader, the writer and the shape of each leaf kind, which is a kind of field that contains no other
// fields.

namespace satchel::core::kind {

void read(Reader& reader, const Value& value, bool& out, Flag kind);
void read(Reader& reader, const Value& value, std::int64_t& out, Whole kind);
void read(Reader& reader, const Value& value, int& out, Whole kind);
void read(Reader& reader, const Value& value, double& out, Real kind);
void read(Reader& reader, const Value& value, core::Weight& out, Weight kind);
void read(Reader& reader, const Value& value, Millis& out, Seconds kind);
void read(Reader& reader, const Value& value, Millis& out, Deadline kind);
void read(Reader& reader, const Value& value, std::string& out, Text kind);
void read(Reader& reader, const Value& value, std::string& out, Name kind);
void read(Reader& reader, const Value& value, std::string& out, Identifier kind);
void read(Reader& reader, const Value& value, std::string& out, Word kind);
void read(Reader& reader, const Value& value, Words& out, WordList kind);
void read(Reader& reader, const Value& value, std::string& out, StandIn kind);
void read(Reader& reader, const Value& value, std::string& out, OwnId kind);
void read(Reader& reader, const Value& value, ItemId& out, Item kind);
void read(Reader& reader, const Value& value, LootTableId& out, LootTable kind);
void read(Reader& reader, const Value& value, core::Range& out, Range kind);
void read(Reader& reader, const Value& value, int& out, Pieces kind);
void read(Reader& reader, const Value& value, CopyData& out, Data kind);
void read(Reader& reader, const Value& value, Value& out, Any kind);
void read(Reader& reader, const Value& value, Parsed<core::Step>& out, Step kind);
void read(Reader& reader, const Value& value, Parsed<core::Condition>& out, Condition kind);
void read(Reader& reader, const Value& value, core::Point& out, Point kind);
void read(Reader& reader, const Value& value, SlotList& out, Slots kind);
void read(Reader& reader, const Value& value, core::Selection& out, Selection kind);
void read(Reader& reader, const Value& value, std::int64_t& out, GridStackId kind);
void read(Reader& reader, const Value& value, Persistence& out, Persist kind);
void read(Reader& reader, const Value& value, EntitySpec& out, Blueprint kind);
std::size_t readChoice(const Value& value, Choice kind);

template <class Enum>
requires std::is_enum_v<Enum>
void read(Reader& /*reader*/, const Value& value, Enum& out, Choice kind) {
    out = static_cast<Enum>(readChoice(value, kind));
}

/// The kinds whose values are written without any conversion.
template <class Kind>
concept Verbatim = std::same_as<Kind, Flag> || std::same_as<Kind, Whole> || std::same_as<Kind, Real> ||
    std::same_as<Kind, Text> || std::same_as<Kind, Name> || std::same_as<Kind, Identifier> ||
    std::same_as<Kind, Word> || std::same_as<Kind, OwnId> || std::same_as<Kind, Pieces> ||
    std::same_as<Kind, StandIn> || std::same_as<Kind, Any>;

template <std::convertible_to<Value> T, Verbatim Kind>
Value write(const Writer& /*writer*/, const T& held, Kind /*kind*/) {
    return held;
}

template <class Enum>
requires std::is_enum_v<Enum> Value write(const Writer& /*writer*/, Enum choice, Choice kind) {
    return kind.names[static_cast<std::size_t>(choice)];
}

Value write(const Writer& writer, core::Weight weight, Weight kind);
Value write(const Writer& writer, Millis time, Seconds kind);
Value write(const Writer& writer, Millis deadline, Deadline kind);
Value write(const Writer& writer, const Words& words, WordList kind);
Value write(const Writer& writer, ItemId item, Item kind);
Value write(const Writer& writer, LootTableId table, LootTable kind);
Value write(const Writer& writer, const core::Range& range, Range kind);
Value write(const Writer& writer, const CopyData& data, Data kind);
Value write(const Writer& writer, const Parsed<core::Step>& step, Step kind);
Value write(const Writer& writer, const Parsed<core::Condition>& condition, Condition kind);
Value write(const Writer& writer, const core::Point& point, Point kind);
Value write(const Writer& writer, const SlotList& slots, Slots kind);
Value write(const Writer& writer, const core::Selection& selection, Selection kind);
Value write(const Writer& writer, std::int64_t id, GridStackId kind);
Value write(const Writer& writer, const Persistence& persistence, Persist kind);
Value write(const Writer& writer, const EntitySpec& spec, Blueprint kind);

Shape leafShape(Flag kind);
Shape leafShape(Whole kind);
Shape leafShape(Real kind);
Shape leafShape(Weight kind);
Shape leafShape(Seconds kind);
Shape leafShape(Deadline kind);
Shape leafShape(Text kind);
Shape leafShape(Name kind);
Shape leafShape(Identifier kind);
Shape leafShape(Word kind);
Shape leafShape(WordList kind);
Shape leafShape(StandIn kind);
Shape leafShape(Choice kind);
Shape leafShape(OwnId kind);
Shape leafShape(Item kind);
Shape leafShape(LootTable kind);
Shape leafShape(Range kind);
Shape leafShape(Pieces kind);
Shape leafShape(Data kind);
Shape leafShape(Any kind);
Shape leafShape(Step kind);
Shape leafShape(Condition kind);
Shape leafShape(Point kind);
Shape leafShape(Slots kind);
Shape leafShape(Selection kind);
Shape leafShape(GridStackId kind);
Shape leafShape(Persist kind);
Shape leafShape(Blueprint kind);

}  // namespace satchel::core::kind
