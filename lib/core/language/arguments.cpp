#include "language/arguments.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/limits.hpp"
#include "base/numbers.hpp"

namespace satchel::core {
namespace {

void interpretWhole(Argument& argument) {
    const Parameter& parameter = *argument.parameter;
    const std::optional<std::int64_t> digits = parseDigits(argument.text);
    argument.number = digits ? static_cast<double>(*digits) : parseNumber(argument.text).value_or(-1);
    if (!(argument.number >= parameter.least && argument.number <= parameter.most) ||
        argument.number != std::floor(argument.number)) {
        fail(Code::badCount, "{} must be a whole number from {} to {}, not {}", parameter.name,
             parameter.least, parameter.most, cite(argument.text));
    }
}

void interpretNumber(Argument& argument) {
    const std::optional<double> number = parseNumber(argument.text);
    if (!number || !(std::abs(*number) <= static_cast<double>(limits::exactWhole))) {
        fail(Code::badArgument,
             "{} must be a number, such as 2.5, of at most 16 digits before the point, not {}",
             argument.parameter->name, cite(argument.text));
    }
    argument.number = *number;
}

void foldInPlace(Argument& argument) {
    std::string& text = argument.text;
    bool hasOnlyAscii = true;
    for (char& letter : text) {
        letter = toLowerAscii(letter);
        hasOnlyAscii = hasOnlyAscii && static_cast<unsigned char>(letter) < 0x80;
    }
    if (!hasOnlyAscii) {
        argument.spelling = Shared(lowerCase(text));
        text = foldCase(text);
    }
}

}  // namespace

void failSyntax(const Verb& verb, std::string_view cause) {
    fail(Code::syntax, "{}; usage: {}", cause, verb.usage);
}

Argument& addArgument(Step& step, const Parameter& parameter) {
    const std::uint32_t bits = parameter.bit | (parameter.replacesPrevious ? parameter.bit >> 1U : 0);
    if ((step.given & bits) != 0) {
        failSyntax(*step.verb, parameter.name + " repeats or contradicts what is already given");
    }
    step.given |= bits;
    Argument& argument = step.arguments.emplace_back();
    argument.parameter = &parameter;
    return argument;
}

void interpretText(const Verb& verb, Argument& argument) {
    using Kind = Parameter::Kind;
    const Parameter& parameter = *argument.parameter;
    if (parameter.kind == Kind::text) {
        return;
    }
    if (argument.text.empty()) {
        failSyntax(verb, parameter.name + " is empty");
    }
    if (parameter.kind == Kind::whole) {
        return interpretWhole(argument);
    }
    if (parameter.kind == Kind::number) {
        return interpretNumber(argument);
    }
    // Tags, stats and fields are the scene's own words, and are case-sensitive.
    if (!isSameWord(parameter.name, "tag") && !isSameWord(parameter.name, "stat") &&
        !isSameWord(parameter.name, "field")) {
        foldInPlace(argument);
    }
    if (parameter.kind == Kind::flag) {
        if (argument.text != "true" && argument.text != "false") {
            fail(Code::badArgument, "{} must be true or false, not {}", parameter.name, cite(argument.text));
        }
        argument.number = argument.text == "true" ? 1 : 0;
    }
}

void interpretJson(Argument& argument, Value value) {
    using Kind = Parameter::Kind;
    const Parameter& parameter = *argument.parameter;
    if (parameter.kind != Kind::json && parameter.kind != Kind::value &&
        !(value.isList() && parameter.name == "using")) {
        fail(parameter.kind == Kind::whole ? Code::badCount : Code::badArgument, "{} must be a {}, not {}",
             parameter.name,
             parameter.kind == Kind::whole || parameter.kind == Kind::number ? "number" : "text",
             describeValue(value));
    }
    argument.json = Shared(std::move(value));
}

void checkArguments(const Step& step) {
    if (const std::uint32_t missing = step.verb->requiredBits & ~step.given; missing != 0) {
        const Parameter& parameter =
            step.verb->parameters[static_cast<std::size_t>(std::countr_zero(missing))];
        const bool hasKeyword = parameter.form == Parameter::Form::afterKeyword;
        failSyntax(*step.verb, formatted("{}{} is missing", hasKeyword ? parameter.name + ' ' : "",
                                         parameter.placeholder));
    }
    const auto flagsSet =
        std::count_if(step.arguments.begin(), step.arguments.end(), [](const Argument& argument) {
            return argument.parameter->form == Parameter::Form::flag && argument.number != 0;
        });
    if (flagsSet > 1) {
        failSyntax(*step.verb, "exact and partial exclude each other");
    }
}

void checkStepDepth(int depth) {
    if (depth > limits::nesting) {
        fail(Code::limit, "steps within steps pass the limit of {} levels", limits::nesting);
    }
}

}  // namespace satchel::core
