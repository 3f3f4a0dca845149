#include "formats/engine_file.hpp"

#include <algorithm>

namespace satchel::core {

void rejectCutLine(std::string_view text, std::uint32_t file) {
    if (!text.empty() && !contains(std::string_view("\n)]}\"'"), text.back())) {
        failAt({file, static_cast<std::uint32_t>(std::ranges::count(text, '\n') + 1),
                static_cast<std::uint32_t>(text.size() - text.rfind('\n'))},
               "the file ends inside this line, so it may be cut short; if it is whole, end it with a line "
               "break");
    }
}

}  // namespace satchel::core
