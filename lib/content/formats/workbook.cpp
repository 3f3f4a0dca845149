#include "formats/workbook.hpp"

#include <map>
#include "base/errors.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "formats/workbook_cells.hpp"
#include "formats/workbook_package.hpp"

namespace satchel::core {

namespace {

/// A part of `Workbook::texts_`.
struct TextSpan {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
};

struct StoredCell {
    /// From 1.
    std::uint32_t column;
    TextSpan text;
};

/// A row that has at least one filled cell.
struct StoredRow {
    std::uint32_t number;
    std::vector<StoredCell> cells;
};

struct CellAddress {
    std::uint32_t row = 0;
    std::uint32_t column = 0;
};

/// Reads `D12`. A part that is missing or out of range is 0.
CellAddress addressOf(std::string_view name) {
    constexpr std::uint32_t letters = 26;
    CellAddress address;
    for (; !name.empty() && name.front() >= 'A' && name.front() <= 'Z' &&
           address.column <= limits::sheetColumns;
         name.remove_prefix(1)) {
        address.column = address.column * letters + static_cast<std::uint32_t>(name.front() - 'A' + 1);
    }
    const std::int64_t row = parseDigits(name).value_or(0);
    return {row <= std::numeric_limits<std::int32_t>::max() ? static_cast<std::uint32_t>(row) : 0,
            address.column <= limits::sheetColumns ? address.column : 0};
}

pugi::xml_node childCalled(pugi::xml_node parent, std::string_view name) {
    return parent.find_child([&](pugi::xml_node child) { return localName(child.name()) == name; });
}

/// Joins the runs of a rich text, and leaves out its phonetic guides.
std::string textOfRuns(pugi::xml_node string) {
    std::string text;
    for (const pugi::xml_node child : string.children()) {
        const std::string_view name = localName(child.name());
        text += name == "t" ? child.child_value() : name == "r" ? childCalled(child, "t").child_value() : "";
    }
    return textOfStoredString(std::move(text));
}

/// What the sheets of one workbook share.
class Workbook {
public:
    Workbook(const std::filesystem::path& path, SourcePosition position)
        : position_(position), package_(path, position) {
        const std::vector<WorkbookPackage::Relationship> roots = package_.relationshipsOf("");
        const auto root = std::ranges::find(roots, "officeDocument", &WorkbookPackage::Relationship::type);
        const std::string part = root != roots.end() ? root->part : "xl/workbook.xml";
        TextMap<std::string> worksheets;
        for (const WorkbookPackage::Relationship& link : package_.relationshipsOf(part)) {
            if (link.type == "worksheet") {
                worksheets.emplace(link.id, link.part);
            } else if (link.type == "sharedStrings") {
                package_.forEachElement(package_.read(link.part), "sst", "si", [&](pugi::xml_node string) {
                    sharedStrings_.push_back(store(textOfRuns(string)));
                });
            } else if (link.type == "styles") {
                readStyles(package_.read(link.part));
            }
        }
        readContents(package_.read(part), worksheets);
    }

    /// The name and the part of each worksheet. Tabs that hold only a chart are left out.
    const std::vector<std::pair<std::string, std::string>>& tabs() const { return tabs_; }
    std::string_view textOf(TextSpan span) const {
        return std::string_view(texts_).substr(span.start, span.size);
    }

    std::vector<StoredRow> readRows(const std::string& part) {
        const std::string xml = package_.read(part);
        std::vector<StoredRow> rows;
        std::uint32_t number = 0;
        const bool hasData = package_.forEachElement(xml, "sheetData", "row", [&](pugi::xml_node row) {
            const pugi::xml_attribute stated = row.attribute("r");
            const std::uint32_t previous =
                std::exchange(number, stated.empty() ? number + 1 : addressOf(stated.value()).row);
            if (number <= previous) {
                package_.failAsDamaged("its rows are out of order");
            }
            if (std::vector<StoredCell> cells = cellsOf(row); !cells.empty()) {
                rows.push_back({number, std::move(cells)});
            }
        });
        if (!hasData) {
            package_.failAsDamaged(formatted("the part {} is no sheet", cite(part)));
        }
        package_.forEachElement(xml, "mergeCells", "mergeCell", [&](pugi::xml_node merge) {
            applyMerge(merge.attribute("ref").value(), rows);
        });
        std::erase_if(rows, [](const StoredRow& row) { return row.cells.empty(); });
        return rows;
    }

private:
    void readStyles(const std::string& xml) {
        std::map<int, std::string> codes;
        package_.forEachElement(xml, "numFmts", "numFmt", [&](pugi::xml_node format) {
            codes.emplace(format.attribute("numFmtId").as_int(), format.attribute("formatCode").value());
        });
        package_.forEachElement(xml, "cellXfs", "xf", [&](pugi::xml_node style) {
            const int id = style.attribute("numFmtId").as_int();
            formatOfStyle_.push_back(kindOfFormat(id, codes[id]));
        });
    }

