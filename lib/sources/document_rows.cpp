#include <algorithm>
#include <set>
#include "base/json_pointer.hpp"
#include "sources/rows.hpp"
#include "sources/sheet_reader.hpp"

namespace satchel::core {

namespace {

/// As a header's names, keys match in any letter case.
const Value* findLoosely(const Value& value, const std::string& key) {
    if (const Value* exact = findAt(value, std::span(&key, 1))) {
        return exact;
    }
    const std::string folded = foldColumnName(key);
    const auto found = std::ranges::find_if(
        value.members(), [&](const Member& member) { return foldColumnName(member.key) == folded; });
    return found != value.members().end() ? &found->value : nullptr;
}

void addPaths(const Value& value, const std::string& prefix, std::set<std::string>& paths) {
    for (const Member& member : value.members()) {
        paths.insert(prefix + member.key);
        addPaths(member.value, prefix + member.key + '/', paths);
    }
}

class DocumentRows final : public Rows {
public:
    DocumentRows(Documents& documents, const SourceFile& file, std::span<const ColumnName> columns,
                 const Value& at)
        : path_(file.path), columns_(columns) {
        const Value document = documents.parse(file.text, file.path);
        const std::string pointer =
            at.text().empty() || at.text().starts_with('/') ? at.text() : '/' + at.text();
        const Value* rows = findAt(document, tokensOfPointer(pointer));
        if (rows == nullptr) {
            std::set<std::string> paths;
            addPaths(document, "/", paths);
            failAt(at.position(), "{} has nothing at {}{}", path_.string(), cite(pointer),
                   didYouMean(pointer, Words(paths.begin(), paths.end())));
        }
        if (rows->isScalar()) {
            failAt(rows->position(), "the rows must be a list or a map, not {}", describeValue(*rows));
        }
        rows_ = *rows;
        for (const ColumnName& column : columns) {
            if (column.name == keyColumn && rows_.isList()) {
                failAt(column.position, "the rows of {} are a list, so they have no {}", path_.string(),
                       keyColumn);
            }
            files_.push_back(
                documents.registerFile(path_, column.name == keyColumn ? "" : "key " + cite(column.name)));
            paths_.push_back(tokensOfPointer('/' + column.name));
        }
        isFound_.resize(columns.size());
    }

    NumberStyle numberStyle() const override { return {}; }

    void forEach(const Visit& visit) override {
        for (const Value& row : rows_.elements()) {
            visitRow(row, {}, visit);
        }
        for (const Member& row : rows_.members()) {
            visitRow(row.value, Value(row.key).at(row.keyPosition()), visit);
        }
        for (std::size_t column = 0; hasRows_ && column < columns_.size(); ++column) {
            if (!isFound_[column]) {
                failOnMissing(columns_[column]);
            }
        }
    }

private:
    const Value* cellOf(const Value& row, const Value& key, std::size_t column) const {
        const std::string& name = columns_[column].name;
        if (const Value* whole = name == keyColumn ? &key : findLoosely(row, name);
            whole != nullptr || paths_[column].size() == 1) {
            return whole;
        }
        const Value* cell = &row;
        for (const std::string& token : paths_[column]) {
            cell = cell != nullptr ? findLoosely(*cell, token) : nullptr;
        }
        return cell;
    }

    void visitRow(const Value& row, const Value& key, const Visit& visit) {
        if (row.isNull()) {
            return;
        }
        hasRows_ = true;
        cells_.clear();
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            const Value* cell = cellOf(row, key, column);
            isFound_[column] = isFound_[column] || cell != nullptr;
            const SourcePosition position = (cell != nullptr ? *cell : row).position();
            const bool isBlankCell =
                cell == nullptr || cell->isEmpty() || (cell->isText() && trimCell(cell->text()).empty());
            cells_.push_back(isBlankCell ? Value() : cell->isText() ? Value(trimCell(cell->text())) : *cell);
            cells_.back().at({files_[column], position.line, position.column});
        }
        if (visit(cells_) && row.isScalar()) {
            failAt(row.position(),
                   "a row must be a map, not {}; if the rows lie deeper in the file, give `at`",
                   describeValue(row));
        }
    }

    [[noreturn]] void failOnMissing(const ColumnName& column) const {
        std::set<std::string> paths;
        for (const Value& row : rows_.elements()) {
            addPaths(row, "", paths);
        }
        for (const Member& row : rows_.members()) {
            addPaths(row.value, "", paths);
        }
        const Words keys(paths.begin(), paths.end());
        const std::string hint = didYouMean(column.name, keys);
        failAt(column.position, "no row of {} has the key {}{}", path_.string(), cite(column.name),
               !hint.empty()  ? hint
               : keys.empty() ? "; if the rows lie deeper in the file, give `at`"
                              : "; they have " + listInProse(keys, "and"));
    }

    std::filesystem::path path_;
    std::span<const ColumnName> columns_;
    Value rows_;
    std::vector<Words> paths_;
    std::vector<std::uint32_t> files_;
    std::vector<bool> isFound_;
    bool hasRows_ = false;
    std::vector<Value> cells_;
};

}  // namespace

std::unique_ptr<Rows> rowsOfDocument(Documents& documents, const SourceFile& file,
                                     std::span<const ColumnName> columns, const Value& at) {
    return std::make_unique<DocumentRows>(documents, file, columns, at);
}

}  // namespace satchel::core
