#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "base/value.hpp"
#include "language/verb.hpp"
#include "rules/copy_tracking.hpp"

namespace satchel::core {

/// Words of a step that stand for something, such as an item or a slot.
struct Name {
    /// Case-folded, unless it is a user's free text.
    std::string text;
    /// A quoted name is never a slot.
    bool isQuoted = false;
    /// In a hook: whether the name was written as `$item`.
    bool isHookCopy = false;
};

struct Argument : Name {
    const Parameter* parameter = nullptr;
    /// For a flag, 1 or 0.
    double number = 0;
    Shared<Value> json = {};
    /// How to print a non-ASCII name, whose spelling case folding may have changed.
    Shared<std::string> spelling = {};
};

/// A parsed step. It refers to things by name, not by resolved id, so it can run in any world.
struct Step {
    /// Null for a blank line or a comment.
    const Verb* verb = nullptr;
    /// The name after `as`, if any.
    std::string actor;
    std::vector<Argument> arguments;
    /// A bit for each parameter that has an argument, or whose place another argument has taken.
    std::uint32_t given = 0;
    std::shared_ptr<const Condition> condition;
    std::shared_ptr<const Step> inner;
    /// For `try`: why its inner step could not be parsed, with that step's text.
    std::shared_ptr<const std::pair<StepError, std::string>> innerError;
    /// For a hook's step: whether it mentions `$self` or another variable.
    bool hasVariables = false;

    /// The step as written. Set only if a number follows a name and so may be part of it: see
    /// whole_names.hpp.
    std::string text;
    bool hasSignedNumber = false;
    /// The parse error of the usual reading, if that failed. The step then has only its verb, actor and text.
    std::shared_ptr<const StepError> misreading;

    const Argument* find(std::string_view name) const {
        for (const Argument& argument : arguments) {
            if (isSameWord(argument.parameter->name, name)) {
                return &argument;
            }
        }
        return nullptr;
    }

    /// The step inside any `try` and `if` wrappers, or this step if it is neither.
    const Step& innermost() const {
        const InnerStep fate = inner ? verb->traits.inner : InnerStep::none;
        return fate == InnerStep::run || fate == InnerStep::runCatchingErrors ? inner->innermost() : *this;
    }
};

/// Text that parses to the same step.
std::string spell(const Step& step);
/// The text that `run` prints for a step given as JSON. Unlike `spell`, it puts a slot inside the quotes of
/// its container's name. Golden files depend on this form.
std::string echo(const Step& step);

/// What `$self`, `$actor`, `$item` and `$container` stand for while a hook runs.
struct Bindings {
    std::string self;
    std::string actor;
    std::string item = {};
    std::string container = {};
    TrackedCopies copies = {};
};

/// The position of the variable in the text, searching from `first`.
std::size_t findVariable(std::string_view text, std::string_view variable, std::size_t first = 0);
/// Throws the error `bad-argument` for a variable that this hook does not have.
Step substitute(const Step& step, const Bindings& bindings);

}  // namespace satchel::core
