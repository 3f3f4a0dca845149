#include "language/arguments.hpp"
#include "language/condition_parser.hpp"
#include "language/parser.hpp"
#include "serialization/json.hpp"

namespace satchel::core {
namespace {

Step readStepAt(const Language& language, const Value& value, int depth);

void readArgument(const Language& language, const Member& member, Step& step, int depth) {
    using Kind = Parameter::Kind;
    const Verb& verb = *step.verb;
    const Parameter* parameter = verb.findParameter(member.key, step.given);
    if (parameter == nullptr) {
        failSyntax(verb, formatted("{} has no parameter {}", verb.name, cite(member.key)));
    }
    const Value& value = member.value;
    if (value.isNull() && parameter->kind != Kind::value) {
        return;
    }
    Argument& argument = addArgument(step, *parameter);
    if (parameter->kind == Kind::step) {
        setInnerStep(step, value.isText() ? value.text() : toJson(value),
                     [&] { return readStepAt(language, value, depth + 1); });
    } else if (parameter->kind == Kind::json || parameter->kind == Kind::value || !value.isScalar()) {
        interpretJson(argument, value);
    } else if (parameter->kind == Kind::condition) {
        step.condition = std::make_shared<Condition>(
            parseCondition(value.text(), {.allowsSolvable = verb.traits.isAssertion}));
    } else {
        argument.text = parameter->kind == Kind::text ? value.text() : trim(value.text());
        argument.isQuoted = equalsIgnoringCase(member.key, "item") && parameter->name != "item";
        interpretText(verb, argument);
    }
}

Step readStepAt(const Language& language, const Value& value, int depth) {
    checkStepDepth(depth);
    const Value& text = value.isMap() ? value["step"] : value;
    if (!value.isMap() && !value.isText()) {
        fail(Code::syntax, "a step is text, or a map with `verb`, not {}", describeValue(value));
    }
    if (!text.isText() && !text.isMap() && !value["verb"].isText()) {
        fail(Code::syntax,
             "a step in JSON form needs `verb` or `step`, as text; in YAML, quote a step that has a colon "
             "and a space");
    }
    Step step;
    if (text.isMap()) {
        step = readStepAt(language, text, depth + 1);
    } else if (text.isText()) {
        step = parseStep(language, text.text());
    } else {
        step.verb = &language.require(value["verb"].text());
    }
    const std::string_view ownKey = text.isNull() ? "verb" : "step";
    // Read `slot` last, because it means the stack unless another key gives the stack.
    Value::Map members = value.members();
    std::stable_partition(members.begin(), members.end(),
                          [](const Member& member) { return member.key != "slot"; });
    for (const Member& member : members) {
        if (member.key == "as" && (member.value.isScalar() || member.value.isNull())) {
            step.actor = member.value.isNull() ? step.actor : foldCase(member.value.text());
        } else if (member.key != ownKey && !text.isNull()) {
            fail(Code::syntax, "unexpected key {} beside `step`", cite(member.key));
        } else if (member.key != ownKey) {
            readArgument(language, member, step, depth);
        }
    }
    if (step.verb != nullptr && text.isNull()) {
        checkArguments(step);
    }
    return step;
}

template <class Parse>
auto atPosition(const Value& value, Parse parse) {
    try {
        return parse();
    } catch (const StepError& error) {
        throw DocumentError(value.position(), error.what(), error.code());
    }
}

}  // namespace

Step asHookStep(Step step, bool hasVariables) {
    if (step.verb != nullptr && (step.verb->audience == Audience::flow || step.verb->traits.passesTime)) {
        fail(Code::notAllowed, "a hook may not use {}", step.verb->name);
    }
    step.hasVariables = hasVariables;
    if (step.inner) {
        step.inner = std::make_shared<Step>(asHookStep(*step.inner, hasVariables));
    }
    return step;
}

Step parseTextOrJsonStep(const Language& language, std::string_view text) {
    return trim(text).starts_with('{') ? readStep(language, parseJson(text)) : parseStep(language, text);
}

Step readStep(const Language& language, const Value& value) {
    return readStepAt(language, value, 0);
}

Compiler compilerFor(const Language& language) {
    const auto hookStep = [&language](const Value& value) {
        const bool hasVariables = toJson(value).find('$') != std::string::npos;
        return atPosition(value, [&] {
            return std::make_shared<const Step>(asHookStep(readStep(language, value), hasVariables));
        });
    };
    const auto condition = [](const Value& value) {
        return atPosition(value,
                          [&] { return std::make_shared<const Condition>(parseCondition(value.text())); });
    };
    return {hookStep, condition};
}

}  // namespace satchel::core
