#include "io/printable.hpp"

#include "base/formatted.hpp"
#include "io/terminal.hpp"

namespace satchel::core::cli {
namespace {

struct ControlCharacter {
    unsigned code = 0;
    /// The length in bytes, or 0 if there is no control character.
    std::size_t length = 0;
};

/// The C0 or C1 control, or the line or paragraph separator, with which this UTF-8 text starts.
ControlCharacter controlAtStartOf(std::string_view text) {
    const auto byte = [&](std::size_t index) -> unsigned {
        return index < text.size() ? static_cast<unsigned char>(text[index]) : 0U;
    };
    if ((byte(0) < 0x20 && byte(0) != '\n' && byte(0) != '\t') || byte(0) == 0x7F) {
        return {byte(0), 1};
    }
    if (byte(0) == 0xC2 && byte(1) >= 0x80 && byte(1) <= 0x9F) {
        return {byte(1), 2};
    }
    if (byte(0) == 0xE2 && byte(1) == 0x80 && (byte(2) == 0xA8 || byte(2) == 0xA9)) {
        return {byte(2) == 0xA8 ? 0x2028U : 0x2029U, 3};
    }
    return {};
}

}  // namespace

std::string Printable::escaped(std::string_view text) {
    std::string out;
    std::size_t copied = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] >= ' ' && text[at] <= '~') {
            continue;
        }
        if (const ControlCharacter control = controlAtStartOf(text.substr(at)); control.length > 0) {
            out.append(text.substr(copied, at - copied)).append(formatted("\\u{:04x}", control.code));
            copied = at + control.length;
        }
    }
    out.append(text.substr(copied));
    return out;
}

Printable paint(std::string_view text, Colour colour) {
    Printable painted(text);
    if (wantsColour()) {
        painted.bytes_ = formatted("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), painted.bytes_);
    }
    return painted;
}

}  // namespace satchel::core::cli
