#include "serialization/yaml_source.hpp"

#include <yaml-cpp/yaml.h>

#include "base/errors.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "serialization/unicode_escapes.hpp"

namespace satchel::core {
namespace {

// UTF-8 never has these bytes, and the parser passes them through.
constexpr char questionStandIn = '\xF8';
constexpr char backslashStandIn = '\xF9';

/// Detects UTF-16 or UTF-32 by the byte order mark, or by the zero bytes of an ASCII first character. Returns
/// null for UTF-8.
const char* wideEncodingOf(std::string_view bytes) {
    using std::string_view_literals::operator""sv;
    if (bytes.size() < 2) {
        return nullptr;
    }
    if (bytes.starts_with("\0\0"sv)) {
        return "UTF-32BE";
    }
    if (bytes.starts_with("\xFF\xFE") || ((bytes[0] & 0x80) == 0 && bytes[1] == '\0')) {
        return bytes.substr(2).starts_with("\0\0"sv) ? "UTF-32LE" : "UTF-16LE";
    }
    return bytes.starts_with("\xFE\xFF") || bytes[0] == '\0' ? "UTF-16BE" : nullptr;
}

std::string narrowed(std::string wide, const char* encoding, std::uint32_t file) {
    Decoded narrow = convertToUtf8(std::move(wide), encoding).value_or(Decoded{.text = {}, .isWhole = false});
    if (!narrow.isWhole) {
        const auto line = static_cast<std::uint32_t>(std::ranges::count(narrow.text, '\n') + 1);
        failAt({file, line, 1}, "this line is not valid {}; save the file as UTF-8", encoding);
    }
    return std::move(narrow.text);
}

void normalizeLineEnds(std::string& text) {
    // In YAML a lone CR ends a line, but the parser would continue a comment past it.
    for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
        if (text[at + 1] != '\n') {
            text[at] = '\n';
        }
    }
    // A last line of spaces belongs to a block scalar, but the parser counts it only if a line break follows.
    const std::size_t last = text.find_last_not_of(' ');
    if (text.ends_with(' ') && last != std::string::npos && text[last] == '\n') {
        text += '\n';
    }
}

/// Whether this `?` stands alone where a node can begin. Anywhere else a `?` is ordinary text, but inside
/// brackets or braces the parser would wrongly end the scalar there.
bool mayStartKey(std::string_view text, std::size_t at) {
    const std::string_view before = text.substr(0, at);
    const std::size_t last = before.find_last_not_of(" \t");
    const bool isAtStart = last == std::string_view::npos || contains(std::string_view("\n[{,"), text[last]);
    const bool followsIndicator =
        !isAtStart && last + 1 < at && contains(std::string_view("-?:"), text[last]);
    const bool standsAlone = at + 1 == text.size() || isBlank(text[at + 1]);
    return (isAtStart || followsIndicator) && standsAlone;
}

/// Rewrites the escapes that the parser mishandles: it gives invalid UTF-8 for `\_` and `\N`, and rejects
/// JSON's surrogate pairs.
std::string withPlainerEscapes(std::string_view doubleQuoted) {
    std::string plainer;
    while (!doubleQuoted.empty()) {
        std::size_t length = doubleQuoted.front() == '\\' ? 2 : 1;
        if (const std::optional<std::uint32_t> character = leadingSurrogatePair(doubleQuoted)) {
            plainer += formatted("\\U{:08X}", *character);
            length = surrogatePairLength;
        } else if (doubleQuoted.starts_with("\\_")) {
            plainer += "\\xA0";
        } else if (doubleQuoted.starts_with("\\N")) {
            plainer += "\\x85";
        } else {
            plainer += doubleQuoted.substr(0, length);
        }
        doubleQuoted.remove_prefix(length);
    }
    return plainer;
}

}  // namespace

YamlSource::YamlSource(const std::string& bytes, std::uint32_t file) {
    const char* encoding = wideEncodingOf(bytes);
    text_ = encoding == nullptr ? bytes : narrowed(bytes, encoding, file);
    // The parser would skip a second byte order mark without counting it in its offsets.
    std::size_t start = 0;
    while (text().substr(start).starts_with(byteOrderMark)) {
        start += byteOrderMark.size();
    }
    text_.erase(0, start);
    normalizeLineEnds(text_);
    canMask_ =
        text_.find(questionStandIn) == std::string::npos && text_.find(backslashStandIn) == std::string::npos;
}

std::string YamlSource::masked() const {
    std::string bytes = text_;
    if (!canMask_) {
        return bytes;
    }
    for (std::size_t at = text_.find('?'); at != std::string::npos; at = text_.find('?', at + 1)) {
        if (!mayStartKey(text_, at)) {
            bytes[at] = questionStandIn;
        }
    }
    for (std::size_t at = bytes.find('\\'); at != std::string::npos; at = bytes.find('\\', at + 2)) {
        if (leadingSurrogatePair(text().substr(at))) {
            bytes[at] = backslashStandIn;
            bytes[at + unicodeEscapeLength] = backslashStandIn;
        }
    }
    return bytes;
}

std::string YamlSource::unmasked(std::string parsed) const {
    if (canMask_) {
        std::replace(parsed.begin(), parsed.end(), questionStandIn, '?');
        std::replace(parsed.begin(), parsed.end(), backslashStandIn, '\\');
    }
    return parsed;
}

std::string_view YamlSource::contentAt(std::size_t offset) const {
    std::string_view rest = text().substr(std::min(offset, text_.size()));
    const auto skipTo = [&](std::size_t next) { rest.remove_prefix(std::min(next, rest.size())); };
    while (rest.starts_with('!') || rest.starts_with('&') || rest.starts_with('#')) {
        skipTo(rest.find_first_of(rest.starts_with('#') ? "\n" : " \t\r\n,]}"));
        skipTo(rest.find_first_not_of(" \t\r\n"));
    }
    return rest;
}

std::optional<std::string_view> quotedLiteral(std::string_view content) {
    const char quote = content.front();
    for (std::size_t at = 1; at < content.size(); ++at) {
        if (content.substr(at).starts_with(quote == '"' ? "\\" : "''")) {
            ++at;
        } else if (content[at] == quote) {
            return content.substr(0, at + 1);
        }
    }
    return std::nullopt;
}

std::optional<std::string> rereadQuoted(std::string_view literal) {
    const char quote = literal.front();
    const bool hasEscapes = quote == '"' && literal.find('\\') != std::string_view::npos;
    std::string plainer = hasEscapes ? withPlainerEscapes(literal) : std::string(literal);
    if (plainer == literal && literal.find('\n') == std::string_view::npos) {
        return std::nullopt;
    }
    // The parser drops empty lines at the end, unless something follows them.
    plainer.insert(plainer.size() - 1, "x");
    std::string text = YAML::Load(plainer).Scalar();
    text.pop_back();
    return text;
}

}  // namespace satchel::core
