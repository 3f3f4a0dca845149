#include "importing/import.hpp"
#include "base/system.hpp"
#include "commands/commands.hpp"
#include "importing/scene_text.hpp"
#include "io/output.hpp"

namespace satchel::core::cli {

Exit importScene(const ImportOptions& options) {
    const std::filesystem::path scene = options.output.empty() ? "scene.yaml" : options.output;
    if (scene.has_parent_path()) {
        makeFolders(scene.parent_path());
    }
    const bool isFile = !options.output.empty() && !isStream(scene);
    std::error_code problem;
    if (isFile && std::filesystem::file_size(scene, problem) > 0 && !problem &&
        !isUneditedImport(readDocumentText(scene))) {
        throw UsageError(formatted(
            "{} exists, and is not as import wrote it; remove it, or name another file", options.output));
    }

    const ImportedScene imported = importFiles({options.paths.begin(), options.paths.end()},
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
    if (!imported.fault.empty()) {
        complain(
            {imported.fault,
             "satchel: the scene is written, but will not load until the data or its `sources` are mended"});
        return Exit::badInput;
    }
    if (isFile) {
        print(formatted("wrote {}, with {} item{} and {} recipe{}\n", options.output, imported.items,
                        imported.items == 1 ? "" : "s", imported.recipes, imported.recipes == 1 ? "" : "s"));
    }
    return Exit::fine;
}

}  // namespace satchel::core::cli
