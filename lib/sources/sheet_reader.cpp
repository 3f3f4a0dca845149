#include "sources/sheet_reader.hpp"

#include <csv.h>
#include "base/errors.hpp"
#include "base/limits.hpp"

namespace satchel::core {

SheetReader::SheetReader(std::string_view text, char separator, std::uint32_t file)
    : parser_(std::make_unique<csv_parser>()), rest_(text), file_(file) {
    csv_init(parser_.get(), CSV_STRICT | CSV_REPALL_NL);
    csv_set_delim(parser_.get(), static_cast<unsigned char>(separator));
    csv_set_space_func(parser_.get(), [](unsigned char letter) { return letter == ' ' ? 1 : 0; });
    csv_set_blk_size(parser_.get(), limits::mebibyte);
}

SheetReader::~SheetReader() {
    csv_free(parser_.get());
}

void SheetReader::failOnQuote(std::string_view cause) const {
    failAt({file_, row_.line, static_cast<std::uint32_t>(row_.cells.size() + 1)},
           "{}; inside quotes, write a quote as two", cause);
}

void SheetReader::feed(std::string_view line) {
    const auto onCell = [](void* text, std::size_t size, void* self) {
        if (Words& cells = static_cast<SheetReader*>(self)->row_.cells;
            cells.size() <= limits::sheetColumns) {
            cells.emplace_back(trimCell({static_cast<const char*>(text), size}));
        }
    };
    const auto onRowEnd = [](int /*terminator*/, void* self) {
        static_cast<SheetReader*>(self)->isRowComplete_ = true;
    };
    const auto parse = [&](std::string_view bytes) {
        return csv_parse(parser_.get(), bytes.data(), bytes.size(), onCell, onRowEnd, this);
    };
    for (line.remove_prefix(parse(line)); !line.empty(); line.remove_prefix(parse(line))) {
        if (parser_->quoted != 0) {
            failOnQuote("this cell's quote is not closed, or text follows its closing quote");
        }
        // A quote in the midst of a cell, as in 12" pipe, is itself.
        csv_set_opts(parser_.get(), CSV_REPALL_NL);
        line.remove_prefix(parse(line.substr(0, 1)));
        csv_set_opts(parser_.get(), CSV_STRICT | CSV_REPALL_NL);
    }
}

const SheetRow* SheetReader::next() {
    if (rest_.empty()) {
        return nullptr;
    }
    row_.cells.clear();
    row_.line = linesRead_ + 1;
    for (isRowComplete_ = false; !isRowComplete_; ++linesRead_) {
        if (rest_.empty()) {
            failOnQuote("this cell's quote is never closed");
        }
        const std::string_view line = rest_.substr(0, rest_.find('\n'));
        rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
        feed(line);
        feed("\n");
    }
    if (row_.cells.size() > limits::sheetColumns) {
        failAt({file_, row_.line, 1}, "this row passes the limit of {} columns", limits::sheetColumns);
    }
    return &row_;
}

std::string withPlainLineEnds(std::string text) {
    std::size_t kept = std::min(text.find('\r'), text.size());
    for (std::size_t index = kept; index < text.size(); ++index) {
        if (text[index] != '\r' || text[index + 1] != '\n') {
            text[kept++] = text[index] == '\r' ? '\n' : text[index];
        }
    }
    text.resize(kept);
    return text;
}

std::string_view trimCell(std::string_view cell) {
    constexpr std::string_view noBreakSpace = "\u00a0";
    for (cell = trim(cell); cell.starts_with(noBreakSpace) || cell.ends_with(noBreakSpace);
         cell = trim(cell)) {
        if (cell.starts_with(noBreakSpace)) {
            cell.remove_prefix(noBreakSpace.size());
        } else {
            cell.remove_suffix(noBreakSpace.size());
        }
    }
    return cell;
}

}  // namespace satchel::core
