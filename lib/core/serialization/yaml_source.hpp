#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace satchel::core {

/// The text of a YAML file, and the ways round what yaml-cpp 0.7 refuses or misreads in valid YAML.
class YamlSource {
public:
    /// Throws DocumentError if UTF-16 or UTF-32 does not decode.
    YamlSource(const std::string& bytes, std::uint32_t file);

    /// In UTF-8, without a byte order mark. The parser's offsets count in this.
    std::string_view text() const { return text_; }
    /// What to give the parser: the text, with a stand-in for each byte that it would stumble on.
    std::string masked() const;
    /// A scalar or a message from the parser, as it was written.
    std::string unmasked(std::string parsed) const;

    /// The text from where the node at this offset begins, past its tag and its anchor.
    std::string_view contentAt(std::size_t offset) const;

private:
    std::string text_;
    /// False for a file that has the stand-ins' bytes itself, which is not UTF-8.
    bool canMask_;
};

/// The quoted scalar that `content` starts with, quotes included. Nothing if it is never closed.
std::optional<std::string_view> quotedLiteral(std::string_view content);
/// The literal's text, if it is one that the parser may have misread.
std::optional<std::string> rereadQuoted(std::string_view literal);

}  // namespace satchel::core
