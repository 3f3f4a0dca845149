#include "serialization/json_outline.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "serialization/unicode_escapes.hpp"

namespace satchel::core {
namespace {

/// Substitutes something harmless for the text that JSON's grammar allows but the parser rejects.
std::string withoutUnreadables(std::string_view text) {
    const bool isValidUtf8 = isUtf8(text);
    std::string readable;
    bool isInString = false;
    while (!text.empty()) {
        const char first = text.front();
        std::size_t length = 1;
        std::string_view replacement;
        if (leadingSurrogatePair(text)) {
            length = surrogatePairLength;
        } else if (leadingSurrogate(text)) {
            length = unicodeEscapeLength;
            replacement = "\\ufffd";
        } else if (first == '\\') {
            length = 2;
        } else if (first == '"') {
            isInString = !isInString;
        } else if (isInString && !isValidUtf8 && (first & 0x80) != 0) {
            replacement = "\\ufffd";
        } else if (!isInString && first >= '0' && first <= '9') {
            length = text.find_first_not_of("0123456789.eE+-");
            replacement = std::isinf(parseNumber(text.substr(0, length)).value_or(0)) ? "0" : "";
        }
        readable += replacement.empty() ? text.substr(0, length) : replacement;
        text.remove_prefix(std::min(length, text.size()));
    }
    return readable;
}

class OutlineEvents : public nlohmann::json_sax<nlohmann::json> {
public:
    explicit OutlineEvents(std::vector<std::string_view> keys) : wanted_(std::move(keys)) {}

    Value top() const {
        if (mapDepth_ > 1) {
            return maps_;
        }
        return maps_.empty() ? Value() : maps_.front();
    }

    bool null() override { return member({}); }
    bool boolean(bool flag) override { return member(flag); }
    bool number_integer(number_integer_t number) override { return member(number); }
    bool number_unsigned(number_unsigned_t number) override { return member(number); }
    bool number_float(number_float_t number, const string_t& /*spelling*/) override { return member(number); }
    bool string(string_t& text) override { return member(text); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool start_object(std::size_t /*size*/) override {
        if (depth_ + 1 == mapDepth_) {
            maps_.push_back(Value::map());
        }
        return open();
    }

    bool start_array(std::size_t /*size*/) override {
        if (depth_ == 0) {
            mapDepth_ = 2;
        }
        return open();
    }

    bool key(string_t& name) override {
        if (depth_ == mapDepth_ && contains(wanted_, name)) {
            key_ = name;
        }
        return true;
    }

    bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                     const nlohmann::detail::exception& /*problem*/) override {
        return false;
    }

private:
    bool member(Value value) {
        if (!key_.empty()) {
            maps_.back().set(std::exchange(key_, ""), std::move(value));
        }
        return true;
    }

    bool open() {
        ++depth_;
        return member({});
    }

    bool close() {
        --depth_;
        return true;
    }

    std::vector<std::string_view> wanted_;
    Value::List maps_;
    /// The wanted key whose value comes next.
    std::string key_;
    int depth_ = 0;
    int mapDepth_ = 1;
};

}  // namespace

JsonOutline outlineJson(std::string_view text, std::initializer_list<std::string_view> keys) {
    OutlineEvents events(keys);
    const bool isWellFormed = nlohmann::json::sax_parse(withoutUnreadables(text), &events);
    return {events.top(), isWellFormed};
}

}  // namespace satchel::core
