#include <algorithm>

#include "base/limits.hpp"
#include "language/arguments.hpp"
#include "language/condition_parser.hpp"
#include "language/parser.hpp"
#include "model/name_quoting.hpp"

namespace satchel::core {
namespace {

/// State shared by the nested steps of one line.
struct Reading {
    const Language& language;
    /// Set when a name may include the numbers that follow it.
    const NameTest* isName = nullptr;
    Numbers numbers = Numbers::all;
    std::vector<std::pair<std::string, std::string>> wholeNames = {};
    bool hasNumberAfterName = false;
};

class TextParser {
public:
    TextParser(Reading& reading, Scanner& scanner, Step& step, int depth)
        : reading_(reading), scanner_(scanner), step_(step), depth_(depth) {}

    void parse() {
        checkStepDepth(depth_);
        const std::size_t start = scanner_.position();
        if (scanner_.takeIf("as")) {
            Name actor;
            scanner_.takeWord(actor);
            step_.actor = foldCase(actor.text);
            if (scanner_.isDone() || step_.actor.empty()) {
                fail(Code::syntax, "an entity and a verb must follow; usage: as ENTITY STEP");
            }
        }
        if (scanner_.isDone()) {
            return;
        }
        step_.verb = &reading_.language.require(scanner_.take(scanner_.peekWord().size()));
        while (!scanner_.isDone()) {
            argument();
        }
        checkArguments(step_);
        if (isAmbiguous_ || (step_.innerError && reading_.hasNumberAfterName)) {
            step_.text = scanner_.since(start);
        }
    }

private:
    using Kind = Parameter::Kind;

    const Verb& verb() const { return *step_.verb; }

    /// The first positional parameter that has no argument yet, starting after `after` if that is given.
    const Parameter* nextPositional(const Parameter* after = nullptr) const {
        for (const Parameter& parameter : verb().parameters) {
            if (parameter.form == Parameter::Form::positional && (step_.given & parameter.bit) == 0 &&
                (after == nullptr || &parameter > after)) {
                return &parameter;
            }
        }
        return nullptr;
    }

    void argument() {
        const std::string_view word = scanner_.peekWord();
        const Parameter* positional = nextPositional();
        const bool takesAnyWord = positional != nullptr && positional->kind >= Kind::value;
        if (const std::size_t length = parameterNameLength(word); length > 0) {
            const Parameter* named = verb().findParameter(word.substr(0, length), step_.given);
            if (named != nullptr) {
                scanner_.takePrefix(length + 1);
                return namedValue(addArgument(step_, *named));
            }
            if (!takesAnyWord) {
                failSyntax(verb(),
                           formatted("{} has no parameter {}", verb().name, cite(word.substr(0, length))));
            }
        }
        if (const Parameter* keyword = takesAnyWord ? nullptr : verb().findKeyword(word)) {
            scanner_.take(word.size());
            return afterKeyword(addArgument(step_, *keyword));
        }
        if (positional == nullptr) {
            failSyntax(verb(), "unexpected " + cite(word));
        }
        value(addArgument(step_, *positional));
    }

    void afterKeyword(Argument& argument) {
        if (argument.parameter->form == Parameter::Form::flag) {
            argument.number = 1;
        } else if (scanner_.isDone()) {
            failSyntax(verb(), formatted("{} must follow {}", argument.parameter->placeholder,
                                         argument.parameter->name));
        } else {
            value(argument);
        }
    }

    void namedValue(Argument& argument) {
        const Kind kind = argument.parameter->kind;
        if (scanner_.peekWord().empty()) {
            failSyntax(verb(), argument.parameter->name + "= needs a value");
        }
        if (kind == Kind::json || kind == Kind::value || scanner_.isAtJson()) {
            interpretJson(argument, scanner_.takeJson());
            return;
        }
        scanner_.takeWord(argument);
        if (kind == Kind::condition) {
            step_.condition = std::make_shared<Condition>(
                parseCondition(argument.text, {.allowsSolvable = verb().traits.isAssertion}));
        } else if (kind == Kind::step) {
            setInnerStep(step_, argument.text, [&] { return innerStep(Scanner(argument.text)); });
        } else {
            interpretText(verb(), argument);
        }
    }

    Step innerStep(Scanner scanner) {
        Step inner;
        TextParser(reading_, scanner, inner, depth_ + 1).parse();
        innerLength_ = scanner.since(0).size();
        return inner;
    }

    void value(Argument& argument) {
        switch (argument.parameter->kind) {
            case Kind::name:
                name(argument);
                break;
            case Kind::json:
                argument.json = Shared(scanner_.takeJson());
                return;
            case Kind::value:
                return jsonOrText(argument);
            case Kind::text:
                restOfLine(argument);
                break;
            case Kind::condition:
                step_.condition = std::make_shared<Condition>(takeCondition(
                    scanner_, {verb().findKeyword("then") != nullptr, verb().traits.isAssertion}));
                return;
            case Kind::step:
                innerLength_ = trim(scanner_.rest().substr(0, scanner_.rest().find(" #"))).size();
                setInnerStep(step_, scanner_.rest().substr(0, innerLength_),
                             [&] { return innerStep(Scanner(scanner_.rest())); });
                scanner_.take(innerLength_);
                return;
            default:
                scanner_.takeWord(argument);
        }
        interpretText(verb(), argument);
    }

    bool endsAnyName(std::string_view word) const {
        return scanner_.isDone() || scanner_.isAtQuote() || scanner_.isAtJson() ||
               parameterNameLength(word) > 0 || verb().findKeyword(word) != nullptr;
    }

