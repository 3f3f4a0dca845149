#pragma once

#include <filesystem>
#include <optional>

#include "planning/budget.hpp"
#include "session/session.hpp"

// The calls on a world that the bindings share. The functions throw StepError and FileError.

namespace satchel::core {

/// Opens the scene in `text`, or else in the file `name`, and applies the save if `save` names one.
Session openWorld(const std::filesystem::path& name, const std::optional<std::string>& text,
                  const std::filesystem::path& save, Words& warnings);

/// Runs a step that is given as text or in JSON form. An error in the step is part of the result.
Value runWrittenStep(Session& session, std::string_view step, Role role);

/// `view` is dump, snapshot, tree, details, actions or hash.
Value observeWorld(Session& session, std::string_view view);

/// Solves for a condition, or else for the scene's goal.
Value solveWrittenGoal(Session& session, const std::optional<std::string>& goal, const SolverOptions& limits);

}  // namespace satchel::core
