#include "evaluation/result_file.hpp"

#include <fstream>
#include <set>

#include "base/system.hpp"
#include "serialization/json.hpp"

namespace satchel::core::cli {
namespace {

/// Whether a last line without a line break could be a result that a kill or a full disk cut short.
bool isCutShort(std::string_view line) {
    constexpr std::string_view start = R"({"id":)";
    return line.starts_with(start) || start.starts_with(line);
}

std::string withoutLines(const std::string& path, const std::set<std::uint32_t>& dropped) {
    std::ifstream file(std::filesystem::path(path), std::ios::binary);
    std::string kept;
    std::string text;
    for (std::uint32_t line = 1; std::getline(file, text); ++line) {
        kept += dropped.contains(line) ? "" : text + '\n';
    }
    if (!file.eof()) {
        failOnFile(path, "read");
    }
    return kept;
}

}  // namespace

ResultFile::ResultFile(std::string path, Documents& documents,
                       const std::function<bool(const TaskResult&)>& keeps)
    : path_(std::move(path)) {
    if (path_.empty() || isStream(path_)) {
        file_ = path_.empty() ? Descriptor() : openStream(path_);
        return;
    }
    requireWritable(path_);
    // Opening creates the file, so that it can be locked.
    openFile(path_, Access::append);
    lock_ = lockFile(path_);
    const std::uint32_t number = documents.registerFile(path_);
    std::ifstream file(std::filesystem::path(path_), std::ios::binary);
    std::set<std::uint32_t> dropped;
    bool isLastLineOpen = false;
    std::string text;
    for (std::uint32_t line = 1; std::getline(file, text); ++line) {
        isLastLineOpen = file.eof();
        Value value;
        try {
            value = trim(text).empty() ? Value() : parseJson(text, number, limits::nesting, line);
            if (!trim(text).empty() && !keeps(TaskResult::from(value))) {
                dropped.insert(line);
            }
        } catch (const ResultMismatch& mismatch) {
            documents.rethrow({{number, line, 1}, mismatch.what()});
        } catch (const DocumentError& error) {
            if (!isLastLineOpen || !value.isNull() || !isCutShort(text)) {
                documents.rethrow({error.position(),
                                   formatted("{}; --out goes on with a file of results, or makes a new one",
                                             error.what())});
            }
            dropped.insert(line);
        }
    }
    file.close();
    if (!dropped.empty() || isLastLineOpen) {
        lockOnReplacement_ = replaceFile(path_, withoutLines(path_, dropped));
    }
    file_ = openFile(path_, Access::append);
}

void ResultFile::add(const TaskResult& result) {
    if (!path_.empty()) {
        writeAll(file_.number(), toJson(result.toValue()) + '\n', path_);
    }
}

}  // namespace satchel::core::cli