    /// Handles a name that stopped at a number, which might belong to the name.
    void considerWholeName(Argument& argument) {
        const bool isSigned = contains(std::string_view("+-"), scanner_.peekWord().front());
        if (reading_.isName == nullptr) {
            reading_.hasNumberAfterName = isAmbiguous_ = true;
            step_.hasSignedNumber = step_.hasSignedNumber || isSigned;
            return;
        }
        const std::string usual = foldCase(argument.text);
        std::string longer = argument.text;
        Scanner end = scanner_;
        while ((isSigned || reading_.numbers == Numbers::all) && !endsAnyName(scanner_.peekWord()) &&
               countCharacters(longer) < limits::nameLength) {
            longer.append(" ").append(scanner_.take(scanner_.peekWord().size()));
            if ((*reading_.isName)(foldCase(longer))) {
                argument.text = longer;
                end = scanner_;
            }
        }
        scanner_ = end;
        if (foldCase(argument.text) != usual) {
            reading_.wholeNames.emplace_back(usual, foldCase(argument.text));
        }
    }

    void name(Argument& argument) {
        const bool isQuoted = scanner_.isAtQuote();
        scanner_.takeWord(argument);
        while (!isQuoted && !scanner_.isDone()) {
            if (looksLikeNumber(scanner_.peekWord())) {
                // A slot number is not a name, so it cannot be extended.
                if (!looksLikeNumber(argument.text)) {
                    considerWholeName(argument);
                }
                return;
            }
            if (endsAnyName(scanner_.peekWord())) {
                return;
            }
            const Scanner before = scanner_;
            const std::string_view word = scanner_.take(scanner_.peekWord().size());
            // In `enchant Iron sword keen`, the last word belongs to the next parameter.
            const Parameter* next = nextPositional(argument.parameter);
            if (next != nullptr && next->kind == Kind::word && (scanner_.isDone() || scanner_.isAtJson())) {
                scanner_ = before;
                return;
            }
            argument.text.append(" ").append(word);
        }
    }

    /// Takes the rest of the line as written, or without its quotes if it is a single quoted string.
    void restOfLine(Argument& argument) {
        const std::size_t start = scanner_.position();
        if (scanner_.isAtQuote()) {
            scanner_.takeWord(argument);
            if (scanner_.isDone() && argument.isQuoted) {
                return;
            }
        }
        while (!scanner_.isDone()) {
            scanner_.take(scanner_.peekWord().size());
        }
        argument.text = scanner_.since(start);
    }

    void jsonOrText(Argument& argument) {
        const Scanner before = scanner_;
        argument.json = Shared(scanner_.takeJson());
        if (!scanner_.isDone() && !before.isAtJson() && !before.isAtQuote()) {
            scanner_ = before;
            restOfLine(argument);
            argument.json = Shared<Value>(std::exchange(argument.text, {}));
        }
    }

    Reading& reading_;
    Scanner& scanner_;
    Step& step_;
    int depth_;
    std::size_t innerLength_ = 0;
    bool isAmbiguous_ = false;
};

void checkLine(std::string_view line) {
    if (line.size() > limits::stepBytes) {
        fail(Code::limit, "a step's text passes the limit of {} MiB", limits::stepBytes / limits::mebibyte);
    }
    const auto isPlain = [](char letter) { return static_cast<unsigned char>(letter - ' ') <= '~' - ' '; };
    if (std::all_of(line.begin(), line.end(), isPlain)) {
        return;
    }
    if (!isUtf8(line)) {
        fail(Code::syntax, "the step is not valid UTF-8; save the script as UTF-8");
    }
    std::string spaced(trim(line));
    std::replace(spaced.begin(), spaced.end(), '\t', ' ');
    if (hasControlCharacter(spaced)) {
        fail(Code::syntax, "a step is one line, with no control character; a script must be UTF-8 text");
    }
}

}  // namespace

std::string_view parseStep(const Language& language, std::string_view line, Step& step) {
    step.verb = nullptr;
    step.actor.clear();
    step.arguments.clear();
    step.given = 0;
    step.condition.reset();
    step.inner.reset();
    step.innerError.reset();
    step.text.clear();
    step.hasSignedNumber = false;
    step.misreading.reset();
    checkLine(line);
    Scanner scanner(line);
    const std::size_t start = scanner.position();
    Reading reading{language};
    try {
        TextParser(reading, scanner, step, 0).parse();
    } catch (const StepError& error) {
        if (!reading.hasNumberAfterName || error.code() == Code::limit) {
            throw;
        }
        step.arguments.clear();
        step.condition.reset();
        step.misreading = std::make_shared<StepError>(error);
        step.text = trim(line);
        return trim(line);
    }
    return scanner.since(start);
}

std::optional<WholeReading> readWholeNames(const Step& step, const NameTest& isName, Numbers numbers) {
    Reading reading{*step.verb->language, &isName, numbers};
    Scanner scanner(step.text);
    Step whole;
    try {
        TextParser(reading, scanner, whole, 0).parse();
    } catch (const StepError&) {
        return std::nullopt;
    }
    // In the JSON form the actor is given separately from the text, so parsing may not have set it.
    whole.actor = step.actor;
    return reading.wholeNames.empty()
               ? std::nullopt
               : std::optional(WholeReading{std::move(whole), std::move(reading.wholeNames)});
}

Step parseStep(const Language& language, std::string_view line) {
    constexpr std::size_t usualArguments = 2;
    Step step;
    step.arguments.reserve(usualArguments);
    parseStep(language, line, step);
    return step;
}

}  // namespace satchel::core
