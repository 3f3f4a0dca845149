#include "formats/text_sheet.hpp"

#include <csv.h>
#include "base/errors.hpp"
#include "base/limits.hpp"

namespace satchel::core {

namespace {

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

bool hasDecimalComma(std::string_view text) {
    const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
    for (std::size_t at = text.find(',', 1); at < text.size() - 1; at = text.find(',', at + 1)) {
        if (isDigit(text[at - 1]) && isDigit(text[at + 1])) {
            return true;
        }
    }
    return false;
}

class CsvReader final : public SheetReader {
public:
    CsvReader(std::string_view text, char separator, std::uint32_t file);
    CsvReader(const CsvReader&) = delete;
    CsvReader& operator=(const CsvReader&) = delete;
    ~CsvReader() override;

    const SheetRow* next() override;

private:
    void feed(std::string_view line);
    [[noreturn]] void failOnQuote(std::string_view cause) const;

    std::unique_ptr<csv_parser> parser_;
    std::string_view rest_;
    std::uint32_t file_;
    std::uint32_t linesRead_ = 0;
    SheetRow row_;
    bool isRowComplete_ = false;
};

CsvReader::CsvReader(std::string_view text, char separator, std::uint32_t file)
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

CsvReader::~CsvReader() {
    csv_free(parser_.get());
}

void CsvReader::failOnQuote(std::string_view cause) const {
    failAt({file_, row_.line, static_cast<std::uint32_t>(row_.cells.size() + 1)},
           "{}; inside quotes, write a quote as two", cause);
}

void CsvReader::feed(std::string_view line) {
    const auto onCell = [](void* text, std::size_t size, void* self) {
        if (Words& cells = static_cast<CsvReader*>(self)->row_.cells; cells.size() <= limits::sheetColumns) {
            cells.emplace_back(trimCell({static_cast<const char*>(text), size}));
        }
    };
    const auto onRowEnd = [](int /*terminator*/, void* self) {
        static_cast<CsvReader*>(self)->isRowComplete_ = true;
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

const SheetRow* CsvReader::next() {
    if (rest_.empty()) {
        return nullptr;
    }
    row_.cells.clear();
    row_.line = linesRead_ + 1;
    ++row_.number;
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

class TextSheet final : public Sheet {
public:
    TextSheet(std::filesystem::path file, std::string text)
        : Sheet(std::move(file), ""), text_(std::move(text)) {}

    std::string_view possibleSeparators() const override {
        const std::string_view stated = statedSeparator(text_);
        return stated.empty() ? ",;\t|" : stated;
    }

    std::unique_ptr<SheetReader> read(char separator, std::uint32_t file) const override {
        return std::make_unique<CsvReader>(text_, separator, file);
    }

    NumberStyle numberStyle(char separator) const override {
        return {separator != ',', separator == ';' || (separator != ',' && hasDecimalComma(text_))};
    }

private:
    std::string text_;
};

}  // namespace

std::shared_ptr<const Sheet> sheetOfText(std::filesystem::path path, std::string text) {
    return std::make_shared<TextSheet>(std::move(path), std::move(text));
}

}  // namespace satchel::core
