#include "base/numbers.hpp"
#include "schema/copy_data.hpp"
#include "schema/leaf_codecs.hpp"

namespace satchel::core::kind {
namespace {

std::string_view adviceForNumber(const Value& value) {
    if (value.isText() && parseNumber(trim(value.text()))) {
        return "; remove the quotes";
    }
    const bool hasComma = value.isText() && parseCell(value.text());
    return hasComma ? "; write a decimal with a point, and no thousands separator" : "";
}

double numberBetween(const Value& value, double least, double most, bool isWhole) {
    const double number = value.number();
    if (!value.isNumber() || !(number >= least && number <= most) ||
        (isWhole && number != std::floor(number))) {
        failAt(value.position(), "must be a {}number from {} to {}, not {}{}", isWhole ? "whole " : "",
               formatNumber(least), formatNumber(most), describeValue(value), adviceForNumber(value));
    }
    return number + 0.0;
}

}  // namespace

void read(Reader& /*reader*/, const Value& value, bool& out, Flag /*kind*/) {
    if (!value.isBoolean()) {
        rejectKind(value, "true or false");
    }
    out = value.isTrue();
}

void read(Reader& /*reader*/, const Value& value, std::int64_t& out, Whole kind) {
    out = static_cast<std::int64_t>(
        numberBetween(value, static_cast<double>(kind.least), static_cast<double>(kind.most), true));
}

void read(Reader& reader, const Value& value, int& out, Whole kind) {
    std::int64_t wide = 0;
    read(reader, value, wide, kind);
    out = static_cast<int>(wide);
}

void read(Reader& /*reader*/, const Value& value, double& out, Real kind) {
    out = numberBetween(value, kind.least, kind.most, false);
}

void read(Reader& /*reader*/, const Value& value, core::Weight& out, Weight kind) {
    const double units = numberBetween(value, 0, kind.most, false);
    if (roundToMillionths(units) != units) {
        failAt(value.position(), "has more than six decimals: {}", describeValue(value));
    }
    out = std::llround(units * oneWeightUnit);
}

void read(Reader& /*reader*/, const Value& value, Millis& out, Seconds kind) {
    out = toMillis(numberBetween(value, kind.least, limits::clockSeconds, false));
}

void read(Reader& reader, const Value& value, Millis& out, Deadline /*kind*/) {
    read(reader, value, out, Seconds{});
    out += reader.now;
}

void read(Reader& /*reader*/, const Value& value, std::string& out, Text /*kind*/) {
    if (!value.isScalar()) {
        rejectKind(value, "text");
    }
    out = value.text();
}

void read(Reader& reader, const Value& value, std::string& out, Name /*kind*/) {
    read(reader, value, out, Text{});
    out = trim(out);
    if (out.empty() || countCharacters(out) > limits::nameLength || hasControlCharacter(out)) {
        rejectKind(value, formatted("a name of 1 to {} characters with no control character or line break",
                                    limits::nameLength));
    }
}

void read(Reader& reader, const Value& value, std::string& out, Identifier /*kind*/) {
    read(reader, value, out, Text{});
    requireId(out, value.position());
}

void read(Reader& reader, const Value& value, std::string& out, Word /*kind*/) {
    read(reader, value, out, Name{});
    if (out.find(' ') != std::string::npos) {
        rejectKind(value, "one word");
    }
}

void read(Reader& reader, const Value& value, Words& out, WordList /*kind*/) {
    if (value.isMap()) {
        rejectKind(value, "a list of words");
    }
    out.clear();
    for (const Value& element : value.elements()) {
        read(reader, element, out.emplace_back(), Word{});
    }
    for (const std::string_view word : splitAt(value.text(), ' ')) {
        if (word.find(',') != std::string_view::npos) {
            failAt(value.position(), "separate words with spaces, or write a list in brackets: {}",
                   cite(value.text()));
        }
        if (!word.empty()) {
            read(reader, Value(word).at(value.position()), out.emplace_back(), Word{});
        }
    }
}

void read(Reader& reader, const Value& value, std::string& out, StandIn /*kind*/) {
    if (value.isBoolean()) {
        out = value.isTrue() ? "Unidentified item" : "";
    } else {
        read(reader, value, out, Name{});
    }
}

std::size_t readChoice(const Value& value, Choice kind) {
    const auto found = std::find(kind.names.begin(), kind.names.end(), value.text());
    if (found == kind.names.end()) {
        failAt(value.position(), "must be {}, not {}{}",
               listInProse(Words(kind.names.begin(), kind.names.end()), "or"), describeValue(value),
               didYouMean(value.text(), kind.names));
    }
    return static_cast<std::size_t>(found - kind.names.begin());
}

void read(Reader& reader, const Value& value, std::string& out, OwnId /*kind*/) {
    read(reader, value, out, Text{});
    requireOwnId(out, value.position());
}

void read(Reader& reader, const Value& value, LootTableId& out, LootTable /*kind*/) {
    if (!value.isScalar()) {
        rejectKind(value, "a loot table's id");
    }
    out = reader.catalog->findLootTable(value.text());
    if (!out && reader.leniency == Leniency::save) {
        ++reader.namesLeftOut;
    } else if (!out) {
        failAt(value.position(), "unknown loot table {}{}", cite(value.text()),
               reader.catalog->suggestLootTable(value.text()));
    }
}

void read(Reader& reader, const Value& value, core::Range& out, Range /*kind*/) {
    if (value.isList() && value.elements().size() != 2) {
        failAt(value.position(), "must be a whole number, or a list of two, [least, most]");
    }
    read(reader, value.isList() ? value.elements().front() : value, out.least, Whole{0, limits::count});
    read(reader, value.isList() ? value.elements().back() : value, out.most, Whole{0, limits::count});
    if (out.least > out.most) {
        failAt(value.position(), "the least, {}, is above the most, {}", out.least, out.most);
    }
}

void read(Reader& /*reader*/, const Value& value, int& out, Pieces /*kind*/) {
    const std::int64_t pieces = parseDigits(value.text()).value_or(0);
    if (pieces < 1 || pieces > limits::bagSlots || value.text().starts_with('0')) {
        rejectKind(value, formatted("a number of pieces from 1 to {}", limits::bagSlots));
    }
    out = static_cast<int>(pieces);
}

void read(Reader& reader, const Value& value, ItemId& out, Item /*kind*/) {
    if (!value.isScalar()) {
        rejectKind(value, "an item's id");
    }
    out = itemNamedBy(*reader.catalog, value);
    if (reader.leniency == Leniency::save && !out) {
        ++reader.namesLeftOut;
    } else if (reader.leniency == Leniency::save && (*reader.catalog)[out].retired) {
        reader.warn(value.position(), formatted("discarded {}, which is retired", cite(value.text())));
        ++reader.namesLeftOut;
        out = {};
    } else if (const ItemId named = out ? ItemId() : reader.catalog->suggestItemNamed(value.text())) {
        failAt(value.position(), "{} is a display name; a scene names an item by its id, {}",
               cite(value.text()), cite((*reader.catalog)[named].id));
    } else if (!out) {
        failAt(value.position(), "unknown item {}{}", cite(value.text()),
               reader.catalog->suggestItem(value.text()));
    }
}

void read(Reader& reader, const Value& value, CopyData& out, Data /*kind*/) {
    out = readUnsealedData(reader, value);
}

void read(Reader& /*reader*/, const Value& value, Value& out, Any /*kind*/) {
    out = value;
}

void read(Reader& reader, const Value& value, Parsed<core::Step>& out, Step /*kind*/) {
    out = {value, reader.compiler->hookStep(value)};
    reader.hookSteps.push_back(out);
}

void read(Reader& reader, const Value& value, Parsed<core::Condition>& out, Condition /*kind*/) {
    if (!value.isText()) {
        rejectKind(value, "a condition, such as \"has key\"");
    }
    out = {value, reader.compiler->condition(value)};
}

void read(Reader& reader, const Value& value, core::Point& out, Point /*kind*/) {
    if (value.elements().size() != out.size()) {
        failAt(value.position(), "must be a list of three numbers, [x, y, z]");
    }
    for (std::size_t axis = 0; axis < out.size(); ++axis) {
        read(reader, value.elements()[axis], out.at(axis), Real{});
    }
}

void read(Reader& reader, const Value& value, SlotList& out, Slots /*kind*/) {
    out = {};
    if (!value.isList()) {
        read(reader, value, out.size, Whole{0, limits::bagSlots});
        return;
    }
    if (std::ssize(value.elements()) > limits::bagSlots) {
        failAt(value.position(), "passes the limit of {} slots", limits::bagSlots);
    }
    for (const Value& element : value.elements()) {
        if (!element.isNull()) {
            StackRecord& stack = out.stacks.emplace_back(out.size, StackRecord{}).second;
            reader.within("", [&] { readRecord(reader, element, stack); });
        }
        ++out.size;
    }
}

void read(Reader& reader, const Value& value, core::Selection& out, Selection /*kind*/) {
    out = {.isGridId = value.isText()};
    if (out.isGridId) {
        read(reader, value, out.value, GridStackId{});
    } else if (!value.isNull()) {
        read(reader, value, out.value, Whole{0, limits::bagSlots - 1});
    }
}

void read(Reader& /*reader*/, const Value& value, std::int64_t& out, GridStackId /*kind*/) {
    out = parseGridId(value.text()).value_or(0);
    if (out < 1 || out > limits::gridStackId || gridIdName(out) != value.text()) {
        rejectKind(value, "a grid stack's id, from s1 to " + gridIdName(limits::gridStackId));
    }
}

void read(Reader& reader, const Value& value, Persistence& out, Persist /*kind*/) {
    out = {.isKept = !value.isBoolean() || value.isTrue(), .only = {}};
    if (!value.isBoolean()) {
        read(reader, value, out.only.emplace(), WordList{});
    }
}

void read(Reader& reader, const Value& value, EntitySpec& out, Blueprint /*kind*/) {
    readBlueprint(reader, value, out);
}

}  // namespace satchel::core::kind
