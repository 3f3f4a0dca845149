#pragma once

#include <string_view>

#include "schema/reader.hpp"
#include "script/step.hpp"

namespace satchel::core {

// Steps from text and from their JSON form. These throw a StepError.

/// Parses into `step`, whose buffers are used again. Gives the step's text, without blanks and comment.
std::string_view parseStep(const Language& language, std::string_view line, Step& step);

Step parseStep(const Language& language, std::string_view line);

/// Text, `{"step": TEXT}`, or a map with `verb`.
Step readStep(const Language& language, const Value& value);

/// For the hooks and conditions in a scene; its errors have their place.
Compiler compilerFor(const Language& language);

}  // namespace satchel::core
