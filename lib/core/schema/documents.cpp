#include "schema/documents.hpp"

#include "base/system.hpp"
#include "schema/settings.hpp"
#include "serialization/json.hpp"
#include "serialization/yaml.hpp"

namespace satchel::core {
namespace {

/// The extra nesting allowed in a file that Satchel wrote. Such a file wraps users' data, which may already
/// be as deep as the limit.
constexpr int levelsAroundData = 16;

Value parseWithin(const std::string& text, bool isJson, std::uint32_t file) {
    const auto parseTo = [&](int deepest) {
        return isJson ? parseJson(text, file, deepest) : parseYaml(text, file, deepest);
    };
    try {
        return parseTo(limits::nesting);
    } catch (const DocumentError& error) {
        if (error.code() != Code::limit) {
            throw;
        }
        Value document = parseTo(limits::nesting + levelsAroundData);
        if (!document["snapshot"].isTrue() && !document["engine"].isMap() && !document["hash"].isText()) {
            throw;
        }
        return document;
    }
}

std::size_t sizeLimitOf(const std::filesystem::path& path) {
    return isJsonPath(path) ? limits::jsonFileBytes : limits::yamlFileBytes;
}

}  // namespace

bool isJsonPath(const std::filesystem::path& path) {
    return equalsIgnoringCase(path.extension().string(), ".json");
}

bool isYamlPath(const std::filesystem::path& path) {
    const std::string extension = foldCase(path.extension().string());
    return extension == ".yaml" || extension == ".yml";
}

std::string readDocumentText(const std::filesystem::path& path) {
    return readFile(path, sizeLimitOf(path));
}

std::string documentText(const std::filesystem::path& path, const Value& document) {
    std::string text = isJsonPath(path) ? toPrettyJson(document) : toYaml(document);
    const std::size_t limit = sizeLimitOf(path);
    if (text.size() > limit) {
        throw FileError(formatted(
            "{}: error: not written, as it would pass the limit of {} MiB and could not be read back",
            path.generic_string(), limit / limits::mebibyte));
    }
    return text;
}

Value Documents::read(const std::filesystem::path& path) {
    return parse(readDocumentText(path), path);
}

Value Documents::parse(const std::string& text, const std::filesystem::path& name) {
    const std::uint32_t file = registerFile(name);
    try {
        Value document = parseWithin(text, isJsonPath(name), file);
        return document.isNull() ? document.at({file, 1, 1}) : document;
    } catch (const DocumentError& error) {
        rethrow(error);
    }
}

std::uint32_t Documents::registerFile(const std::filesystem::path& name, const std::string& label,
                                      const std::string& sheet) {
    const std::scoped_lock lock(mutex_);
    const auto [entry, isNew] =
        numberByName_.try_emplace(name.generic_string() + '\0' + label + '\0' + sheet, origins_.size());
    if (isNew) {
        origins_.push_back({name, label, sheet});
    }
    return entry->second;
}

const Documents::Origin& Documents::originOf(SourcePosition position) const {
    const std::scoped_lock lock(mutex_);
    return origins_[position.file];
}

std::string Documents::labelOf(SourcePosition position) const {
    constexpr std::uint32_t letters = 26;
    const Origin& origin = originOf(position);
    if (origin.sheet.empty()) {
        return origin.label;
    }
    std::string cell = std::to_string(position.line);
    for (std::uint32_t column = position.column; column > 0; column = (column - 1) / letters) {
        cell.insert(cell.begin(), static_cast<char>('A' + (column - 1) % letters));
    }
    return formatted("sheet {}{}{}{}", cite(origin.sheet), position.line == 0 ? "" : ", cell " + cell,
                     origin.label.empty() ? "" : ", ", origin.label);
}

std::filesystem::path Documents::fileOf(SourcePosition position) const {
    return originOf(position).file;
}

std::vector<std::filesystem::path> Documents::files() const {
    const std::scoped_lock lock(mutex_);
    std::vector<std::filesystem::path> files;
    std::transform(origins_.begin() + 1, origins_.end(), std::back_inserter(files),
                   [](const Origin& origin) { return origin.file; });
    return files;
}

std::string Documents::locate(SourcePosition position) const {
    const std::string file = position.file == 0 ? "scene" : fileOf(position).generic_string();
    return position.line == 0 ? file : formatted("{}:{}:{}", file, position.line, position.column);
}

Words Documents::describe(std::vector<Problem> problems, std::string_view severity) const {
    std::stable_sort(problems.begin(), problems.end(), [&](const Problem& left, const Problem& right) {
        const int byFile = left.position.file == right.position.file
                               ? 0
                               : originOf(left.position).file.compare(originOf(right.position).file);
        if (byFile != 0) {
            return byFile < 0;
        }
        return std::tie(left.position.line, left.position.column) <
               std::tie(right.position.line, right.position.column);
    });
    const auto isRepeat = [&](const Problem& one, const Problem& other) {
        return one.message == other.message && locate(one.position) == locate(other.position) &&
               originOf(one.position).sheet == originOf(other.position).sheet;
    };
    problems.erase(std::unique(problems.begin(), problems.end(), isRepeat), problems.end());

    Words lines;
    std::vector<std::size_t> counts;
    TextMap<std::size_t> lineByCause;
    for (const Problem& problem : problems) {
        const bool isGrouped = severity == "warning" || !problem.cause.empty();
        const std::size_t line =
            isGrouped
                ? lineByCause
                      .try_emplace(problem.cause.empty() ? problem.message : problem.cause, lines.size())
                      .first->second
                : lines.size();
        if (line == lines.size()) {
            const std::string label = labelOf(problem.position);
            lines.push_back(formatted("{}: {}: {}{}{}", locate(problem.position), severity, label,
                                      label.empty() ? "" : ": ", problem.message));
            counts.push_back(0);
        }
        ++counts[line];
    }
    for (std::size_t line = 0; line < lines.size(); ++line) {
        lines[line] += counts[line] > 1 ? formatted(" ({} times)", counts[line]) : "";
    }
    return lines;
}

void Documents::throwIfAny(std::span<const Problem> errors) const {
    constexpr std::size_t mostShown = 20;
    if (errors.empty()) {
        return;
    }
    Words lines = describe({errors.begin(), errors.end()}, "error");
    if (const std::size_t count = lines.size(); count > mostShown) {
        lines.resize(mostShown);
        lines.push_back(formatted("and {} more, which `satchel check` lists", count - mostShown));
    }
    throw FileError(joinWith(lines, "\n"));
}

void Documents::rethrow(const DocumentError& error) const {
    throw FileError(describe({problemOf(error)}, "error").front());
}

void requireKnownVersion(const Value& document) {
    if (const Value& version = document["satchel"]; version.number() > formatVersion) {
        failAt(version.position(),
               "this file is of format version {}, and this release reads up to version {}; upgrade Satchel",
               describeValue(version), formatVersion);
    }
}

}  // namespace satchel::core
