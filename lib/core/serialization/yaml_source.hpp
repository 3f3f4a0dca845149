#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace satchel::core {

/// The text of a YAML file, with workarounds for the valid YAML that yaml-cpp 0.7 rejects or misreads.
class YamlSource {
public:
    /// Throws DocumentError if UTF-16 or UTF-32 does not decode.
    YamlSource(const std::string& bytes, std::uint32_t file);

    /// The text in UTF-8, without a byte order mark. The parser's offsets refer to this text.
    std::string_view text() const { return text_; }
    /// The text to give the parser, with a placeholder for each byte that the parser would mishandle.
    std::string masked() const;
    /// Restores the original bytes in a scalar or a message that came from the parser.
    std::string unmasked(std::string parsed) const;

    /// The text from where the node at this offset begins, past its tag and its anchor.
    std::string_view contentAt(std::size_t offset) const;

private:
    std::string text_;
    /// False if the file itself contains the placeholder bytes, in which case it is not valid UTF-8.
    bool canMask_;
};

/// The quoted scalar that `content` starts with, quotes included. Nothing if it is never closed.
std::optional<std::string_view> quotedLiteral(std::string_view content);
/// Parses a quoted literal again if the parser may have misread it. Otherwise returns nothing.
std::optional<std::string> rereadQuoted(std::string_view literal);

}  // namespace satchel::core
