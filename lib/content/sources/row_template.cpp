#include "sources/row_template.hpp"

#include <algorithm>
#include <unordered_set>
#include "base/numbers.hpp"

namespace satchel::core {

namespace {

void addStarsOf(const TextTemplate& text, const ColumnList& columns, std::vector<std::size_t>& stars) {
    for (const std::size_t column : text.holes()) {
        if (columns.all()[column].hasStar() && !contains(stars, column)) {
            stars.push_back(column);
        }
    }
}

}  // namespace

RowTemplate::RowTemplate(const Value& written, const Shape& shape, ColumnList& columns)
    : RowTemplate(written, shape, columns, true) {
    markColumns(columns, false);
    findRepeats(columns);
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
        parts_.push_back({element, shape.element ? *shape.element : shapeWithin(shape, {}), columns, false});
    }
    for (const Member& member : written.members()) {
        if (!keys_.emplace_back(Value(member.key).at(member.keyPosition()), columns).hasHoles()) {
            checkKey(member);
        }
        parts_.push_back({member.value, shapeWithin(shape, member.key), columns, false});
        parts_.back().isCount_ = member.key == "count" && isStack(shape);
    }
    hasHoles_ = hasHoles_ || std::ranges::any_of(parts_, &RowTemplate::hasHoles_) ||
                std::ranges::any_of(keys_, &TextTemplate::hasHoles);
}

void RowTemplate::checkKey(const Member& member) const {
    const bool takesOtherKeys =
        shape_->form != Shape::Form::record || shape_->schema.find("additionalProperties") != nullptr;
    if (shape_->findField(member.key) == nullptr && !takesOtherKeys &&
        !(isOutermost_ && member.key == "extends")) {
        rejectUnquotedHole(written_);
        const std::string hint = shape_->suggestField(member.key);
        failAt(member.keyPosition(), "unknown key {}{}", cite(member.key),
               hint.starts_with("; did") || !isOutermost_ ? hint : "; a game's own data goes under `meta`");
    }
}

void RowTemplate::markColumns(ColumnList& columns, bool isInStackList) const {
    const auto namesItem = [](const Shape& shape) {
        return shape.holds == Shape::Holds::item || isStack(shape);
    };
    const bool isStackList = isListShape(*shape_) && namesItem(*shape_->element);
    for (const std::size_t column : text_.holes()) {
        // A word counts too, because an ingredient may name its items by a tag.
        columns[column].namesStack =
            columns[column].namesStack || isStackList ||
            (isInStackList && (namesItem(*shape_) || shape_->holds == Shape::Holds::word));
        columns[column].fillsList = columns[column].fillsList || isListShape(*shape_);
    }
    for (const RowTemplate& part : parts_) {
        part.markColumns(columns, (isInStackList || isStackList) && shape_->holds != Shape::Holds::copyData);
        for (const std::size_t column : part.text_.holes()) {
            columns[column].fillsList = columns[column].fillsList || isListShape(*shape_);
        }
    }
}

void RowTemplate::listStars(const ColumnList& columns, bool isDeep, ColumnSet& stars) const {
    addStarsOf(text_, columns, stars);
    for (std::size_t index = 0; index < parts_.size() && (isDeep || written_.isMap()); ++index) {
        ColumnSet ofKey;
        if (written_.isMap()) {
            addStarsOf(keys_[index], columns, isDeep ? stars : ofKey);
        }
        if (ofKey.empty() && (isDeep || !isListShape(*parts_[index].shape_))) {
            parts_[index].listStars(columns, isDeep, stars);
        }
    }
}

void RowTemplate::repeatFor(ColumnList& columns, ColumnSet leading, ColumnSet bound) {
    listStars(columns, true, bound);
    const auto isTheMatch = [&](std::size_t column) { return columns[column].name == starColumn; };
    std::erase_if(leading, isTheMatch);
    if (leading.empty()) {
        std::ranges::remove_copy_if(bound, std::back_inserter(leading), isTheMatch);
    }
    if (leading.empty()) {
        failAt(written_.position(), "`{{*}}` needs a hole beside it that has a `*`, such as `{{cost/*}}`");
    }
    for (const std::size_t column : leading) {
        columns[column].partners.insert(columns[column].partners.end(), leading.begin(), leading.end());
    }
    leadingStars_ = std::move(leading);
    boundStars_ = std::move(bound);
}

void RowTemplate::findRepeats(ColumnList& columns) {
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        RowTemplate& part = parts_[index];
        ColumnSet stars;
        if (written_.isMap()) {
            addStarsOf(keys_[index], columns, stars);
        }
        const ColumnSet ofKey = stars;
        if (written_.isList() || !ofKey.empty() || (part.written_.isText() && isListShape(*part.shape_))) {
            part.listStars(columns, false, stars);
        }
        if (stars.empty()) {
            part.findRepeats(columns);
        } else {
            part.repeatFor(columns, stars, ofKey);
        }
    }
}

