#include "language/step.hpp"

#include "base/numbers.hpp"
#include "language/condition.hpp"
#include "model/name_quoting.hpp"
#include "serialization/json.hpp"

namespace satchel::core {
namespace {

bool isOneWord(std::string_view text) {
    return text.find_first_of(" \t\"=") == std::string::npos && !text.empty() &&
           text.find_first_of("#{[") != 0 && !contains(keywords, text) && !hasControlCharacter(text);
}

enum class Spelling : std::uint8_t { exact, echoed };

std::string spellStep(const Step& step, Spelling spelling);

void appendNameArgument(std::string& out, const Argument& argument, Spelling spelling) {
    const std::string& name = argument.spelling ? *argument.spelling : argument.text;
    const std::size_t colon = name.rfind(':');
    if ((isOneWord(argument.text) && !argument.isQuoted) || isBareName(name)) {
        out += name;
    } else if (spelling == Spelling::exact && argument.parameter->name != "item" &&
               argument.parameter->kind != Parameter::Kind::text && !argument.isQuoted &&
               colon != std::string::npos && isOneWord(name.substr(colon))) {
        // Keep the slot outside the quotes, or it would be read as part of the name.
        out += inQuotes(name.substr(0, colon)) + name.substr(colon);
    } else {
        out += inQuotes(name);
    }
}

void appendArgument(std::string& out, const Step& step, const Argument& argument, Spelling spelling) {
    using Kind = Parameter::Kind;
    switch (argument.parameter->kind) {
        case Kind::whole:
        case Kind::number:
            out += formatNumber(argument.number);
            break;
        case Kind::flag:
            out += argument.number != 0 ? "true" : "false";
            break;
        case Kind::json:
        case Kind::value:
            appendJson(out, *argument.json);
            break;
        case Kind::condition:
            out += step.condition->text;
            break;
        case Kind::step:
            out += step.inner ? spellStep(*step.inner, spelling) : step.innerError->second;
            break;
        default:
            if (argument.json) {
                return appendJson(out, *argument.json);
            }
            appendNameArgument(out, argument, spelling);
    }
}

class Substitution {
public:
    explicit Substitution(const Bindings& bindings) : bindings_(bindings) {}

    /// Substitutes the variables in `text`, and returns whether the text was exactly one variable. With
    /// `isName`, the inserted values are case-folded, as the name is.
    bool inText(std::string& text, bool isName = false) const {
        const std::array<std::pair<std::string_view, const std::string*>, 4> variables = {
            {{"$self", &bindings_.self},
             {"$actor", &bindings_.actor},
             {"$item", &bindings_.item},
             {"$container", &bindings_.container}}};
        bool isWhole = false;
        // Substitute in a single pass, since an item's id may itself contain a `$`.
        for (std::size_t at = text.find('$'); at != std::string::npos; at = text.find('$', at)) {
            const auto found = std::ranges::find_if(variables, [&](const auto& variable) {
                return findVariable(std::string_view(text).substr(at, variable.first.size() + 1),
                                    variable.first) == 0;
            });
            if (found == variables.end()) {
                ++at;
                continue;
            }
            const auto& [variable, value] = *found;
            if (value->empty()) {
                fail(Code::badArgument, "this hook has no {}", variable);
            }
            isWhole = text == variable;
            const std::string inserted = isName ? foldCase(*value) : *value;
            text.replace(at, variable.size(), inserted);
            at += inserted.size();
        }
        return isWhole;
    }

    Value inValue(const Value& value) const {
        if (value.isText()) {
            std::string text = value.text();
            inText(text);
            return text;
        }
        Value replaced = value.isList() ? Value::list() : value.isMap() ? Value::map() : value;
        for (const Value& element : value.elements()) {
            replaced.push(inValue(element));
        }
        for (const Member& member : value.members()) {
            replaced.add(member.key, inValue(member.value));
        }
        return replaced;
    }

    Condition inCondition(Condition condition) const {
        for (std::vector<Clause>& clauses : condition.alternatives) {
            for (Clause& clause : clauses) {
                inText(clause.subject, clause.countsCopies());
                inText(clause.wholeName, true);
                clause.inner =
                    clause.inner ? std::make_shared<Condition>(inCondition(*clause.inner)) : nullptr;
                clause.json = inValue(clause.json);
            }
        }
        return condition;
    }

private:
    const Bindings& bindings_;
};

std::string spellStep(const Step& step, Spelling spelling) {
    using Form = Parameter::Form;
    if (step.misreading || step.hasSignedNumber) {
        return step.text;
    }
    std::string text =
        step.actor.empty() ? "" : "as " + (isId(step.actor) ? step.actor : inQuotes(step.actor)) + ' ';
    if (step.verb == nullptr) {
        return text;
    }
    text += step.verb->name;
    bool hasGap = false;
    for (const Parameter& parameter : step.verb->parameters) {
        const Argument* argument = step.find(parameter.name);
        hasGap = hasGap || (argument == nullptr && parameter.form == Form::positional);
        if (argument == nullptr) {
            continue;
        }
        text += ' ';
        if (parameter.form == Form::flag && argument->number != 0) {
            text += parameter.name;
            continue;
        }
        if (parameter.form != Form::positional || hasGap) {
            text.append(parameter.name).push_back(parameter.form == Form::afterKeyword ? ' ' : '=');
        }
        appendArgument(text, step, *argument, spelling);
    }
    return text;
}

}  // namespace

std::string spell(const Step& step) {
    return spellStep(step, Spelling::exact);
}

std::string echo(const Step& step) {
    return spellStep(step, Spelling::echoed);
}

std::size_t findVariable(std::string_view text, std::string_view variable, std::size_t first) {
    for (std::size_t at = text.find(variable, first); at != std::string::npos;
         at = text.find(variable, at + 1)) {
        const char next = at + variable.size() < text.size() ? toLowerAscii(text[at + variable.size()]) : ' ';
        if (next < 'a' || next > 'z') {
            return at;
        }
    }
    return std::string::npos;
}

Step substitute(const Step& step, const Bindings& bindings) {
    const Substitution substitution(bindings);
    Step bound = step;
    substitution.inText(bound.actor);
    for (Argument& argument : bound.arguments) {
        argument.isHookCopy = argument.text == "$item";
        argument.isQuoted =
            substitution.inText(argument.text, argument.parameter->kind != Parameter::Kind::text) ||
            argument.isQuoted;
        if (argument.json) {
            argument.json = Shared(substitution.inValue(*argument.json));
        }
    }
    if (step.condition) {
        bound.condition = std::make_shared<Condition>(substitution.inCondition(*step.condition));
    }
    // An inner step's variables are substituted later, if that step runs.
    bound.hasVariables = false;
    return bound;
}

}  // namespace satchel::core
