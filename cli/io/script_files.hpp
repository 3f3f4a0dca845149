#pragma once

#include <functional>

#include "schema/documents.hpp"

namespace satchel::core::cli {

// A script's file is YAML or JSON if `isDocumentPath` says so, and plain lines otherwise. Both functions
// throw FileError.

Value readScriptDocument(const std::string& path, Documents& documents);

/// Visits each line for as long as `visit` returns true. The path `-` is standard input. `beforeWaiting` is
/// called before each read, which may block.
void forEachScriptLine(const std::string& path, Documents& documents,
                       const std::function<bool(std::string_view, SourcePosition)>& visit,
                       std::function<void()> beforeWaiting = {});

}  // namespace satchel::core::cli
