#include "base/encoding.hpp"

#include <algorithm>
#include <cstdint>
#include "base/errors.hpp"
#include "base/system.hpp"
#include "base/text.hpp"

namespace satchel::core {

std::string decodeText(std::string bytes, const std::string& encoding, std::uint32_t file,
                       SourcePosition naming) {
    std::optional<Decoded> decoded = convertToUtf8(std::move(bytes), encoding);
    if (!decoded) {
        failAt(naming,
               "unknown encoding {}; `iconv -l` lists the names, such as windows-1252, UTF-16 and CP949",
               cite(encoding));
    }
    std::string& text = decoded->text;
    if (const std::size_t nul = text.find('\0'); !decoded->isWhole || nul != std::string::npos) {
        const std::string_view before = std::string_view(text).substr(0, nul);
        const auto line = static_cast<std::uint32_t>(std::ranges::count(before, '\n') + 1);
        failAt(
            {file, line, static_cast<std::uint32_t>(before.size() - before.rfind('\n'))},
            "this is not {} text; save the file so, or name its `encoding`, such as windows-1252 or UTF-16",
            encoding);
    }
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    return std::move(text.erase(0, text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0));
}

}  // namespace satchel::core
