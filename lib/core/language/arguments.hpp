#pragma once

#include "language/step.hpp"

namespace satchel::core {

// Argument handling that the text parser and the JSON parser share.

[[noreturn]] void failSyntax(const Verb& verb, std::string_view cause);

/// Adds an empty argument for the parameter. Throws if the step already has that argument.
Argument& addArgument(Step& step, const Parameter& parameter);

/// Converts an argument's raw `text` into the form that its parameter's kind requires.
void interpretText(const Verb& verb, Argument& argument);

/// Stores a JSON value that is not read as text: any value for a JSON parameter, or a list for `using`.
/// Throws for any other parameter.
void interpretJson(Argument& argument, Value value);

/// Throws if a required argument is missing, or if two arguments exclude each other.
void checkArguments(const Step& step);

/// Throws the error `limit` if steps are nested too deeply.
void checkStepDepth(int depth);

/// Parses an inner step. Under `try`, a parse error is stored, and is reported when the step runs.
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
