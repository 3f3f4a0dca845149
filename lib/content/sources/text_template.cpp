#include "sources/text_template.hpp"

#include <algorithm>
#include "formats/sheet.hpp"
#include "sources/cells.hpp"

namespace satchel::core {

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

}  // namespace satchel::core
