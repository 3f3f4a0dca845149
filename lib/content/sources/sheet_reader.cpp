#include "sources/sheet_reader.hpp"

#include <csv.h>
#include <array>
#include "base/errors.hpp"
#include "base/limits.hpp"

namespace satchel::core {

namespace {

bool isAsciiByte(char byte) {
    return static_cast<unsigned char>(byte) < 0x80;
}

/// The separator in Excel's first line `sep=|`, which may be in quotes. Empty if there is no such line.
std::string_view statedSeparator(std::string_view text) {
    std::string_view line = text.substr(0, text.find('\n'));
    if (line.size() > 2 && line.starts_with('"') && line.ends_with('"')) {
        line = line.substr(1, line.size() - 2);
    }
    constexpr std::string_view start = "sep=";
    const bool isStated = line.size() > start.size() &&
                          equalsIgnoringCase(line.substr(0, start.size()), start) &&
                          line.find_first_not_of(line[start.size()], start.size()) == std::string_view::npos;
    return isStated ? line.substr(start.size(), 1) : "";
}

}  // namespace

std::string_view possibleSeparators(std::string_view text) {
    const std::string_view stated = statedSeparator(text);
    return stated.empty() ? ",;\t|" : stated;
}

SheetReader::SheetReader(std::string_view text, char separator, std::uint32_t file)
    : parser_(std::make_unique<csv_parser>()), rest_(text), file_(file) {
    csv_init(parser_.get(), CSV_STRICT | CSV_REPALL_NL);
    csv_set_delim(parser_.get(), static_cast<unsigned char>(separator));
    csv_set_space_func(parser_.get(), [](unsigned char letter) { return letter == ' ' ? 1 : 0; });
    csv_set_blk_size(parser_.get(), limits::mebibyte);
    if (separator == ' ') {
        csv_set_space_func(parser_.get(), [](unsigned char /*letter*/) { return 0; });
    }
    if (!statedSeparator(text).empty()) {
        rest_.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
        linesRead_ = 1;
    }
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
        // A quote in the middle of an unquoted cell, as in 12" pipe, is a literal character.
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

std::string withPlainMarks(std::string text) {
    constexpr auto marks = std::to_array<std::pair<std::string_view, char>>(
        {{"\u00a0", ' '}, {"\u202f", ' '}, {"\u3000", ' '}, {"，", ','}, {"、", ','}, {"；", ';'}});
    std::size_t kept = 0;
    for (std::size_t index = 0; index < text.size(); ++kept) {
        const auto startsHere = [&](const auto& mark) {
            return std::string_view(text).substr(index).starts_with(mark.first);
        };
        const auto* const mark =
            isAsciiByte(text[index]) ? marks.end() : std::ranges::find_if(marks, startsHere);
        text[kept] = mark != marks.end() ? mark->second : text[index];
        index += mark != marks.end() ? mark->first.size() : 1;
    }
    text.resize(kept);
    return text;
}

std::string_view trimCell(std::string_view cell) {
    constexpr auto unseen =
        std::to_array<std::string_view>({"\u00a0", "\u202f", "\u3000", "\u200b", "\ufeff"});
    for (std::size_t before = 0; before != cell.size();) {
        cell = trim(cell);
        before = cell.size();
        if (cell.empty() || (isAsciiByte(cell.front()) && isAsciiByte(cell.back()))) {
            break;
        }
        for (const std::string_view space : unseen) {
            cell.remove_prefix(cell.starts_with(space) ? space.size() : 0);
            cell.remove_suffix(cell.ends_with(space) ? space.size() : 0);
        }
    }
    return cell;
}

}  // namespace satchel::core
