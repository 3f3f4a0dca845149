#include "base/encoding.hpp"

#include <iconv.h>
#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstdint>
#include "base/errors.hpp"
#include "base/text.hpp"

namespace satchel::core {

std::string decodeText(std::string bytes, const std::string& encoding, std::uint32_t file,
                       SourcePosition naming) {
    // With `//IGNORE` it would drop what it cannot read, and with no name it would follow the locale.
    const bool isPlainName = !encoding.empty() && encoding.find('/') == std::string::npos;
    iconv_t converter = isPlainName ? ::iconv_open("UTF-8", encoding.c_str()) : nullptr;
    if (converter == nullptr || std::bit_cast<std::intptr_t>(converter) == -1) {
        failAt(naming,
               "unknown encoding {}; `iconv -l` lists the names, such as windows-1252, UTF-16 and CP949",
               cite(encoding));
    }
    std::string text;
    char* in = bytes.data();
    bool isFaulty = false;
    for (std::size_t left = bytes.size(); left > 0 && !isFaulty;) {
        std::array<char, 1U << 14U> chunk{};
        char* out = chunk.data();
        std::size_t room = chunk.size();
        isFaulty =
            ::iconv(converter, &in, &left, &out, &room) == static_cast<std::size_t>(-1) && errno != E2BIG;
        text.append(chunk.data(), out);
    }
    ::iconv_close(converter);

    if (const std::size_t nul = text.find('\0'); isFaulty || nul != std::string::npos) {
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