    void readContents(const std::string& xml, const TextMap<std::string>& worksheets) {
        package_.forEachElement(xml, "sheets", "sheet", [&](pugi::xml_node sheet) {
            const pugi::xml_attribute link =
                sheet.find_attribute([](pugi::xml_attribute one) { return localName(one.name()) == "id"; });
            const std::string name = sheet.attribute("name").value();
            if (const auto part = worksheets.find(std::string_view(link.value())); part != worksheets.end()) {
                tabs_.emplace_back(name.empty() || !isUtf8(name) ? part->second : name, part->second);
            }
        });
        if (tabs_.empty()) {
            package_.failAsDamaged("it has no sheet");
        }
        package_.forEachElement(xml, "workbook", "workbookPr", [&](pugi::xml_node settings) {
            countsFrom1904_ = settings.attribute("date1904").as_bool();
        });
        package_.forEachElement(xml, "workbook", "calcPr", [&](pugi::xml_node settings) {
            awaitsCalculation_ = settings.attribute("fullCalcOnLoad").as_bool();
        });
    }

    /// Counts toward the limit on what the cells would take as text. One shared string can fill any number
    /// of cells, so the unpacked size does not bound that.
    void spend(std::size_t bytes) {
        spentBytes_ += bytes;
        if (spentBytes_ > limits::sheetBytes) {
            failAt(position_, "the cells of this workbook pass the limit of {} MiB",
                   limits::sheetBytes / limits::mebibyte);
        }
    }

    TextSpan store(std::string_view written) {
        const std::string_view text = trimCell(written);
        if (!isUtf8(text)) {
            package_.failAsDamaged("a cell has a character that does not exist");
        }
        const TextSpan span{static_cast<std::uint32_t>(texts_.size()),
                            static_cast<std::uint32_t>(text.size())};
        texts_ += text;
        return span;
    }

    TextSpan textOfCell(pugi::xml_node cell) {
        const std::string_view type = cell.attribute("t").value();
        const pugi::xml_node value = childCalled(cell, "v");
        const std::string_view stored = value.child_value();
        if (type == "inlineStr") {
            return store(textOfRuns(childCalled(cell, "is")));
        }
        // Libraries that write formulas store no value, or else 0 with a request to calculate on opening.
        const bool lacksValue =
            value.empty() || (stored.empty() && type != "str") || (stored == "0" && awaitsCalculation_);
        if (lacksValue && !childCalled(cell, "f").empty()) {
            return store(uncalculatedCell);
        }
        if (stored.empty()) {
            return {};
        }
        if (type == "s") {
            const std::int64_t index = parseDigits(stored).value_or(-1);
            if (index < 0 || index >= std::ssize(sharedStrings_)) {
                package_.failAsDamaged("a cell names a text that is not in it");
            }
            return sharedStrings_[static_cast<std::size_t>(index)];
        }
        if (type == "b") {
            return store(value.text().as_bool() ? "TRUE" : "FALSE");
        }
        if (!type.empty() && type != "n") {
            return store(textOfStoredString(std::string(stored)));
        }
        const std::size_t style = cell.attribute("s").as_uint();
        const NumberFormat format =
            style < formatOfStyle_.size() ? formatOfStyle_[style] : NumberFormat::plain;
        return store(format == NumberFormat::date      ? textOfStoredDate(stored, countsFrom1904_)
                     : format == NumberFormat::percent ? textOfStoredPercent(stored)
                                                       : textOfStoredNumber(stored));
    }

