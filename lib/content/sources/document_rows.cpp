#include <algorithm>
#include <map>
#include <set>
#include "base/json_pointer.hpp"
#include "sources/cell_marks.hpp"
#include "sources/stack_losses.hpp"

namespace satchel::core {

namespace {

/// Adds the path of each key, with `*` for the indexes of a list.
void addPaths(const Value& value, const std::string& prefix, std::set<std::string>& paths) {
    for (const Member& member : value.members()) {
        paths.insert(prefix + member.key);
        addPaths(member.value, prefix + member.key + '/', paths);
    }
    for (const Value& element : value.elements()) {
        addPaths(element, prefix + "*/", paths);
    }
}

class DocumentRows final : public Rows {
public:
    DocumentRows(GameFiles& game, const SourceSpec& source, std::span<const SourceFile> files,
                 std::span<const ColumnName> columns)
        : game_(game),
          source_(source),
          files_(files),
          columns_(columns),
          engine_(isEngineFile(files.front().kind()) ? &game.engine : nullptr),
          paths_(columns, engine_),
          losses_(columns, paths_, engine_),
          usesKey_(std::ranges::find(columns, keyColumn, &ColumnName::name) != columns.end()),
          isFound_(columns.size()),
          isAsked_(columns.size()),
          matches_(columns.size()) {}

    NumberStyle numberStyle() const override { return {}; }

    void forEach(const Visit& visit) override {
        for (const SourceFile& file : files_) {
            fileName_ = file.path.stem().string();
            visitFile(file, visit);
        }
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            // An engine leaves a default out of its files, so no file may have the key.
            const bool mayBeLeftOut = engine_ != nullptr && columns_[column].hasDefault;
            if (isAsked_[column] && !isFound_[column] && !mayBeLeftOut) {
                failOnMissing(columns_[column]);
            }
        }
    }

private:
    bool hasWildcard() const { return contains(source_.file, '*'); }

    void visitFile(const SourceFile& file, const Visit& visit) {
        const EngineFile* ofEngine = engine_ != nullptr ? &engine_->read(file.path) : nullptr;
        const Value document = ofEngine != nullptr ? ofEngine->row : game_.documentOf(file);
        if (ofEngine != nullptr && document.isNull() && !hasWildcard()) {
            failAt(file.naming, "{} has no MonoBehaviour, so it is no ScriptableObject",
                   inQuotes(file.path.generic_string()));
        }
        const bool isOneRow = source_.written["at"].isNull() && !usesKey_ && document.isMap() &&
                              (ofEngine != nullptr || hasWildcard());
        row_.isWholeFile = isOneRow;
        if (isOneRow) {
            return visitRow(document, {}, visit, ofEngine != nullptr ? ofEngine->fault : std::nullopt);
        }
        if (ofEngine != nullptr && ofEngine->fault) {
            throw DocumentError(ofEngine->fault->position, ofEngine->fault->message);
        }
        const Value rows = ofEngine != nullptr && document.isNull() ? Value() : rowsIn(document, file);
        for (const Value& row : rows.elements()) {
            visitRow(paths_.opened(row), {}, visit);
        }
        for (const Member& row : rows.members()) {
            visitRow(paths_.opened(row.value), Value(row.key).at(row.keyPosition()), visit);
        }
    }

    Value rowsIn(const Value& document, const SourceFile& file) {
        const std::string pointer =
            source_.at.empty() || source_.at.starts_with('/') ? source_.at : '/' + source_.at;
        const Value* rows = engine_ != nullptr ? paths_.find(document, tokensOfPointer(pointer))
                                               : findAt(document, tokensOfPointer(pointer));
        if (rows == nullptr) {
            std::set<std::string> paths;
            addPaths(document, "/", paths);
            failAt(source_.written["at"].position(), "{} has nothing at {}{}", file.path.generic_string(),
                   cite(pointer), didYouMean(pointer, Words(paths.begin(), paths.end())));
        }
        if (rows->isScalar()) {
            failAt(rows->position(), "the rows must be a list or a map, not {}", describeValue(*rows));
        }
        if (usesKey_ && rows->isList()) {
            failAt(std::ranges::find(columns_, keyColumn, &ColumnName::name)->position,
                   "the rows of {} are a list, so they have no {}", file.path.generic_string(), keyColumn);
        }
        return *rows;
    }

