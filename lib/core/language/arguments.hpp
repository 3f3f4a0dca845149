#pragma once

#include "language/step.hpp"

namespace satchel::core {

// What the text form and the JSON form of a step have in common.

[[noreturn]] void failSyntax(const Verb& verb, std::string_view cause);

/// Starts an argument; fails if the step has it already.
Argument& addArgument(Step& step, const Parameter& parameter);

/// Gives an argument whose `text` is as written the form that its kind calls for.
void interpretText(const Verb& verb, Argument& argument);

/// Takes a value that is not read as text: any for a parameter of JSON, or a list for `using`. Else it fails.
void interpretJson(Argument& argument, Value value);

/// Fails if a required argument is missing, or two exclude each other.
void checkArguments(const Step& step);

/// Throws the error `limit` if steps lie too deep within steps.
void checkStepDepth(int depth);

/// Parses an inner step. Under `try`, an error in it is kept for when the step runs.
template <class Parse>
void setInnerStep(Step& step, std::string_view text, Parse parse) {
    try {
        step.inner = std::make_shared<Step>(parse());
        if (step.inner->verb == nullptr) {
            failSyntax(*step.verb, "the step is missing");
        }
    } catch (const StepError& error) {
        if (step.verb->traits.inner != InnerStep::runCatchingErrors || step.inner) {
            throw;
        }
        step.innerError = std::make_shared<std::pair<StepError, std::string>>(error, text);
    }
}

}  // namespace satchel::core
