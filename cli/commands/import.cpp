#include "importing/import.hpp"
#include "api/product.hpp"
#include "base/system.hpp"
#include "commands/commands.hpp"
#include "importing/scene_text.hpp"
#include "io/output.hpp"

namespace satchel::core::cli {

namespace {

/// Makes the scene's folder in advance, since the scene is tried out from there. The destructor removes any
/// new folder that is still empty.
class NewFolders {
public:
    explicit NewFolders(const std::filesystem::path& innermost) {
        std::error_code problem;
        for (std::filesystem::path folder = innermost;
             folder.has_relative_path() &&
             !std::filesystem::exists(std::filesystem::symlink_status(folder, problem));
             folder = folder.parent_path()) {
            made_.push_back(folder);
        }
        if (!innermost.empty()) {
            makeFolders(innermost);
        }
    }
    NewFolders(const NewFolders&) = delete;
    NewFolders& operator=(const NewFolders&) = delete;

    ~NewFolders() {
        for (const std::filesystem::path& folder : made_) {
            std::error_code isInUse;
            std::filesystem::remove(folder, isInUse);
        }
    }

private:
    std::vector<std::filesystem::path> made_;
};

std::string summaryOf(const ImportedScene& imported, const std::string& path) {
    Words counts;
    for (const auto& [count, noun] : {std::pair(imported.items, "item"),
                                      {imported.recipes, "recipe"},
                                      {imported.lootTables, "loot table"},
                                      {imported.shops, "shop"}}) {
        counts.push_back(counted(count, noun));
    }
    return formatted("wrote {}, with {}\n", path, listInProse(counts, "and"));
}

}  // namespace

Exit importScene(const ImportOptions& options) {
    const std::filesystem::path scene = options.output.empty() ? "scene.yaml" : options.output;
    const NewFolders folders(scene.parent_path());
    const bool isFile = !options.output.empty() && !isStream(scene);
    std::error_code problem;
    if (isFile && std::filesystem::file_size(scene, problem) > 0 && !problem &&
        !isUneditedImport(readDocumentText(scene))) {
        throw UsageError(formatted(
            "{} exists, and is not as import wrote it; remove it, or name another file", options.output));
    }

    const ImportedScene imported =
        importFiles(satchelLanguage(), {options.paths.begin(), options.paths.end()},
                    isFile ? scene : "scene.yaml", options.encoding);
    if (options.output.empty()) {
        print(imported.text);
    } else {
        replaceFile(scene, imported.text);
    }
    for (const std::string& notice : imported.notices) {
        complain("satchel: " + notice);
    }
    complain(imported.warnings);
    for (const std::string& doubt : imported.doubts) {
        complain("satchel: " + doubt);
    }
    if (!imported.fault.empty()) {
        complain(
            {imported.fault,
             "satchel: the scene is written, but will not load until the data or its `sources` are fixed"});
        return Exit::badInput;
    }
    if (isFile) {
        print(summaryOf(imported, options.output));
    }
    for (const std::string& files : imported.unread) {
        complain("satchel: read nothing from " + files);
    }
    if (!imported.doubts.empty()) {
        complain("satchel: the scene is written, but may be wrong; check its `sources`");
        return Exit::badInput;
    }
    return Exit::fine;
}

}  // namespace satchel::core::cli
