#include "base/encoding.hpp"

#include <algorithm>
#include <cstdint>
#include "base/errors.hpp"
#include "base/system.hpp"
#include "base/text.hpp"

namespace satchel::core {

namespace {

/// Catches a UTF-8 file that is declared to have another encoding. Text that really is in another encoding is
/// hardly ever valid UTF-8 once it has a letter outside ASCII.
void rejectUtf8UnderAnotherName(std::string_view bytes, const std::string& encoding, std::uint32_t file) {
    const std::optional<Decoded> mark = convertToUtf8(std::string(byteOrderMark), encoding);
    if (!mark || mark->text == byteOrderMark) {
        return;
    }
    const bool hasMark = bytes.starts_with(byteOrderMark);
    if (hasMark || (!contains(bytes, '\0') && isUtf8(bytes) && countCharacters(bytes) < bytes.size())) {
        failAt({file, 1, 1}, "this file {}, and would be garbled as {}; name no `encoding` for it",
               hasMark ? "starts with UTF-8's byte order mark" : "is UTF-8 text", encoding);
    }
}

/// Finds the first null byte, or the first code point beyond U+10FFFF, which iconv lets through. Returns the
/// size of the text if it has neither.
std::size_t findNonText(std::string_view text) {
    const auto isBeyondUnicode = [](unsigned char lead, unsigned char next) {
        return lead > 0xF4 || (lead == 0xF4 && next >= 0x90);
    };
    return std::min(text.find('\0'), static_cast<std::size_t>(
                                         std::ranges::adjacent_find(text, isBeyondUnicode) - text.begin()));
}

}  // namespace

std::string decodeText(std::string bytes, const std::string& encoding, std::uint32_t file,
                       SourcePosition naming) {
    rejectUtf8UnderAnotherName(bytes, encoding, file);
    std::optional<Decoded> decoded = convertToUtf8(std::move(bytes), encoding);
    if (!decoded) {
        failAt(naming,
               "unknown encoding {}; `iconv -l` lists the names, such as windows-1252, UTF-16 and CP949",
               cite(encoding));
    }
    std::string& text = decoded->text;
    if (const std::size_t bad = findNonText(text); !decoded->isWhole || bad != text.size()) {
        const std::string_view before = std::string_view(text).substr(0, bad);
        const auto line = static_cast<std::uint32_t>(std::ranges::count(before, '\n') + 1);
        failAt(
            {file, line, static_cast<std::uint32_t>(before.size() - before.rfind('\n'))},
            "this is not {} text; save the file so, or name its `encoding`, such as windows-1252 or UTF-16",
            encoding);
    }
    return std::move(text.erase(0, text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0));
}

}  // namespace satchel::core
