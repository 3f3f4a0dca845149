#pragma once

#include "base/text.hpp"
#include "base/value.hpp"

namespace satchel::core {

/// The sources for one table or pack, with what their reader should know.
struct CommentedSources {
    Value::List sources;
    Words comments;
};

/// JSON has no comments, and gets them under `meta`.
std::string importedSceneText(const std::vector<CommentedSources>& tables, const Value& hero, bool isJson);
/// Whether that wrote this text, and nobody has changed it since.
bool isUneditedImport(const std::string& text);

}  // namespace satchel::core
