#include "base/formatted.hpp"

namespace satchel::core {

std::string formattedFrom(fmt::string_view format, fmt::format_args arguments) {
    return fmt::vformat(format, arguments);
}

}  // namespace satchel::core
