#include "formats/file_patterns.hpp"

#include <map>
#include <set>
#include "base/errors.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace satchel::core {

namespace {

class FileMatcher {
public:
    explicit FileMatcher(std::string_view pattern) : pattern_(pattern) {
        for (const std::filesystem::path& part : std::filesystem::path(pattern)) {
            const std::string name = part.generic_string();
            // `**.tres` means `**/*.tres`.
            if (name.starts_with("**")) {
                parts_.emplace_back("**");
            }
            if (name != "**") {
                parts_.push_back(name.starts_with("**") ? name.substr(1) : name);
            }
        }
        if (!parts_.empty() && parts_.back() == "**") {
            parts_.emplace_back("*");
        }
    }

    std::vector<std::filesystem::path> filesUnder(const std::filesystem::path& folder) {
        match(folder, 0);
        std::vector<std::filesystem::path> files;
        files.reserve(found_.size());
        for (auto& [name, path] : found_) {
            files.push_back(std::move(path));
        }
        return files;
    }

private:
    void add(const std::filesystem::path& file) {
        const std::filesystem::path tidy = file.lexically_normal();
        found_.emplace(tidy.generic_string(), tidy);
        if (found_.size() > limits::matchedFiles) {
            throw FileError(
                formatted("{}: error: the files pass the limit of {}", pattern_, limits::matchedFiles));
        }
    }

    void match(const std::filesystem::path& path, std::size_t part) {
        std::error_code problem;
        if (part == parts_.size()) {
            return std::filesystem::is_regular_file(path, problem) ? add(path) : void();
        }
        if (!contains(parts_[part], '*')) {
            return match(path / parts_[part], part + 1);
        }
        const std::filesystem::path folder = path.empty() ? "." : path;
        if (!std::filesystem::is_directory(folder, problem) ||
            !visited_.emplace(path.generic_string(), part).second) {
            return;
        }
        // Godot itself loads no resource from a folder that has this file.
        if (pattern_.ends_with(".tres") && std::filesystem::exists(folder / ".gdignore", problem)) {
            return;
        }
        const bool isAnyDepth = parts_[part] == "**";
        if (isAnyDepth) {
            match(path, part + 1);
        }
        for (std::filesystem::directory_iterator entry(folder, problem);
             !problem && entry != std::filesystem::directory_iterator(); entry.increment(problem)) {
            const std::string name = entry->path().filename().string();
            std::error_code ignored;
            if (name.starts_with('.') || name.starts_with("~$")) {
                continue;
            }
            if (isAnyDepth ? entry->is_directory(ignored) && !entry->is_symlink(ignored)
                           : matchesWithStars(parts_[part], name)) {
                match(path / name, isAnyDepth ? part : part + 1);
            }
        }
        if (problem) {
            throw FileError(formatted("{}: error: cannot list this folder: {}", folder.generic_string(),
                                      problem.message()));
        }
    }

    std::string_view pattern_;
    Words parts_;
    /// By the path with `/` between its parts, which sorts alike on every system.
    std::map<std::string, std::filesystem::path> found_;
    /// With several `**`, a folder could be reached for the same part in many ways.
    std::set<std::pair<std::string, std::size_t>> visited_;
};

}  // namespace

std::vector<std::filesystem::path> filesMatching(const std::filesystem::path& folder,
                                                 std::string_view pattern) {
    return FileMatcher(pattern).filesUnder(folder);
}

}  // namespace satchel::core
