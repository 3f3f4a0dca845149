#include "sources/row_template.hpp"

#include <algorithm>
#include "base/numbers.hpp"
#include "sources/sheet_reader.hpp"

namespace satchel::core {

std::size_t ColumnList::indexOf(std::string_view name, SourcePosition position) {
    const std::string key = case_ == Case::ignored ? foldColumnName(name) : std::string(trimCell(name));
    const auto [found, isNew] = indexByName_.try_emplace(key, columns_.size());
    if (isNew) {
        indexByFoldedName_.try_emplace(foldColumnName(name), columns_.size());
        columns_.push_back({std::string(trimCell(name)), position});
    }
    return found->second;
}

std::size_t ColumnList::indexOfAny(std::string_view name, SourcePosition position) {
    const auto similar = indexByFoldedName_.find(foldColumnName(name));
    return similar == indexByFoldedName_.end() || indexByName_.contains(trimCell(name))
               ? indexOf(name, position)
               : similar->second;
}

TextTemplate::TextTemplate(const Value& text, ColumnList& columns) : texts_(1), position_(text.position()) {
    for (std::string_view rest = text.text(); !rest.empty();) {
        if (rest.starts_with("{{") || rest.starts_with("}}") || rest.front() != '{') {
            texts_.back() += rest.front();
            rest.remove_prefix(rest.starts_with("{{") || rest.starts_with("}}") ? 2 : 1);
            continue;
        }
        const std::size_t close = rest.find('}');
        if (close == std::string_view::npos || trimCell(rest.substr(1, close - 1)).empty()) {
            failAt(position_,
                   "a hole is a column's name in braces, and {} has none after its {{; write a brace itself "
                   "as two",
                   cite(text.text()));
        }
        holes_.push_back(columns.indexOf(rest.substr(1, close - 1), position_));
        texts_.emplace_back();
        rest.remove_prefix(close + 1);
    }
}

bool TextTemplate::joinsHoles() const {
    return holes_.size() > 1 && std::any_of(texts_.begin() + 1, texts_.end() - 1,
                                            [](const std::string& text) { return !trim(text).empty(); });
}

Value TextTemplate::fill(std::span<const Value> cells) const {
    if (holes_.size() == 1 && texts_.front().empty() && texts_.back().empty()) {
        return cells[holes_.front()];
    }
    std::string text = texts_.front();
    const Value* first = nullptr;
    for (std::size_t hole = 0; hole < holes_.size(); ++hole) {
        const Value& cell = cells[holes_[hole]];
        if (cell.isList() || cell.isMap()) {
            failAt(cell.position(), "{} cannot be part of a text", describeValue(cell));
        }
        first = first == nullptr && !cell.isNull() ? &cell : first;
        text.append(textOfCell(cell)).append(texts_[hole + 1]);
    }
    if (holes_.empty()) {
        return Value(std::move(text)).at(position_);
    }
    return first != nullptr ? Value(trimCell(text)).at(first->position()) : Value();
}

void rejectUnquotedHole(const Value& value) {
    if (value.members().size() == 1 && value.members().front().value.isNull()) {
        failAt(value.position(), "put a hole in quotes, as in \"{{{}}}\"", value.members().front().key);
    }
}

RowTemplate::RowTemplate(const Value& written, const Shape& shape, ColumnList& columns, bool isOutermost)
    : written_(written), shape_(&shape), isOutermost_(isOutermost) {
    if (written.isText()) {
        text_ = TextTemplate(written, columns);
        hasHoles_ = text_.hasHoles();
    }
    if (shape.form == Shape::Form::leaf && !(shape.element && shape.element->form == Shape::Form::record)) {
        rejectUnquotedHole(written);
    }
    for (const Value& element : written.elements()) {
        parts_.emplace_back(element, shape.element ? *shape.element : shapeWithin(shape, {}), columns, false);
    }
    for (const Member& member : written.members()) {
        if (!keys_.emplace_back(Value(member.key).at(member.keyPosition()), columns).hasHoles()) {
            checkKey(member, isOutermost);
        }
        parts_.emplace_back(member.value, shapeWithin(shape, member.key), columns, false);
    }
    hasHoles_ = hasHoles_ || std::ranges::any_of(parts_, &RowTemplate::hasHoles_) ||
                std::ranges::any_of(keys_, &TextTemplate::hasHoles);
}

void RowTemplate::markStackColumns(ColumnList& columns, bool isInStackList) const {
    const auto namesItem = [](const Shape& shape) {
        return shape.holds == Shape::Holds::item || isStack(shape);
    };
    const bool isStackList =
        shape_->form == Shape::Form::leaf && shape_->element && namesItem(*shape_->element);
    // A word counts too, because an ingredient may name its items by a tag.
    if (isStackList || (isInStackList && (namesItem(*shape_) || shape_->holds == Shape::Holds::word))) {
        for (const std::size_t column : text_.holes()) {
            columns.markAsStack(column);
        }
    }
    for (const RowTemplate& part : parts_) {
        part.markStackColumns(columns,
                              (isInStackList || isStackList) && shape_->holds != Shape::Holds::copyData);
    }
}

void RowTemplate::checkKey(const Member& member, bool isOutermost) const {
    const bool takesOtherKeys =
        shape_->form != Shape::Form::record || shape_->schema.find("additionalProperties") != nullptr;
    if (shape_->findField(member.key) == nullptr && !takesOtherKeys &&
        !(isOutermost && member.key == "extends")) {
        rejectUnquotedHole(written_);
        const std::string hint = shape_->suggestField(member.key);
        failAt(member.keyPosition(), "unknown key {}{}", cite(member.key),
               hint.starts_with("; did") || !isOutermost ? hint : "; a game's own data goes under `meta`");
    }
}

Value RowTemplate::fillMap(std::span<const Value> cells, CellReader& reader, SourceFaults& faults) const {
    Value::Map members;
    members.reserve(parts_.size());
    std::optional<SourcePosition> firstCell;
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        const Value key = keys_[index].fill(cells);
        Value value = key.isNull() ? Value() : parts_[index].fill(cells, reader, faults);
        if (key.isNull() || (value.isNull() && parts_[index].hasHoles_)) {
            continue;
        }
        if (!firstCell && (keys_[index].hasHoles() || parts_[index].hasHoles_)) {
            firstCell = (keys_[index].hasHoles() ? key : value).position();
        }
        std::string name = textOfCell(key);
        if (std::ranges::find(members, name, &Member::key) != members.end()) {
            failAt(key.position(), "{} is given twice in this row", cite(name));
        }
        members.push_back({std::move(name), std::move(value)});
    }
    return firstCell || !hasHoles_ || isOutermost_
               ? Value(std::move(members)).at(firstCell.value_or(written_.position()))
               : Value();
}

