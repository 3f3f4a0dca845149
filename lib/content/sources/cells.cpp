#include "sources/cells.hpp"

#include <algorithm>
#include <cmath>
#include "base/numbers.hpp"
#include "formats/number_cell.hpp"
#include "formats/sheet.hpp"
#include "model/stack.hpp"
#include "serialization/json.hpp"
#include "sources/cell_marks.hpp"
#include "sources/item_cells.hpp"
#include "sources/list_cell.hpp"

namespace satchel::core {

namespace {

using Holds = Shape::Holds;

/// The list or map that is written out in a cell's text, for a field that takes a list of `element`.
std::optional<Value> listSpeltIn(const Value& cell, const Shape& element) {
    if (element.holds == Holds::word) {
        const std::optional<Value> parsed = parseListCell(cell);
        const std::optional<Value> tags = gameplayTagsIn(parsed.value_or(cell));
        return tags ? tags : parsed;
    }
    // A name may itself be in brackets, like `[Broken]`, so brackets alone do not make a list.
    const std::string& text = cell.text();
    const bool hasSyntax = text.size() == 2 || text.find_first_of("\"',=") != std::string::npos;
    const bool isName = element.holds == Holds::name || element.holds == Holds::item || isStack(element);
    return isName && hasSyntax && !text.starts_with('"') ? parseListCell(cell) : std::nullopt;
}

/// Unreal writes a text that can be translated as `NSLOCTEXT("namespace", "key", "text")`.
std::string withoutTextMacro(const std::string& text) {
    const std::size_t open = text.find('(');
    if (!text.ends_with("\")") ||
        !contains(std::array<std::string_view, 3>{"NSLOCTEXT", "LOCTEXT", "INVTEXT"},
                  std::string_view(text).substr(0, open))) {
        return text;
    }
    std::string arguments = '[' + text.substr(open + 1, text.size() - open - 2) + ']';
    for (std::size_t at = arguments.find('\\'); at != std::string::npos; at = arguments.find('\\', at + 2)) {
        // JSON has no escape for a single quote.
        if (arguments[at + 1] == '\'') {
            arguments.replace(at--, 2, "'");
        }
    }
    try {
        return parseJson(arguments).elements().back().text();
    } catch (const DocumentError&) {
        return text;
    }
}

/// The text of a cell, without the notation that Unreal has for texts and for a gameplay tag.
Value readText(const Value& cell) {
    if (cell.text().starts_with("(TagName=")) {
        const Value tags = gameplayTagsIn(parseListCell(cell).value_or(cell)).value_or(Value());
        return tags.elements().empty() ? Value() : tags.elements().front();
    }
    return withoutTextMacro(textOfCell(cell));
}

Value readFlag(const Value& cell) {
    const std::optional<bool> flag = parseFlagCell(textOfCell(cell));
    if (!flag) {
        failAt(cell.position(),
               "must be TRUE, yes, x or 1, or else FALSE, no or 0, not {}; `values` can say what other words "
               "stand for",
               describeValue(cell));
    }
    return *flag;
}

}  // namespace

bool isListShape(const Shape& shape) {
    return shape.form == Shape::Form::leaf && shape.element && shape.holds != Holds::range;
}

std::optional<Value> raisedFlagsIn(const Value& cell) {
    if (cell.members().empty() || !std::ranges::all_of(cell.members(), &Value::isBoolean, &Member::value)) {
        return std::nullopt;
    }
    Value names = Value::list();
    for (const Member& flag : cell.members()) {
        if (flag.value.isTrue()) {
            names.push(Value(flag.key).at(flag.keyPosition()));
        }
    }
    return names.at(cell.position());
}

bool isStack(const Shape& shape) {
    const FieldShape* shorthand = shape.shorthandField();
    return shorthand != nullptr && shorthand->shape.holds == Holds::item;
}

void rejectErrorValue(std::string_view text, SourcePosition position) {
    if (text == uncalculatedCell) {
        failAt(position, "the workbook has no value for this formula; open it in a spreadsheet, and save it");
    }
    if (isErrorValue(text)) {
        failAt(position,
               "{} is a spreadsheet's error value; fix the cell, or if it means none, list it under `blank`",
               cite(text));
    }
}

std::string textOfCell(const Value& cell) {
    const bool isWhole = cell.isNumber() && cell.text().find('.') != std::string::npos &&
                         cell.number() == std::floor(cell.number());
    return isWhole ? formatNumber(cell.number()) : cell.text();
}

std::optional<bool> parseFlagCell(std::string_view text) {
    const auto isAmong = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words,
                                   [&](std::string_view word) { return equalsIgnoringCase(word, text); });
    };
    if (isAmong({"true", "yes", "y", "x", "1"})) {
        return true;
    }
    return isAmong({"false", "no", "n", "0"}) ? std::optional(false) : std::nullopt;
}

const Shape& shapeWithin(const Shape& shape, std::string_view key) {
    if (const FieldShape* field =
            (shape.holds == Holds::copyData ? shapeOf<CopyData>() : shape).findField(key)) {
        return field->shape;
    }
    return shape.form == Shape::Form::map ? *shape.element : opaqueShape();
}

Value CellReader::readNumber(const Value& cell, const Shape& shape) const {
    const bool isWhole = shape.holds != Holds::number;
    const std::optional<double> number = parseNumberCell(cell, style_, isWhole);
    const std::string& spelling = cell.text();
    const double least = shape.schema["minimum"].number();
    const double most = shape.schema["maximum"].number();
    if (!number || !(*number >= least && *number <= most) || (isWhole && *number != std::floor(*number))) {
        const bool isDigitsAndMarks =
            spelling.find_first_not_of("0123456789., '\u00a0\u202f") == std::string::npos;
        failAt(cell.position(), "must be a {}number from {} to {}, not {}{}", isWhole ? "whole " : "",
               formatNumber(least), formatNumber(most), cite(cell.text()),
               !number && isDigitsAndMarks ? "; write it without thousands separators"
               : !number || spelling == "0" || spelling == "-1"
                   ? "; if that means none, list it under `blank` or `values`"
                   : "");
    }
    return *number;
}

