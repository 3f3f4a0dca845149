#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

namespace satchel::core::cli {

enum class Colour : std::uint8_t { bold = 1, dim = 2, red = 31, green = 32, cyan = 36 };

/// Text that is safe to send to a terminal, and the only kind that the commands print. Each control character
/// but the line feed and the tab is written as an escape, such as `\u001b`, so only `paint` can add a colour.
class Printable {
public:
    Printable() = default;
    template <std::convertible_to<std::string_view> Text>
    // NOLINTNEXTLINE(google-explicit-constructor): any text is to be escaped without a second thought.
    Printable(const Text& text) : bytes_(escaped(text)) {}

    const std::string& bytes() const { return bytes_; }
    bool empty() const { return bytes_.empty(); }
    bool operator==(const Printable&) const = default;

    Printable& operator+=(const Printable& more) {
        bytes_ += more.bytes_;
        return *this;
    }
    friend Printable operator+(Printable left, const Printable& right) {
        left += right;
        return left;
    }
    friend Printable paint(std::string_view text, Colour colour);

private:
    static std::string escaped(std::string_view text);

    std::string bytes_;
};

/// The text is coloured only if `wantsColour` says so.
Printable paint(std::string_view text, Colour colour);

}  // namespace satchel::core::cli
