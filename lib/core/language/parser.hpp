#pragma once

#include <string_view>

#include "language/step.hpp"
#include "schema/reader.hpp"

namespace satchel::core {

// Parses steps from text and from their JSON form. These functions throw StepError.

/// Parses into `step`, reusing its buffers. Returns the step's text without surrounding spaces or comment.
std::string_view parseStep(const Language& language, std::string_view line, Step& step);

Step parseStep(const Language& language, std::string_view line);

/// Tests whether anything has this name, which is case-folded.
using NameTest = std::function<bool(std::string_view)>;
enum class Numbers : std::uint8_t { signedOnes, all };

struct WholeReading {
    Step step;
    /// Each changed name: first as it is usually read, then with its number included.
    std::vector<std::pair<std::string, std::string>> names;
};

/// Parses a step's text again, treating a number as part of the name before it wherever `isName` accepts the
/// longer name. `numbers` selects which numbers qualify. Returns nullopt if no name changes, or if the text
/// does not parse.
std::optional<WholeReading> readWholeNames(const Step& step, const NameTest& isName, Numbers numbers);

/// Marks the steps that have variables, and rejects the verbs that a hook may not use.
Step asHookStep(Step step, bool hasVariables);

/// Accepts a text, `{"step": TEXT}`, or a map with `verb`.
Step readStep(const Language& language, const Value& value);
/// Parses a line of text, or the JSON text of a map that readStep accepts.
Step parseTextOrJsonStep(const Language& language, std::string_view text);

/// The compiler for a scene's hooks and conditions. Its errors carry their source position.
Compiler compilerFor(const Language& language);

}  // namespace satchel::core
