#include "session/call.hpp"

#include "base/numbers.hpp"
#include "language/arguments.hpp"
#include "view/result.hpp"

namespace satchel::core {

const Argument& Call::operator[](std::string_view name) const {
    const Argument* argument = find(name);
    if (argument == nullptr) {
        failSyntax(*step.verb, formatted("{} is missing", step.verb->findParameter(name)->placeholder));
    }
    return *argument;
}

std::string_view Call::either(std::string_view one, std::string_view other) const {
    const bool hasOne = find(one) != nullptr;
    if (hasOne == (find(other) != nullptr)) {
        failSyntax(*step.verb,
                   hasOne ? formatted("{} and {} exclude each other", one, other) : "something is missing");
    }
    return hasOne ? one : other;
}

double Call::amount(std::string_view name) const {
    const double number = (*this)[name].number;
    if (number < 0) {
        fail(Code::badArgument, "{} must be at least 0, not {}", name, formatNumber(number));
    }
    return number;
}

Value Call::json(std::string_view name) const {
    const Argument* argument = find(name);
    return argument != nullptr ? argument->json.orEmpty() : Value();
}

Extent Call::extent() const {
    if (whole("exact") == 1 || whole("partial") == 0) {
        return Extent::exact;
    }
    return whole("partial") == 1 || whole("exact") == 0 ? Extent::partial : Extent::usual;
}

std::vector<Portion> Call::hookCopiesToMove(const Name& name, const Name* holder) const {
    std::vector<Portion> copies = resolve.hookCopies(name, holder);
    if (!copies.empty() && find("count") != nullptr) {
        return {{copies.back().spot, *whole("count")}};
    }
    return copies;
}

std::optional<Holding> Call::holding(std::string_view name, Order Storage::*usual) const {
    if (const Argument* argument = find(name)) {
        return resolve.openHolding(argument->text);
    }
    return Holding{act.actor(), Containers(act.self().containers().*usual)};
}

bool Call::answerInProse(const std::string& prose) const {
    const std::vector<std::string_view> lines = splitAt(prose, '\n');
    // Text that a terminal or an editor would alter is shown as a JSON string.
    const bool isPlain = std::none_of(lines.begin(), lines.end(), [](std::string_view line) {
        return hasControlCharacter(line) || line.ends_with(' ');
    });
    return answer(prose, isPlain ? prose : "");
}

bool Call::answerWithResult(const Value& result, std::string_view itsValueText) const {
    std::string indented;
    appendResultText(indented, result, itsValueText, false);
    return answer(result, outdented(indented));
}

}  // namespace satchel::core
