#pragma once

#include <deque>
#include <filesystem>
#include <mutex>
#include <span>

#include "schema/reader.hpp"

namespace satchel::core {

/// `.json` is JSON, in any letter case, and all else is YAML.
bool isJsonPath(const std::filesystem::path& path);
/// Whether the path has a YAML extension. Use it where a file may be neither JSON nor YAML.
bool isYamlPath(const std::filesystem::path& path);
inline bool isDocumentPath(const std::filesystem::path& path) {
    return isJsonPath(path) || isYamlPath(path);
}
/// The bytes of a file, within the limit of its format. Throws FileError.
std::string readDocumentText(const std::filesystem::path& path);
/// The text to write to `path`: JSON or YAML, by the extension. Throws FileError if Satchel could not read
/// that text back.
std::string documentText(const std::filesystem::path& path, const Value& document);

/// Reads files into values, and later turns the values' positions into text for messages. Threads may share
/// an instance.
class Documents {
public:
    /// Throws FileError.
    Value read(const std::filesystem::path& path);
    /// `name` stands for the file in messages, and picks the format.
    Value parse(const std::string& text, const std::filesystem::path& name);

    /// Returns the number that positions use for this file. With a label such as `column "Max Stack"`, the
    /// number stands for that part of the file, and messages include the label. With the name of a workbook's
    /// sheet, messages also name the sheet and the cell.
    std::uint32_t registerFile(const std::filesystem::path& name, const std::string& label = {},
                               const std::string& sheet = {});
    std::vector<std::filesystem::path> files() const;
    std::filesystem::path fileOf(SourcePosition position) const;
    /// `file:line:column`
    std::string locate(SourcePosition position) const;
    /// Formats each problem as a line `file:line:column: SEVERITY: message`, sorted by position. Warnings
    /// with the same cause share one line.
    Words describe(std::vector<Problem> problems, std::string_view severity) const;
    /// Throws FileError if `errors` is not empty.
    void throwIfAny(std::span<const Problem> errors) const;
    [[noreturn]] void rethrow(const DocumentError& error) const;

private:
    struct Origin {
        std::filesystem::path file;
        std::string label;
        std::string sheet;
    };

    const Origin& originOf(SourcePosition position) const;
    /// What a message says of the position besides the file, the line and the column.
    std::string labelOf(SourcePosition position) const;

    mutable std::mutex mutex_;

    /// File 0 is no file.
    std::deque<Origin> origins_ = {{}};
    TextMap<std::uint32_t> numberByName_;
};

/// Throws DocumentError if a file is of a format that this release does not know.
void requireKnownVersion(const Value& document);

}  // namespace satchel::core
