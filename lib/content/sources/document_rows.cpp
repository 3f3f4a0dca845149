#include <algorithm>
#include <map>
#include <set>
#include "base/json_pointer.hpp"
#include "sources/cell_marks.hpp"
#include "sources/rows.hpp"
#include "sources/sheet_reader.hpp"

namespace satchel::core {

namespace {

/// Keys match in any letter case, as the names in a sheet's header do.
const Value* findLoosely(const Value& value, const std::string& key) {
    if (const Value* exact = findAt(value, std::span(&key, 1))) {
        return exact;
    }
    const std::string folded = foldColumnName(key);
    const auto found = std::ranges::find_if(
        value.members(), [&](const Member& member) { return foldColumnName(member.key) == folded; });
    return found != value.members().end() ? &found->value : nullptr;
}

const Value* findPathLoosely(const Value& row, std::span<const std::string> path) {
    const Value* found = &row;
    for (const std::string& token : path) {
        found = found != nullptr ? findLoosely(*found, token) : nullptr;
    }
    return found;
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
        findSeries();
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
    /// Stacks that the source reads by number: the elements of a list, or keys such as `mat1` and `mat2`.
    struct Series {
        /// The path of the list or map that holds the stacks.
        Words path;
        std::string numbering;
        /// For each folded index or key, the columns that read from it.
        TextMap<std::vector<std::size_t>> readers;
    };

    void findSeries() {
        std::map<std::pair<Words, std::string>, Series> all;
        std::set<std::pair<Words, std::string>> ofStacks;
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            Words path;
            Words folded;
            for (const std::string& token : paths_[column]) {
                // In a pair such as ["ore", 2], the second index picks a part of one stack.
                const bool isInPair = !path.empty() && numberingOf(path.back()) == "0";
                if (const std::pair key(folded, numberingOf(token)); !key.second.empty() && !isInPair) {
                    Series& series = all.try_emplace(key, Series{path, key.second, {}}).first->second;
                    series.readers[foldColumnName(token)].push_back(column);
                    if (columns_[column].namesStack) {
                        ofStacks.insert(key);
                    }
                }
                path.push_back(token);
                folded.push_back(foldColumnName(token));
            }
        }
        for (const auto& key : ofStacks) {
            series_.push_back(std::move(all[key]));
        }
    }

    void addUnmappedStacks(const Value& row, const Series& series) {
        const Value* holder = findPathLoosely(row, series.path);
        if (holder == nullptr) {
            return;
        }
        const std::string prefix = joinWith(series.path, "/") + (series.path.empty() ? "" : "/");
        const auto addUnlessRead = [&](const std::string& token, const Value& stack) {
            const auto readers = series.readers.find(foldColumnName(token));
            const auto findsCell = [&](std::size_t column) { return cellOf(row, {}, column) != nullptr; };
            if (readers == series.readers.end()) {
                row_.unmappedStacks.push_back({prefix + token, stack});
            } else if (!stack.isEmpty() && !stack.isNull() &&
                       std::ranges::none_of(readers->second, findsCell)) {
                row_.fault = {stack.position(),
                              formatted("{} would be left out, since it has nothing at {}",
                                        cite(prefix + token), cite(columns_[readers->second.front()].name))};
            }
        };
        for (std::size_t index = 0; index < holder->elements().size(); ++index) {
            addUnlessRead(std::to_string(index), holder->elements()[index]);
        }
        for (const Member& member : holder->members()) {
            if (series.numbering == "0" || numberingOf(member.key) == series.numbering) {
                addUnlessRead(member.key, member.value);
            }
        }
        if (holder->isScalar() && !trimCell(holder->text()).empty()) {
            row_.unmappedStacks.push_back({joinWith(series.path, "/"), *holder});
        }
    }

    bool hasAnyCell(const Value& row) const {
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            if (columns_[column].name != keyColumn && cellOf(row, {}, column) != nullptr) {
                return true;
            }
        }
        return false;
    }

    /// Whether this supposed row is really a group of rows.
    bool holdsRows(const Value& row) const {
        const auto isRow = [&](const Value& inner) { return inner.isMap() && hasAnyCell(inner); };
        const auto isListOfRows = [&](const Value& inner) {
            return std::ranges::any_of(inner.elements(), isRow);
        };
        const bool hasKeyedRows =
            !row.members().empty() && std::ranges::all_of(row.members(), isRow, &Member::value);
        // A real row may have lists of maps too, but it also has an id, which is the source's first column.
        const bool hasListedRows = columns_.front().name != keyColumn && cellOf(row, {}, 0) == nullptr &&
                                   std::ranges::any_of(row.members(), isListOfRows, &Member::value);
        return hasListedRows || ((isListOfRows(row) || hasKeyedRows) && !hasAnyCell(row));
    }

    void checkShape(const Value& row, const Value& key) {
        // Beside rows that have ids of their own, a map may have entries such as `version: 2`.
        const bool usesKey = std::ranges::find(columns_, keyColumn, &ColumnName::name) != columns_.end();
        const bool isNote = key.isNull() ? trimCell(row.text()).empty() || isDividerWhenAlone(row.text())
                                         : !usesKey || isDividerWhenAlone(key.text());
        if (row.isScalar() && !isNote) {
            row_.fault = {
                row.position(),
                formatted("a row must be a map, not {}; if the rows lie deeper in the file, give `at`",
                          describeValue(row))};
        } else if (holdsRows(row)) {
            row_.fault = {row.position(),
                          "this is a group of rows, not a row; read it with a source of its own "
                          "and `at`, or move its rows up"};
        }
    }

    const Value* cellOf(const Value& row, const Value& key, std::size_t column) const {
        const std::string& name = columns_[column].name;
        if (const Value* whole = name == keyColumn ? &key : findLoosely(row, name);
            whole != nullptr || paths_[column].size() == 1) {
            return whole;
        }
        return findPathLoosely(row, paths_[column]);
    }

    void visitRow(const Value& row, const Value& key, const Visit& visit) {
        if (row.isNull()) {
            return;
        }
        hasRows_ = true;
        row_.cells.clear();
        row_.unmappedStacks.clear();
        row_.fault.reset();
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            const Value* cell = cellOf(row, key, column);
            isFound_[column] = isFound_[column] || cell != nullptr;
            const SourcePosition position = (cell != nullptr ? *cell : row).position();
            const bool isBlankCell =
                cell == nullptr || cell->isEmpty() || (cell->isText() && trimCell(cell->text()).empty());
            row_.cells.push_back(isBlankCell      ? Value()
                                 : cell->isText() ? Value(trimCell(cell->text()))
                                                  : *cell);
            row_.cells.back().at({files_[column], position.line, position.column});
        }
        for (const Series& series : series_) {
            addUnmappedStacks(row, series);
        }
        checkShape(row, key);
        row_.hasOneCell = row.isScalar();
        visit(row_);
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
    std::vector<Series> series_;
    Row row_;
};

}  // namespace

std::unique_ptr<Rows> rowsOfDocument(Documents& documents, const SourceFile& file,
                                     std::span<const ColumnName> columns, const Value& at) {
    return std::make_unique<DocumentRows>(documents, file, columns, at);
}

}  // namespace satchel::core
