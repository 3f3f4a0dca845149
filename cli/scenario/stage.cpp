#include "scenario/stage.hpp"

#include "io/output.hpp"
#include "script/parser.hpp"
#include "verbs/table.hpp"

namespace satchel::cli {

SceneLoader makeLoader() {
    return SceneLoader(compilerFor(satchelLanguage()));
}

Session openWithWarnings(SceneLoader& loader, Value document, const SceneOptions& options) {
    Words warnings;
    try {
        Session session = openScene(loader, std::move(document), satchelLanguage(),
                                    {options.save, options.actor}, warnings);
        complain(warnings);
        return session;
    } catch (const FileError&) {
        complain(warnings);
        throw;
    } catch (const StepError& error) {
        throw UsageError(formatted("--as: {}", error.what()));
    }
}

void requireAnotherFile(const std::string& output, const std::string& input, std::string_view option) {
    std::error_code eitherIsMissing;
    if (std::filesystem::equivalent(output, input, eitherIsMissing)) {
        throw UsageError(formatted("{} would overwrite {}; name another file", option, input));
    }
}

}  // namespace satchel::cli
