#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <span>

#include "schema/reader.hpp"
#include "schema/record_shapes.hpp"

namespace satchel::core {

/// `.json` is JSON, in any letter case, and all else is YAML.
bool isJsonPath(const std::filesystem::path& path);
/// The bytes of a file, within the limit of its format. Throws FileError.
std::string readDocumentText(const std::filesystem::path& path);
/// What to write to that file: JSON or YAML by the extension. Throws FileError if it could not be read back.
std::string documentText(const std::filesystem::path& path, const Value& document);

/// Reads files into values whose positions it can later put into words. Threads may share one.
class Documents {
public:
    /// Throws FileError.
    Value read(const std::filesystem::path& path);
    /// `name` stands for the file in messages, and picks the format.
    Value parse(const std::string& text, const std::filesystem::path& name);

    std::uint32_t registerFile(const std::filesystem::path& name);
    std::vector<std::filesystem::path> files() const;
    std::filesystem::path fileOf(SourcePosition position) const;
    /// `file:line:column`
    std::string locate(SourcePosition position) const;
    /// `file:line:column: SEVERITY: message`, a line each, in the order of their places.
    Words describe(std::vector<Problem> problems, std::string_view severity) const;
    /// Throws FileError if there are any.
    void throwIfAny(std::span<const Problem> errors) const;
    [[noreturn]] void rethrow(const DocumentError& error) const;

private:
    mutable std::mutex mutex_;
    /// File 0 is no file.
    std::vector<std::filesystem::path> names_ = {""};
    std::map<std::string, std::uint32_t> numberByName_;
};

/// Throws DocumentError if a file is of a format that this release does not know.
void requireKnownVersion(const Value& document);

}  // namespace satchel::core