void RowTemplate::forEachRepeat(Cells cells, const std::function<void(Cells)>& use) const {
    if (std::ranges::none_of(leadingStars_, [&](std::size_t column) { return cells[column].isMap(); })) {
        return use(cells);
    }
    std::vector<std::unordered_map<std::string_view, const Value*>> cellsByMatch(boundStars_.size());
    for (std::size_t index = 0; index < boundStars_.size(); ++index) {
        for (const Member& match : cells[boundStars_[index]].members()) {
            cellsByMatch[index].emplace(match.key, &match.value);
        }
    }
    std::vector<Value> bound(cells.begin(), cells.end());
    std::unordered_set<std::string_view> done;
    for (const std::size_t leading : leadingStars_) {
        for (const Member& match : cells[leading].members()) {
            if (match.value.isNull() || !done.insert(match.key).second) {
                continue;
            }
            for (std::size_t index = 0; index < boundStars_.size(); ++index) {
                const auto found = cellsByMatch[index].find(match.key);
                if (const std::size_t column = boundStars_[index]; cells[column].isMap()) {
                    bound[column] = found != cellsByMatch[index].end() ? *found->second : Value();
                }
            }
            use(bound);
        }
    }
}

const RowTemplate* RowTemplate::partAt(std::string_view key) const {
    const Member* member = written_.findMember(key);
    return member != nullptr ? &parts_[static_cast<std::size_t>(member - written_.members().data())]
                             : nullptr;
}

bool RowTemplate::isNoStack(Cells cells) const {
    if (!isStack(*shape_) || !written_.isMap()) {
        return false;
    }
    const auto isBlankAt = [&](std::string_view key) {
        const RowTemplate* part = partAt(key);
        return part == nullptr || (part->text_.hasHoles() && part->text_.fill(cells).isNull());
    };
    const RowTemplate* count = partAt("count");
    return (count != nullptr && count->text_.hasHoles() &&
            parseNumber(count->text_.fill(cells).text()) == 0.0) ||
           (!leadingStars_.empty() &&
            std::ranges::all_of(std::array{"item", "table", "tag", "any", "nothing"}, isBlankAt));
}

Value RowTemplate::fillMap(Cells cells, CellReader& reader, SourceFaults& faults) const {
    Value::Map members;
    members.reserve(parts_.size());
    std::optional<SourcePosition> firstCell;
    std::unordered_set<std::string> names;
    const bool hasHolesInKeys = std::ranges::any_of(keys_, &TextTemplate::hasHoles);
    const auto addMember = [&](std::size_t index, Cells own) {
        const Value key = keys_[index].fill(own);
        Value value = key.isNull() ? Value() : parts_[index].fill(own, reader, faults);
        if (key.isNull() || (value.isNull() && parts_[index].hasHoles_)) {
            return;
        }
        if (!firstCell && (keys_[index].hasHoles() || parts_[index].hasHoles_)) {
            firstCell = (keys_[index].hasHoles() ? key : value).position();
        }
        std::string name = textOfCell(key);
        if (hasHolesInKeys && !names.insert(name).second) {
            failAt(key.position(), "{} is given twice in this row", cite(name));
        }
        members.push_back({std::move(name), std::move(value)});
    };
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        if (keys_[index].hasHoles()) {
            parts_[index].forEachRepeat(cells, [&](Cells own) { addMember(index, own); });
        } else {
            addMember(index, cells);
        }
    }
    return firstCell || !hasHoles_ || isOutermost_
               ? Value(std::move(members)).at(firstCell.value_or(written_.position()))
               : Value();
}

Value RowTemplate::fillList(Cells cells, CellReader& reader, SourceFaults& faults) const {
    Value list = Value::list();
    std::optional<SourcePosition> firstCell;
    for (const RowTemplate& part : parts_) {
        part.forEachRepeat(cells, [&](Cells own) {
            if (part.isNoStack(own)) {
                return;
            }
            const Value value = part.text_.hasHoles() ? part.text_.fill(own) : part.fill(own, reader, faults);
            if (part.hasHoles_ && value.isNull()) {
                return;
            }
            firstCell = !firstCell && part.hasHoles_ ? value.position() : firstCell;
            if (part.text_.hasHoles()) {
                reader.readInto(list, value, *part.shape_);
            } else {
                list.push(value);
            }
        });
    }
    return firstCell || !hasHoles_ ? list.at(firstCell.value_or(written_.position())) : Value();
}

Value RowTemplate::fillText(Cells cells, CellReader& reader) const {
    if (!hasHoles_) {
        return text_.fill(cells);
    }
    // A lone hole with a `*` fills a list with all its matches.
    if (isListShape(*shape_) &&
        std::ranges::any_of(leadingStars_, [&](std::size_t column) { return cells[column].isMap(); })) {
        Value::List matches;
        forEachRepeat(cells, [&](Cells own) { matches.push_back(text_.fill(own)); });
        if (matches.empty()) {
            return {};
        }
        const SourcePosition position = matches.front().position();
        return reader.read(Value(std::move(matches)).at(position), *shape_);
    }
    return isCount_ ? reader.readCount(text_.fill(cells), *shape_) : reader.read(text_.fill(cells), *shape_);
}

Value RowTemplate::fill(Cells cells, CellReader& reader, SourceFaults& faults) const {
    try {
        return written_.isText()   ? fillText(cells, reader)
               : written_.isMap()  ? fillMap(cells, reader, faults)
               : written_.isList() ? fillList(cells, reader, faults)
                                   : written_;
    } catch (const DocumentError& error) {
        faults.errors.push_back(problemOf(error));
        return {};
    }
}

}  // namespace satchel::core
