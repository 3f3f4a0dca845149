#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <span>

#include "schema/documents.hpp"

namespace satchel::core {

/// The problems that reading a scene's sources has found. A problem that stops the reading is thrown instead.
struct SourceFaults {
    std::vector<Problem> errors;
    std::vector<Problem> warnings;

    void append(const SourceFaults& more) {
        errors.insert(errors.end(), more.errors.begin(), more.errors.end());
        warnings.insert(warnings.end(), more.warnings.begin(), more.warnings.end());
    }
};

/// A scene's keys, laid over its includes and its sources.
struct SceneDocument {
    Value keys;
    SourceFaults faults = {};
};

/// A part of a table that a source did not read. That is an error unless another source reads the part.
struct UnreadPart {
    /// A case-folded column name or path, or empty for the rows as a whole.
    std::string part;
    Problem problem;
};

/// What the `sources` of one scene file define.
struct SourceDefinitions {
    /// The keys of a scene, such as `items` and `recipes`.
    Value keys;
    SourceFaults faults;
    /// Whether some cells name items, and so can be read only once the whole scene is known.
    bool hasItemCells = false;
    /// Each part here starts with the name of its table.
    std::set<std::string> partsRead;
    std::vector<UnreadPart> partsUnread;
};

/// Turns `sources` into definitions. `lib/content` has the implementation. A reader is thread-safe.
class SourceReader {
public:
    using Maker = std::unique_ptr<SourceReader> (*)(Documents& documents);

    virtual ~SourceReader() = default;

    /// Reads the `sources` of the scene file at this path. The result lives as long as the reader.
    /// Throws FileError and DocumentError.
    virtual const SourceDefinitions& read(const Value& sources, const std::filesystem::path& scene) = 0;
    /// Completes a scene whose files have all been merged, given what the sources of each file defined.
    virtual SceneDocument finish(Value scene, std::span<const SourceDefinitions* const> sources) = 0;
};

}  // namespace satchel::core
