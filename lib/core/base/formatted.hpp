#pragma once

#include <fmt/format.h>
#include <string>

namespace satchel::core {

/// Out of line, so that fmt's formatter is compiled once and not in every unit.
std::string formattedFrom(fmt::string_view format, fmt::format_args arguments);

/// Works like fmt::format.
template <class... Args>
std::string formatted(fmt::format_string<const Args&...> format, const Args&... args) {
#if FMT_VERSION >= 100000
    return formattedFrom(format.get(), fmt::make_format_args(args...));
#else
    return formattedFrom(format, fmt::make_format_args(args...));
#endif
}

}  // namespace satchel::core
