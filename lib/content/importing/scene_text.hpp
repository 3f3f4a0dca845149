#pragma once

#include "base/text.hpp"
#include "base/value.hpp"

namespace satchel::core {

/// The sources for one table or pack, with comments for whoever reads the scene.
struct CommentedSources {
    Value::List sources;
    Words comments;
};

/// The scene as YAML or JSON. JSON has no comments, so there they go under `meta`.
std::string importedSceneText(const std::vector<CommentedSources>& tables, const Value& hero, bool isJson);
/// Whether `importedSceneText` wrote this text, and its checksum shows no edit since.
bool isUneditedImport(const std::string& text);

}  // namespace satchel::core
