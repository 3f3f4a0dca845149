#include "base/json_pointer.hpp"

#include "base/numbers.hpp"

namespace satchel::core {

Words tokensOfPointer(std::string_view pointer) {
    Words tokens;
    for (std::size_t index = 0; index < pointer.size(); ++index) {
        if (pointer[index] == '/') {
            tokens.emplace_back();
        } else if (pointer.substr(index, 2) == "~0" || pointer.substr(index, 2) == "~1") {
            tokens.back() += pointer[++index] == '0' ? '~' : '/';
        } else {
            tokens.back() += pointer[index];
        }
    }
    return tokens;
}

std::string asPointerToken(std::string_view key) {
    std::string token;
    for (const char letter : key) {
        token += letter == '~' ? "~0" : letter == '/' ? "~1" : std::string(1, letter);
    }
    return token;
}

const Value* findAt(const Value& value, std::span<const std::string> tokens) {
    if (tokens.empty()) {
        return &value;
    }
    const std::string& token = tokens.front();
    const bool hasLeadingZero = token.size() > 1 && token.front() == '0';
    const std::int64_t index = hasLeadingZero ? -1 : parseDigits(token).value_or(-1);
    const bool isElement = index >= 0 && index < std::ssize(value.elements());
    const Value* inner = isElement ? &value.elements()[static_cast<std::size_t>(index)] : value.find(token);
    return inner != nullptr ? findAt(*inner, tokens.subspan(1)) : nullptr;
}

}  // namespace satchel::core
