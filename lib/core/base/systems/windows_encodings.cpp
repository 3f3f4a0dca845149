#include <windows.h>

#include <algorithm>
#include <array>
#include <codecvt>
#include <cstring>

#include "base/numbers.hpp"
#include "base/system.hpp"
#include "base/text.hpp"

namespace satchel::core {
namespace {

// Windows has these two numbers for UTF-16, but no function that converts from them.
constexpr UINT utf16LittleEndian = 1200;
constexpr UINT utf16BigEndian = 1201;

/// The code page for one of iconv's names, or 0. The name is in lower case, without `-` and `_`.
UINT codePageCalled(std::string_view name, std::string_view bytes) {
    constexpr auto named = std::to_array<std::pair<std::string_view, UINT>>({{"utf8", CP_UTF8},
                                                                             {"utf16le", utf16LittleEndian},
                                                                             {"utf16be", utf16BigEndian},
                                                                             {"ascii", 20127},
                                                                             {"latin1", 28591},
                                                                             {"latin2", 28592},
                                                                             {"macintosh", 10000},
                                                                             {"koi8r", 20866},
                                                                             {"koi8u", 21866},
                                                                             {"shiftjis", 932},
                                                                             {"sjis", 932},
                                                                             {"eucjp", 20932},
                                                                             {"gbk", 936},
                                                                             {"gb2312", 936},
                                                                             {"gb18030", 54936},
                                                                             {"euckr", 949},
                                                                             {"big5", 950}});
    constexpr auto numbered = std::to_array<std::pair<std::string_view, UINT>>(
        {{"windows", 0}, {"cp", 0}, {"ibm", 0}, {"iso8859", 28590}});
    if (name == "utf16") {
        return bytes.starts_with("\xFE\xFF") ? utf16BigEndian : utf16LittleEndian;
    }
    for (const auto& [known, page] : named) {
        if (name == known) {
            return page;
        }
    }
    for (const auto& [prefix, base] : numbered) {
        if (name.starts_with(prefix) && name.size() <= prefix.size() + 5) {
            return base + static_cast<UINT>(parseDigits(name.substr(prefix.size())).value_or(0));
        }
    }
    return 0;
}

/// Returns nothing if the bytes are not valid in the code page.
std::optional<std::string> convertWhole(std::string_view bytes, UINT page) {
    std::wstring wide(bytes.size(), L'\0');
    if (page == utf16LittleEndian || page == utf16BigEndian) {
        wide.resize(bytes.size() % 2 == 0 ? bytes.size() / 2 : 0);
        std::memcpy(wide.data(), bytes.data(), 2 * wide.size());
        for (wchar_t& unit : wide) {
            unit = page == utf16BigEndian ? static_cast<wchar_t>(::_byteswap_ushort(unit)) : unit;
        }
    } else {
        const auto size = static_cast<int>(bytes.size());
        wide.resize(static_cast<std::size_t>(
            ::MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.data(), size, wide.data(), size)));
    }
    std::string text(3 * wide.size(), '\0');
    text.resize(static_cast<std::size_t>(
        ::WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide.data(), static_cast<int>(wide.size()),
                              text.data(), static_cast<int>(text.size()), nullptr, nullptr)));
    return text.empty() && !bytes.empty() ? std::nullopt : std::optional(std::move(text));
}

/// Windows does not say where the invalid bytes are, so this converts a character at a time until it meets
/// them.
std::string convertValidStart(std::string_view bytes, UINT page) {
    constexpr std::size_t longestCharacter = 4;
    std::string text;
    for (std::size_t length = 1; length <= std::min(longestCharacter, bytes.size()); ++length) {
        if (const std::optional<std::string> character = convertWhole(bytes.substr(0, length), page)) {
            text += *character;
            bytes.remove_prefix(std::exchange(length, 0));
        }
    }
    return text;
}

}  // namespace

// MinGW's libstdc++ 12.2 reads the text of a std::filesystem::path as Latin-1, although it writes that text
// as UTF-8. The linker's --wrap puts this function in the place of std::codecvt<wchar_t, char>::do_in, which
// does the reading.
extern "C" std::codecvt_base::result __wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(
    const void* /*facet*/, std::mbstate_t& state, const char* from, const char* fromEnd,
    const char*& fromNext, wchar_t* to, wchar_t* toEnd, wchar_t*& toNext) {
    return std::codecvt_utf8_utf16<wchar_t>().in(state, from, fromEnd, fromNext, to, toEnd, toNext);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): iconv, on the other systems, needs a copy.
std::optional<Decoded> convertToUtf8(std::string bytes, const std::string& encoding) {
    std::string name = foldCase(encoding);
    std::erase_if(name, [](char letter) { return letter == '-' || letter == '_'; });
    const UINT page = codePageCalled(name, bytes);
    if (page != utf16LittleEndian && page != utf16BigEndian &&
        (page <= CP_THREAD_ACP || ::IsValidCodePage(page) == 0)) {
        return std::nullopt;
    }
    std::optional<std::string> text = convertWhole(bytes, page);
    return text ? Decoded{std::move(*text)} : Decoded{convertValidStart(bytes, page), false};
}

}  // namespace satchel::core