    std::vector<StoredCell> cellsOf(pugi::xml_node row) {
        std::vector<StoredCell> cells;
        std::uint32_t column = 0;
        for (const pugi::xml_node cell : row.children()) {
            if (localName(cell.name()) != "c") {
                continue;
            }
            const pugi::xml_attribute stated = cell.attribute("r");
            const std::uint32_t previous =
                std::exchange(column, stated.empty() ? column + 1 : addressOf(stated.value()).column);
            if (column <= previous || column > limits::sheetColumns) {
                package_.failAsDamaged("the cells of a row are out of order");
            }
            if (const TextSpan text = textOfCell(cell); text.size > 0) {
                spend(text.size + column - (cells.empty() ? 0 : cells.back().column));
                cells.push_back({column, text});
            }
        }
        return cells;
    }

    /// Copies the text of a merged range into each of its rows, such as a monster's name beside its drops.
    /// Empties a row that is a heading.
    void applyMerge(std::string_view range, std::vector<StoredRow>& rows) {
        const CellAddress first = addressOf(range.substr(0, range.find(':')));
        const CellAddress last = addressOf(range.substr(range.find(':') + 1));
        auto row = std::ranges::lower_bound(rows, first.row, {}, &StoredRow::number);
        if (row == rows.end() || row->number != first.row) {
            return;
        }
        const auto top = std::ranges::lower_bound(row->cells, first.column, {}, &StoredCell::column);
        if (top == row->cells.end() || top->column != first.column) {
            return;
        }
        const StoredCell shown = *top;
        // A lone text that is merged across its row is a heading.
        if (row->cells.size() == 1 && last.column > first.column) {
            return row->cells.clear();
        }
        for (++row; row != rows.end() && row->number <= last.row; ++row) {
            spend(shown.text.size + shown.column + sizeof(StoredCell));
            const auto place = std::ranges::lower_bound(row->cells, shown.column, {}, &StoredCell::column);
            if (place != row->cells.end() && place->column == shown.column) {
                *place = shown;
            } else {
                row->cells.insert(place, shown);
            }
        }
    }

    SourcePosition position_;
    WorkbookPackage package_;
    std::vector<std::pair<std::string, std::string>> tabs_;
    /// The texts of all the cells, end to end.
    std::string texts_;
    std::vector<TextSpan> sharedStrings_;
    std::vector<NumberFormat> formatOfStyle_;
    bool countsFrom1904_ = false;
    bool awaitsCalculation_ = false;
    std::size_t spentBytes_ = 0;
};

class StoredRowReader final : public SheetReader {
public:
    StoredRowReader(const Workbook& workbook, std::span<const StoredRow> rows)
        : workbook_(workbook), rest_(rows) {}

    const SheetRow* next() override {
        if (rest_.empty()) {
            return nullptr;
        }
        const StoredRow& stored = rest_.front();
        rest_ = rest_.subspan(1);
        row_.line = row_.number = stored.number;
        row_.cells.assign(stored.cells.back().column, "");
        for (const StoredCell& cell : stored.cells) {
            row_.cells[cell.column - 1] = workbook_.textOf(cell.text);
        }
        return &row_;
    }

private:
    const Workbook& workbook_;
    std::span<const StoredRow> rest_;
    SheetRow row_;
};

class WorkbookSheet final : public Sheet {
public:
    WorkbookSheet(std::filesystem::path file, std::string tab, std::shared_ptr<Workbook> workbook,
                  std::string part)
        : Sheet(std::move(file), std::move(tab)), workbook_(std::move(workbook)), part_(std::move(part)) {}

    std::string_view possibleSeparators() const override { return "\t"; }
    NumberStyle numberStyle(char /*separator*/) const override { return {}; }

    std::unique_ptr<SheetReader> read(char /*separator*/, std::uint32_t /*file*/) const override {
        if (!rows_) {
            rows_ = workbook_->readRows(part_);
        }
        return std::make_unique<StoredRowReader>(*workbook_, *rows_);
    }

private:
    std::shared_ptr<Workbook> workbook_;
    std::string part_;
    mutable std::optional<std::vector<StoredRow>> rows_;
};

}  // namespace

Sheets sheetsOfWorkbook(const std::filesystem::path& path, SourcePosition position) {
    const auto workbook = std::make_shared<Workbook>(path, position);
    Sheets sheets;
    for (const auto& [name, part] : workbook->tabs()) {
        sheets.push_back(std::make_shared<WorkbookSheet>(path, name, workbook, part));
    }
    return sheets;
}

}  // namespace satchel::core
