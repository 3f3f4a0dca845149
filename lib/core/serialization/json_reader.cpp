#include <nlohmann/json.hpp>

#include <charconv>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "serialization/json.hpp"
#include "serialization/tree_builder.hpp"

namespace satchel::core {
namespace {

/// An iterator that reports how far the parser has read, since the SAX interface gives no positions.
struct ReportingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at;
    const char** readTo;

    reference operator*() const { return *at; }
    ReportingIterator& operator++() {
        *readTo = ++at;
        return *this;
    }
    bool operator==(const ReportingIterator& other) const { return at == other.at; }
};

class JsonEvents final : public nlohmann::json_sax<nlohmann::json> {
public:
    JsonEvents(std::string_view text, SourcePosition start, int deepest)
        : text_(text),
          readTo_(text.data()),
          tokenEnd_(text.data()),
          counted_(text.data()),
          lineStart_(text.data()),
          lineEnd_(endOfLine(text.data())),
          position_(start),
          builder_(deepest) {}

    Value parse() {
        const char* end = text_.data() + text_.size();
        nlohmann::json::sax_parse(ReportingIterator{text_.data(), &readTo_}, ReportingIterator{end, &readTo_},
                                  this);
        // The parser takes a NUL byte for the end of the input.
        if (const std::size_t nul = text_.find('\0'); nul != std::string_view::npos) {
            failAt(positionOf(text_.data() + nul), "invalid JSON: a NUL byte");
        }
        return builder_.takeRoot();
    }

    bool null() override {
        builder_.add(std::move(Value().at(tokenPosition())));
        return true;
    }
    bool boolean(bool flag) override { return scalar(Value::Kind::boolean, flag ? "true" : "false"); }
    bool number_integer(number_integer_t number) override { return whole(number); }
    bool number_unsigned(number_unsigned_t number) override { return whole(number); }
    bool number_float(number_float_t /*number*/, const string_t& spelling) override {
        // The parser spells the decimal point as the host program's locale does.
        std::string portable = spelling;
        std::replace(portable.begin(), portable.end(), ',', '.');
        return scalar(Value::Kind::number, portable);
    }
    bool string(string_t& text) override { return scalar(Value::Kind::text, text); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Value::Kind::map); }
    bool start_array(std::size_t /*size*/) override { return open(Value::Kind::list); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }
    bool key(string_t& name) override {
        builder_.key(name, tokenPosition());
        return true;
    }

    bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                     const nlohmann::detail::exception& problem) override {
        std::string_view cause = problem.what();
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find(' ') + 1);
        cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 120));
        failAt(positionOf(std::max(readTo_ - (text_.empty() ? 0 : 1), counted_)), "invalid JSON: {}{}", cause,
               isUtf8(text_) ? "" : "; save the file as UTF-8");
    }

private:
    bool scalar(Value::Kind kind, std::string_view spelling) {
        builder_.addScalar(kind, spelling, tokenPosition());
        return true;
    }

    template <class Number>
    bool whole(Number number) {
        std::array<char, 24> digits{};
        return scalar(
            Value::Kind::number,
            {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
    }

    bool open(Value::Kind kind) {
        builder_.open(kind, tokenPosition());
        return true;
    }

    bool close() {
        tokenEnd_ = readTo_;
        builder_.add(builder_.close());
        return true;
    }

    SourcePosition tokenPosition() {
        const char* start = tokenEnd_;
        while (start < readTo_ && (isBlank(*start) || *start == ',' || *start == ':')) {
            ++start;
        }
        tokenEnd_ = readTo_;
        return positionOf(start);
    }

    SourcePosition positionOf(const char* place) {
        for (counted_ = std::max(counted_, place); lineEnd_ < counted_; lineEnd_ = endOfLine(lineStart_)) {
            ++position_.line;
            lineStart_ = lineEnd_ + 1;
        }
        position_.column = static_cast<std::uint32_t>(counted_ - lineStart_) + 1;
        return position_;
    }

    const char* endOfLine(const char* start) const {
        return text_.data() +
               std::min(text_.find('\n', static_cast<std::size_t>(start - text_.data())), text_.size());
    }

    std::string_view text_;
    const char* readTo_;
    const char* tokenEnd_;
    const char* counted_;
    const char* lineStart_;
    const char* lineEnd_;
    SourcePosition position_;
    TreeBuilder builder_;
};

}  // namespace

Value parseJson(std::string_view text, std::uint32_t file, int deepest, std::uint32_t line) {
    return JsonEvents(text, {file, line, 1}, deepest).parse();
}

}  // namespace satchel::core
