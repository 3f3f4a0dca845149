#pragma once

#include "sources/cell_rules.hpp"
#include "sources/rows.hpp"
#include "sources/text_template.hpp"

namespace satchel::core {

/// Separates the rows that define something from the rows that a source skips, and reports ambiguous rows. A
/// filled row is dropped only for a reason that the manual documents.
class RowSorter {
public:
    enum class Verdict : std::uint8_t {
        read,
        /// The row is data, but is skipped on purpose or has been reported as an error.
        passedOver,
        /// The row is empty, is a divider, or has no id.
        notData,
    };

    /// The arguments must outlive the sorter.
    RowSorter(const SourceSpec& source, std::span<const ColumnName> columns, const TextTemplate& id,
              const CellRules& rules, bool isSheet, SourceFaults& faults)
        : source_(source), columns_(columns), id_(id), rules_(rules), isSheet_(isSheet), faults_(faults) {}

    /// Applies the source's rules to the row's cells. A cell with an error value is reported and made blank.
    Verdict sort(Row& row);
    /// Reports the problems that show only after every row of a file has been seen.
    void finishFile();
    /// If the file has rows and none was read, the reason.
    std::optional<Problem> whyNothingWasRead() const;

private:
    /// How an id is written. A heading or a note is often written differently from the ids around it.
    enum class IdStyle : std::uint8_t { number, lowerCase, capitals, sentence, other };

    /// An id that is the only filled cell of its row.
    struct LoneId {
        Value id;
        IdStyle style;
        bool followsGap;
    };

    static IdStyle styleOf(const std::string& id);
    /// Whether two or more rows have shown how ids are written, and this style would stand out among them.
    bool standsOut(IdStyle style) const;

    bool isFilled(std::size_t column) const;
    bool hasId(const Row& row) const;
    bool isDividerRow(const Row& row) const;
    void noteRefusal(std::size_t column, const Value& cell);
    void checkRowWithoutId(const Row& row);
    bool reportsErrorValue(const Value& value, std::uint32_t file);
    bool isIdSound(Row& row);
    void noteLabel(const Row& row);
    void reportFalseId(const Value& id, std::string_view looksLike);

    const SourceSpec& source_;
    std::span<const ColumnName> columns_;
    const TextTemplate& id_;
    const CellRules& rules_;
    bool isSheet_;
    SourceFaults& faults_;

    /// The state of each cell in the current row.
    std::vector<CellState> states_;
    bool hasReadRow_ = false;
    /// A sample of the cells for which `where` rejected rows, by column.
    std::map<std::size_t, std::set<std::string>> refusedCells_;
    std::optional<SourcePosition> firstMissingId_;
    /// The id of the latest row, if that id is a label such as `Total`.
    std::optional<Value> labelOfSums_;
    std::vector<LoneId> loneIds_;
    /// The number of ids that are not alone in their rows, and their styles.
    std::size_t otherIds_ = 0;
    std::set<IdStyle> styles_;
};

}  // namespace satchel::core