Value CellReader::readRange(const Value& cell, const Shape& shape) {
    if (const std::optional<Value> spelt =
            cell.text().starts_with('[') ? parseListCell(cell) : std::nullopt) {
        return read(*spelt, shape);
    }
    for (const std::string_view mark : {"..", "-", "–", "~"}) {
        const std::string_view text = cell.text();
        const std::size_t at = text.find(mark);
        if (at != std::string_view::npos && parseDigits(trimCell(text.substr(0, at))) &&
            parseDigits(trimCell(text.substr(at + mark.size())))) {
            const auto end = [&](std::string_view digits) {
                return Value(trimCell(digits)).at(cell.position());
            };
            return read(Value(Value::List{end(text.substr(0, at)), end(text.substr(at + mark.size()))})
                            .at(cell.position()),
                        shape);
        }
    }
    return readNumber(cell, shape);
}

Value CellReader::readCount(const Value& cell, const Shape& shape) {
    // A spreadsheet writes no fraction that ends in 0, so only such a cell could be a number in thousands.
    const std::optional<double> number = allowsFractions_ && cell.isScalar()
                                             ? parseNumberCell(cell, style_, cell.text().ends_with('0'))
                                             : std::nullopt;
    if (number && *number > 0 && *number != std::floor(*number)) {
        hasLeftItems_ = true;
        return itemCell(ItemCell::fraction, Value(*number).at(cell.position()));
    }
    return read(cell, shape);
}

Value CellReader::readScalar(const Value& cell, const Shape& shape) {
    switch (shape.holds) {
        case Holds::flag:
            return readFlag(cell);
        case Holds::number:
        case Holds::whole:
            return readNumber(cell, shape);
        case Holds::range:
            return readRange(cell, shape);
        case Holds::item:
            hasLeftItems_ = true;
            return itemCell(ItemCell::item, cell);
        case Holds::nameOrFlag:
            if (const std::optional<bool> flag = parseFlagCell(textOfCell(cell))) {
                return *flag;
            }
            break;
        default:
            break;
    }
    if (isStack(shape)) {
        hasLeftItems_ = true;
        return itemCell(ItemCell::stack, cell);
    }
    if (const FieldShape* shorthand = shape.shorthandField()) {
        return readScalar(cell, shorthand->shape);
    }
    if (!isListShape(shape)) {
        return shape.form == Shape::Form::opaque ? cell : readText(cell);
    }
    Value list = Value::list();
    if (const std::optional<Value> spelt = listSpeltIn(cell, *shape.element)) {
        readInto(list, *spelt, *shape.element);
        return list;
    }
    const Holds element = shape.element->holds;
    const bool isWhole = element == Holds::other || element == Holds::step;
    if (isWhole || element == Holds::item || element == Holds::word) {
        readInto(list, cell, *shape.element);
        // A script stays one text, because the reader of hooks splits it into lines.
        return list.elements().size() == 1 && isWhole && !isStack(*shape.element) ? list.elements().front()
                                                                                  : list;
    }
    for (const std::string_view part : splitCell(cell.text(), ",;|\n")) {
        rejectErrorValue(part, cell.position());
        list.push(read(Value(part).at(cell.position()), *shape.element));
    }
    return list;
}

void CellReader::readInto(Value& list, const Value& cell, const Shape& element) {
    if (cell.isList()) {
        for (Value inner : cell.elements()) {
            readInto(list, inner.at({cell.position().file, inner.position().line, inner.position().column}),
                     element);
        }
    } else if (const std::optional<Value> flags =
                   element.form == Shape::Form::leaf ? raisedFlagsIn(cell) : std::nullopt) {
        readInto(list, *flags, element);
    } else if (const std::optional<Value> spelt = listSpeltIn(cell, element)) {
        readInto(list, *spelt, element);
    } else if (element.holds == Holds::word && cell.isScalar()) {
        const std::string text = withPlainMarks(textOfCell(cell));
        for (const std::string_view word : splitCell(text, ",;|\n ")) {
            rejectErrorValue(word, cell.position());
            list.push(Value(word).at(cell.position()));
        }
    } else if ((element.holds == Holds::item || isStack(element)) &&
               (cell.isScalar() || isCountsByItem(cell, element))) {
        hasLeftItems_ = true;
        list.push(itemCell(isStack(element) ? ItemCell::stacks : ItemCell::items, cell));
    } else if (!cell.isNull()) {
        rejectErrorValue(cell.text(), cell.position());
        list.push(read(cell, element));
    }
}

Value CellReader::read(const Value& cell, const Shape& shape) {
    Value wanted = cell;
    if (cell.isScalar()) {
        wanted = readScalar(cell, shape);
    } else if ((isListShape(shape) && !cell.isNull()) || (shape.holds == Holds::range && cell.isList())) {
        readInto(wanted = Value::list(), cell, *shape.element);
    } else if (cell.isMap()) {
        wanted = Value::map();
        for (Member member : cell.members()) {
            member.value.at(
                {cell.position().file, member.value.position().line, member.value.position().column});
            const Shape& within = shapeWithin(shape, member.key);
            member.value = member.key == "count" && isStack(shape) ? readCount(member.value, within)
                                                                   : read(member.value, within);
            wanted.addMember(std::move(member));
        }
    }
    return wanted.at(cell.position());
}

}  // namespace satchel::core
