#include "formats/sheet.hpp"

#include <array>

namespace satchel::core {

namespace {

bool isAsciiByte(char byte) {
    return static_cast<unsigned char>(byte) < 0x80;
}

}  // namespace

std::string withPlainLineEnds(std::string text) {
    std::size_t kept = std::min(text.find('\r'), text.size());
    for (std::size_t index = kept; index < text.size(); ++index) {
        if (text[index] != '\r' || text[index + 1] != '\n') {
            text[kept++] = text[index] == '\r' ? '\n' : text[index];
        }
    }
    text.resize(kept);
    return text;
}

std::string withPlainMarks(std::string text) {
    constexpr auto marks = std::to_array<std::pair<std::string_view, char>>(
        {{"\u00a0", ' '}, {"\u202f", ' '}, {"\u3000", ' '}, {"，", ','}, {"、", ','}, {"；", ';'}});
    std::size_t kept = 0;
    for (std::size_t index = 0; index < text.size(); ++kept) {
        const auto startsHere = [&](const auto& mark) {
            return std::string_view(text).substr(index).starts_with(mark.first);
        };
        const auto mark = isAsciiByte(text[index]) ? marks.end() : std::ranges::find_if(marks, startsHere);
        text[kept] = mark != marks.end() ? mark->second : text[index];
        index += mark != marks.end() ? mark->first.size() : 1;
    }
    text.resize(kept);
    return text;
}

std::string_view trimCell(std::string_view cell) {
    constexpr auto unseen =
        std::to_array<std::string_view>({"\u00a0", "\u202f", "\u3000", "\u200b", "\ufeff"});
    for (std::size_t before = 0; before != cell.size();) {
        cell = trim(cell);
        before = cell.size();
        if (cell.empty() || (isAsciiByte(cell.front()) && isAsciiByte(cell.back()))) {
            break;
        }
        for (const std::string_view space : unseen) {
            cell.remove_prefix(cell.starts_with(space) ? space.size() : 0);
            cell.remove_suffix(cell.ends_with(space) ? space.size() : 0);
        }
    }
    return cell;
}

}  // namespace satchel::core
