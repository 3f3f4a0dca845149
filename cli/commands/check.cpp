#include "api/product.hpp"
#include "commands/commands.hpp"
#include "io/output.hpp"
#include "scenario/scene_check.hpp"

namespace satchel::core::cli {

Exit checkFiles(const CheckOptions& options) {
    SceneLoader loader = makeLoader();
    Exit exit = Exit::fine;
    for (const std::string& path : options.paths) {
        try {
            const CheckReport report = checkScene(loader, path, options.warnings);
            complain(report.warnings);
            complain(report.errors);
            exit = report.errors.empty() ? exit : Exit::badInput;
        } catch (const FileError& error) {
            complain(error.what());
            exit = Exit::badInput;
        }
    }
    return exit;
}

}  // namespace satchel::core::cli