    bool hasAnyCell(const Value& row) const {
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            const bool isPattern = columns_[column].hasStar() && !columns_[column].isSupplied();
            if (paths_.cellOf(row, column) != nullptr ||
                (isPattern && paths_.matchesOf(row, column).holder != nullptr)) {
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
        const bool hasListedRows = !columns_.front().name.starts_with('$') &&
                                   paths_.cellOf(row, 0) == nullptr &&
                                   std::ranges::any_of(row.members(), isListOfRows, &Member::value);
        return hasListedRows || ((isListOfRows(row) || hasKeyedRows) && !hasAnyCell(row));
    }

    void checkShape(const Value& row, const Value& key) {
        // Beside rows that have ids of their own, a map may have entries such as `version: 2`.
        const bool isNote = key.isNull() ? trimCell(row.text()).empty() || isDividerWhenAlone(row.text())
                                         : !usesKey_ || isDividerWhenAlone(key.text());
        if (row.isScalar() && !isNote) {
            row_.fault = {
                row.position(),
                formatted("a row must be a map, not {}; if the rows lie deeper in the file, give `at`",
                          describeValue(row))};
        } else if (holdsRows(row)) {
            row_.fault = {row.position(),
                          "this is a group of rows, not a row; read it with a source of its own and `at`, or "
                          "move its rows up"};
        }
    }

    /// The cell as a row has it: trimmed, null if it is blank, and with a position that names its column.
    Value tidied(const Value* cell, const Value& holder, std::size_t column) {
        const SourcePosition position = (cell != nullptr ? *cell : holder).position();
        const auto [labelled, isNew] = labelledFiles_.try_emplace({position.file, column});
        if (isNew) {
            const std::string& name = columns_[column].name;
            labelled->second = game_.documents.registerFile(game_.documents.fileOf(position),
                                                            name.starts_with('$') ? "" : "key " + cite(name));
        }
        const bool isBlankCell =
            cell == nullptr || cell->isEmpty() || (cell->isText() && trimCell(cell->text()).empty());
        Value tidy = isBlankCell ? Value() : cell->isText() ? Value(trimCell(cell->text())) : *cell;
        tidy.at({labelled->second, position.line, position.column});
        return tidy;
    }

    Value cellOf(const Value& row, const Value& key, std::size_t column) {
        const ColumnName& wanted = columns_[column];
        const Value ofFile = wanted.name == fileColumn ? Value(fileName_).at(row.position()) : Value();
        const Value* cell = wanted.name == keyColumn ? &key : paths_.cellOf(row, column);
        cell = cell == nullptr && wanted.name == fileColumn ? &ofFile : cell;
        matches_[column] = {};
        if (cell != nullptr || !wanted.hasStar() || wanted.name == starColumn) {
            isFound_[column] = isFound_[column] || cell != nullptr || wanted.name == starColumn;
            isAsked_[column] = true;
            return tidied(cell, row, column);
        }
        const StarMatches& matches = matches_[column] = paths_.matchesOf(row, column);
        Value::Map cells;
        for (const StarMatch& match : matches.all) {
            isFound_[column] = isFound_[column] || match.cell != nullptr;
            cells.push_back({match.key, tidied(match.cell, *match.element, column)});
        }
        // An empty list has no element in which a misspelt key could show.
        isAsked_[column] = isAsked_[column] || matches.holder == nullptr || !cells.empty();
        return cellOfMatches(std::move(cells), row.position());
    }

    void visitRow(const Value& row, const Value& key, const Visit& visit,
                  const std::optional<Problem>& fault = {}) {
        if (row.isNull()) {
            return;
        }
        seen_.push_back(row);
        row_.cells.clear();
        row_.unmappedStacks.clear();
        row_.warnings.clear();
        row_.fault = fault;
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            try {
                row_.cells.push_back(cellOf(row, key, column));
            } catch (const DocumentError& error) {
                // A lost reference matters only in a row that is read.
                row_.cells.push_back(Value().at(row.position()));
                row_.fault = problemOf(error);
                isFound_[column] = true;
            }
        }
        if (!row_.fault) {
            losses_.check(row, matches_, row_);
        }
        if (engine_ == nullptr || row.isScalar()) {
            checkShape(row, key);
        }
        row_.hasOneCell = row.isScalar();
        visit(row_);
    }

    [[noreturn]] void failOnMissing(const ColumnName& column) const {
        std::set<std::string> paths;
        for (const Value& row : seen_) {
            addPaths(row, "", paths);
        }
        const Words keys(paths.begin(), paths.end());
        const std::string hint = didYouMean(column.name, keys);
        failAt(column.position, "no row of {} has the key {}{}{}",
               files_.size() == 1 ? files_.front().path.generic_string() : source_.file, cite(column.name),
               !hint.empty()  ? hint
               : keys.empty() ? "; if the rows lie deeper in the file, give `at`"
                              : "; they have " + listInProse(keys, "and"),
               engine_ != nullptr && hint.empty() ? formatted("; if the key always has its default, give "
                                                              "that with `values: {{{}: {{\"\": DEFAULT}}}}`",
                                                              inQuotes(column.name))
                                                  : "");
    }

    GameFiles& game_;
    const SourceSpec& source_;
    std::span<const SourceFile> files_;
    std::span<const ColumnName> columns_;
    EngineFiles* engine_;
    RowPaths paths_;
    StackLosses losses_;
    bool usesKey_;
    /// For each column, whether any row has it, and whether any row could have had it.
    std::vector<bool> isFound_;
    std::vector<bool> isAsked_;
    Value::List seen_;
    /// For a file's number and a column, the number by which positions name both.
    std::map<std::pair<std::uint32_t, std::size_t>, std::uint32_t> labelledFiles_;

    // The row that is being visited.
    std::string fileName_;
    std::vector<StarMatches> matches_;
    Row row_;
};

}  // namespace

std::unique_ptr<Rows> rowsOfDocuments(GameFiles& game, const SourceSpec& source,
                                      std::span<const SourceFile> files,
                                      std::span<const ColumnName> columns) {
    return std::make_unique<DocumentRows>(game, source, files, columns);
}

}  // namespace satchel::core
