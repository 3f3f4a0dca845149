#pragma once

#include <string_view>

#include "language/step.hpp"
#include "schema/reader.hpp"

namespace satchel::core {

// Steps from text and from their JSON form. These throw a StepError.

/// Parses into `step`, whose buffers are used again. Gives the step's text, without blanks and comment.
std::string_view parseStep(const Language& language, std::string_view line, Step& step);

Step parseStep(const Language& language, std::string_view line);

/// Whether something has this name, which is folded.
using NameTest = std::function<bool(std::string_view)>;
enum class Numbers : std::uint8_t { signedOnes, all };

struct WholeReading {
    Step step;
    /// Each name as it is usually read, and with its number.
    std::vector<std::pair<std::string, std::string>> names;
};

/// A step's text, read again so that such numbers are part of the names before them, where something has the
/// longer name. Nothing if that changes no name, or does not parse.
std::optional<WholeReading> readWholeNames(const Step& step, const NameTest& isName, Numbers numbers);

/// Marks the steps that have variables, and rejects the verbs that a hook may not use.
Step asHookStep(Step step, bool hasVariables);

/// Text, `{"step": TEXT}`, or a map with `verb`.
Step readStep(const Language& language, const Value& value);
/// A line of text, or the JSON of a map that readStep takes.
Step parseTextOrJsonStep(const Language& language, std::string_view text);

/// For the hooks and conditions in a scene; its errors have their place.
Compiler compilerFor(const Language& language);

}  // namespace satchel::core