bool RowTemplate::countsNone(std::span<const Value> cells) const {
    for (std::size_t index = 0; index < keys_.size(); ++index) {
        if (written_.members()[index].key == "count" && parts_[index].text_.hasHoles() &&
            shape_->findField("item") != nullptr) {
            return parseNumber(parts_[index].text_.fill(cells).text()) == 0.0;
        }
    }
    return false;
}

Value RowTemplate::fillList(std::span<const Value> cells, CellReader& reader, SourceFaults& faults) const {
    Value list = Value::list();
    std::optional<SourcePosition> firstCell;
    for (const RowTemplate& part : parts_) {
        if (part.countsNone(cells)) {
            continue;
        }
        const Value value = part.text_.hasHoles() ? part.text_.fill(cells) : part.fill(cells, reader, faults);
        if (part.hasHoles_ && value.isNull()) {
            continue;
        }
        firstCell = !firstCell && part.hasHoles_ ? value.position() : firstCell;
        if (part.text_.hasHoles()) {
            reader.readInto(list, value, *part.shape_);
        } else {
            list.push(value);
        }
    }
    return firstCell || !hasHoles_ ? list.at(firstCell.value_or(written_.position())) : Value();
}

Value RowTemplate::fill(std::span<const Value> cells, CellReader& reader, SourceFaults& faults) const {
    try {
        if (written_.isText()) {
            const Value cell = text_.fill(cells);
            return hasHoles_ ? reader.read(cell, *shape_) : cell;
        }
        return written_.isMap()    ? fillMap(cells, reader, faults)
               : written_.isList() ? fillList(cells, reader, faults)
                                   : written_;
    } catch (const DocumentError& error) {
        faults.errors.push_back({error.position(), error.what()});
        return {};
    }
}

}  // namespace satchel::core
